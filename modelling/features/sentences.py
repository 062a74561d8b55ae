"""Finds sentences and paragraphs by their punctuation, fast enough for every scored text."""

import math
import re

Span = tuple[int, int]

MOST_PASSAGES = 30

# A full stop before a lower-case letter or a digit is an ordinal or an abbreviation.
_BREAK = re.compile(
    r"(?<![.!?…])[.!?…]++[\"'”’»«)]*+\s++(?![a-zß-ÿ\d])|[。！？]++[”’」』）]*+\s*|\n\s*"
)
_LINE_BREAK = re.compile(r"\n\s*")


def sentences(text: str) -> list[Span]:
    """Spans that each hold one sentence and the space after it, and together the whole text."""
    return _divided(text, _BREAK)


def paragraphs(text: str) -> list[Span]:
    """Spans that each hold one line and the space after it, and together the whole text."""
    return _divided(text, _LINE_BREAK)


def passages(text: str, most: int = MOST_PASSAGES) -> list[Span]:
    """The parts to weigh one by one: sentences, or runs of them in a very long text.

    A text of one sentence has none, since nothing is left to compare it with.
    """
    spans = sentences(text)
    if len(spans) == 1:
        return []
    step = math.ceil(len(spans) / most)
    return [(spans[i][0], spans[i : i + step][-1][1]) for i in range(0, len(spans), step)]


def with_omissions(text: str, spans: list[Span]) -> list[str]:
    """The text, and then the text without each span."""
    return [text, *(text[:start] + text[end:] for start, end in spans)]


def _divided(text: str, breaks: re.Pattern[str]) -> list[Span]:
    start = len(text) - len(text.lstrip())
    ends = [match.end() for match in breaks.finditer(text, start) if match.end() < len(text)]
    return list(zip([0, *ends], [*ends, len(text)], strict=True))
