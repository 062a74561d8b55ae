"""Reads a text with the lower part of an encoder, and pools its tokens into one vector."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import torch

from modelling.features.sentences import Span
from modelling.neural import hardware
from modelling.neural.encoders import Encoder
from modelling.neural.windows import kept_tokens, reader

# The top layers serve the pretraining task, and tell less about a text than those below them.
DEPTH = 2 / 3


def pooled(
    encoder: Encoder, texts: Iterable[tuple[str, Sequence[Span]]], peaks: bool
) -> Iterator[np.ndarray]:
    """For each text, a row for the whole of it and one for the text without each span.

    A row is the mean state of all tokens plus that of the punctuation marks, in which an encoder
    gathers what it has made of each clause. With `peaks`, each dimension's maximum follows.
    """
    source, body = reader(encoder), lower_layers(encoder, reader(encoder).layers(DEPTH))

    def pool(item: tuple[str, Sequence[Span], list[Any]]) -> np.ndarray:
        text, spans, windows = item
        positions = np.concatenate([window.positions for window in windows])
        marks = [p >= 0 and unicodedata.category(text[p])[0] == "P" for p in positions.tolist()]
        kept = kept_tokens(windows, spans)
        punctuation = kept & marks
        punctuation = np.where(punctuation.any(axis=1, keepdims=True), punctuation, kept)
        shares = sum(m / m.sum(axis=1, keepdims=True).clip(min=1) for m in (kept, punctuation))
        states = source.token_states(body, windows)
        rows = (torch.from_numpy(shares).to(states) @ states).cpu().numpy()
        if not peaks:
            return rows
        tokens = states.cpu().numpy()
        return np.hstack([rows, [tokens[own if own.any() else ~own].max(axis=0) for own in kept]])

    return hardware.each(pool, ((text, spans, source.windows(text)) for text, spans in texts))


@lru_cache(maxsize=2)
def lower_layers(encoder: Encoder, layers: int) -> Any:
    body = encoder.load("AutoModel", num_hidden_layers=layers, dtype=hardware.precision())
    return hardware.for_inference(body)
