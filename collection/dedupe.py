"""Finds exact and near duplicates.

A signature is a one-permutation MinHash of a text's word pairs (character triples for Chinese).
Hashes and signatures are stored, so changing how either is computed invalidates every project's.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING

from kohera.languages import Language

if TYPE_CHECKING:
    from numpy import ndarray

BINS = 128
SIGNATURE_BYTES = 2 * BINS
_BANDS = BINS // 4
# A bin's lowest bit says that no shingle fell in it, so that it borrowed its neighbour's value.
_BORROWED = 1
# Short texts must share well over half: one changed word can be the whole point of a sentence.
_MARGIN = 6
# An index entry is a band's hash above the number of its text, so one sort orders both.
_ROW_BITS = 26
_ROW_MASK = (1 << _ROW_BITS) - 1
_MIXER = 0x9E3779B97F4A7C15
_ASCII_SPACES = bytes(code for code in range(0x80) if chr(code).isspace())
_WIDE_SPACES = [space for space in map(chr, range(0x80, 0x3001)) if space.isspace()]
_PLACEHOLDER = re.compile(r"\[[^\W_a-z]+(?:_\d+)?\]")
# Over UTF-8 bytes: ASCII punctuation becomes 0, and the case of ASCII and of Æ, Ø, Å is folded.
_FOLD = bytes(
    b | 0x20 if 0x80 <= b < 0xC0 or bytes([b]).isalnum() else b * (b > 0x7F) for b in range(256)
)


def text_hash(text: str) -> bytes:
    """Equal for texts that differ only in case and white space."""
    for space in _WIDE_SPACES:  # several times faster than splitting the text into words
        if space in text:
            text = text.replace(space, "")
    squeezed = text.casefold().encode(errors="replace").translate(None, _ASCII_SPACES)
    return blake2b(squeezed, digest_size=16).digest()


def signatures(texts: Iterable[str], language: Language) -> list[bytes]:
    """One signature of `SIGNATURE_BYTES` for each text. Placeholders are left out of it."""
    bare = [_PLACEHOLDER.sub(" ", text) if "[" in text else text for text in texts]
    result = []
    for start in range(0, len(bare), 128):  # the arrays of so few texts stay in the cache
        chunk = bare[start : start + 128]
        if language.length_unit == "words":
            rows = _minhash(*_words(chunk), width=2)
        else:
            rows = _minhash(*_characters(chunk), width=3)
        result += [row.tobytes() for row in rows]
    return result


def near_pairs(signatures: Sequence[bytes]) -> list[tuple[int, int]]:
    """Positions of near duplicates, lower first. A large group is connected, not fully listed."""
    import numpy as np

    matrix = _matrix(signatures)
    entries = _entries(matrix)
    keys, rows = entries >> _ROW_BITS, entries & _ROW_MASK
    later = np.flatnonzero(keys[1:] == keys[:-1]) + 1
    first = np.searchsorted(keys, keys[later])
    candidates = np.unique(
        np.concatenate([rows[other] << _ROW_BITS | rows[later] for other in (first, later - 1)])
    )
    pairs: list[tuple[int, int]] = []
    for start in range(0, len(candidates), 4096):
        chunk = candidates[start : start + 4096]
        left, right = chunk >> _ROW_BITS, chunk & _ROW_MASK
        near = _are_near(matrix[left], matrix[right]) & (left != right)
        pairs += zip(left[near].tolist(), right[near].tolist(), strict=True)
    return sorted(pairs)


class NearIndex:
    """A growing set of signatures that answers whether it holds a near duplicate."""

    _RECENT = 4096  # texts kept in a dict before the sorted array, a tenth the size, takes them
    _BUCKET = 16  # texts compared for each band, which bounds the cost of boilerplate

    def __init__(self, signatures: Iterable[bytes] = ()) -> None:
        self._signatures = list(signatures)
        self._sort()

    def holds(self, signature: bytes) -> bool:
        if not self._signatures:
            return False
        probe = _matrix([signature])
        keys = _band_keys(probe)[0]
        rows = {row for key in keys.tolist() for row in self._recent.get(key, ())}
        if self._sorted:
            starts = self._entries.searchsorted(keys)
            ends = self._entries.searchsorted(keys | _ROW_MASK, side="right")
            for band in (ends > starts).nonzero()[0]:
                bucket = self._entries[starts[band] : ends[band]][: self._BUCKET]
                rows.update((bucket & _ROW_MASK).tolist())
        if not rows:
            return False
        return bool(_are_near(_matrix([self._signatures[row] for row in rows]), probe).any())

    def add(self, signature: bytes) -> None:
        for key in _band_keys(_matrix([signature]))[0].tolist():
            bucket = self._recent.setdefault(key, [])
            if len(bucket) < self._BUCKET:
                bucket.append(len(self._signatures))
        self._signatures.append(signature)
        if len(self._signatures) - self._sorted >= max(self._RECENT, self._sorted // 16):
            self._sort()

    def _sort(self) -> None:
        self._entries = _entries(_matrix(self._signatures))
        self._sorted = len(self._signatures)
        self._recent: dict[int, list[int]] = {}


def _words(texts: list[str]) -> tuple[ndarray, ndarray]:
    """A number for each word, from its first eight bytes and its length; and each text's count."""
    import numpy as np

    encoded = [text.encode(errors="replace") for text in texts]
    data = b" ".join([b"", *encoded, bytes(8)]).translate(_FOLD)
    inside = np.frombuffer(data, np.uint8) != 0
    edges = np.flatnonzero(inside[1:] != inside[:-1]) + 1
    starts, lengths = edges[::2], (edges[1::2] - edges[::2]).view(np.uint64)
    heads = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))[starts]
    words = (heads << (64 - 8 * np.minimum(lengths, 8))) + lengths
    ends = np.cumsum([len(text) + 1 for text in encoded])
    return words, np.diff(starts.searchsorted(ends), prepend=0)


def _characters(texts: list[str]) -> tuple[ndarray, ndarray]:
    import numpy as np

    kept = [re.sub(r"\W+", "", text).lower() for text in texts]
    points = np.frombuffer("".join(kept).encode("utf-32-le"), "<u4")
    return points.astype(np.uint64), np.array([len(text) for text in kept])


def _minhash(units: ndarray, counts: ndarray, width: int) -> ndarray:
    import numpy as np

    texts = len(counts)
    owner = np.repeat(np.arange(texts) * BINS, counts)
    shingles = _mixed(units)
    for step in range(1, width):
        shingles[:-step] += units[step:] * (owner[step:] == owner[:-step])
        shingles = _mixed(shingles)
    shingles = _mixed(shingles).view(np.int64)
    empty = 0xFFFF
    lowest = np.full(texts * BINS, empty, np.int64)
    np.minimum.at(lowest, owner + (shingles & (BINS - 1)), (shingles >> 32) & 0xFFFE)

    # An empty bin borrows from the nearest filled one before it, so that every band has a value.
    filled = (lowest != empty).reshape(texts, BINS)
    donor = np.maximum.accumulate(np.where(filled, np.arange(BINS), -1), axis=1)
    donor = np.where(donor < 0, np.maximum(donor[:, -1:], 0), donor)
    values = lowest[donor + np.arange(texts)[:, None] * BINS] | ~filled
    # Neighbours may share a value, so a band takes four bins that lie far apart.
    return values.astype("<u2").reshape(texts, 4, _BANDS).transpose(0, 2, 1).reshape(texts, BINS)


def _mixed(values: ndarray) -> ndarray:
    values = (values ^ (values >> 32)) * _MIXER
    return values ^ (values >> 29)


def _matrix(signatures: Sequence[bytes]) -> ndarray:
    import numpy as np

    return np.frombuffer(b"".join(signatures), "<u2").reshape(len(signatures), BINS)


def _band_keys(matrix: ndarray) -> ndarray:
    import numpy as np

    keys = matrix.view("<u8") | 0x0001_0001_0001_0001  # whether a value is borrowed is ignored
    keys ^= keys >> 31
    keys += np.arange(_BANDS, dtype=np.uint64)
    keys *= _MIXER
    keys &= (1 << 64) - 1 - _ROW_MASK
    return keys


def _entries(matrix: ndarray) -> ndarray:
    import numpy as np

    entries = _band_keys(matrix)
    entries |= np.arange(len(matrix), dtype=np.uint64)[:, None]
    entries = entries.ravel()
    entries.sort()
    return entries


def _are_near(left: ndarray, right: ndarray) -> ndarray:
    """Whether the rows' estimated Jaccard similarity is above a half."""
    used = (left & right & _BORROWED) == 0
    shared, either = ((left == right) & used).sum(axis=1), used.sum(axis=1)
    return (2 * shared >= either + _MARGIN) | ((shared == either) & (either > 0))
