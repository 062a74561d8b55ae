"""Reads the DDisCo release from the `--data` folder."""

import argparse
import csv
from pathlib import Path

from modelling.corpus import Corpus, Examples, from_examples


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--data", type=Path, required=True, help="holds ddisco/ddisco.train.tsv and .test.tsv"
    )
    return parser


def read(folder: Path) -> Corpus:
    def split(name: str) -> Examples:
        with (folder / "ddisco" / f"ddisco.{name}.tsv").open(encoding="utf-8", newline="") as file:
            return Examples.of(csv.DictReader(file, delimiter="\t"))

    return from_examples(split("train"), split("test"), "da", (1, 3))
