"""What a table says about each text besides its words: domain, id, group, link and licence."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from collection.records import Record, Vote
from collection.tables.documents import FILE_COLUMN, HTML_SUFFIXES, are_documents
from collection.tables.roles import fold
from collection.tables.table import Row, Table

DEFAULT_DOMAIN = "general"
_REDDIT_LINK = re.compile(r"^/r/|\b(reddit\.com|redd\.it)/", re.IGNORECASE)


def one_spelling() -> Callable[[str], str]:
    """A function that gives `Wiki`, `wiki.` and `WIKI` the spelling that it met first."""
    first: dict[str, str] = {}

    @lru_cache(maxsize=4096)
    def spelling(name: str) -> str:
        return first.setdefault(fold(name), " ".join(unicodedata.normalize("NFC", name).split()))

    return spelling


def is_reddit(table: Table) -> bool:
    return any(map(table.named, ("subreddit", "link_id"))) or all(
        map(table.named, ("body", "submission_id"))
    )


def counts_upvotes(table: Table, column: str) -> bool:
    """Reddit's `score` is no rating."""
    return fold(column) == "score" and is_reddit(table)


def record_maker(table: Table, domain: str) -> Callable[..., Record]:
    """A function that makes a row's record. `domain` overrides the table's own."""
    text = table.columns.index(table.require("text"))
    from_reddit = is_reddit(table)
    from_documents = are_documents(table)
    if from_reddit and "domain" not in table.chosen:
        domain = domain or "reddit"  # Reddit's own `domain` is the site that a post links to
    id_of = table.getter(FILE_COLUMN if from_documents else table.find("id") or table.find("item"))
    domain_of, group_of, url_of, licence_of = (
        table.getter(table.find(role)) for role in ("domain", "group", "url", "licence")
    )
    spelling = one_spelling()

    def record(
        row: Row, split: str = "", votes: tuple[Vote, ...] = (), adjudicated: int | None = None
    ) -> Record:
        url, source_id, thread = url_of(row), id_of(row), group_of(row)
        if from_reddit:
            source_id, thread = source_id.removeprefix("t1_"), thread.removeprefix("t3_")
        is_html = from_documents and source_id.lower().endswith(HTML_SUFFIXES)
        return Record(
            text=row.cells[text],
            domain=domain or spelling(domain_of(row)) or DEFAULT_DOMAIN,
            # Marking the source keeps Reddit's ids and links out of releases.
            source="reddit" if from_reddit or (url and _REDDIT_LINK.search(url)) else "file",
            source_id=source_id,
            thread=thread,
            url=url,
            licence=licence_of(row),
            markup="html" if is_html else "markdown",
            split=split,
            votes=votes,
            adjudicated=adjudicated,
        )

    return record
