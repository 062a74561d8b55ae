"""The default model: a frozen encoder, ridge regression on the rating, and ordinal thresholds."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file
from threadpoolctl import ThreadpoolController

from modelling.corpus import Examples
from modelling.estimators.base import Estimator, Explanation, Predictions, Rows, Texts
from modelling.estimators.ridge import fit_ridge
from modelling.features.encodings import encodings
from modelling.features.sentences import passages
from modelling.neural.encoders import Encoder
from modelling.workspace import NOWHERE, Workspace

# With other jobs running, BLAS threads that wait for each other cost more than they save.
_THREADS = ThreadpoolController()
_FITTED = ("weights", "intercept", "levels", "thresholds", "spread")


@dataclass(kw_only=True)
class Probe(Estimator):
    encoder: str
    revision: str = ""

    def __post_init__(self) -> None:
        self.source = Encoder.find(self.encoder, self.revision)
        self.revision = self.source.revision

    def prepare(self, texts: Texts, workspace: Workspace = NOWHERE) -> Rows:
        return encodings(list(texts), self.source, workspace)

    def fit_rows(self, rows: Rows, examples: Examples, workspace: Workspace = NOWHERE) -> None:
        with _THREADS.limit(limits=1):
            ridge = fit_ridge(rows, examples.ratings)
        self.weights, self.intercept, self.penalty = ridge.weights, ridge.intercept, ridge.penalty
        self.levels, counts = np.unique(examples.ratings, return_counts=True)
        # Rounding would never give a rare level. These give each about as often as annotators do.
        self.thresholds = np.quantile(ridge.left_out, counts.cumsum()[:-1] / len(examples))
        self.spread = max(ridge.left_out.std(), 1e-6)

    def predict_rows(self, rows: Rows) -> Predictions:
        # Unlike a matrix product, this sums each row the same way however many there are.
        raw = (
            np.einsum("ij,j->i", rows, self.weights) + self.intercept if len(rows) else np.empty(0)
        )
        return Predictions(self.levels[np.searchsorted(self.thresholds, raw)], self._scaled(raw))

    def explain(self, texts: Texts) -> list[Explanation]:
        """Reads each text once, and leaves a sentence out of the pooling rather than the input."""
        from modelling.neural.frozen import pooled

        items = [(text, passages(text)) for text in texts]
        return [
            Explanation.of(self.predict_rows(variants), spans)
            for variants, (_, spans) in zip(pooled(self.source, items), items, strict=True)
        ]

    def chosen(self) -> dict[str, Any]:
        return {"penalty": self.penalty, "thresholds": self.thresholds.tolist()}

    def save_weights(self, folder: Path) -> None:
        fitted = {name: np.asarray(getattr(self, name)) for name in _FITTED}
        save_file(fitted, folder / "weights.safetensors")

    def load_weights(self, folder: Path) -> None:
        fitted = load_file(folder / "weights.safetensors")
        for name in _FITTED:
            setattr(self, name, fitted[name])

    def _scaled(self, raw: np.ndarray) -> np.ndarray:
        """Stretches the regression so that its thresholds lie halfway between the levels.

        Past the outer thresholds it nears the outer levels, so the score rounds to the rating.
        """
        if len(self.levels) == 1:
            return np.full(len(raw), float(self.levels[0]))
        halfway = (self.levels[:-1] + self.levels[1:]) / 2
        below = np.tanh(np.maximum(self.thresholds[0] - raw, 0) / (2 * self.spread))
        above = np.tanh(np.maximum(raw - self.thresholds[-1], 0) / (2 * self.spread))
        return (
            np.interp(raw, self.thresholds, halfway)
            - below * (halfway[0] - self.levels[0])
            + above * (self.levels[-1] - halfway[-1])
        )
