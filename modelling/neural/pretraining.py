"""Task-related pretraining: an encoder goes on learning to predict whole words, on new texts."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import torch
from filelock import FileLock
from safetensors.torch import save_file

from kohera.errors import KoheraError
from modelling.features.parses import pipeline
from modelling.neural import adapted, hardware
from modelling.neural.body import freeze
from modelling.neural.encoders import Encoder
from modelling.neural.masking import NO_WORD, Passage, masked, passages
from modelling.neural.trainer import Schedule, train, trainable
from modelling.neural.windows import reader
from modelling.unrated import Unrated, digest
from modelling.workspace import Workspace

BATCH_SIZE = 8
LEARNING_RATE = 1e-4
FROZEN_SHARE = 1 / 3
HELD_OUT_SHARE = 0.05
MOST_HELD_OUT = 200


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    """Without a cache, adapted encoders last as long as the process."""
    return tempfile.TemporaryDirectory(prefix="kohera-")


def adapt(
    encoder: Encoder, unrated: Unrated, language: str, epochs: int, workspace: Workspace
) -> Path:
    """The file of adapted weights, from the cache if any run has made it before."""
    schedule = Schedule(epochs, BATCH_SIZE, LEARNING_RATE, seed=0)
    key = digest(repr((encoder.revision, unrated.checksum, language, schedule, FROZEN_SHARE)))[:32]
    path = adapted.reserve(workspace.cache or Path(_scratch().name), key)
    with FileLock(path.with_suffix(".lock")):
        if path.exists():
            workspace.progress.log("The encoder is adapted to these texts already.")
        else:
            unrated.write_snapshot(path.parent)
            _pretrain(encoder, unrated, language, schedule, path, workspace)
    return path


def read(texts: Sequence[str], encoder: Encoder, language: str) -> list[Passage]:
    """The texts' windows, with words as the language's own tokeniser or segmenter finds them."""
    found = []
    for text, doc in zip(texts, pipeline(language).tokenizer.pipe(texts), strict=True):
        ends = [word.idx + len(word) for word in doc if not word.is_space]
        found += passages(reader(encoder).windows(text), ends)
    return [passage for passage in found if (passage.words != NO_WORD).any()]


class MaskedWords(torch.nn.Module):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.reader = reader(encoder)
        if self.reader.tokenizer.mask_token_id is None:
            raise KoheraError(f"{encoder.name} has no mask token to pretrain with. Choose another.")
        self.model, loaded = encoder.load(
            "AutoModelForMaskedLM", dtype=torch.float32, output_loading_info=True
        )
        if loaded["missing_keys"]:
            raise KoheraError(
                f"{encoder.name} was saved without the layer that predicts masked words. "
                "Choose an encoder that has it, or a recipe without pretraining."
            )
        freeze(self.model, int(FROZEN_SHARE * self.model.config.num_hidden_layers))
        self.to(hardware.device()).eval()

    def forward(self, batch: Sequence[Passage], chance: np.random.Generator) -> torch.Tensor:
        """The loss at each token of the chosen words."""
        windows, chosen = zip(
            *(masked(p, self.reader.tokenizer, chance) for p in batch), strict=True
        )
        inputs = self.reader.padded(windows)
        wanted = torch.from_numpy(np.concatenate(chosen)).to(hardware.device())
        targets = np.concatenate([passage.window.ids for passage in batch])

        def only_the_chosen(_module: Any, _inputs: Any, output: Any) -> None:
            # Scoring a large vocabulary at every token would cost more than all the layers.
            states = output.last_hidden_state[inputs["attention_mask"]]
            output.last_hidden_state = states[wanted][None]

        with self.model.base_model.register_forward_hook(only_the_chosen):
            logits = self.model(**inputs).logits[0].float()
        labels = torch.from_numpy(targets).to(wanted.device).long()[wanted]
        return torch.nn.functional.cross_entropy(logits, labels, reduction="none")

    @torch.no_grad()
    def held_out_loss(self, held_out: Sequence[Passage]) -> float:
        """The same words are hidden every time."""
        chance, ordered = np.random.default_rng(0), sorted(held_out, key=lambda p: len(p.words))
        starts = range(0, len(ordered), BATCH_SIZE)
        with hardware.mixed_precision():
            losses = [self(ordered[start : start + BATCH_SIZE], chance) for start in starts]
        return torch.cat(losses).mean().item()


def _pretrain(
    encoder: Encoder,
    unrated: Unrated,
    language: str,
    schedule: Schedule,
    path: Path,
    workspace: Workspace,
) -> None:
    workspace.progress.update("Finding the words of the unrated texts")
    texts = [unrated.texts[i] for i in np.random.default_rng(0).permutation(len(unrated.texts))]
    count = min(max(1, round(HELD_OUT_SHARE * len(texts))), MOST_HELD_OUT)
    held_out, items = (read(part, encoder, language) for part in (texts[:count], texts[count:]))
    if not (held_out and items):
        raise KoheraError("The unrated texts have too few words to pretrain on. Add more.")
    network = MaskedWords(encoder)
    report = {"held_out_texts": count, "loss_before": network.held_out_loss(held_out)}

    def loss(batch: np.ndarray) -> torch.Tensor:
        chance = np.random.default_rng(torch.randint(2**62, ()).item())
        return network([items[position] for position in batch], chance).mean()

    checkpoint = path.with_name("checkpoint.safetensors")
    lengths = [len(passage.words) for passage in items]
    progress = workspace.progress
    train(
        network,
        lengths,
        loss,
        schedule,
        checkpoint=checkpoint,
        progress=progress,
        stage="Pretraining",
    )
    report["loss_after"] = network.held_out_loss(held_out)
    progress.log(
        "Held-out masked-word loss: {loss_before:.3f}, now {loss_after:.3f}.".format(**report)
    )
    # Half precision halves each run's copy, and is finer than the bf16 that reads with it.
    weights = {name: p.detach().half() for name, p in trainable(network.model.base_model).items()}
    partial = path.with_suffix(".partial")
    save_file(weights, partial, metadata={"report": orjson.dumps(report).decode()})
    partial.replace(path)
    checkpoint.unlink()
