"""What a release holds."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson

from collection import ids

SPLITS = ("train", "test")
NO_LICENCE = "not stated"
NO_PERMISSION = "none granted"


@dataclass(slots=True)
class Row:
    """A line of train.jsonl or test.jsonl. Not frozen, as that would triple the cost of one."""

    id: str
    text: str
    domain: str
    rating: int
    group: str
    label_source: str
    model_labelled: bool
    source: str
    url: str
    licence: str


@dataclass(slots=True)
class RatingRow:
    """A line of ratings.jsonl."""

    id: str
    annotator: str
    rating: int
    model_labelled: bool
    guidelines: int | None


@dataclass(frozen=True, slots=True)
class Entry:
    split: str
    row: Row
    ratings: list[RatingRow]


@dataclass(frozen=True)
class About:
    """All of the manifest that cannot be derived from the rows."""

    name: str
    version: int
    created: str
    url: str
    language: str
    scale: list[int]
    length: list[int]
    test_ratings: int
    train_ratings: int
    licence: str
    guidelines: list[dict[str, Any]]  # oldest first
    credits: list[str]
    as_is: bool
    redactions: list[dict[str, str]]


def read_lines(path: Path) -> Iterator[dict[str, Any]]:
    with path.open("rb") as lines:
        yield from map(orjson.loads, lines)


def read_entries(folder: Path) -> Iterable[Entry]:
    """In the order of the cut, so that writing them again gives the same files."""
    ratings: dict[str, list[RatingRow]] = {}
    for line in read_lines(folder / "ratings.jsonl"):
        ratings.setdefault(line["id"], []).append(RatingRow(**line))

    def of_split(split: str) -> Iterator[Entry]:
        for line in read_lines(folder / f"{split}.jsonl"):
            yield Entry(split, Row(**line), ratings.get(line["id"], []))

    return heapq.merge(*map(of_split, SPLITS), key=lambda entry: ids.parse(0, entry.row.id))
