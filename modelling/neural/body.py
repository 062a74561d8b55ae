"""An encoder for training, in two parts: fixed lower layers that read a text once, and the rest."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence

from kohera.progress import Progress
from modelling.neural import hardware
from modelling.neural.encoders import Encoder
from modelling.neural.frozen import lower_layers
from modelling.neural.windows import Window, reader

# Architectures that are embeddings and a plain stack of layers. Any other is run whole.
DIVISIBLE = {"bert", "camembert", "roberta", "xlm-roberta"}
# About 3,000 DDisCo texts in bf16. Any beyond that are read again in each epoch.
MOST_REMEMBERED_BYTES = 1_250_000_000


def freeze(model: Any, layers: int) -> None:
    """Readies a model to train its encoder's layers above the lowest `layers`, and nothing else."""
    hardware.with_fastest_attention(model)
    base, depth = model.base_model, model.config.num_hidden_layers
    stacks = (part for part in base.modules() if isinstance(part, torch.nn.ModuleList))
    stack = next((stack for stack in stacks if len(stack) == depth), None)
    model.requires_grad_(False)
    if stack is None:
        # Its layers share their weights, as ALBERT's do.
        base.requires_grad_(True).get_input_embeddings().requires_grad_(False)
    else:
        stack[layers:].requires_grad_(True)
    for part in base.modules():
        fixed = not any(parameter.requires_grad for parameter in part.parameters())
        for child in part.children():
            # Dropout is costly within attention, and a waste in layers that do not learn.
            if isinstance(child, torch.nn.Dropout) and (fixed or hasattr(part, "scaling")):
                child.p = 0.0


class Body(torch.nn.Module):
    """Gives the token states of the lowest `depth` of an encoder, less `frozen_share` fixed."""

    def __init__(self, encoder: Encoder, depth: float, frozen_share: float) -> None:
        super().__init__()
        self.encoder, self.reader = encoder, reader(encoder)
        layers = self.reader.layers(depth)
        self.frozen = int(layers * frozen_share)
        self.upper = encoder.load("AutoModel", num_hidden_layers=layers, dtype=torch.float32)
        self.width: int = self.upper.config.hidden_size
        freeze(self.upper, self.frozen)
        self.divided = self.upper.config.model_type in DIVISIBLE
        if self.divided:
            self.upper.embeddings, self.upper.pooler = _PassedOn(), None
            self.upper.encoder.layer = self.upper.encoder.layer[self.frozen :]
        self.remembered: dict[object, Any] = {}

    def remember(
        self, texts: Sequence[Sequence[Window]], memory: dict[object, Any], progress: Progress
    ) -> None:
        """Keeps the fixed layers' states in `memory`, which other fits may share."""
        self.remembered = memory
        if not self.divided:
            return
        room = MOST_REMEMBERED_BYTES - sum(states.nbytes for states in memory.values())
        new = []
        for window in (w for windows in texts for w in windows if self._key(w) not in memory):
            room -= len(window.ids) * self.width * hardware.precision().itemsize
            if room < 0:
                break
            new.append(window)
        for done, (window, states) in enumerate(zip(new, self._read(new), strict=True)):
            progress.update("Reading the texts", done, len(new))
            memory[self._key(window)] = states

    def forward(self, texts: Sequence[Sequence[Window]]) -> list[torch.Tensor]:
        """For each text, a row for each of its tokens. The windows are read as one batch."""
        windows = [window for text in texts for window in text]
        batch = self.reader.padded(windows)
        if self.divided:
            del batch["input_ids"]
            batch["inputs_embeds"] = pad_sequence(list(self._read(windows)), True).float()
        states = self.upper(**batch).last_hidden_state[batch["attention_mask"]].float()
        return list(states.split([sum(len(window.ids) for window in text) for text in texts]))

    def settle(self) -> None:
        """Casts the weights once for `infer`. Autocast would cast them again for every text."""
        fast = hardware.for_inference(self.upper)
        lower = lower_layers(self.encoder, self.frozen) if self.divided else None
        self._settled = lower, fast  # in a tuple, so that torch does not count them as weights

    def infer(self, windows: Sequence[Window]) -> torch.Tensor:
        """One text's token states, by the weights as they were last settled."""
        lower, fast = self._settled
        if lower is None:
            return self.reader.token_states(fast, windows)
        states = (fast(inputs_embeds=self._lower_states(lower, w)[None]) for w in windows)
        return torch.cat([each.last_hidden_state[0] for each in states]).float()

    def _read(self, windows: Sequence[Window]) -> Any:
        lower = lower_layers(self.encoder, self.frozen)
        return hardware.each(lambda window: self._lower_states(lower, window), windows)

    def _lower_states(self, lower: Any, window: Window) -> torch.Tensor:
        states = self.remembered.get(self._key(window))
        if states is None:
            states = lower(**self.reader.padded([window])).last_hidden_state[0]
        return states

    def _key(self, window: Window) -> object:
        return self.encoder.identity, self.frozen, window.ids.tobytes()


class _PassedOn(torch.nn.Module):
    """Stands in for the embeddings, so that the upper layers start from the lower ones' states."""

    def forward(self, inputs_embeds: torch.Tensor, **_: Any) -> torch.Tensor:
        return inputs_embeds
