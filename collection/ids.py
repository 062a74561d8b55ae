"""The ids of texts.

A text's primary key is its project's key followed by its number in that project, so a project's
texts are one range of keys. Its public id is the number scrambled: the same wherever the same
files are loaded in the same order, yet telling nothing of the text, its source or its split.
"""

import re

_BITS = 40
_SIZE = 1 << _BITS
_FACTOR = 0x9E3779B97F  # odd, so that multiplying by it can be undone
_INVERSE = pow(_FACTOR, -1, _SIZE)


def key(project_id: int, number: int) -> int:
    return (project_id << _BITS) + number


def number(key: int) -> int:
    return key % _SIZE


def last_key(project_id: int) -> int:
    return key(project_id, _SIZE - 1)


def public(key: int, prefix: str = "t") -> str:
    """The letter keeps spreadsheets from reading an id as a number."""
    return f"{prefix}{key * _FACTOR % _SIZE:010x}"


def parse(project_id: int, public_id: str, prefix: str = "t") -> int:
    """The key behind a public id, or 0, which no text has."""
    if not re.fullmatch(f"{prefix}[0-9a-f]{{10}}", public_id):
        return 0
    return key(project_id, int(public_id[1:], 16) * _INVERSE % _SIZE)
