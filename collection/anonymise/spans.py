"""What the anonymiser finds and returns."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    kind: str


@dataclass(frozen=True)
class Masked:
    """A masked text, with the spans that were replaced in the input's offsets."""

    text: str
    spans: tuple[Span, ...]


def merge(spans: Iterable[Span]) -> list[Span]:
    """Sorts spans and joins those that overlap, so no part of either is left in the text.

    The kind is that of the span that starts first, then the longest, then the one given first.
    """
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not merged or span.start >= merged[-1].end:
            merged.append(span)
        elif span.end > merged[-1].end:
            merged[-1] = Span(merged[-1].start, span.end, merged[-1].kind)
    return merged
