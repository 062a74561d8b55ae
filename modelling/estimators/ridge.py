"""Ridge regression that picks its own penalty, in time linear in the number of texts."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

# For each column, so that the same penalties suit encoders of any width.
PENALTIES = 2.0 ** np.arange(-8, 6)
# Rows are standardised this many at a time. scikit-learn's RidgeCV would copy them all, twice.
CHUNK = 4096


@dataclass(frozen=True)
class Ridge:
    weights: np.ndarray  # for the rows as given, with the standardisation folded in
    intercept: float
    penalty: float
    left_out: np.ndarray  # each row's prediction by the fit to all the other rows


def fit_ridge(rows: np.ndarray, targets: np.ndarray) -> Ridge:
    """Keeps the penalty with the least leave-one-out error, which has a closed form."""
    count, width = rows.shape
    parts = [slice(start, start + CHUNK) for start in range(0, count, CHUNK)]
    mean = rows.mean(axis=0, dtype=np.float64)
    spread = np.sqrt(sum(np.square(rows[part] - mean).sum(axis=0) for part in parts) / count)
    spread[spread < 1e-6] = 1
    centred = targets - targets.mean()

    def chunks() -> Iterator[tuple[slice, np.ndarray]]:
        return ((part, (rows[part] - mean) / spread) for part in parts)

    if count < width:
        # The same axes, from the smaller of the two products.
        standard = (rows - mean) / spread
        variances, combinations = np.linalg.eigh(standard @ standard.T)
        real = variances > 1e-8
        variances = variances[real]
        axes = standard.T @ combinations[:, real] / np.sqrt(variances)
    else:
        variances, axes = np.linalg.eigh(sum(chunk.T @ chunk for _, chunk in chunks()))

    shrinkage = 1 / (variances[:, None] + width * PENALTIES)
    slopes = (sum(centred[part] @ chunk for part, chunk in chunks()) @ axes)[:, None] * shrinkage
    errors = np.empty((count, len(PENALTIES)))
    for part, chunk in chunks():
        projected = chunk @ axes
        leverage = np.square(projected) @ shrinkage + 1 / count
        errors[part] = (centred[part, None] - projected @ slopes) / np.maximum(1 - leverage, 1e-12)

    best = int(np.square(errors).sum(axis=0).argmin())
    weights = axes @ slopes[:, best] / spread
    intercept = float(targets.mean() - mean @ weights)
    return Ridge(weights, intercept, float(PENALTIES[best]), targets - errors[:, best])
