"""Takes records from any source to clean, anonymous, distinct texts, counting every drop."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice

from collection.anonymise import Anonymiser
from collection.clean import clean
from collection.dedupe import signatures, text_hash
from collection.filters.known import ERASED, HELD, Known, Seen
from collection.filters.language import is_in_language
from collection.records import Record
from collection.sampling import Candidate, Sampler, rank, threaded
from kohera.errors import KoheraError
from kohera.languages import Language
from kohera.limits import TEXT_CHARACTERS
from kohera.progress import SILENT, Progress

__all__ = ["PER_THREAD", "Known", "Pipeline", "Prepared", "Rules"]

PER_THREAD = 25
NOT_SAMPLED = "not sampled"
_BATCH = 256
# Masking can take a text out of range or make two texts alike, so a sample holds spares.
_SPARES = 200


@dataclass(frozen=True)
class Rules:
    language: Language
    min_length: int
    max_length: int
    limit: int | None = None
    seed: int = 0
    per_thread: int | None = PER_THREAD
    keep_wikipedia_names: bool = False

    def __post_init__(self) -> None:
        for name, value in ("limit", self.limit), ("cap per thread", self.per_thread):
            if value is not None and value < 1:
                raise KoheraError(f"The {name} is {value}. Give 1 or more, or leave it out.")


@dataclass(frozen=True, slots=True)
class Prepared:
    """A text that is ready to store. Its hash, signature and length are of the final text."""

    record: Record
    hash: bytes
    signature: bytes
    length: int


@dataclass
class _Selection:
    """The texts chosen so far, before masking."""

    seen: Seen = field(default_factory=Seen)
    per_thread: Counter[str] = field(default_factory=Counter)


class Pipeline:
    """One run of collection. Its counts are complete once the result has been read to the end."""

    def __init__(self, rules: Rules, known: Known, progress: Progress = SILENT) -> None:
        self.rules = rules
        self.dropped: Counter[str] = Counter()
        self.masked: Counter[str] = Counter()
        self._progress = progress
        self._anonymiser = cache(lambda names: Anonymiser(rules.language, names=names))
        self._held = Seen(known.hashes, known.signatures, known.source_ids)
        self._erased = Seen(known.erased_hashes, known.erased_signatures, known.erased_source_ids)
        self._kept = Seen()
        self._kept_count = 0
        # These count towards the cap, or each repeated run would take more of the same thread.
        self._held_per_thread: Counter[str] = Counter()

    def run(self, records: Iterable[Record | str]) -> Iterator[Prepared]:
        """Cleans, filters, samples, masks, checks the length again and drops duplicates."""
        stream, limit = self._records(records), self.rules.limit
        if limit is None:
            selection = _Selection()
            while batch := [Candidate(record) for record in islice(stream, _BATCH)]:
                yield from self._finish(self._select(batch, len(batch), selection))
            return
        sampler = Sampler(limit + limit // 10 + _SPARES, self.rules.seed, self._select, self.fits)
        sample = sampler.draw(stream)
        self._drop(NOT_SAMPLED, sampler.passed_over)
        yield from self._finish(sample)
        if self._kept_count < limit:
            self._progress.log(f"Found {self._kept_count} of the {limit} texts asked for.")

    def run_threads(self, threads: Iterable[list[Record | str]]) -> Iterator[list[Prepared]]:
        """The same, a thread at a time. No thread is asked for once the limit is reached."""
        selection = _Selection()
        for thread in threads:
            batch = [Candidate(r, rank(r, self.rules.seed)) for r in self._records(thread)]
            batch.sort(key=lambda candidate: candidate.rank)
            yield list(self._finish(self._select(batch, len(batch), selection)))
            if self._kept_count == self.rules.limit:
                return

    def fits(self, record: Record) -> bool:
        """Whether the record, once cleaned, has the right length and language."""
        return isinstance(self._cleaned(record), Record)

    def _records(self, rows: Iterable[Record | str]) -> Iterator[Record]:
        """Applies the filters that cost next to nothing."""
        for row in rows:
            if isinstance(row, str):
                self._drop(row)
            elif self._erased.has_id(row):
                self._drop(ERASED)
            elif self._held.has_id(row):
                self._drop(HELD)
                self._held_per_thread[row.thread] += 1
            elif reason := self._size_fault(row.text):
                self._drop(reason)
            else:
                yield row

    def _select(
        self, candidates: list[Candidate], wanted: int, selection: _Selection | None = None
    ) -> list[Candidate]:
        """The first `wanted` candidates that are worth masking. Later ones are left untouched."""
        selection = selection or _Selection()
        chosen: list[Candidate] = []
        position = 0
        while batch := candidates[position : position + min(_BATCH, wanted - len(chosen))]:
            position += len(batch)
            self._screen([candidate for candidate in batch if not candidate.hash])
            for candidate in batch:
                if candidate.dropped:
                    continue
                if reason := self._admit(candidate, selection):
                    self._reject(candidate, reason)
                else:
                    chosen.append(candidate)
        return chosen

    def _screen(self, candidates: list[Candidate]) -> None:
        """Applies the filters whose verdict does not depend on the other texts of this run."""
        for candidate in candidates:
            cleaned = self._cleaned(candidate.record)
            if isinstance(cleaned, str):
                self._reject(candidate, cleaned)
            else:
                candidate.record = cleaned
        passed = [candidate for candidate in candidates if not candidate.dropped]
        found = signatures([candidate.record.text for candidate in passed], self.rules.language)
        for candidate, signature in zip(passed, found, strict=True):
            candidate.hash, candidate.signature = text_hash(candidate.record.text), signature
            if reason := self._known_as(candidate.record, candidate.hash, signature):
                self._reject(candidate, reason)
                if threaded(candidate.record):
                    self._held_per_thread[candidate.record.thread] += 1

    def _admit(self, candidate: Candidate, selection: _Selection) -> str:
        record, cap = candidate.record, self.rules.per_thread
        if reason := selection.seen.match(record, candidate.hash, candidate.signature):
            return reason
        if cap is not None and threaded(record):
            if selection.per_thread[record.thread] + self._held_per_thread[record.thread] >= cap:
                return "over the cap per thread"
            selection.per_thread[record.thread] += 1
        selection.seen.add(record, candidate.hash, candidate.signature)
        return ""

    def _finish(self, candidates: list[Candidate]) -> Iterator[Prepared]:
        """Masks candidates in order, and no more of them than the limit still needs."""
        language, limit = self.rules.language, self.rules.limit
        position = 0
        while position < len(candidates) and self._kept_count != limit:
            size = min(_BATCH, limit - self._kept_count) if limit else _BATCH
            batch = [candidate.record for candidate in candidates[position : position + size]]
            position += len(batch)
            self._progress.update("Masking", self._kept_count, limit or 0)
            masked = self._mask(batch)
            found = signatures([record.text for record, _ in masked], language)
            for (record, kinds), signature in zip(masked, found, strict=True):
                digest, length = text_hash(record.text), language.measure(record.text)
                if reason := (
                    self._length_fault(length)
                    or self._known_as(record, digest, signature)
                    or self._kept.match(record, digest, signature)
                ):
                    self._drop(reason)
                    continue
                self._kept.add(record, digest, signature)
                self._kept_count += 1
                self.masked.update(kinds)
                yield Prepared(record, digest, signature, length)
        self._drop(NOT_SAMPLED, len(candidates) - position)

    def _mask(self, records: list[Record]) -> list[tuple[Record, list[str]]]:
        """Each record with its masked text, and the kinds of span that were masked."""
        names = [not (self.rules.keep_wikipedia_names and _is_encyclopedic(r)) for r in records]
        results = {}
        for with_names in set(names):
            texts = [r.text for r, flag in zip(records, names, strict=True) if flag == with_names]
            results[with_names] = iter(self._anonymiser(with_names).mask(texts))
        masked = (next(results[flag]) for flag in names)
        return [
            (replace(record, text=result.text), [span.kind for span in result.spans])
            for record, result in zip(records, masked, strict=True)
        ]

    def _cleaned(self, record: Record) -> Record | str:
        if reason := self._size_fault(record.text):
            return reason
        # Cleaning can part words only at a tag or an entity, so most stubs need no parser.
        raw, least = record.text, self.rules.min_length
        if len(raw) < 10 * least:
            most = self.rules.language.measure(raw) + raw.count("<") + raw.count("&")
            if most < least:
                return "too short"
        text = clean(raw, record.markup)
        if reason := self._length_fault(self.rules.language.measure(text)):
            return reason
        if not is_in_language(text, self.rules.language):
            return "other language"
        return replace(record, text=text, markup="plain")

    def _size_fault(self, raw: str) -> str:
        """What is certain of a text's length before it is cleaned or counted."""
        per_unit = 2 if self.rules.language.length_unit == "words" else 1
        if len(raw) + 1 < per_unit * self.rules.min_length:
            return "too short"
        return "too long" if len(raw) > TEXT_CHARACTERS else ""

    def _length_fault(self, length: int) -> str:
        if length < max(self.rules.min_length, 1):
            return "too short"
        return "too long" if length > self.rules.max_length else ""

    def _known_as(self, record: Record, digest: bytes, signature: bytes) -> str:
        if self._erased.match(record, digest, signature):
            return ERASED
        return HELD if self._held.match(record, digest, signature) else ""

    def _reject(self, candidate: Candidate, reason: str) -> None:
        candidate.dropped = True
        self._drop(reason)

    def _drop(self, reason: str, count: int = 1) -> None:
        if count:
            self.dropped[reason] += count


def _is_encyclopedic(record: Record) -> bool:
    return record.source == "wikipedia" or record.domain.lower() == "wikipedia"
