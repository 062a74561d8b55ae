"""Always gives the commonest rating: the score that every other model must beat."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from modelling.corpus import Examples
from modelling.estimators.base import Estimator, Predictions, Rows, Texts
from modelling.workspace import NOWHERE, Workspace


@dataclass(kw_only=True)
class Majority(Estimator):
    fewest_texts = 1
    fewest_levels = 1

    def prepare(self, texts: Texts, workspace: Workspace = NOWHERE) -> Rows:
        return np.empty((len(texts), 0))

    def fit_rows(self, rows: Rows, examples: Examples, workspace: Workspace = NOWHERE) -> None:
        levels, counts = np.unique(examples.ratings, return_counts=True)
        self.rating = int(levels[counts.argmax()])

    def predict_rows(self, rows: Rows) -> Predictions:
        return Predictions(np.full(len(rows), self.rating), np.full(len(rows), float(self.rating)))

    def save_weights(self, folder: Path) -> None:
        (folder / "rating.json").write_text(str(self.rating))

    def load_weights(self, folder: Path) -> None:
        self.rating = int((folder / "rating.json").read_text())
