"""Finds who gave which label in a table's rows, however the table lays that out."""

import hashlib
from collections.abc import Callable
from pathlib import PurePosixPath

from annotation.loading.readers import label_studio
from annotation.loading.readers.labels import Levels, join_labels
from collection.tables import Row, Table
from collection.tables.documents import FILE_COLUMN
from collection.tables.provenance import counts_upvotes, one_spelling
from collection.tables.roles import ROLES, fold, numbered


class RatingColumns:
    def __init__(self, table: Table) -> None:
        self._spelling = one_spelling()
        self._question = table.chosen.get("rating", "")
        self.tasks = label_studio.tasks_column(table)
        self._tasks_of = table.getter(self.tasks)
        # `several` has a column for each rater. Beside those, `single` is the agreed label.
        self.single, self.several = (None, []) if self.tasks else _columns(table)
        self._single_of = table.getter(self.single)
        self._choices_of = table.getter(table.named(f"{self.single}.choices"))
        self._several_of = [(_namer(table, c), table.getter(c)) for c in self.several]
        self._rater_of = None if self.tasks or self.several else _rater_getter(table)
        self._is_label_studio = bool(self.tasks) or "annotation_id" in table.columns
        self._is_doccano = "Comments" in table.columns

    @property
    def found(self) -> bool:
        return bool(self.tasks or self.single or self.several)

    @property
    def row_per_rating(self) -> bool:
        return self._rater_of is not None

    def rater(self, row: Row) -> str:
        return self._name(self._rater_of(row)) if self._rater_of else ""

    def labels(self, row: Row) -> list[tuple[str, str]]:
        """Each rater's name, or "" if the file gives none, with their label as typed."""
        if self.tasks:
            answers = label_studio.task_answers(self._tasks_of(row), row, self._question)
            return [(self._name(rater), join_labels(labels)) for rater, labels in answers]
        if self.several:
            return [(self._name(who(row)), self._label(of(row))) for who, of in self._several_of]
        return [(self.rater(row), self._label(self._single_of(row) or self._choices_of(row)))]

    def agreed(self, row: Row) -> str:
        return self._label(self._single_of(row)) if self.several else ""

    def _label(self, cell: str) -> str:
        if cell.startswith(("[", "{")) and (labels := label_studio.cell_labels(cell)) is not None:
            return join_labels(labels)
        return cell.replace("#", "\n\n") if self._is_doccano else cell

    def _name(self, rater: str) -> str:
        if "@" in rater:
            return f"annotator-{hashlib.sha256(fold(rater).encode()).hexdigest()[:8]}"
        if self._is_label_studio and rater.isdigit():
            return f"annotator-{rater}"
        return self._spelling(rater)


def _columns(table: Table) -> tuple[str | None, list[str]]:
    if choice := table.chosen.get("rating"):
        named = [table.named(name.strip()) for name in choice.split(",")]
        if len(named) > 1 and all(named) and not table.named(choice):
            return None, list(filter(None, named))
        return table.find("rating"), []
    single = table.find("rating") or label_studio.answer_column(table)
    if single and counts_upvotes(table, single):
        single = None
    several = [column for column in table.columns if numbered(column, "rating")] or [
        column for column in table.columns if numbered(column, "rater")
    ]
    if len(several) > 1 and table.find("rater"):
        # The row names its rater, so these columns answer different questions.
        return table.require("rating"), []
    if single and fold(f"{single} (2)") in map(fold, several):
        return None, [single, *several]
    return (single or several[0], []) if len(several) == 1 else (single, several)


def _namer(table: Table, column: str) -> Callable[[Row], str]:
    """The rater behind `rating_1` is named in `rater_1`, or else after the column."""
    number = numbered(column, "rating")
    partner = next((c for c in table.columns if number and numbered(c, "rater") == number), None)
    name_of = table.getter(partner)
    return lambda row: name_of(row) or column


def likely_ratings(table: Table, levels: Levels) -> list[str]:
    """The columns without a role whose first cells are mostly levels."""
    used = {table.find(role) for role in ROLES}
    likely = []
    for column, cells in zip(table.columns, zip(*table.preview(200), strict=True), strict=False):
        filled = [cell for cell in cells if cell.strip()]
        if column not in used and sum(map(levels.holds, filled)) > len(filled) * 0.8:
            likely.append(column)
    return likely


def _rater_getter(table: Table) -> Callable[[Row], str] | None:
    if column := table.find("rater"):
        return table.getter(column)
    if {"Comments", FILE_COLUMN} <= set(table.columns):
        # doccano's zip has a file for each annotator, or all.jsonl if they shared their labels.
        file_of = table.getter(FILE_COLUMN)
        return lambda row: "" if (stem := PurePosixPath(file_of(row)).stem) == "all" else stem
    return None
