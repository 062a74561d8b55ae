"""Texts from a table, a text file, a folder or a zip."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import repeat
from pathlib import Path
from typing import Any

from collection.records import Record
from collection.sources.reddit_comments import comment_record
from collection.tables import Table, open_table
from collection.tables.provenance import is_reddit, record_maker
from kohera.languages import Language

_FLAGS = {"true": True, "false": False}


def read_file(
    path: Path, language: Language, *, domain: str = "", columns: Mapping[str, str] = {}
) -> Iterator[Record | str]:
    """A record for each row, or the reason for dropping it."""
    table = open_table(path, language, columns=columns)
    make_record = record_maker(table, domain)
    are_comments = is_reddit(table)
    yield from repeat("not a text file", table.skipped)
    for row in table.rows():
        record = make_record(row)
        if not record.text.strip():
            yield "empty"
        elif not are_comments:
            yield record
        else:
            comment = comment_record(_comment(table, row.cells, record))
            yield comment if isinstance(comment, str) else replace(comment, domain=record.domain)


def _comment(table: Table, cells: list[str], record: Record) -> dict[str, Any]:
    """The row as Reddit would give it, since a table's cells are flat and all text."""
    comment: dict[str, Any] = {}
    for column, cell in zip(table.columns, cells, strict=True):
        if cell := cell.strip():
            outer, _, inner = column.lower().partition(".")
            value = _FLAGS.get(cell.lower(), cell)
            if not inner:
                comment[outer] = value
            elif isinstance(comment.setdefault(outer, {}), dict):
                comment[outer][inner] = value
    # A table of posts has no thread but each post's own.
    thread = record.thread or record.source_id
    return comment | {"body": record.text, "id": record.source_id, "link_id": thread}
