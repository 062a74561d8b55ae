"""JSON and JSON Lines. The content tells them apart, since names often get it wrong."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import orjson

from collection.tables.objects import flatten, too_deep
from collection.tables.storage import File, empty, too_large
from collection.tables.table import Row, Table, column_names, too_long, too_wide
from kohera import limits
from kohera.errors import KoheraError
from kohera.languages import Language

_Items = Callable[[], Iterable[tuple[int, Any]]]
_TWO_LINES = re.compile(r'\s*[{"][^\n]*[}"],?[ \t]*\n\s*[{"]')


def open_json(file: File, language: Language, chosen: Mapping[str, str]) -> Table:
    encoding = file.encoding(language)
    with file.open_text(encoding) as stream:
        head = stream.read(4 * limits.TEXT_CHARACTERS).lstrip()
    if not head:
        raise empty(file.name)
    named_lines = file.suffix != ".json" and not re.match(r"\[|\{\s*\n", head)
    if named_lines or _TWO_LINES.match(head):
        return _table(file.name, "line", partial(json_lines, file, encoding), chosen)
    if file.size > limits.IN_MEMORY_BYTES:
        raise too_large(file.name, limits.IN_MEMORY_BYTES)
    with file.open_text(encoding) as stream:
        items = _items_of(parse_json(stream.read(), file.name), file.name)
    return _table(file.name, "item", lambda: enumerate(items, 1), chosen)


def parse_json(source: str | bytes, name: str, first_line: int = 1) -> Any:
    try:
        return orjson.loads(source)
    except orjson.JSONDecodeError:
        pass
    # Unlike orjson, the standard library accepts NaN, half an emoji and a raw tab in a text.
    try:
        value = json.loads(source.rstrip(), strict=False, parse_constant=_constant)
        whole = re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(value, ensure_ascii=False))
        return orjson.loads(whole)
    except RecursionError:
        raise too_deep(name) from None
    except UnicodeError:
        raise
    except ValueError as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        cause = getattr(error, "msg", "a number is too large").removesuffix(" at")
        raise KoheraError(
            f"{name}, line {line}: this is not valid JSON ({cause}). Look for a stray comma, "
            "quote or comment, or export the file again."
        ) from None


def _constant(name: str) -> str | None:
    return None if name == "NaN" else name


def json_lines(file: File, encoding: str = "utf_8_sig") -> Iterator[tuple[int, Any]]:
    # orjson parses UTF-8 itself, which saves decoding every line and encoding it again.
    with file.open() if encoding == "utf_8_sig" else file.open_text(encoding) as stream:
        number = 0
        while line := stream.readline(limits.ROW_BYTES):
            number += 1
            if len(line) == limits.ROW_BYTES:
                raise too_long(f"{file.name}, line {number}")
            if not line.isspace():
                yield number, parse_json(line, file.name, number)


def _items_of(document: Any, name: str) -> list[Any]:
    """The list of rows, which an export may have wrapped in an object."""
    if isinstance(document, list):
        return document
    if not isinstance(document, dict):
        return [document]
    parts = list(document.values())
    lists = [part for part in parts if isinstance(part, list) and part and type(part[0]) is dict]
    if lists and not document.keys() & {"text", "annotations"}:
        if len(lists) > 1:
            raise KoheraError(f"{name} holds several lists of rows. Save each as its own file.")
        return lists[0]
    # pandas and Hugging Face can write a table column by column.
    columns = [dict(enumerate(part)) if isinstance(part, list) else part for part in parts]
    if columns and all(type(c) is dict and c.keys() == columns[0].keys() for c in columns):
        return [dict(zip(document, (c[key] for c in columns), strict=True)) for key in columns[0]]
    return [document]


def _table(name: str, unit: str, items: _Items, chosen: Mapping[str, str]) -> Table:
    place = f"{name}, {unit}"

    def cells_of(number: int, item: Any) -> dict[str, str]:
        if type(item) is dict:
            return flatten(item, name)
        if type(item) is str:
            return {"text": item}
        flatten({"": item}, name)  # depth is the likelier complaint, if it applies
        raise KoheraError(f'{place} {number}: expected an object, such as {{"text": "…"}}.')

    # Any row may bring a new key: the first rating can come after thousands of unrated texts.
    keys: dict[str, str] = {}
    for number, item in items():
        if (
            type(item) is not dict
            or not item.keys() <= keys.keys()
            or dict in map(type, item.values())
        ):
            keys.update(cells_of(number, item))
            if len(keys) > limits.COLUMNS:
                raise too_wide(name)
    if not keys:
        raise empty(name)
    blank = dict.fromkeys(keys, "")

    def rows() -> Iterator[Row]:
        for number, item in items():
            yield Row(number, list((blank | cells_of(number, item)).values()), place)

    return Table(name, column_names(name, keys), rows, chosen)
