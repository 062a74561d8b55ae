"""CSV and TSV, with whichever separator the file uses."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import IO

from collection.tables.header import HEAD_ROWS, Header, find_header
from collection.tables.roles import is_known
from collection.tables.storage import File, empty
from collection.tables.table import Row, Table, column_names, too_long
from kohera import limits
from kohera.errors import KoheraError
from kohera.languages import Language

_SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}
_ONE_COLUMN = "\x1f"  # a separator that no text holds
_HEAD_CHARACTERS = 256 * 1024
_VALUES = (re.compile(r"\d+([.,]0)?"), re.compile(r"[A-Za-zÀ-ÿ][A-Za-zÀ-ÿ\d_-]*"))

# The limit is the process's own. Table.rows applies Kohera's, with a better message.
csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_BYTES))


def open_delimited(file: File, language: Language, chosen: Mapping[str, str]) -> Table:
    encoding = file.encoding(language)
    with file.open_text(encoding) as stream:
        head = stream.read(_HEAD_CHARACTERS)
    if not head.strip("".join(_SEPARATORS) + " \n"):
        raise empty(file.name)
    separator, header = _choose_separator(file.name, head, chosen)
    if any("\n" in cell and separator in cell.partition("\n")[2] for cell in header.cells):
        raise _stray_quote(file, header.number)
    columns = column_names(file.name, header.cells)
    used = [i for i, name in enumerate(columns, 1) if is_known(name) or name in chosen.values()]
    reader = _Reader(file, encoding, separator, header, needed=max(used, default=0))
    return Table(file.name, columns, reader.rows, chosen)


def _choose_separator(name: str, head: str, chosen: Mapping[str, str]) -> tuple[str, Header]:
    """The separator that gives the most known column names, then the most even rows."""
    trials = []
    for separator in _SEPARATORS:
        rows = list(csv.reader(io.StringIO(head), delimiter=separator, skipinitialspace=True))
        if header := find_header(rows, chosen):
            width = len(header.cells)
            below = rows[header.number : header.number + HEAD_ROWS]
            even = sum(len(cells) == width for cells in below) if width > 1 else len(below) / 2
            trials.append(((header.known, even, width), separator, header))
    if not trials:
        raise empty(name)
    _, separator, header = max(trials, key=lambda trial: trial[0])
    return separator if len(header.cells) > 1 else _ONE_COLUMN, header


@dataclass
class _Reader:
    file: File
    encoding: str
    separator: str
    header: Header
    needed: int  # a row may stop short only of columns that Kohera does not use

    def rows(self) -> Iterator[Row]:
        place, width = f"{self.file.name}, row", len(self.header.cells)
        not_data = (self.header.cells, ["```"])  # left by joining files, or by copying from a chat
        taken: list[str] = []  # the lines of the row being read
        with self.file.open_text(self.encoding) as stream:
            lines = self._lines(stream, taken)
            preamble = csv.reader(lines, delimiter=self.separator)
            for _ in islice(preamble, self.header.number):
                padded = f"{self.separator} " in taken[-1]
            reader = csv.reader(
                lines, delimiter=self.separator, skipinitialspace=padded, strict=True
            )
            number = self.header.number
            while True:
                taken.clear()
                number += 1
                try:
                    cells = next(reader)
                except StopIteration:
                    return
                except csv.Error:
                    # Many programs write TSV without quoting, so a text may open with a quotation.
                    cells = taken[0].rstrip("\n").split("\t")
                    if self.separator != "\t" or len(taken) > 1 or not self._is_quotation(cells):
                        raise _stray_quote(self.file, number) from None
                if len(taken) > 1 and self._are_rows(taken, padded):
                    raise _stray_quote(self.file, number)
                if any(map(str.strip, cells)) and cells not in not_data:
                    row = Row(number, cells, place)
                    yield row if len(cells) == width else self._fitted(row)

    def _lines(self, stream: IO[str], taken: list[str]) -> Iterator[str]:
        for number, line in enumerate(iter(partial(stream.readline, limits.ROW_BYTES), ""), 1):
            if len(line) == limits.ROW_BYTES:
                raise too_long(f"{self.file.name}, line {number}")
            taken.append(line)
            yield line

    def _is_quotation(self, cells: list[str]) -> bool:
        closed = all(cell.count('"') > 1 for cell in cells if cell.startswith('"'))
        return closed and len(cells) == len(self.header.cells)

    def _are_rows(self, lines: list[str], padded: bool) -> bool:
        """Whether two stray quotes have joined whole rows into one cell, which is valid CSV."""
        width = len(self.header.cells)
        if width == 1 or lines[0].count(self.separator) < width - 1:
            return False
        # In prose a space follows the comma.
        boundary = re.escape(self.separator) + (" *" if padded else "(?! )")
        rows = []
        for line in filter(str.strip, lines):
            cells = re.split(boundary, line.rstrip("\n"))
            if len(cells) != width:
                return False
            rows.append(cells)
        return any(map(_are_alike, zip(*rows, strict=True)))

    def _fitted(self, row: Row) -> Row:
        width = len(self.header.cells)
        if len(row.cells) < self.needed or any(map(str.strip, row.cells[width:])):
            raise row.error(
                f"the header has {width} columns, but this row has {len(row.cells)}. Give it one "
                f"cell for each, with quotes around any that holds a "
                f"{_SEPARATORS.get(self.separator, 'separator')} or a line break."
            )
        return row._replace(cells=(row.cells + [""] * width)[:width])


def _are_alike(column: tuple[str, ...]) -> bool:
    """Whether these could be one column's ratings, ids or domains, and not pieces of prose."""
    cells = [cell for cell in column if cell]
    return len(cells) > 1 and (
        len(set(cells)) == 1 or any(all(map(kind.fullmatch, cells)) for kind in _VALUES)
    )


def _stray_quote(file: File, number: int) -> KoheraError:
    return KoheraError(
        f'{file.name}, row {number}: a quote (") is out of place or never closed. Put quotes '
        "around the whole cell and double those inside it, or save the file as XLSX."
    )
