"""Turns a text of any length into windows that an encoder can read."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import torch

from modelling.neural.encoders import Encoder
from modelling.neural.hardware import device


@dataclass(frozen=True)
class Window:
    ids: np.ndarray
    positions: np.ndarray  # each token's last character in the text; -1 for the encoder's markers


class Reader:
    def __init__(self, encoder: Encoder) -> None:
        self.config = encoder.load("AutoConfig")
        # A "[SEP]" that someone typed is text like any other.
        self.tokenizer = encoder.load("AutoTokenizer", split_special_tokens=True)
        limit = self.tokenizer.model_max_length
        positions = getattr(self.config, "max_position_embeddings", 512)
        # RoBERTa spends two positions on padding, which only its tokenizer's limit allows for.
        self.width: int = limit if limit <= positions else positions - 2

    def layers(self, share: float) -> int:
        return max(1, round(share * self.config.num_hidden_layers))

    def windows(self, text: str) -> list[Window]:
        """Windows of equal length that hold every token once, so that none is a short stub."""
        encoded = self.tokenizer(text, return_offsets_mapping=True, verbose=False)
        ids = np.array(encoded["input_ids"], dtype=np.int32)
        is_text = np.array([sequence is not None for sequence in encoded.sequence_ids()])
        ends = np.array([end for _, end in encoded["offset_mapping"]], dtype=np.int32)
        positions = np.where(is_text, ends - 1, -1)
        body = np.flatnonzero(is_text)
        if len(ids) <= self.width:
            return [Window(ids, positions)]
        opening, closing = np.arange(body[0]), np.arange(body[-1] + 1, len(ids))
        count = math.ceil(len(body) / (self.width - len(opening) - len(closing)))
        parts = [np.concatenate([opening, part, closing]) for part in np.array_split(body, count)]
        return [Window(ids[part], positions[part]) for part in parts]

    def padded(self, windows: Sequence[Window]) -> dict[str, torch.Tensor]:
        """The `input_ids` and `attention_mask` of one batch."""
        lengths = np.array([len(window.ids) for window in windows])
        mask = np.arange(lengths.max()) < lengths[:, None]
        ids = np.full(mask.shape, self.tokenizer.pad_token_id or 0)
        ids[mask] = np.concatenate([window.ids for window in windows])
        batch = {"input_ids": ids, "attention_mask": mask}
        return {name: torch.from_numpy(array).to(device()) for name, array in batch.items()}

    def token_states(self, body: Any, windows: Sequence[Window]) -> torch.Tensor:
        """A row for each token of one text, read a window at a time."""
        states = [body(**self.padded([window])).last_hidden_state[0] for window in windows]
        return torch.cat(states).float()


@lru_cache(maxsize=2)
def reader(encoder: Encoder) -> Reader:
    return Reader(encoder)


def kept_tokens(windows: Sequence[Window], spans: Sequence[tuple[int, int]]) -> np.ndarray:
    """Masks over a text's tokens: all of them, and then all but those of each span."""
    positions = np.concatenate([window.positions for window in windows])
    without = [(positions < start) | (positions >= end) for start, end in spans]
    return np.array([np.ones(len(positions), dtype=bool), *without])
