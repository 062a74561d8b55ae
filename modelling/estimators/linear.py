"""Ridge regression on the rating, with ordinal thresholds, over any row of numbers."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file
from threadpoolctl import ThreadpoolController

from modelling.corpus import Examples
from modelling.estimators.base import Estimator, Predictions, Rows, Texts
from modelling.estimators.ridge import fit_ridge
from modelling.estimators.thresholds import Thresholds
from modelling.features import punctuation
from modelling.workspace import NOWHERE, Workspace

# With other jobs running, BLAS threads that wait for each other cost more than they save.
_THREADS = ThreadpoolController()
WAVES = 512


@dataclass(kw_only=True)
class Linear(Estimator):
    def fit_rows(self, rows: Rows, examples: Examples, workspace: Workspace = NOWHERE) -> None:
        with _THREADS.limit(limits=1):
            ridge = fit_ridge(rows, examples.ratings)
        self.weights, self.intercept, self.penalty = ridge.weights, ridge.intercept, ridge.penalty
        self.thresholds = Thresholds.fit(ridge.left_out, examples.ratings)

    def predict_rows(self, rows: Rows) -> Predictions:
        # Unlike a matrix product, this sums each row the same way however many there are.
        raw = np.einsum("ij,j->i", rows, self.weights) if len(rows) else np.empty(0)
        return self.thresholds.apply(raw + self.intercept)

    def chosen(self) -> dict[str, Any]:
        return {"penalty": self.penalty, "thresholds": self.thresholds.cuts.tolist()}

    def save_weights(self, folder: Path) -> None:
        fitted = {"weights": self.weights, "intercept": np.array(self.intercept)}
        save_file(fitted | asdict(self.thresholds), folder / "weights.safetensors")

    def load_weights(self, folder: Path) -> None:
        fitted = load_file(folder / "weights.safetensors")
        self.weights, self.intercept = fitted.pop("weights"), float(fitted.pop("intercept"))
        self.thresholds = Thresholds(**fitted)


@dataclass(kw_only=True)
class Punctuation(Linear):
    """Knows a text's punctuation, and the lengths of its paragraphs, sentences and clauses.

    Too few commas are as telling as too many, so the ridge is not given these measures but random
    waves of them. That approximates a Gaussian kernel, in time linear in the number of texts.
    """

    def prepare(self, texts: Texts, workspace: Workspace = NOWHERE) -> Rows:
        found = [punctuation.measures(text) for text in texts]
        return np.reshape(found, (len(texts), punctuation.MEASURES))

    def fit_rows(self, rows: Rows, examples: Examples, workspace: Workspace = NOWHERE) -> None:
        spread = rows[:, -punctuation.MEASURES :].std(axis=0)
        directions = np.random.default_rng(self.seed).normal(size=(len(spread), WAVES))
        scale = np.where(spread > 1e-4, spread, np.inf) * np.sqrt(len(spread))
        self.waves = (directions / scale[:, None]).astype(np.float32)
        super().fit_rows(self._as_waves(rows), examples, workspace)

    def predict_rows(self, rows: Rows) -> Predictions:
        return super().predict_rows(self._as_waves(rows))

    def save_weights(self, folder: Path) -> None:
        super().save_weights(folder)
        save_file({"waves": self.waves}, folder / "waves.safetensors")

    def load_weights(self, folder: Path) -> None:
        super().load_weights(folder)
        self.waves = load_file(folder / "waves.safetensors")["waves"]

    def _as_waves(self, rows: Rows) -> Rows:
        """The measures are a row's last columns, and any before them stay as they are."""
        others, measures = np.split(rows, [-punctuation.MEASURES], axis=1)
        phases = np.einsum("ij,jk->ik", measures, self.waves)
        return np.hstack([others, np.cos(phases), np.sin(phases)])
