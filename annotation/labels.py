"""A text's label: the one rating that a release gives it."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Label:
    value: int
    source: str  # "adjudicated", "imported" or "median"


def label(
    adjudicated: int | None,
    imported: int | None,
    ratings: Sequence[int],
    text_hash: bytes | memoryview,
) -> Label | None:
    if adjudicated is not None:
        return Label(adjudicated, "adjudicated")
    if imported is not None:
        return Label(imported, "imported")
    if not ratings:
        return None
    ordered = sorted(ratings)
    twice_median = ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]
    # Between two levels the hash picks, so that neither direction nor annotator is favoured.
    return Label((twice_median + text_hash[0] % 2) // 2, "median")
