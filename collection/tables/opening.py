"""Picks the reader for a file, a folder or a zip."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath

from collection.tables.delimited import open_delimited
from collection.tables.documents import DOCUMENT_SUFFIXES, FILE_COLUMN, open_documents
from collection.tables.json_files import open_json
from collection.tables.parquet import open_parquet
from collection.tables.roles import ROLES, column_key, is_known
from collection.tables.storage import File, empty, file_at, files_in, is_container
from collection.tables.table import Row, Table
from collection.tables.workbook import open_workbook
from kohera.errors import KoheraError
from kohera.languages import Language

_READERS = {
    ".csv": open_delimited,
    ".tsv": open_delimited,
    ".xlsx": open_workbook,
    ".xlsm": open_workbook,
    ".json": open_json,
    ".jsonl": open_json,
    ".ndjson": open_json,
    ".parquet": open_parquet,
}
_FORMATS = "CSV, TSV, XLSX, JSON, JSONL, Parquet, TXT, Markdown or HTML"
_ABOUT = re.compile(r"(readme|licen[cs]e|læsmig)(\.\w+)?", re.IGNORECASE)


def open_table(path: Path, language: Language, *, columns: Mapping[str, str] = {}) -> Table:
    """Opens a file, folder or zip. `columns` maps a role to the header that the user chose."""
    chosen = {role: name for role, name in columns.items() if name}
    if is_container(path):
        return _open_container(path.resolve().name, files_in(path), language, chosen)
    file = file_at(path)
    if file.suffix in _READERS and not file.size:
        raise empty(file.name)
    if file.suffix in _READERS:
        return _READERS[file.suffix](file, language, chosen)
    if file.suffix == ".txt" and _has_header(file, language):
        return open_delimited(file, language, chosen)
    if file.suffix in DOCUMENT_SUFFIXES:
        return open_documents(file.name, [file], language, chosen)
    if file.suffix == ".zst":
        raise KoheraError(f"{file.name} looks like a Reddit dump. Collect it as a dump.")
    raise KoheraError(f"{file.name} is in a format that Kohera cannot read. Save it as {_FORMATS}.")


def read_texts(path: Path, language: Language, *, columns: Mapping[str, str] = {}) -> Iterator[str]:
    """Exactly one text for each data row, so that results can be laid beside the file."""
    table = open_table(path, language, columns=columns)
    position = table.columns.index(table.require("text"))
    return (row.cells[position] for row in table.rows())


def _has_header(file: File, language: Language) -> bool:
    """Excel saves tab-separated tables as .txt."""
    with file.open_text(file.encoding(language)) as stream:
        names = stream.readline(1000).split("\t")
    return len(names) > 1 and any(map(is_known, names))


def _open_container(
    name: str, files: list[File], language: Language, chosen: Mapping[str, str]
) -> Table:
    by_name = {PurePosixPath(file.name).name: file for file in files}
    files = [file for file in files if not _ABOUT.fullmatch(PurePosixPath(file.name).name)]
    if by_name.keys() >= {"manifest.json", "train.jsonl", "test.jsonl"}:
        # A release holds the same texts in several formats.
        files = [by_name["train.jsonl"], by_name["test.jsonl"]]
    tables = [file for file in files if file.suffix in _READERS]
    documents = [file for file in files if file.suffix in DOCUMENT_SUFFIXES]
    if tables and documents:
        raise KoheraError(
            f"{name} holds both tables ({tables[0].name}) and text files ({documents[0].name}). "
            "Keep one kind and bring in the other by itself."
        )
    if documents:
        table = open_documents(name, documents, language, chosen)
    elif parts := [_READERS[file.suffix](file, language, chosen) for file in tables if file.size]:
        table = _joined(name, parts, chosen)
    else:
        raise KoheraError(f"{name} holds no file that Kohera can read. Add {_FORMATS} files.")
    return replace(table, skipped=len(files) - len(tables) - len(documents))


def _joined(name: str, parts: list[Table], chosen: Mapping[str, str]) -> Table:
    """Several tables as one, with a column that says which file each row came from."""
    names: dict[str, str] = {}
    for part in parts:
        for column in part.columns:
            names.setdefault(_shared_key(part, column), column)

    def rows() -> Iterator[Row]:
        for part in parts:
            if "text" in names and "text" not in chosen:
                part.require("text")
            own = {_shared_key(part, column): i for i, column in enumerate(part.columns)}
            positions = [own.get(key) for key in names]
            for row in part.read():
                cells = ["" if i is None else row.cells[i] for i in positions]
                yield Row(row.number, [*cells, part.name], row.place)

    return Table(name, [*names.values(), FILE_COLUMN], rows, chosen)


def _shared_key(part: Table, column: str) -> str:
    """Lines up `Tekst` in one file with `text` in the next."""
    plain = replace(part, chosen={})
    key = column_key(column)
    roles = (role for role, keys in ROLES.items() if key in keys and plain.find(role) == column)
    return next(roles, column.casefold())
