"""Turns the values of JSON, Parquet and spreadsheets into cells."""

from collections.abc import Mapping
from typing import Any

import orjson

from kohera import limits
from kohera.errors import KoheraError


def flatten(item: Mapping[str, Any], name: str, depth: int = 1) -> dict[str, str]:
    """An object's cells by column. A nested object gives columns such as `data.text`."""
    if depth > limits.JSON_DEPTH:
        raise too_deep(name)
    cells = {}
    for key, value in item.items():
        if type(value) is str:
            cells[key] = value
        elif type(value) is dict:
            for inner, cell in flatten(value, name, depth + 1).items():
                cells[f"{key}.{inner}"] = cell
        elif type(value) is list:
            cells[key] = _list_cell(value, name, depth)
        else:
            cells[key] = cell_text(value)
    return cells


def cell_text(value: object) -> str:
    if isinstance(value, float):
        if value != value:  # NaN is how pandas writes an empty cell
            return ""
        return str(int(value) if value.is_integer() else value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if value is None else str(value)


def _list_cell(values: list[Any], name: str, depth: int) -> str:
    """Paragraphs are joined by a blank line. Anything more intricate stays JSON."""
    level = [value for value in values if isinstance(value, dict | list)]
    if not level:
        return "\n\n".join(filter(str.strip, map(cell_text, values)))
    for _ in range(depth + 1, limits.JSON_DEPTH):
        level = [
            inner
            for value in level
            for inner in (value.values() if isinstance(value, dict) else value)
            if isinstance(inner, dict | list)
        ]
        if not level:
            return orjson.dumps(values, default=str).decode()
    raise too_deep(name)


def too_deep(name: str) -> KoheraError:
    return KoheraError(
        f"{name} is nested deeper than the limit of {limits.JSON_DEPTH} levels. "
        "Export it with one object for each text."
    )
