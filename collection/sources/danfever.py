"""Danish Wikipedia from DanFEVER's files: its articles, or the evidence for its claims."""

import re
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from html import unescape
from pathlib import Path
from urllib.parse import quote

from collection.records import Record
from collection.tables import Row, Table, open_table
from collection.tables.storage import file_at
from kohera.errors import KoheraError
from kohera.languages import get_language
from kohera.progress import SILENT, Progress

LICENCE = "CC BY-SA 4.0"
_WITHHELD = "Den Store Danske"
_STORE_DANSKE = re.compile(r"dsd_|[\w:]*//[\w.]*\b(?:denstoredanske|lex)\.dk", re.IGNORECASE)
_ARTICLE = re.compile(r"wiki_(\d+)", re.IGNORECASE)
_EXTRACT = ("evidence_extract", "evidence_text", "extract")
_LONGEST_TITLE = 255


def read_danfever(
    path: Path, *, columns: Mapping[str, str] = {}, progress: Progress = SILENT
) -> Iterator[Record | str]:
    """`columns` maps text, id, title or url to the header to use, where the name is no guide."""
    table = _open(Path(path), {role: name for role, name in columns.items() if name})
    convert = _claim_reader(table) if _holds_claims(table) else _article_reader(table)
    # Table.rows would refuse the whole file for one long article, which is simply too long.
    for done, row in enumerate(table.read()):
        if done % 1000 == 0:
            progress.update("Reading articles", done)
        yield convert(row)


def _article_reader(table: Table) -> Callable[[Row], Record | str]:
    text_of = table.getter(table.require("text"))
    id_of = table.getter(table.find("id") or table.named("curid"))
    url_of = table.getter(table.find("url"))
    named_title = table.named("title") or table.named("titel")
    title_of = table.getter(table.find("title") if "title" in table.chosen else named_title)

    def article(row: Row) -> Record | str:
        article_id = id_of(row).removeprefix("wiki_").removesuffix(".0")
        url, title = url_of(row), title_of(row)
        if _STORE_DANSKE.match(article_id) or _STORE_DANSKE.match(url):
            return _WITHHELD
        text = _without_title(text_of(row), title)
        if not text:
            return "empty"
        return _record(
            text, article_id or title, article_id or title, url or _url(article_id, title)
        )

    return article


def _holds_claims(table: Table) -> bool:
    return bool(table.named("claim") or table.named("evidence"))


def _claim_reader(table: Table) -> Callable[[Row], Record | str]:
    extract = table.find("text") or next(filter(None, map(table.named, _EXTRACT)), None)
    if not (extract and table.named("evidence")):
        raise KoheraError(
            f"{table.name} holds claims, without columns for both their evidence and its extract. "
            "Collect the articles in da_wikipedia.tsv or da_wikipedia.db instead."
        )
    text_of, evidence_of = table.getter(extract), table.getter(table.named("evidence"))

    def evidence(row: Row) -> Record | str:
        # One extract joins all of a claim's evidence, so any withheld article rules it out.
        if "dsd_" in evidence_of(row).lower():
            return _WITHHELD
        articles = set(_ARTICLE.findall(evidence_of(row)))
        if len(articles) != 1:
            return "not from one article"
        article_id = articles.pop()
        return _record(text_of(row), "", article_id, _url(article_id, ""))

    return evidence


def _record(text: str, source_id: str, article: str, url: str) -> Record:
    return Record(text, "wikipedia", "wikipedia", source_id, article, url, LICENCE, "html")


def _url(article_id: str, title: str) -> str:
    if article_id.isdecimal():
        return f"https://da.wikipedia.org/wiki?curid={article_id}"
    return f"https://da.wikipedia.org/wiki/{quote(title.replace(' ', '_'))}" if title else ""


def _without_title(text: str, title: str) -> str:
    end = text.find("\n", 0, _LONGEST_TITLE)
    first = (text if end < 0 else text[:end]).strip()
    if first == title:
        return text[len(first) :].lstrip()
    # The column may spell the title in another way, or be missing.
    stands_apart = end > 0 and (not title or text.startswith("\n\n", end))
    is_heading = stands_apart and len(first.split()) < 12 and not first.endswith(tuple(".!?:"))
    is_title = is_heading or unescape(first).casefold() == unescape(title).casefold()
    return text[len(first) :].lstrip() if is_title else text


def _open(path: Path, chosen: Mapping[str, str]) -> Table:
    if not path.is_dir():
        file = file_at(path)
        with file.open() as stream:
            start = stream.read(32)
        if start.startswith(b"SQLite format 3") or file.suffix == ".db":
            return _open_database(path, chosen)
    return open_table(path, get_language("da"), columns=chosen)


def _open_database(path: Path, chosen: Mapping[str, str]) -> Table:
    """The table with a text column, and of several the one that looks most like articles."""
    tables = []
    with _database(path) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        for (name,) in names:
            found = database.execute("SELECT name FROM pragma_table_info(?)", [name])
            columns = [column for (column,) in found]
            # A table's name is all that marks Den Store Danske where its rows have plain ids.
            if not re.search(r"dsd|store.?danske", name, re.IGNORECASE):
                tables.append(Table(path.name, columns, partial(_rows, path, name), chosen))
    if not tables:
        raise KoheraError(f"{path.name} has no table of Wikipedia articles. Use da_wikipedia.db.")
    text = chosen.get("text", "text")
    return max(tables, key=lambda t: [bool(t.named(name)) for name in ("title", text, "claim")])


def _rows(path: Path, table: str) -> Iterator[Row]:
    quoted = table.replace('"', '""')
    with _database(path) as database:
        for number, values in enumerate(database.execute(f'SELECT * FROM "{quoted}"'), 1):
            yield Row(number, list(map(_cell, values)), f"{path.name}, row")


def _cell(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if value is None else str(value)


@contextmanager
def _database(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        # Immutable, so that nothing is written beside the file and a read-only folder will do.
        address = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
        with closing(sqlite3.connect(address, uri=True)) as database:
            yield database
    except sqlite3.Error:
        raise KoheraError(
            f"{path.name} is damaged or is not an SQLite database. Download it again."
        ) from None
