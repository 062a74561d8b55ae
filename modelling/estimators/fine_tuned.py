"""A transformer fine-tuned on the ratings, with its epoch chosen on a development split."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import torch
from safetensors.torch import load_file, save_file

from modelling.corpus import Examples
from modelling.estimators.base import (
    Estimator,
    Explanation,
    Predictions,
    Rows,
    Texts,
    from_probabilities,
)
from modelling.features.sentences import Span, passages
from modelling.folds import development_split
from modelling.metrics import weighted_f1
from modelling.neural import hardware
from modelling.neural.encoders import Encoder
from modelling.neural.networks import MeanPooled
from modelling.neural.trainer import Schedule, train, trainable
from modelling.neural.windows import Window, kept_tokens, reader
from modelling.workspace import NOWHERE, Workspace

# The head starts from nothing, so it learns faster than the encoder.
HEAD_RATE = 20.0


@dataclass(kw_only=True)
class FineTuned(Estimator):
    encoder: str
    revision: str = ""
    epochs: int = 3
    batch_size: int = 8
    learning_rate: float = 5e-5
    frozen_share: float = 0.5

    def __post_init__(self) -> None:
        self.source = Encoder.find(self.encoder, self.revision)
        self.revision = self.source.revision
        self.development_f1: list[float] = []

    def build_network(self) -> MeanPooled:
        return MeanPooled(self.source, len(self.levels), self.frozen_share)

    def prepare(self, texts: Texts, workspace: Workspace = NOWHERE) -> Rows:
        return np.fromiter(map(reader(self.source).windows, texts), dtype=object, count=len(texts))

    def fit_rows(self, rows: Rows, examples: Examples, workspace: Workspace = NOWHERE) -> None:
        fitting, held_out = development_split(examples, self.seed)
        self.levels, classes = np.unique(examples.ratings[fitting], return_inverse=True)
        torch.manual_seed(self.seed)
        self.network = self.build_network()
        targets = torch.from_numpy(classes).to(hardware.device())
        with torch.no_grad():
            self.network.head.bias.copy_(torch.from_numpy(np.log(np.bincount(classes))))
        texts = rows[fitting]

        def loss(batch: np.ndarray) -> torch.Tensor:
            return torch.nn.functional.cross_entropy(self.network(texts[batch]), targets[batch])

        def judge() -> float:
            workspace.progress.update("Scoring the development texts")
            self.fast_body = hardware.for_inference(self.network.body)
            predicted = self.predict_rows(rows[held_out]).ratings
            return weighted_f1(examples.ratings[held_out], predicted)

        self.development_f1 = train(
            self.network,
            [sum(len(window.ids) for window in windows) for windows in texts],
            loss,
            Schedule(self.epochs, self.batch_size, self.learning_rate, self.seed),
            judge=judge,
            rate_factors={"head": HEAD_RATE},
            checkpoint=self._checkpoint(examples, workspace),
            progress=workspace.progress,
        )
        # Casting once is much cheaper than autocast, which would cast every weight for each text.
        self.fast_body = hardware.for_inference(self.network.body)

    def predict_rows(self, rows: Rows) -> Predictions:
        found = self._probabilities([(windows, []) for windows in rows])
        return from_probabilities(np.reshape(found, (-1, len(self.levels))), self.levels)

    def explain(self, texts: Texts) -> list[Explanation]:
        """Reads each text once, and leaves a sentence out of the mean rather than the input."""
        spans = [passages(text) for text in texts]
        found = self._probabilities(list(zip(self.prepare(texts), spans, strict=True)))
        return [
            Explanation.of(from_probabilities(variants, self.levels), own)
            for variants, own in zip(found, spans, strict=True)
        ]

    def chosen(self) -> dict[str, Any]:
        scores = self.development_f1
        return {
            "epoch": len(scores) - int(np.argmax(scores[::-1])),
            "development_f1": max(scores),
            "development_f1_by_epoch": scores,
            "device": hardware.device().type,
            "precision": str(hardware.precision()).removeprefix("torch."),
        }

    def save_weights(self, folder: Path) -> None:
        weights = {name: p.detach() for name, p in trainable(self.network).items()}
        save_file(weights | {"levels": torch.tensor(self.levels)}, folder / "weights.safetensors")

    def load_weights(self, folder: Path) -> None:
        weights = load_file(folder / "weights.safetensors")
        self.levels = np.array(weights.pop("levels").tolist())
        self.network = self.build_network().eval()
        self.network.load_state_dict(weights, strict=False)
        self.fast_body = hardware.for_inference(self.network.body)

    def _probabilities(
        self, texts: Sequence[tuple[Sequence[Window], Sequence[Span]]]
    ) -> list[np.ndarray]:
        def read(text: tuple[Sequence[Window], Sequence[Span]]) -> np.ndarray:
            states = self.network.reader.token_states(self.fast_body, text[0])
            kept = torch.from_numpy(kept_tokens(*text)).to(states)
            means = kept @ states / kept.sum(dim=1, keepdim=True).clamp(min=1)
            return self.network.classify(means).softmax(dim=1).cpu().numpy().astype(float)

        return list(hardware.each(read, texts))

    def _checkpoint(self, examples: Examples, workspace: Workspace) -> Path | None:
        if workspace.checkpoints is None:
            return None
        columns = (examples.texts, examples.ratings, examples.groups)
        identity = orjson.dumps([asdict(self), *(column.tolist() for column in columns)])
        return workspace.checkpoints / f"{hashlib.sha256(identity).hexdigest()}.safetensors"
