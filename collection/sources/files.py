"""Texts from a table, a text file, a folder or a zip."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import repeat
from pathlib import Path

from collection.records import Record
from collection.sources.reddit_comments import comment_record
from collection.tables import open_table
from collection.tables.provenance import is_reddit, record_maker
from kohera.languages import Language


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
            cells = dict(zip(map(str.lower, table.columns), row.cells, strict=True))
            ids = {"id": record.source_id, "link_id": record.thread}
            comment = comment_record(cells | ids | {"body": record.text})
            yield comment if isinstance(comment, str) else replace(comment, domain=record.domain)
