"""Texts without a rating, for pretraining and pseudo-labels, screened against the test set."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import orjson

from collection.dedupe import NearIndex, signatures, text_hash
from kohera.languages import Language

SNAPSHOT = "unrated.jsonl"
FEWEST = 10
SHORTEST = 10  # words or characters, for a file's texts
# An epoch of pretraining on this many DDisCo texts takes about an hour on two cores.
MOST = 10_000


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


@dataclass(frozen=True)
class Unrated:
    ids: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    left_out: Mapping[str, int] = field(default_factory=dict)  # texts by reason

    @cached_property
    def checksum(self) -> str:
        return digest("".join(map(digest, self.texts)))

    @property
    def enough(self) -> bool:
        return len(self.texts) >= FEWEST

    def describe(self) -> dict[str, Any]:
        return {"texts": len(self.texts), "checksum": self.checksum, "left_out": {**self.left_out}}

    def write_snapshot(self, folder: Path) -> None:
        """Each text's id and SHA-256. Its words would outlive an erasure in every download."""
        rows = ({"id": i, "sha256": digest(t)} for i, t in zip(self.ids, self.texts, strict=True))
        (folder / SNAPSHOT).write_bytes(b"".join(orjson.dumps(row) + b"\n" for row in rows))


NO_TEXTS = Unrated()


def snapshot_holds(folder: Path, texts: Iterable[str]) -> bool:
    """Whether the run or adapted encoder in `folder` has learnt from any of these unrated texts."""
    try:
        lines = (folder / SNAPSHOT).read_bytes().splitlines()
    except FileNotFoundError:
        return False
    return not {orjson.loads(line)["sha256"] for line in lines}.isdisjoint(map(digest, texts))


class Barred:
    """Recognises texts, their near duplicates, their single paragraphs and their threads."""

    def __init__(
        self, hashes: Iterable[bytes], found: Iterable[bytes], threads: Collection[str] = ()
    ) -> None:
        self.hashes, self.near, self.threads = set(hashes), NearIndex(found), threads

    @classmethod
    def of(
        cls, texts: Collection[str], language: Language, threads: Collection[str] = ()
    ) -> Barred:
        parts = (part for text in texts for part in {text, *text.split("\n")})
        return cls(map(text_hash, parts), signatures(texts, language), threads)

    def holds(self, text: str, signature: bytes, thread: str) -> bool:
        return (
            thread in self.threads or text_hash(text) in self.hashes or self.near.holds(signature)
        )


def screen(
    rows: Iterable[Mapping[str, Any]], barred: Mapping[str, Barred], language: Language
) -> Unrated:
    """The first `MOST` rows that are not barred, from `text` and optionally `id` and `thread`.

    `barred` is keyed by the reason that is counted when it holds a text.
    """
    kept: dict[str, str] = {}
    left_out: Counter[str] = Counter()
    numbered = enumerate(rows, 1)
    while len(kept) < MOST and (batch := list(islice(numbered, min(512, MOST - len(kept))))):
        found = signatures([row["text"] for _, row in batch], language)
        for (number, row), signature in zip(batch, found, strict=True):
            text, thread = row["text"], row.get("thread", "")
            reasons = (why for why, bar in barred.items() if bar.holds(text, signature, thread))
            if not text.strip():
                left_out["empty"] += 1
            elif reason := next(reasons, "repeated" if text in kept else ""):
                left_out[reason] += 1
            else:
                kept[text] = str(row.get("id") or number)
    return Unrated(tuple(kept.values()), tuple(kept), left_out)
