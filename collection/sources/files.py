"""Texts from a table, a text file, a folder or a zip."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import repeat
from pathlib import Path

from collection.records import Record
from collection.sources.reddit_comments import Participants, comment_record
from collection.tables import Row, open_table
from collection.tables.provenance import is_reddit, record_maker
from kohera.languages import Language

_AUTHOR = "author", "author_name", "username", "user", "forfatter", "brugernavn", "bruger"


def read_file(
    path: Path, language: Language, *, domain: str = "", columns: Mapping[str, str] = {}
) -> Iterator[Record | str]:
    """A record for each row, or the reason for dropping it."""
    table = open_table(path, language, columns=columns)
    make_record = record_maker(table, domain)
    are_comments = is_reddit(table)
    author = next(filter(None, map(table.named, _AUTHOR)), None)
    author_of, participants = table.getter(author), Participants()

    def noted(row: Row) -> Record:
        record = make_record(row)
        participants.note({"author": author_of(row), "link_id": record.thread, "body": record.text})
        return record

    if author or are_comments:
        # A table can be in any order, so a mention may come before its account's own row.
        for row in table.rows():
            noted(row)
    yield from repeat("not a text file", table.skipped)
    for row in table.rows():
        record = noted(row)
        if not record.text.strip():
            yield "empty"
        elif not are_comments:
            yield participants.marked(record)
        else:
            cells = dict(zip(map(str.lower, table.columns), row.cells, strict=True))
            ids = {"id": record.source_id, "link_id": record.thread}
            comment = participants.marked(comment_record(cells | ids | {"body": record.text}))
            yield comment if isinstance(comment, str) else replace(comment, domain=record.domain)
