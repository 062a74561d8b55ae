"""What is known about a word before its context is read."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING

from collection.anonymise.names.lists import everyday_english, locale_of, personal_names, places
from kohera.languages import Language

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline

# The Danish vectors keep letter case and are stored by falling frequency, which tells "Rasmus"
# (usually capitalised) from "Sten" (usually a stone). The English ones do neither.
_RANKED = {"da"}


@dataclass(frozen=True, slots=True)
class Word:
    known: bool  # in the model's vocabulary, in some letter case
    ordinary: bool  # usually written in lower case
    grammatical: bool  # a stop word, as "hans" is
    proper: bool  # nearly always capitalised
    first: bool  # a listed first name
    last: bool  # a listed surname
    personal: bool  # listed, and capitalised it is used as names are
    sure: bool  # a name, whatever its letter case
    impersonal: bool  # a familiar proper noun that is not used as names are
    place: bool


class Lexicon:
    def __init__(self, pipeline: Pipeline, language: Language) -> None:
        self._hash = pipeline.vocab.strings.__getitem__
        self._rows = pipeline.vocab.vectors.key2row
        self._ranked = language.code in _RANKED
        self._ranks = {key: rank for rank, key in enumerate(self._rows, 1)}
        self._stop_words = pipeline.Defaults.stop_words
        self._first, self._last = personal_names("first"), personal_names("last")
        self._local_first = personal_names("first", locale_of(language))
        self._local = self._local_first | personal_names("last", locale_of(language))
        self._places = places(language) - self._local_first
        self._likeness = self._fit_likeness(pipeline)
        self.word = lru_cache(maxsize=200_000)(self._word)

    def rank(self, form: str) -> float:
        """The form's place by frequency, where the vocabulary has such an order."""
        return self._ranks.get(self._hash(form), inf)

    def is_listed(self, lower: str) -> bool:
        return lower in self._first or lower in self._last

    def is_genitive(self, lower: str, *, surname: bool) -> bool:
        """Tells "Mettes" from "Anders": a name is more frequent than its genitive."""
        if not lower.endswith("s") or lower in self._local or (surname and lower in self._last):
            return False
        rank, stem_rank = self.rank(lower.title()), self.rank(lower[:-1].title())
        if rank == stem_rank == inf:
            return not (self.is_listed(lower) or lower[-2:-1] in "aeiosu")
        return stem_rank < rank

    def _fit_likeness(self, pipeline: Pipeline) -> list[float]:
        """For each word vector, how much it resembles those of the listed names, from 0 to 1."""
        import numpy as np

        vectors = np.asarray(pipeline.vocab.vectors.data)
        forms = (name.title() for name in (self._first | self._last) - self._places)
        rows = [self._rows[key] for key in map(self._hash, forms) if key in self._rows]
        # Rare words share their nearest common word's vector, so a vector stands for many words.
        sharing = np.bincount(list(self._rows.values()), minlength=len(vectors))
        share = np.bincount(rows, minlength=len(vectors)) / (sharing + 3)
        target = share > 0.1
        for name in self._local:
            if self.rank(name.title()) <= len(vectors) and not self._is_ordinary(name):
                target[self._rows[self._hash(name.title())]] |= self._ranked
        # Logistic regression by Newton's method: importing scikit-learn would take longer.
        unit = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
        features = np.pad(unit, ((0, 0), (0, 1)), constant_values=1)
        penalty = 0.1 * np.eye(features.shape[1], dtype="f")
        weights, fitted = np.zeros_like(features[0]), np.full_like(features[:, 0], 0.5)
        for _ in range(8):
            curvature = (features.T * (fitted * (1 - fitted))) @ features + penalty
            weights -= np.linalg.solve(
                curvature, features.T @ (fitted - target) + penalty @ weights
            )
            fitted = 1 / (1 + np.exp(-features @ weights))
        return np.maximum(fitted, np.minimum(1, 3 * share)).tolist()

    def _is_ordinary(self, lower: str) -> bool:
        if lower in self._stop_words:
            return True
        if self._ranked:
            return self.rank(lower) < 1.5 * self.rank(lower.title())
        return lower in everyday_english() or lower.removesuffix("s") in everyday_english()

    def _word(self, lower: str) -> Word:
        word = self._entry(lower)
        if word.ordinary or word.sure:
            return word
        parts = [self._entry(part) for part in lower.split("-")]
        if len(parts) > 1 and all(part.personal or part.sure for part in parts):
            return next((part for part in parts if part.sure), parts[0])
        if self._ranked and lower.endswith("s") and len(lower) > 3:
            stem = self._entry(lower[:-1])
            genitive = self.is_genitive(lower, surname=False)
            if genitive and not word.place and (word.known or len(lower) > 4):
                return stem if stem.proper or not word.known else word
        return word

    def _entry(self, lower: str) -> Word:
        title = lower.title()
        rank, lower_rank = self.rank(title), self.rank(lower)
        row = self._rows.get(self._hash(title))
        likeness = 0.0 if row is None else self._likeness[row]
        first, last, place = lower in self._first, lower in self._last, lower in self._places
        local, known = lower in self._local, min(rank, lower_rank) < inf
        ordinary = self._is_ordinary(lower)
        personal = local or (first or last) and (likeness > 0.3 or not known)
        if self._ranked:
            proper = 2.5 * rank < lower_rank and (rank < 200_000 or personal)
            # A short form in capitals is more likely an abbreviation.
            proper &= rank < self.rank(lower.upper())
        else:
            proper = first and likeness > 0.7 and not ordinary
        sure = personal and not (ordinary or place) and len(lower) > (2 if known else 4)
        return Word(
            known=known,
            ordinary=ordinary,
            grammatical=lower in self._stop_words,
            proper=proper and not ordinary,
            first=first,
            last=last,
            personal=personal,
            sure=sure and (proper or not known),
            impersonal=self._ranked and rank < 20_000 and likeness < 0.02 and not personal,
            place=place,
        )
