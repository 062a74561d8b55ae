"""Decides which spans refer to the same thing, so that they share a placeholder."""

from collections.abc import Hashable, Sequence

from collection.anonymise.spans import Span


def referents(text: str, spans: Sequence[Span]) -> list[Hashable]:
    """A key for each span. Spans of one kind with equal keys are one person or one identifier."""
    return [text[span.start : span.end].casefold() for span in spans]
