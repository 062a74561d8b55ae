"""Excel workbooks. The sheet that is most like a table of texts is the one read."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from collection.tables.header import Header, find_header
from collection.tables.objects import cell_text
from collection.tables.storage import File, damaged, empty, unzip
from collection.tables.table import Row, Table, column_names, listed
from kohera import limits
from kohera.errors import KoheraError
from kohera.languages import Language

_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]*(?<!/)>""")


def open_workbook(file: File, language: Language, chosen: Mapping[str, str]) -> Table:
    ranked = []
    for sheet in _sheets(file):
        if header := find_header(_cells(sheet), chosen):
            table = _table(file.name, sheet, header, chosen)
            has_text = Table(file.name, table.columns, table.read).find("text") is not None
            # With no known name to go by, the largest sheet is the data and the rest are notes.
            size = sheet.height > 1 if header.known else sheet.height * sheet.width
            ranked.append(((has_text, header.known, size), sheet.name, table))
    if not ranked:
        raise empty(file.name)
    best, _, table = max(ranked, key=lambda entry: entry[0])
    alike = [name for rank, name, _ in ranked if rank == best]
    if len(alike) > 1:
        raise KoheraError(
            f"{file.name} has a table on several sheets: {listed(alike)}. "
            "Join them on one sheet, or save each as a file of its own."
        )
    return table


def _sheets(file: File) -> list[CalamineSheet]:
    with file.open() as stream:
        for part in unzip(file.name, stream, limits.IN_MEMORY_BYTES):
            _check_extent(file.name, part)
        stream.seek(0)
        try:
            with CalamineWorkbook.from_filelike(stream) as workbook:
                return [
                    workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                    for sheet in workbook.sheets_metadata
                    if (sheet.typ, sheet.visible)
                    == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
                ]
        except CalamineError:
            raise damaged(file.name) from None


def _check_extent(name: str, part: File) -> None:
    """calamine allocates a sheet's whole rectangle, so one far-off cell would exhaust memory."""
    with part.open() as stream:
        cells = _FILLED_CELL.findall(stream.read())
    if not cells:
        return
    width = 0
    for letter in max({column.upper() for column, _ in cells}, key=lambda c: (len(c), c)):
        width = width * 26 + letter - ord("A") + 1
    if width * max(int(row) for _, row in cells) > limits.SHEET_CELLS:
        raise KoheraError(
            f"{name} has a sheet that spans more than the limit of {limits.SHEET_CELLS:,} cells. "
            "Delete any stray cells far from the table, or save it as CSV."
        )


def _cells(sheet: CalamineSheet) -> Iterator[list[str]]:
    """Every row from the sheet's first, and every column from the first that is used."""
    if sheet.start is not None:
        for values in sheet.iter_rows(preserve_errors=True):
            yield [
                value.value
                if isinstance(value, CellError)
                else cell_text(value).replace("\r\n", "\n")
                for value in values
            ]


def _table(name: str, sheet: CalamineSheet, header: Header, chosen: Mapping[str, str]) -> Table:
    def rows() -> Iterator[Row]:
        place = f"{name}, row"
        for number, cells in islice(enumerate(_cells(sheet), 1), header.number, None):
            if any(map(str.strip, cells)):
                yield Row(number, cells, place)

    return Table(name, column_names(name, header.cells), rows, chosen)
