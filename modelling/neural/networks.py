"""A rating network: an encoder's body with a head on top."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from modelling.features.sentences import Span
from modelling.neural import hardware
from modelling.neural.body import Body
from modelling.neural.heads import Reading, Verdict
from modelling.neural.windows import kept_tokens


class Network(torch.nn.Module):
    def __init__(self, body: Body, head: torch.nn.Module) -> None:
        super().__init__()
        self.body, self.head = body, head
        self.centre = torch.nn.Buffer(torch.zeros(body.width))
        self.to(hardware.device())

    def centre_on(self, sample: Sequence[Reading]) -> None:
        """All texts' states share a large offset, which would drown what tells them apart."""
        self.body.settle()
        means = hardware.each(lambda text: self.body.infer(text.windows).mean(dim=0), sample)
        self.centre.copy_(torch.stack(list(means)).mean(dim=0))

    @torch.no_grad()
    def start_from(self, counts: np.ndarray) -> None:
        """Begins by giving each level its share of the ratings."""
        for name, bias in self.head.named_parameters():
            if name.startswith("classifier") and name.endswith("bias"):
                bias.copy_(torch.from_numpy(np.log(counts)))

    def forward(self, texts: Sequence[Reading]) -> list[Verdict]:
        states = self.body([text.windows for text in texts])
        return [self._judge(*pair, []) for pair in zip(states, texts, strict=True)]

    def loss(self, texts: Sequence[Reading], classes: Tensor, tasks: Tensor) -> Tensor:
        """Each text is rated by its own task's classifier."""
        verdicts = self(texts)
        logits = torch.cat([verdict.logits for verdict in verdicts])
        loss = cross_entropy(logits[torch.arange(len(texts)), tasks], classes)
        if verdicts[0].tasks is not None:
            loss = loss + cross_entropy(torch.cat([verdict.tasks for verdict in verdicts]), tasks)
        return loss

    def infer(self, text: Reading, without: Sequence[Span]) -> tuple[Tensor, Tensor | None]:
        """The levels' probabilities for the text and without each span, and paragraph weights.

        The answer is the first task's, or each task's by the chance that the text belongs to it.
        """
        verdict = self._judge(self.body.infer(text.windows), text, without)
        if verdict.tasks is None:
            shares = torch.eye(1, verdict.logits.shape[1]).to(verdict.logits)
        else:
            shares = verdict.tasks.softmax(dim=1)
        probabilities = (shares[..., None] * verdict.logits.softmax(dim=-1)).sum(dim=1)
        return probabilities, None if verdict.weights is None else shares[0] @ verdict.weights[0]

    def _judge(self, states: Tensor, text: Reading, without: Sequence[Span]) -> Verdict:
        kept = torch.from_numpy(kept_tokens(text.windows, without)).to(states.device)
        with torch.autocast(states.device.type, enabled=False):
            return self.head(states - self.centre, text, kept)
