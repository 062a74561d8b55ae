"""Fine-tunes with Kohera and with a stock script, on the same texts and development split."""

import time
from pathlib import Path

import numpy as np
import torch

from benchmarks.models import ddisco, measuring
from benchmarks.models.stock import Stock
from modelling import metrics
from modelling.estimators.fine_tuned import FineTuned
from modelling.folds import development_split
from modelling.neural import hardware
from modelling.recipes import default_encoder
from modelling.workspace import Workspace


def main() -> None:
    parser = ddisco.arguments(__doc__)
    parser.add_argument("--encoder", default=default_encoder("da"))
    parser.add_argument("--texts", type=int, help="a random sample of train, for timing alone")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--fp32", action="store_true", help="as on a processor without bf16")
    parser.add_argument(
        "--stock-bf16",
        action="store_true",
        help="let the stock script multiply in bf16, to compare F1 in a fraction of the time",
    )
    parser.add_argument("--work", type=Path, help="table3's folder, to reuse Kohera's run untimed")
    options = parser.parse_args()
    if options.fp32:
        hardware.precision = lambda: torch.float32
    corpus = ddisco.read(options.data)
    sample = np.random.default_rng(1).permutation(len(corpus.train))[: options.texts]
    examples = corpus.train[np.sort(sample)]
    fitting, development = (examples[part] for part in development_split(examples, seed=0))

    def kohera() -> np.ndarray:
        model = FineTuned(language="da", encoder=options.encoder, epochs=options.epochs)
        workspace = measuring.workspace(options.work) if options.work else Workspace(memory={})
        return model.fit(examples, workspace).predict(development.texts).ratings

    def stock() -> np.ndarray:
        model = Stock(options.encoder, bf16=options.stock_bf16)
        by_epoch, scores = [], []
        for epoch in model.train(fitting, options.epochs):
            by_epoch.append(model.predict(development.texts))
            scores.append(metrics.weighted_f1(development.ratings, by_epoch[-1]))
            print(f"Stock, epoch {epoch + 1}: development F1 {scores[-1]:.3f}", flush=True)
        return by_epoch[np.argmax(scores)]

    # Imports and the first reading of the weights would count against whichever went first.
    Stock(options.encoder)
    FineTuned(language="da", encoder=options.encoder).prepare([])
    print(
        f"{options.encoder}, {len(fitting)} texts, {options.epochs} epochs, {hardware.precision()}"
    )
    seconds, resampled = [], []
    for contender in (stock, kohera):
        started, processor = time.perf_counter(), time.process_time()
        predicted = contender()
        seconds.append((time.perf_counter() - started, time.process_time() - processor))
        report = metrics.report(
            development.ratings, [predicted], development.groups, development.domains, corpus.levels
        )
        resampled.append(np.array(report["resampled_f1"]))
        print(
            f"{contender.__name__}: {seconds[-1][0]:.1f} s, {seconds[-1][1]:.1f} CPU s, "
            f"{options.epochs * len(fitting) / seconds[-1][0]:.2f} texts a second, "
            f"development F1 {report['f1']:.3f}",
            flush=True,
        )
    low, high = np.percentile(resampled[1] - resampled[0], [2.5, 97.5])
    if not (options.work or options.stock_bf16):
        print("Speed-up: {:.1f} by the clock, {:.1f} in CPU time.".format(*np.divide(*seconds)))
    print(f"Kohera's F1 less stock's: {low:+.3f} to {high:+.3f} (95%, paired).")


if __name__ == "__main__":
    main()
