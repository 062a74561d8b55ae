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
    """Knows only a text's punctuation, and the lengths of its paragraphs, sentences and clauses."""

    def prepare(self, texts: Texts, workspace: Workspace = NOWHERE) -> Rows:
        return np.array([punctuation.measures(text) for text in texts])
