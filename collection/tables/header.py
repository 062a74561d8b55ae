"""Finds the column names of a CSV file or a sheet, below any title or export details."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from collection.tables.roles import column_key, is_known

HEAD_ROWS = 50
_LONGEST_NAME = 100


class Header(NamedTuple):
    number: int
    cells: list[str]
    known: int  # how many of the names have a role


def find_header(rows: Iterable[list[str]], chosen: Mapping[str, str]) -> Header | None:
    """The first row with the most known names or, if none has any, the first of the fullest."""
    wanted = {column_key(name) for name in chosen.values()} - {""}
    filled = ((number, cells) for number, cells in enumerate(rows, 1) if "".join(cells).strip())
    candidates = []
    for number, cells in islice(filled, HEAD_ROWS):
        names = [cell for cell in cells if cell.strip()]
        is_prose = max(map(len, names)) > _LONGEST_NAME
        if is_prose and len(names) > 1 and candidates:
            break  # the data has begun, and a cell that says "review" is no column name
        known = 0 if is_prose else sum(is_known(n) or column_key(n) in wanted for n in names)
        candidates.append((known, 0 if known else len(names), Header(number, cells, known)))
    if not candidates:
        return None
    return max(candidates, key=lambda candidate: candidate[:2])[2]
