"""What turns a text's token states into a rating: a mean, PFT+HAN, or the Cross Task Grader.

Equation numbers are those in the appendix of Wang, Lee, Cai and Wu (NLPCC 2023). A head takes one
text at a time, so it never sees padding. `kept` has a row of tokens for each variant of the text:
the whole of it in training, and also the text without each sentence when a score is explained.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from modelling.features import punctuation
from modelling.features.sentences import Span, paragraphs
from modelling.neural.windows import Window

ATTENTION_WIDTH = 128
PUNCTUATION_WIDTH = 32


@dataclass(frozen=True)
class Reading:
    """A text as the networks take it."""

    windows: Sequence[Window]
    marks: np.ndarray  # each token's kind of punctuation
    paragraphs: list[Span]  # those that have a token
    sizes: list[int]  # the tokens in each of them

    @classmethod
    def of(cls, text: str, windows: Sequence[Window]) -> Reading:
        positions = np.concatenate([window.positions for window in windows])
        marks = [punctuation.kind(text[p]) if p >= 0 else 0 for p in positions.tolist()]
        spans = paragraphs(text)
        # The encoder's markers go with the token before them.
        places = np.maximum.accumulate(positions.clip(min=0))
        owners = np.searchsorted([start for start, _ in spans], places, side="right") - 1
        found, sizes = np.unique(owners, return_counts=True)
        return cls(windows, np.array(marks), [spans[i] for i in found], sizes.tolist())

    def __len__(self) -> int:
        return len(self.marks)


@dataclass(frozen=True)
class Verdict:
    """Each field has a row for each variant of the text."""

    logits: Tensor  # variants x tasks x levels
    tasks: Tensor | None = None  # logits for which task the text belongs to
    weights: Tensor | None = None  # variants x tasks x paragraphs


def _classifier(width: int, outputs: int) -> nn.Linear:
    # A few training steps cannot undo a random start, and a linear layer needs none.
    layer = nn.Linear(width, outputs)
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer


class MeanHead(nn.Module):
    def __init__(self, width: int, levels: int) -> None:
        super().__init__()
        self.classifier = _classifier(width, levels)

    def forward(self, states: Tensor, reading: Reading, kept: Tensor) -> Verdict:
        means = kept.to(states) @ states / kept.sum(dim=1, keepdim=True).clamp(min=1)
        return Verdict(self.classifier(means)[:, None])


class AttentionPooling(nn.Module):
    """Equations 2 to 4 over tokens, and 6 to 8 over paragraphs. It starts as a plain mean."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.projection = nn.Linear(width, ATTENTION_WIDTH)
        self.query = nn.Parameter(torch.zeros(ATTENTION_WIDTH))

    def forward(self, vectors: Tensor, kept: Tensor) -> tuple[Tensor, Tensor]:
        scores = torch.tanh(self.projection(vectors)) @ self.query
        weights = torch.where(kept, scores, torch.finfo(scores.dtype).min).softmax(dim=-1)
        return (weights[:, None] @ vectors)[:, 0], weights


class EssayModel(nn.Module):
    """Equations 5 to 8: the part of PFT+HAN that each task has for itself."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.punctuation = nn.Linear(punctuation.KINDS, PUNCTUATION_WIDTH)
        self.pooling = AttentionPooling(width + PUNCTUATION_WIDTH)

    def forward(self, contents: Tensor, counts: Tensor) -> tuple[Tensor, Tensor]:
        """`counts` holds each paragraph's tokens by their kind of punctuation."""
        joined = torch.cat([contents, torch.tanh(self.punctuation(counts.log1p()))], dim=-1)
        return self.pooling(joined, counts.sum(dim=-1) > 0)


def cross_attention(essays: Tensor) -> Tensor:
    """Equations 9 to 12: each task's vector, joined to its weighted sum of the other tasks'."""
    own = torch.eye(essays.shape[-2], dtype=torch.bool, device=essays.device)
    weights = (essays @ essays.mT).masked_fill(own, -torch.inf).softmax(dim=-1)
    return torch.cat([essays, weights @ essays], dim=-1)


class HierarchicalHead(nn.Module):
    """PFT+HAN with one task, and the Cross Task Grader with several."""

    def __init__(self, width: int, levels: int, tasks: int = 1, guess_task: bool = False) -> None:
        super().__init__()
        self.pooling = AttentionPooling(width)
        self.essays = nn.ModuleList(EssayModel(width) for _ in range(tasks))
        joined = (width + PUNCTUATION_WIDTH) * min(tasks, 2)
        self.classifiers = nn.ModuleList(_classifier(joined, levels) for _ in range(tasks))
        self.task_guess = MeanHead(width, tasks) if guess_task else None

    def forward(self, states: Tensor, reading: Reading, kept: Tensor) -> Verdict:
        marks = nn.functional.one_hot(torch.from_numpy(reading.marks), punctuation.KINDS).to(states)
        masks = kept.split(reading.sizes, dim=1)
        contents, counts = [], []
        for tokens, kinds, mask in zip(
            states.split(reading.sizes), marks.split(reading.sizes), masks, strict=True
        ):
            contents.append(self.pooling(tokens, mask)[0])
            counts.append(mask.to(kinds) @ kinds)
        pooled = [model(torch.stack(contents, 1), torch.stack(counts, 1)) for model in self.essays]
        essays, weights = (torch.stack(each, dim=1) for each in zip(*pooled, strict=True))
        if len(self.essays) > 1:
            essays = cross_attention(essays)
        logits = [classify(essays[:, task]) for task, classify in enumerate(self.classifiers)]
        # Detached, so that learning to tell domains apart does not change the encoder.
        guess = self.task_guess and self.task_guess(states.detach(), reading, kept).logits[:, 0]
        return Verdict(torch.stack(logits, dim=1), guess, weights)
