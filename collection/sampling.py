"""Draws a seeded, uniform sample from a stream of records in bounded memory.

A record's rank is a hash of it and the seed, and the sample is the lowest ranks that qualify. So
the order of the file does not matter, and a record that ranks too high is never even cleaned.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from hashlib import blake2b
from zlib import crc32

from collection.records import Record

RICH_THREAD = 5  # comments that fit, from which a thread is preferred
# Comments held back in case their thread turns out rich. Dumps run in time order, so it is the
# latest ones whose threads are still growing.
_WAITING = 10_000
# Bytes of records gathered between selections. Each selection cleans about a sample's worth.
_ROOM = 64 * 1024**2
_RECORD_OVERHEAD = 500
_THREAD_COUNTERS = 1 << 24


@dataclass(slots=True, eq=False)
class Candidate:
    """A record on its way through the pipeline. It has a hash once it has been screened."""

    record: Record
    rank: bytes = b""
    hash: bytes = b""
    signature: bytes = b""
    dropped: bool = False


def rank(record: Record, seed: int) -> bytes:
    # An id is quicker to hash, but a file's ids need not be distinct.
    identity = record.source_id if record.source != "file" and record.source_id else record.text
    return blake2b(f"{seed} {identity}".encode(errors="replace"), digest_size=8).digest()


def threaded(record: Record) -> bool:
    """Whether the rules about threads apply: to Reddit comments that nobody has rated."""
    is_rated = bool(record.votes) or record.adjudicated is not None
    return record.source == "reddit" and bool(record.thread) and not is_rated


class Sampler:
    """Keeps the best-ranked `size` candidates that `select` accepts.

    `select` takes candidates in order and a number, returns at most that many, and marks those
    that it rejects as dropped. It is asked again about those it accepted, as better ones arrive.
    """

    def __init__(
        self,
        size: int,
        seed: int,
        select: Callable[[list[Candidate], int], list[Candidate]],
        fits: Callable[[Record], bool],
    ) -> None:
        self._size, self._seed, self._select, self._fits = size, seed, select, fits
        self._room = max(_ROOM, 4 * _RECORD_OVERHEAD * size)
        self._pool: list[Candidate] = []
        self._cutoff = (True, b"\xff" * 9)
        # Threads share a fixed number of counters, where a dict would grow with the file.
        self._fitting = bytearray()
        self.passed_over = 0

    def draw(self, records: Iterable[Record]) -> list[Candidate]:
        """The sample, best first."""
        room = self._room
        for record in records:
            if record.source == "reddit":
                self._count(record)
            place = rank(record, self._seed)
            if not self._has_a_chance(place):
                self.passed_over += 1
                continue
            self._pool.append(Candidate(record, place))
            room -= len(record.text) + _RECORD_OVERHEAD
            if room < 0:
                self._shrink()
                room = self._room
        chosen = self._shrink()
        self.passed_over += len(self._pool) - len(chosen)
        return chosen

    def _shrink(self) -> list[Candidate]:
        chosen = self._select(sorted(self._pool, key=self._order), self._size)
        if len(chosen) == self._size:
            self._cutoff = min(self._cutoff, self._order(chosen[-1]))
        taken = set(chosen)
        rest = [other for other in self._pool if not other.dropped and other not in taken]
        waiting = [c for c in rest if self._in_thin_thread(c.record) and self._has_a_chance(c.rank)]
        self._pool = chosen + waiting[-_WAITING:]
        self.passed_over += len(rest) + len(chosen) - len(self._pool)
        return chosen

    def _order(self, candidate: Candidate) -> tuple[bool, bytes]:
        return self._in_thin_thread(candidate.record), candidate.rank

    def _has_a_chance(self, place: bytes) -> bool:
        return (False, place) <= self._cutoff

    def _in_thin_thread(self, record: Record) -> bool:
        return threaded(record) and self._fitting[_counter(record)] < RICH_THREAD

    def _count(self, record: Record) -> None:
        if not self._fitting:
            self._fitting = bytearray(_THREAD_COUNTERS)
        if self._in_thin_thread(record) and self._fits(record):
            self._fitting[_counter(record)] += 1


def _counter(record: Record) -> int:
    return crc32(record.thread.encode(errors="replace")) % _THREAD_COUNTERS
