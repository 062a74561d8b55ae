"""Scores the same new texts with the probe, a fine-tuned model and a stock script."""

import time

import numpy as np
import torch

from benchmarks.models import ddisco
from benchmarks.models.stock import Stock
from modelling.estimators.fine_tuned import FineTuned
from modelling.estimators.probe import Probe
from modelling.neural import hardware
from modelling.recipes import default_encoder


def main() -> None:
    parser = ddisco.arguments(__doc__)
    parser.add_argument("--encoder", default=default_encoder("da"))
    parser.add_argument("--texts", type=int, default=96)
    parser.add_argument("--fp32", action="store_true", help="as on a processor without bf16")
    options = parser.parse_args()
    if options.fp32:
        hardware.precision = lambda: torch.float32
    corpus = ddisco.read(options.data)
    chance = np.random.default_rng(1)
    texts = chance.permutation(corpus.test.texts)[: options.texts].tolist()
    # What a model has learnt does not change its speed.
    few = corpus.train[chance.permutation(len(corpus.train))[:10]]
    settings = {"language": "da", "encoder": options.encoder}
    contenders = {
        "stock": Stock(options.encoder).predict,
        "probe": Probe(**settings).fit(few).explain,
        "fine-tuned": FineTuned(**settings, epochs=1).fit(few).explain,
    }
    print(f"{options.encoder}, {len(texts)} texts, {hardware.precision()}")
    rates = {}
    for name, score in contenders.items():
        score(few.texts[:2].tolist())
        started = time.perf_counter()
        score(texts)
        rates[name] = len(texts) / (time.perf_counter() - started)
        print(f"{name}: {rates[name]:.1f} texts a second, {rates[name] / rates['stock']:.1f} x")


if __name__ == "__main__":
    main()
