"""A table, whatever format it was saved in."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from collection.tables.roles import ROLES, column_key, fold
from kohera import limits
from kohera.errors import KoheraError

NO_COLUMN = "none"  # chosen for a role, it turns recognition by name off


class Row(NamedTuple):
    number: int  # as the user's spreadsheet or editor shows it
    cells: list[str]  # one for each of the table's columns
    place: str  # what the number counts, such as "ratings.csv, row"

    def error(self, message: str) -> KoheraError:
        return KoheraError(f"{self.place} {self.number}: {message}")


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    read: Callable[[], Iterable[Row]]
    chosen: Mapping[str, str] = field(default_factory=dict)
    skipped: int = 0  # files in a folder or zip that Kohera cannot read

    def rows(self) -> Iterator[Row]:
        """Streams the data rows, from the start each time it is called."""
        for row in self.read():
            whole = "".join(row.cells)
            if len(whole) > limits.TEXT_CHARACTERS < max(map(len, row.cells)):
                raise too_long(f"{row.place} {row.number}")
            if "\0" in whole:
                row.cells[:] = [cell.replace("\0", "") for cell in row.cells]
            yield row

    def preview(self, n: int) -> list[list[str]]:
        return [row.cells for row in islice(self.rows(), n)]

    def find(self, role: str) -> str | None:
        """The column that the user chose for a role, or else the one whose name says so."""
        if choice := self.chosen.get(role):
            column = self.named(choice)
            if column is None and fold(choice) != NO_COLUMN:
                raise self._missing(f"column called {quoted(choice)}", role)
            return column
        taken = {self.named(choice) for choice in self.chosen.values()}
        free = [column for column in self.columns if column not in taken]
        for key in ROLES[role]:
            for column in free:
                if column_key(column) == key:
                    # Of two columns with one name, either might be the text.
                    is_doubled = fold(f"{column} (2)") in map(fold, free)
                    return None if role == "text" and is_doubled else column
        return None

    def require(self, role: str) -> str:
        column = self.find(role)
        if column is None:
            raise self._missing(f"{role} column", role)
        return column

    def named(self, name: str) -> str | None:
        """The column with this name, which may be typed in another letter case."""
        if name in self.columns:
            return name
        key = column_key(name)
        return next((column for column in self.columns if key and column_key(column) == key), None)

    def getter(self, column: str | None) -> Callable[[Row], str]:
        """A function that gives a row's cell without padding, or "" if there is no column."""
        if column is None:
            return lambda row: ""
        position = self.columns.index(column)
        return lambda row: row.cells[position].strip()

    def _missing(self, what: str, role: str) -> KoheraError:
        return KoheraError(
            f"{self.name} has no {what}. Found: {listed(self.columns)}. "
            f"Choose one with --{role}-column."
        )


def column_names(file_name: str, header: Iterable[str]) -> list[str]:
    """Gives every column a name of its own, so that each can be chosen."""
    names = []
    seen: Counter[str] = Counter()
    for position, cell in enumerate(header, 1):
        if position > limits.COLUMNS:
            raise too_wide(file_name)
        name = " ".join(cell.replace("\0", "").split()) or f"column {position}"
        seen[fold(name)] += 1
        names.append(name if seen[fold(name)] == 1 else f"{name} ({seen[fold(name)]})")
    return names


def too_long(where: str) -> KoheraError:
    return KoheraError(
        f"{where}: a text is longer than the limit of {limits.TEXT_CHARACTERS:,} characters. "
        "Split it or remove it."
    )


def too_wide(file_name: str) -> KoheraError:
    return KoheraError(
        f"{file_name} has more than {limits.COLUMNS:,} columns. Give each text a row of its own."
    )


def quoted(value: str) -> str:
    return f"“{_short(value)}”"


def listed(values: list[str], most: int = 30) -> str:
    return ", ".join(map(_short, values[:most])) + (", …" if len(values) > most else "")


def _short(value: str) -> str:
    """Keeps a message to one short line, whatever the file holds."""
    value = " ".join("".join(c if c.isprintable() else " " for c in value[:200]).split())
    return value if len(value) <= 40 else value[:39] + "…"
