"""Turns what was typed in a rating cell into a level of the scale."""

import re
from collections.abc import Iterable, Mapping

from collection.tables import Row
from collection.tables.roles import fold
from collection.tables.table import listed, quoted

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}([.,][0-9]+)?(e[+-]?[0-9]{1,2})?")
# How R, pandas, Excel, databases and people write that a rating is missing.
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "-", "–"}


def join_labels(labels: Iterable[str]) -> str:
    """Several labels in one cell, laid out as the table reader lays out a list."""
    return "\n\n".join(" ".join(label.split()) for label in labels)


def split_labels(cell: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, cell.split("\n\n")))))


def is_name(label: str) -> bool:
    """Whether a label needs mapping to a level."""
    return fold(label) not in _MISSING and _number(label) is None


def _number(label: str) -> float | None:
    typed = fold(label).replace("−", "-")
    return float(typed.replace(",", ".")) if _NUMBER.fullmatch(typed) else None


class Levels:
    """The levels of a scale, by number and by name. Without a scale any whole number is one."""

    def __init__(self, scale: tuple[int, int] | None, names: Mapping[str, int] | None) -> None:
        self._scale = scale
        self._can_map = names is not None
        self._names = {fold(name): level for name, level in (names or {}).items()}
        self._seen: dict[str, int | None] = {}

    def read(self, label: str, row: Row) -> int | None:
        """The label's level, or None where the cell says that there is no rating."""
        if label not in self._seen:
            self._seen[label] = self._parse(label, row)
        return self._seen[label]

    def holds(self, label: str) -> bool:
        value = self._value(label)
        return value is not None and value == int(value) and self._is_on_scale(value)

    def _value(self, label: str) -> float | None:
        return self._names.get(fold(label), _number(label))

    def _is_on_scale(self, value: float) -> bool:
        return self._scale is None or self._scale[0] <= value <= self._scale[1]

    def _parse(self, cell: str, row: Row) -> int | None:
        labels = split_labels(cell)
        if len(labels) > 1:
            raise row.error(f"the text has several labels ({listed(labels)}). Keep one.")
        label = labels[0] if labels else ""
        value = self._value(label)
        if value is None:
            if fold(label) in _MISSING:
                return None
            remedy = "Replace it with one."
            if self._can_map:
                known = f" ({listed(list(self._names))})" if self._names else ""
                remedy = f"Correct it, use a known name{known}, or map it with --levels NAME=LEVEL."
            raise row.error(f"the rating {quoted(label)} is not a number. {remedy}")
        if value != int(value):
            raise row.error(f"the rating {quoted(label)} is not a whole number. Correct it.")
        if self._scale and not self._is_on_scale(value):
            raise row.error(
                f"the rating {quoted(label)} is outside the scale {self._scale[0]}–"
                f"{self._scale[1]}. Correct it, or remove the row if it is a total."
            )
        return int(value)
