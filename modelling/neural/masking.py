"""Whole word masking: every piece of a chosen word is hidden together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from modelling.neural.windows import Window

MASKED_SHARE = 0.15
# As for BERT, a chosen word is mostly masked, and otherwise replaced at random or left as it is.
FATES = {"masked": 0.8, "replaced": 0.1, "unchanged": 0.1}
NO_WORD = -1


@dataclass(frozen=True)
class Passage:
    """A window with a number for each token's word. Tokens of `NO_WORD` are never chosen."""

    window: Window
    words: np.ndarray


def passages(windows: Sequence[Window], word_ends: Sequence[int]) -> list[Passage]:
    """From one text's windows, and the offsets at which the language's tokeniser ends a word.

    Words that share a token count as one. A word that two windows share is not chosen.
    """
    positions = np.concatenate([window.positions for window in windows])
    is_text = positions >= 0
    last = positions[is_text]
    # The bytes of one character may be several tokens, which then share a position.
    begins = np.isin(last[:-1] + 1, word_ends) & (last[1:] > last[:-1])
    words = np.full(len(positions), NO_WORD)
    words[is_text] = np.cumsum([0, *begins])[: len(last)]
    parts = np.split(words, np.cumsum([len(window.ids) for window in windows])[:-1])
    found, holders = np.unique(np.concatenate([*map(np.unique, parts)]), return_counts=True)
    divided = found[holders > 1]
    return [
        Passage(window, np.where(np.isin(part, divided), NO_WORD, part))
        for window, part in zip(windows, parts, strict=True)
    ]


def masked(
    passage: Passage, tokenizer: Any, chance: np.random.Generator
) -> tuple[Window, np.ndarray]:
    """The window with some words hidden, and which of its tokens are to be predicted."""
    words = np.unique(passage.words[passage.words != NO_WORD])
    chosen = chance.permutation(words)[: max(1, round(MASKED_SHARE * len(words)))]
    fates = chance.choice(list(FATES), len(chosen), p=list(FATES.values()))
    ids = passage.window.ids.copy()
    ids[np.isin(passage.words, chosen[fates == "masked"])] = tokenizer.mask_token_id
    replaced = np.isin(passage.words, chosen[fates == "replaced"])
    ids[replaced] = chance.integers(tokenizer.vocab_size, size=replaced.sum())
    return Window(ids, passage.window.positions), np.isin(passage.words, chosen)
