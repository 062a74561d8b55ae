"""The one training loop. A recipe brings a network, its items and a loss."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from kohera.errors import KoheraError
from kohera.progress import SILENT, Progress
from modelling.neural.hardware import device, mixed_precision

Weights = dict[str, torch.Tensor]

WARM_UP = 0.1
# Items are sorted by length within pools of this many batches: little padding, yet still random.
POOL = 20
TOKENS_PER_ITEM = 512
CHECKPOINT_SECONDS = 300


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch_size: int
    learning_rate: float
    seed: int


def train(
    network: torch.nn.Module,
    lengths: Sequence[int],
    loss: Callable[[np.ndarray], torch.Tensor],
    schedule: Schedule,
    *,
    judge: Callable[[], float] | None = None,
    rate_factors: dict[str, float] | None = None,
    checkpoint: Path | None = None,
    progress: Progress = SILENT,
    stage: str = "Training",
) -> list[float]:
    """Trains the parameters that require a gradient, and leaves the best epoch's in `network`.

    `lengths` holds each item's number of tokens, and `loss` gets the positions of one batch of
    items. Any chance in it should come from torch's generator, which is seeded for each step.
    `judge` scores the network after each epoch, higher being better; its scores are returned.
    Without one the last epoch is kept. `rate_factors` multiplies the learning rate of parameters
    by the start of their name. Training resumes from the file `checkpoint` if it exists, so its
    name must stand for the data and the settings; the caller deletes it.
    """
    network.to(device())
    parameters = trainable(network)
    factors = [_factor(name, rate_factors or {}) for name in parameters]
    optimiser = torch.optim.AdamW(
        [
            {"params": [parameter], "weight_decay": 0.01 if parameter.ndim > 1 else 0.0}
            for parameter in parameters.values()
        ],
        fused=True,
    )
    epochs = [batches(lengths, schedule, epoch) for epoch in range(schedule.epochs)]
    plan = [(epoch, batch) for epoch, found in enumerate(epochs, 1) for batch in found]
    scores: list[float] = []
    best: Weights = {}
    done, saved = 0, time.monotonic()
    if checkpoint and checkpoint.exists():
        scores, best, done = _resume(checkpoint, network, optimiser)
        progress.log(f"Resuming after step {done} of {len(plan)}.")

    for step, (epoch, batch) in enumerate(plan[done:], done):
        progress.update(f"{stage}, epoch {epoch} of {schedule.epochs}", step, len(plan))
        torch.manual_seed(schedule.seed * len(plan) + step)
        rate = schedule.learning_rate * _rate_share(step, len(plan))
        for group, factor in zip(optimiser.param_groups, factors, strict=True):
            group["lr"] = rate * factor
        network.train()
        with mixed_precision():
            value = loss(batch)
        if not torch.isfinite(value):
            raise KoheraError("Training diverged. Train again with a lower learning rate.")
        value.backward()
        torch.nn.utils.clip_grad_norm_(parameters.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()

        ends_epoch = batch is epochs[epoch - 1][-1]
        if ends_epoch and judge:
            network.eval()
            scores.append(judge())
            progress.log(f"Epoch {epoch}: {scores[-1]:.3f} on the development texts.")
            if scores[-1] == max(scores):
                best = {name: p.detach().to("cpu", copy=True) for name, p in parameters.items()}
        if checkpoint and (ends_epoch or time.monotonic() - saved >= CHECKPOINT_SECONDS):
            _save(checkpoint, parameters, optimiser, scores, best, step + 1)
            saved = time.monotonic()

    network.load_state_dict(best, strict=False)
    network.eval()
    return scores


def trainable(network: torch.nn.Module) -> Weights:
    return {name: p for name, p in network.named_parameters() if p.requires_grad}


def batches(lengths: Sequence[int], schedule: Schedule, epoch: int) -> list[np.ndarray]:
    """Shuffled batches of items of like length. Very long items come fewer at a time."""
    chance = np.random.default_rng([schedule.seed, epoch])
    size = schedule.batch_size
    shuffled = chance.permutation(len(lengths)).tolist()
    found: list[list[int]] = []
    for start in range(0, len(shuffled), POOL * size):
        found.append([])
        for item in sorted(shuffled[start : start + POOL * size], key=lengths.__getitem__):
            count = len(found[-1])
            if count == size or (count and (count + 1) * lengths[item] > size * TOKENS_PER_ITEM):
                found.append([])
            found[-1].append(item)
    return [np.array(found[position]) for position in chance.permutation(len(found))]


def _factor(name: str, factors: dict[str, float]) -> float:
    return next((factor for start, factor in factors.items() if name.startswith(start)), 1.0)


def _rate_share(step: int, total: int) -> float:
    """Rises during the warm-up, and then falls in a straight line towards zero."""
    warm = max(1.0, WARM_UP * total)
    return min((step + 1) / warm, (total - step) / max(1.0, total - warm), 1.0)


def _save(
    path: Path,
    parameters: Weights,
    optimiser: torch.optim.Optimizer,
    scores: list[float],
    best: Weights,
    steps: int,
) -> None:
    tensors = {f"weights/{name}": p.detach() for name, p in parameters.items()}
    tensors |= {f"best/{name}": weights for name, weights in best.items()}
    for number, state in optimiser.state_dict()["state"].items():
        tensors |= {f"{number}/{name}": value for name, value in state.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    save_file(tensors, partial, metadata={"scores": json.dumps(scores), "steps": str(steps)})
    partial.replace(path)


def _resume(
    path: Path, network: torch.nn.Module, optimiser: torch.optim.Optimizer
) -> tuple[list[float], Weights, int]:
    sections: dict[str, Weights] = {}
    for key, tensor in load_file(path).items():
        section, _, name = key.partition("/")
        sections.setdefault(section, {})[name] = tensor.clone()
    network.load_state_dict(sections.pop("weights"), strict=False)
    best = sections.pop("best", {})
    state = {int(number): values for number, values in sections.items()}
    optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
    with safe_open(path, "pt") as file:
        return json.loads(file.metadata()["scores"]), best, int(file.metadata()["steps"])
