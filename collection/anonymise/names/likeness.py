"""Extends a word list to the words that are used in the same way, by their vectors."""

from typing import Any


def likeness(vectors: Any, listed: list[int], certain: list[int]) -> list[float]:
    """For each row of spaCy's vector table, how like the listed keys it is, from 0 to 1.

    Rare words share the row of their nearest common word. A row is an example of the list when
    over a tenth of its words are listed, or when it belongs to one of the `certain` keys.
    """
    import numpy as np

    rows, table = vectors.key2row, np.asarray(vectors.data)
    sharing = np.bincount(list(rows.values()), minlength=len(table))
    share = np.bincount([rows[key] for key in listed], minlength=len(table)) / (sharing + 3)
    target = share > 0.1
    target[[rows[key] for key in certain]] = True

    # Logistic regression by Newton's method takes less time than importing scikit-learn.
    unit = table / (np.linalg.norm(table, axis=1, keepdims=True) + 1e-9)
    features = np.pad(unit, ((0, 0), (0, 1)), constant_values=1)
    penalty = 0.1 * np.eye(features.shape[1], dtype="f")
    weights, fitted = np.zeros_like(features[0]), np.full_like(features[:, 0], 0.5)
    for _ in range(8):
        curvature = (features.T * (fitted * (1 - fitted))) @ features + penalty
        weights -= np.linalg.solve(curvature, features.T @ (fitted - target) + penalty @ weights)
        fitted = 1 / (1 + np.exp(-features @ weights))
    return np.maximum(fitted, np.minimum(1, 3 * share)).tolist()
