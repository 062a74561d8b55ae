"""A text partway through masking."""

from bisect import bisect_right
from collections.abc import Hashable, Iterable

from collection.anonymise.chains import Reader, referents
from collection.anonymise.placeholders import highest_numbers, placeholder
from collection.anonymise.spans import Masked, Span, merge
from kohera.languages import Language


class Draft:
    """Takes spans found in the masked `text`, and keeps them in the original's offsets."""

    def __init__(self, original: str, language: Language, read: Reader | None) -> None:
        self.text = self._original = original
        self._language = language
        self._read = read
        self._spans: list[Span] = []
        # Where each span's placeholder starts and ends in `text`.
        self._starts: list[int] = []
        self._ends: list[int] = []

    def result(self) -> Masked:
        return Masked(self.text, tuple(self._spans))

    def add(self, spans: Iterable[Span]) -> bool:
        """Masks the spans too, and tells whether that changed the text."""
        found = [Span(self._source(s.start), self._source(s.end), s.kind) for s in spans]
        if not found:
            return False
        before = self.text
        self._spans = merge(self._spans + found)
        self._write()
        return self.text != before

    def _source(self, offset: int) -> int:
        index = bisect_right(self._starts, offset - 1) - 1
        if index < 0:
            return offset
        return self._spans[index].end + max(0, offset - self._ends[index])

    def _write(self) -> None:
        highest = highest_numbers(self._original)
        chosen: dict[tuple[str, Hashable], str] = {}
        pieces: list[str] = []
        self._starts, self._ends = [], []
        read = written = 0
        chains = referents(self._original, self._spans, self._read)
        for span, (referent, ending) in zip(self._spans, chains, strict=True):
            key = span.kind, referent
            if key not in chosen:
                highest[span.kind] += 1
                chosen[key] = placeholder(span.kind, highest[span.kind], self._language)
            pieces += self._original[read : span.start], chosen[key], ending
            self._starts.append(written + span.start - read)
            read, written = span.end, self._starts[-1] + len(chosen[key]) + len(ending)
            self._ends.append(written)
        self.text = "".join(pieces) + self._original[read:]
