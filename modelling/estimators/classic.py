"""The paper's baselines: one of six inputs, given to one of four classifiers."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler
from sklearn.svm import LinearSVC
from threadpoolctl import ThreadpoolController

from modelling.corpus import Examples
from modelling.estimators.base import Estimator, Predictions, Rows, Texts, from_probabilities
from modelling.features import fasttext, ngrams
from modelling.features.parses import parses
from modelling.folds import development_split
from modelling.metrics import weighted_f1
from modelling.workspace import NOWHERE, Workspace

FEATURES = {"lix": [0], "egraph": [1], "conj": [2], "features": [0, 1, 2]}
# More texts than this for each tree cost much and add little.
MOST_TEXTS_PER_TREE = 5000
# These matrices are too small to share out: a second thread makes a fit several times slower.
_THREADS = ThreadpoolController()


@dataclass(kw_only=True)
class Classic(Estimator):
    """Fits on 80% of the texts, and keeps the setting that does best on the other 20%."""

    input: str
    classifier: str
    vectors: str = ""  # a fastText file in place of spaCy's vectors

    def prepare(self, texts: Texts, workspace: Workspace = NOWHERE) -> Rows:
        if self.input == "vectors" and self.vectors:
            return fasttext.mean_vectors(list(texts), self.language, Path(self.vectors), workspace)
        parsed = parses(list(texts), self.language, workspace)
        if self.input == "lemmas":
            return ngrams.counts([parse.lemmas for parse in parsed])
        if self.input == "vectors":
            return np.array([parse.vector for parse in parsed])
        return np.array([parse.features[FEATURES[self.input]] for parse in parsed])

    def fit_rows(self, rows: Rows, examples: Examples, workspace: Workspace = NOWHERE) -> None:
        fitting, held_out = development_split(examples, self.seed)
        ratings = examples.ratings[fitting]
        self.vocabulary = ngrams.vocabulary(rows[fitting]) if self.input == "lemmas" else None
        self.scaler = self._scaler()
        known = self._known(rows)
        inputs = self.scaler.fit_transform(known[fitting])
        development = self.scaler.transform(known[held_out])
        self.choice: dict[str, Any] = {"development_f1": -1.0}
        with _THREADS.limit(limits=1), warnings.catch_warnings():
            # A candidate that has not converged is judged like the rest.
            warnings.simplefilter("ignore", ConvergenceWarning)
            for model, setting in self._candidates(ratings):
                model.set_params(**setting).fit(inputs, ratings)
                f1 = weighted_f1(examples.ratings[held_out], model.predict(development))
                if f1 > self.choice["development_f1"]:
                    self.model, self.choice = model, {**setting, "development_f1": f1}

    def predict_rows(self, rows: Rows) -> Predictions:
        inputs = self.scaler.transform(self._known(rows))
        if hasattr(self.model, "predict_proba"):
            return from_probabilities(self.model.predict_proba(inputs), self.model.classes_)
        margins = self.model.decision_function(inputs)
        if margins.ndim == 1:
            margins = np.column_stack([-margins, margins])
        # An SVM's margins run from -1 to 1, which at twice the size resemble log odds.
        return from_probabilities(softmax(2 * margins, axis=1), self.model.classes_)

    def chosen(self) -> dict[str, Any]:
        return self.choice

    def save_weights(self, folder: Path) -> None:
        import skops.io

        skops.io.dump([self.vocabulary, self.scaler, self.model], folder / "weights.skops")

    def load_weights(self, folder: Path) -> None:
        import skops.io

        parts = skops.io.load(folder / "weights.skops", trusted=["sklearn.tree._tree.Tree"])
        self.vocabulary, self.scaler, self.model = parts

    def _known(self, rows: Rows) -> Rows:
        return rows if self.vocabulary is None else ngrams.restricted(rows, self.vocabulary)

    def _scaler(self) -> Any:
        if self.input == "lemmas":
            return TfidfTransformer(sublinear_tf=True)
        if self.classifier != "nb":
            return StandardScaler()
        # Multinomial naive Bayes takes no negative number.
        return MinMaxScaler(clip=True) if self.input == "vectors" else FunctionTransformer()

    def _candidates(self, ratings: np.ndarray) -> list[tuple[Any, dict[str, float]]]:
        if len(set(ratings)) == 1:
            # The development texts took every example of the other levels.
            return [(DummyClassifier(), {})]
        if self.classifier == "nb":
            return [(MultinomialNB(), {"alpha": alpha}) for alpha in (0.3, 0.1, 0.03, 0.01)]
        if self.classifier == "rf":
            sample = min(len(ratings), MOST_TEXTS_PER_TREE)
            return [(RandomForestClassifier(max_samples=sample, random_state=self.seed), {})]
        # A row of TF-IDF has length 1, and a standardised row the root of its width.
        costs = {"lemmas": (1, 10), "vectors": (0.001, 0.01)}.get(self.input, (1,))
        if self.classifier == "svm":
            return [(LinearSVC(random_state=self.seed), {"C": cost}) for cost in costs]
        return [(LogisticRegression(), {"C": 10 * cost}) for cost in costs]
