"""Rated tables as records: one for each text, with its votes."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import Path, PurePosixPath

from annotation.loading.readers.labels import Levels, is_name, split_labels
from annotation.loading.readers.rating_columns import RatingColumns, likely_ratings
from annotation.loading.readers.release import is_release, read_release
from collection.records import Record, Vote
from collection.tables import Row, Table, open_table
from collection.tables.documents import FILE_COLUMN, are_documents
from collection.tables.provenance import is_reddit, record_maker
from collection.tables.roles import fold
from collection.tables.storage import is_container
from collection.tables.table import NO_COLUMN, listed, quoted
from kohera.errors import KoheraError
from kohera.languages import Language

# Kohera chooses its settings within train, so that is where a development set belongs.
_SPLITS = dict.fromkeys(
    ["train", "training", "træning", "训练", "训练集", "dev", "val", "valid", "validation"], "train"
) | dict.fromkeys(["test", "testing", "测试", "测试集"], "test")


def read_rated(
    path: Path,
    language: Language,
    scale: tuple[int, int],
    *,
    levels: Mapping[str, int] = {},
    split: str = "",
    domain: str = "",
    columns: Mapping[str, str] = {},
) -> Iterator[Record]:
    """`levels` maps label names to levels. `split` and `domain` override the file's own."""
    if is_release(path):
        return read_release(path, language, scale, split=split, domain=domain)
    table = open_table(path, language, columns=columns)
    table.require("text")
    ratings, known = RatingColumns(table), Levels(scale, levels)
    if not ratings.found and "rating" not in table.chosen:
        _refuse_unnamed_ratings(table, known)
    split_of = (lambda row: split) if split else _split_getter(table, is_container(path))
    rows = _records(table, ratings, known, split_of, domain)
    if ratings.row_per_rating:
        return _merged(rows, ratings, table.getter(table.find("item")))
    return (record for _, record in rows)


def find_labels(path: Path, language: Language, *, columns: Mapping[str, str] = {}) -> list[str]:
    """The label names that need mapping to levels, in the order that the file has them."""
    if is_release(path):
        return []
    table = open_table(path, language, columns=columns)
    ratings = RatingColumns(table)
    labels: dict[str, None] = {}
    for row in table.rows() if ratings.found else ():
        labels.update((label, None) for _, label in ratings.labels(row))
        labels[ratings.agreed(row)] = None
    names: dict[str, str] = {}
    for label in filter(is_name, chain.from_iterable(map(split_labels, labels))):
        names.setdefault(fold(label), " ".join(label.split()))
    return list(names.values())


def _records(
    table: Table,
    ratings: RatingColumns,
    levels: Levels,
    split_of: Callable[[Row], str],
    domain: str,
) -> Iterator[tuple[Row, Record]]:
    make_record = record_maker(table, domain)
    by_model = table.getter(table.find("model_labelled"))
    answered = False
    for row in table.rows():
        is_model = by_model(row).lower() in ("true", "1")
        votes: tuple[Vote, ...] = ()
        for rater, label in ratings.labels(row):
            if (value := levels.read(label, row)) is not None:
                vote = Vote(value, rater, is_model)
                votes = _with(votes, vote, row) if votes else (vote,)
        record = make_record(row, split_of(row), votes, levels.read(ratings.agreed(row), row))
        if record.text and not record.text.isspace():
            answered = answered or bool(votes)
            yield row, record
        elif votes or record.adjudicated is not None:
            raise row.error("there is a rating but no text. Add the text or remove the row.")
    question = table.chosen.get("rating", NO_COLUMN)
    if ratings.tasks and not answered and fold(question) != NO_COLUMN:
        raise KoheraError(
            f"No task in {table.name} answers {quoted(question)}. Leave out --rating-column."
        )


def _with(votes: tuple[Vote, ...], vote: Vote, row: Row) -> tuple[Vote, ...]:
    earlier = next((v for v in votes if vote.rater and v.rater == vote.rater), None)
    if earlier is None:
        return (*votes, vote)
    if earlier.value != vote.value:
        raise row.error(
            f"{quoted(vote.rater)} rates this text {vote.value}, but has already rated it "
            f"{earlier.value}. Keep one of the two."
        )
    return votes


def _merged(
    rows: Iterator[tuple[Row, Record]], ratings: RatingColumns, item_of: Callable[[Row], str]
) -> Iterator[Record]:
    """Joins the rows of one text. They go by its words, since an id may number the ratings."""
    records: dict[object, Record] = {}
    for row, record in rows:
        words = " ".join(unicodedata.normalize("NFC", record.text).split())
        key = (
            (item_of(row), hashlib.sha256(words.encode()).digest())
            if ratings.rater(row)
            else len(records)
        )
        first = records.setdefault(key, record)
        if first is record:
            continue
        if first.split and record.split and first.split != record.split:
            raise row.error("this text is in both train and test. Give all its rows one split.")
        votes = first.votes
        for vote in record.votes:
            votes = _with(votes, vote, row)
        records[key] = replace(first, votes=votes, split=first.split or record.split)
    yield from records.values()


def _split_getter(table: Table, from_file_names: bool) -> Callable[[Row], str]:
    typed_of = table.getter(table.find("split"))
    file_of = table.getter(FILE_COLUMN if from_file_names and not are_documents(table) else None)

    def split_of(row: Row) -> str:
        if typed := typed_of(row):
            split = _SPLITS.get(typed) or _SPLITS.get(fold(typed))
            if split is None:
                raise row.error(f"the split {quoted(typed)} is neither train nor test. Correct it.")
            return split
        return split_in_name(file_of(row))

    return split_of


@lru_cache(maxsize=64)
def split_in_name(name: str) -> str:
    words = re.split(r"[\W\d_]+", fold(PurePosixPath(name).stem))
    splits = {_SPLITS[word] for word in words if word in _SPLITS}
    return splits.pop() if len(splits) == 1 else ""


def _refuse_unnamed_ratings(table: Table, levels: Levels) -> None:
    """Texts may come unrated, but not because their ratings have a name that is unknown here."""
    if table.find("rater") or "annotation_id" in table.columns:
        table.require("rating")
    if not is_reddit(table) and (likely := likely_ratings(table, levels)):
        raise KoheraError(
            f"{table.name} has no column that is named as a rating, but there seem to be ratings "
            f"in: {listed(likely)}. Choose one or more with --rating-column, or give "
            f"--rating-column {NO_COLUMN} to load the texts unrated."
        )
