"""Trains the probe on generated texts whose encodings are cached, each size in a new process."""

import argparse
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import orjson

from modelling import artefacts
from modelling.corpus import read_release
from modelling.evaluation import evaluate
from modelling.features.cache import computed
from modelling.features.encodings import kind
from modelling.neural.encoders import Encoder
from modelling.recipes import RECIPES, default_encoder
from modelling.workspace import Workspace

WIDTH = 768
WORDS = ["også", "fordi", "på", "være", "kommunen", "derfor", "året", "men", "højde", "sammen"]


def generate(folder: Path, size: int) -> None:
    """Random vectors stand in for the encodings, which would take over an hour."""
    chance, noise = random.Random(size), np.random.default_rng(size)
    ratings = {}
    for split, count in (("train", size), ("test", size // 4)):
        with (folder / f"{split}.jsonl").open("wb") as file:
            for number in range(count):
                text = " ".join(chance.choices(WORDS, k=200))
                ratings[text] = chance.choices((1, 2, 3), (4, 40, 56))[0]
                row = {"id": f"{split}{number}", "text": text, "rating": ratings[text]}
                file.write(orjson.dumps(row | {"domain": f"d{number % 2}"}) + b"\n")
    manifest = {"language": "da", "scale": [1, 3], "checksum": str(size)}
    (folder / "manifest.json").write_bytes(orjson.dumps(manifest))

    def vectors(texts: list[str]) -> Iterator[bytes]:
        for text in texts:
            yield (noise.standard_normal(2 * WIDTH, np.float32) + 0.03 * ratings[text]).tobytes()

    name = kind(Encoder.find(default_encoder("da")))
    for _ in computed(name, list(ratings), vectors, Workspace(cache=folder), "Generating"):
        pass


def train(folder: Path) -> None:
    started, recipe = time.process_time(), RECIPES["probe"]
    corpus = read_release(folder)
    model = recipe.build(recipe.configure("da"))
    evaluation = evaluate(model, corpus, Workspace(cache=folder), learning_curve=True)
    artefacts.save(folder / "run", recipe, corpus, evaluation)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak *= 1 if sys.platform == "darwin" else 1024
    seconds = time.process_time() - started
    print(f"{len(corpus.train):>7,} texts: {seconds:.1f} CPU s, {peak / 1e9:.2f} GB at the peak")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--texts", type=int, nargs="+", default=[10_000, 30_000, 100_000])
    parser.add_argument("--train", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.train:
        return train(options.train)
    for size in options.texts:
        with tempfile.TemporaryDirectory() as folder:
            generate(Path(folder), size)
            subprocess.run([sys.executable, "-m", __spec__.name, "--train", folder], check=True)


if __name__ == "__main__":
    main()
