"""The rated texts that a model learns from and is tested on."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from kohera.errors import KoheraError
from kohera.languages import get_language
from modelling.unrated import NO_TEXTS, Barred, Unrated, screen


@dataclass(frozen=True)
class Examples:
    """Rated texts, a column at a time. Texts of one `group` share a thread or an article."""

    ids: np.ndarray
    texts: np.ndarray
    domains: np.ndarray
    ratings: np.ndarray
    groups: np.ndarray

    @classmethod
    def of(cls, rows: Iterable[Mapping[str, Any]]) -> Examples:
        """From rows with `text` and `rating`, and optionally `id`, `domain` and `group`."""
        ids, texts, domains, ratings, groups = [], [], [], [], []
        numbers: dict[object, int] = {}
        for position, row in enumerate(rows):
            ids.append(row.get("id", position))
            texts.append(row["text"])
            domains.append(row.get("domain") or "")
            ratings.append(int(row["rating"]))
            groups.append(numbers.setdefault(row.get("group") or (position,), len(numbers)))
        return cls(
            ids=np.array(ids, dtype=object),
            texts=np.array(texts, dtype=object),
            domains=np.array(domains, dtype=object),
            ratings=np.array(ratings, dtype=np.int64),
            groups=np.array(groups, dtype=np.int64),
        )

    def __len__(self) -> int:
        return len(self.ratings)

    def __getitem__(self, index: np.ndarray) -> Examples:
        return Examples(**{name: column[index] for name, column in vars(self).items()})


@dataclass(frozen=True)
class Corpus:
    language: str
    scale: tuple[int, int]
    checksum: str
    train: Examples
    test: Examples
    unrated: Unrated = NO_TEXTS

    def with_unrated(self, rows: Iterable[Mapping[str, Any]], test: Barred | None = None) -> Corpus:
        """Adds the rows that are like none of its texts. `test` may bar more than it holds."""
        language = get_language(self.language)
        barred = {
            "like a test text, or from its thread": test
            or Barred.of(self.test.texts.tolist(), language),
            "like a rated text": Barred.of(self.train.texts.tolist(), language),
        }
        return replace(self, unrated=screen(rows, barred, language))

    @property
    def levels(self) -> range:
        return range(self.scale[0], self.scale[1] + 1)


def read_release(folder: Path | str) -> Corpus:
    folder = Path(folder)
    try:
        manifest = orjson.loads((folder / "manifest.json").read_bytes())
        train, test = (_read_split(folder / f"{split}.jsonl") for split in ("train", "test"))
        low, high = manifest["scale"]
        return Corpus(manifest["language"], (low, high), manifest["checksum"], train, test)
    except (OSError, ValueError, KeyError) as error:
        raise KoheraError(
            f"{folder} is not a complete release ({type(error).__name__}: {error}). "
            "Restore it from a backup, or cut a new one."
        ) from error


def from_examples(train: Examples, test: Examples, language: str, scale: tuple[int, int]) -> Corpus:
    """A corpus that is no release, with a checksum of its texts and ratings."""
    digest = hashlib.sha256()
    for split in (train, test):
        digest.update(orjson.dumps([split.texts.tolist(), split.ratings.tolist()]))
    return Corpus(language, scale, digest.hexdigest(), train, test)


def _read_split(path: Path) -> Examples:
    with path.open("rb") as lines:
        return Examples.of(map(orjson.loads, lines))
