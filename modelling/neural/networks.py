"""Loads an encoder for training, and the plain rating network on top of one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from modelling.neural.encoders import Encoder
from modelling.neural.hardware import device
from modelling.neural.windows import Window, reader


def trainable_body(encoder: Encoder, frozen_share: float, auto_class: str = "AutoModel") -> Any:
    """The encoder with its embeddings and the lowest `frozen_share` of its layers fixed."""
    body = encoder.load(auto_class, dtype=torch.float32)
    base, depth = body.base_model, body.config.num_hidden_layers
    stacks = (part for part in base.modules() if isinstance(part, torch.nn.ModuleList))
    layers = next((stack for stack in stacks if len(stack) == depth), None)
    if layers is None:
        # Its layers share their weights, as ALBERT's do.
        base.get_input_embeddings().requires_grad_(False)
    else:
        base.requires_grad_(False)
        layers[int(depth * frozen_share) :].requires_grad_(True)
    for part in base.modules():
        fixed = not any(parameter.requires_grad for parameter in part.parameters())
        for child in part.children():
            # Dropout within attention rules out the fused kernel, and below training it is waste.
            if isinstance(child, torch.nn.Dropout) and (fixed or hasattr(part, "scaling")):
                child.p = 0.0
    return body


class MeanPooled(torch.nn.Module):
    """A linear classifier on the mean of a text's token states, over all of its windows."""

    def __init__(self, encoder: Encoder, levels: int, frozen_share: float) -> None:
        super().__init__()
        self.reader = reader(encoder)
        self.body = trainable_body(encoder, frozen_share)
        self.head = torch.nn.Linear(self.body.config.hidden_size, levels)
        # A few training steps cannot undo a random start, and a linear head needs none.
        torch.nn.init.zeros_(self.head.weight)
        self.to(device())

    def forward(self, texts: Sequence[Sequence[Window]]) -> torch.Tensor:
        batch = self.reader.padded([window for windows in texts for window in windows])
        mask = batch["attention_mask"].unsqueeze(-1)
        sums = (self.body(**batch).last_hidden_state.float() * mask).sum(dim=1)
        counts = [len(windows) for windows in texts]
        pairs = zip(sums.split(counts), mask.split(counts), strict=True)
        means = torch.stack([total.sum(dim=0) / tokens.sum() for total, tokens in pairs])
        return self.classify(means)

    def classify(self, means: torch.Tensor) -> torch.Tensor:
        with torch.autocast(means.device.type, enabled=False):
            return self.head(means)
