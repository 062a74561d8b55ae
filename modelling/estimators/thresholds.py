"""Turns any score that rises with the rating into a rating, and into a score on the scale."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from modelling.estimators.base import Predictions


@dataclass(frozen=True)
class Thresholds:
    levels: np.ndarray
    cuts: np.ndarray
    spread: np.ndarray

    @classmethod
    def fit(cls, raw: np.ndarray, ratings: np.ndarray) -> Thresholds:
        """From the scores of texts that were not learnt from.

        Rounding would never give a rare level. These give each about as often as `ratings` do.
        """
        levels, counts = np.unique(ratings, return_counts=True)
        cuts = np.quantile(raw, counts.cumsum()[:-1] / len(ratings))
        return cls(levels, cuts, np.array(max(raw.std(), 1e-6)))

    def apply(self, raw: np.ndarray) -> Predictions:
        return Predictions(self.levels[np.searchsorted(self.cuts, raw)], self._scaled(raw))

    def _scaled(self, raw: np.ndarray) -> np.ndarray:
        """Stretches the scores so that the cuts lie halfway between the levels.

        Past the outer cuts it nears the outer levels, so the score rounds to the rating.
        """
        if len(self.levels) == 1:
            return np.full(len(raw), float(self.levels[0]))
        halfway = (self.levels[:-1] + self.levels[1:]) / 2
        below = np.tanh(np.maximum(self.cuts[0] - raw, 0) / (2 * self.spread))
        above = np.tanh(np.maximum(raw - self.cuts[-1], 0) / (2 * self.spread))
        return (
            np.interp(raw, self.cuts, halfway)
            - below * (halfway[0] - self.levels[0])
            + above * (self.levels[-1] - halfway[-1])
        )
