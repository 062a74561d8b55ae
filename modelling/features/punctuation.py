"""Sorts punctuation into kinds that hold across scripts, and measures a text by it."""

import re
import unicodedata
from collections import Counter
from functools import cache

import numpy as np

from modelling.features.sentences import paragraphs, sentences

_MARKS = (",，", ".。．", "?？", "!！", ":：", ";；", "、", '"“”„«»「」『』', "-–—", "…", "()（）")
# Kind 0 is any other character, and the last kind any other mark.
KINDS = len(_MARKS) + 2
MEASURES = KINDS + 12
_CLAUSE = re.compile(r"[^,，.。?？!！:：;；\n]+")


@cache
def kind(character: str) -> int:
    other = KINDS - 1 if unicodedata.category(character)[0] == "P" else 0
    return next((number for number, marks in enumerate(_MARKS, 1) if character in marks), other)


def measures(text: str) -> np.ndarray:
    """The text's length, each kind's rate, and the number and lengths of its parts."""
    counts = Counter(map(kind, text))
    found = [len(text), *(1000 * counts[each] / (len(text) + 1) for each in range(1, KINDS))]
    clauses = [match.span() for match in _CLAUSE.finditer(text)]
    for spans in (paragraphs(text), sentences(text), clauses):
        lengths = np.array([end - start for start, end in spans] or [0])
        found += [len(lengths), lengths.mean(), lengths.std(), lengths.max()]
    return np.log1p(found, dtype=np.float32)
