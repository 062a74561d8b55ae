"""Encodes each text once with a frozen transformer. Cached texts need no torch at all."""

from collections.abc import Iterator, Sequence

import numpy as np

from modelling.features.cache import computed
from modelling.neural.encoders import Encoder
from modelling.workspace import Workspace


def kind(encoder: Encoder) -> str:
    return f"encoding/{encoder.identity}"


def encodings(
    texts: Sequence[str], encoder: Encoder, workspace: Workspace, peaks: bool = False
) -> np.ndarray:
    """The cache always holds the peaks, so that one reading serves both kinds of probe."""

    def encode(new: list[str]) -> Iterator[bytes]:
        from modelling.neural.frozen import pooled

        return (
            rows[0].tobytes() for rows in pooled(encoder, ((text, []) for text in new), peaks=True)
        )

    values = computed(kind(encoder), texts, encode, workspace, "Encoding texts")
    rows = np.empty((0, 0), dtype=np.float32)
    for position, value in enumerate(values):
        vector = np.frombuffer(value if peaks else value[: len(value) // 2], np.float32)
        if not position:
            rows = np.empty((len(texts), len(vector)), dtype=np.float32)
        rows[position] = vector
    return rows
