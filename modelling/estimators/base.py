"""The contract that every model keeps: fit, predict, explain, save and load."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np

from kohera.errors import KoheraError
from modelling.corpus import Corpus, Examples
from modelling.features.sentences import MOST_PASSAGES, Span, passages, with_omissions
from modelling.unrated import Unrated
from modelling.workspace import NOWHERE, Workspace

Texts = Sequence[str] | np.ndarray
Rows = Any  # an array or a sparse matrix with a row per text

# Explaining reads a text once for each passage, so a long text is given fewer of them.
REREAD_CHARACTERS = 200_000


@dataclass(frozen=True)
class Predictions:
    ratings: np.ndarray
    scores: np.ndarray  # continuous, on the rating scale


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    effect: float  # the text's score less its score without this sentence; negative pulls down


@dataclass(frozen=True)
class Paragraph:
    start: int
    end: int
    weight: float  # its share of the model's attention


@dataclass(frozen=True)
class Explanation:
    rating: int
    score: float
    sentences: list[Sentence]
    paragraphs: Sequence[Paragraph] = ()  # only from a model that weighs them

    @classmethod
    def of(cls, variants: Predictions, spans: Sequence[Span]) -> Explanation:
        """From predictions for a whole text, followed by one without each span."""
        score, *without = variants.scores.tolist()
        sentences = [
            Sentence(start, end, score - other)
            for (start, end), other in zip(spans, without, strict=True)
        ]
        return cls(int(variants.ratings[0]), score, sentences)


@dataclass(kw_only=True)
class Estimator(ABC):
    """The dataclass fields are a model's settings, and `dataclasses.replace` gives an unfitted one.

    `prepare` does the costly work that needs no rating, so that folds and seeds can share it.
    """

    language: str
    seed: int = 0

    fewest_texts: ClassVar[int] = 10
    fewest_levels: ClassVar[int] = 2

    @abstractmethod
    def prepare(self, texts: Texts, workspace: Workspace = NOWHERE) -> Rows: ...

    @abstractmethod
    def fit_rows(self, rows: Rows, examples: Examples, workspace: Workspace = NOWHERE) -> None: ...

    @abstractmethod
    def predict_rows(self, rows: Rows) -> Predictions: ...

    @abstractmethod
    def save_weights(self, folder: Path) -> None: ...

    @abstractmethod
    def load_weights(self, folder: Path) -> None: ...

    @property
    def uses_unrated(self) -> bool:
        return False

    def check(self, corpus: Corpus) -> list[str]:
        """Raises if the model cannot learn from this corpus, and else notes what it will lack."""
        train = corpus.train
        if len(train) < self.fewest_texts:
            raise KoheraError(
                f"This recipe needs at least {self.fewest_texts} rated training texts, and the "
                f"release has {len(train)}. Rate more texts and cut a new release."
            )
        if len(set(train.ratings)) < self.fewest_levels:
            raise KoheraError(
                f"Every training text is rated {train.ratings[0]}, so there is nothing to tell "
                "apart. Rate more texts and cut a new release."
            )
        return []

    def sources(self) -> dict[str, Any]:
        """What the model has learnt from besides the ratings, for its record."""
        return {}

    def given(self, unrated: Unrated, workspace: Workspace = NOWHERE) -> Self:
        """An unfitted model that has learnt what it can from unrated texts, before any rating."""
        return self

    def save_sources(self, folder: Path) -> None:  # noqa: B027 (most models have none)
        """Writes what `sources` describes."""

    def settings(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.compare}

    def chosen(self) -> dict[str, Any]:
        """What the last fit selected and measured within its own training texts."""
        return {}

    def fit(self, examples: Examples, workspace: Workspace = NOWHERE) -> Self:
        self.fit_rows(self.prepare(examples.texts, workspace), examples, workspace)
        return self

    def predict(self, texts: Texts, workspace: Workspace = NOWHERE) -> Predictions:
        return self.predict_rows(self.prepare(texts, workspace))

    def explain(self, texts: Texts) -> list[Explanation]:
        """Scores each text, and again without each of its sentences."""
        explanations = []
        for text in texts:
            affordable = REREAD_CHARACTERS // (len(text) + 1)
            spans = passages(text, min(max(2, affordable), MOST_PASSAGES))
            explanations.append(Explanation.of(self.predict(with_omissions(text, spans)), spans))
        return explanations


def from_probabilities(probabilities: np.ndarray, levels: np.ndarray) -> Predictions:
    """The likeliest level, with the expected level as the score."""
    return Predictions(levels[probabilities.argmax(axis=1)], probabilities @ levels)
