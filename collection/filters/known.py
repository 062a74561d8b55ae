"""Recognises the texts that a project holds, has erased, or has just been given."""

from collections.abc import Collection
from dataclasses import dataclass

from collection.dedupe import NearIndex
from collection.records import Record

HELD = "already in the project"
ERASED = "erased earlier"


@dataclass(frozen=True)
class Known:
    """What the project holds and has erased. Source ids are (source, source_id) pairs."""

    hashes: Collection[bytes] = ()
    signatures: Collection[bytes] = ()
    source_ids: Collection[tuple[str, str]] = ()
    erased_hashes: Collection[bytes] = ()
    erased_signatures: Collection[bytes] = ()
    erased_source_ids: Collection[tuple[str, str]] = ()


class Seen:
    """A set of texts that also answers to their copies, edits and near copies."""

    def __init__(
        self,
        hashes: Collection[bytes] = (),
        signatures: Collection[bytes] = (),
        source_ids: Collection[tuple[str, str]] = (),
    ) -> None:
        self._hashes = set(hashes)
        self._near = NearIndex(signatures)
        self._source_ids = set(source_ids)

    def has_id(self, record: Record) -> bool:
        # Two files may well number their rows alike.
        is_global = record.source != "file" and record.source_id != ""
        return is_global and (record.source, record.source_id) in self._source_ids

    def match(self, record: Record, digest: bytes, signature: bytes) -> str:
        """Says "duplicate" or "near duplicate", or nothing for a new text."""
        if digest in self._hashes or self.has_id(record):
            return "duplicate"
        return "near duplicate" if self._near.holds(signature) else ""

    def add(self, record: Record, digest: bytes, signature: bytes) -> None:
        self._hashes.add(digest)
        self._near.add(signature)
        if record.source != "file":
            self._source_ids.add((record.source, record.source_id))
