"""Finds the column names of a CSV file or a sheet, below any title or export details."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from collection.tables.roles import ROLES, column_key, is_known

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
    head = list(islice(filled, HEAD_ROWS))
    # Data can spell a known name, such as the domain "review", but a value recurs down its column.
    times = Counter(cell for row in {tuple(cells) for _, cells in head} for cell in enumerate(row))
    best, best_rank = None, (-1, False, 0)
    for number, cells in head:
        names = [cell for cell in cells if cell.strip()]
        has_number = best is not None and any(name.strip().isdigit() for name in names)
        is_data = has_number or max(map(len, names)) > _LONGEST_NAME
        single = [] if is_data else [c for i, c in enumerate(cells) if times[i, c] == 1]
        known = [column_key(c) for c in single if is_known(c) or column_key(c) in wanted]
        has_text = any(key in ROLES["text"] for key in known)
        # A header may be one name short of its data: pandas leaves its index unnamed.
        rank = (len(known), has_text, 0 if known else len(names) + (not is_data))
        if rank > best_rank:
            best, best_rank = Header(number, cells, len(known)), rank
    return best
