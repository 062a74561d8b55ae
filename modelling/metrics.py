"""The reported metrics, computed from confusion matrices so that resampling is cheap."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

RESAMPLES = 1000
# Fewer groups than this can agree by luck, so their texts are resampled within them too.
FEW_GROUPS = 10
METRICS = ("accuracy", "precision", "recall", "f1", "macro_f1", "quadratic_kappa")


def confusion(truth: np.ndarray, predicted: np.ndarray, levels: range) -> np.ndarray:
    """Counts with a row per true level and a column per predicted one."""
    size = len(levels)
    return np.bincount(_cells(truth, predicted, levels), minlength=size**2).reshape(size, size)


def measure(counts: np.ndarray) -> dict[str, np.ndarray]:
    """Every metric of the matrices on the last two axes. Precision, recall and F1 are weighted."""
    share = counts / counts.sum(axis=(-2, -1), keepdims=True)
    hits = np.diagonal(share, axis1=-2, axis2=-1)
    true, predicted = share.sum(axis=-1), share.sum(axis=-2)
    f1 = _ratio(2 * hits, true + predicted)
    steps = np.arange(counts.shape[-1])
    distance = (steps[:, None] - steps) ** 2
    by_chance = np.einsum("...i,ij,...j->...", true, distance, predicted)
    return {
        "accuracy": hits.sum(axis=-1),
        "precision": (true * _ratio(hits, predicted)).sum(axis=-1),
        "recall": hits.sum(axis=-1),
        "f1": (true * f1).sum(axis=-1),
        "macro_f1": f1.sum(axis=-1) / (true + predicted > 0).sum(axis=-1),
        "quadratic_kappa": 1 - _ratio((share * distance).sum(axis=(-2, -1)), by_chance, np.nan),
    }


def weighted_f1(truth: np.ndarray, predicted: np.ndarray) -> float:
    seen = np.concatenate([truth, predicted])
    return float(measure(confusion(truth, predicted, range(seen.min(), seen.max() + 1)))["f1"])


def averaged(
    truth: np.ndarray, attempts: Sequence[np.ndarray], levels: range
) -> dict[str, float | None]:
    """The metrics, as means over the predictions of several seeds or repeats."""
    measured = measure(np.stack([confusion(truth, attempt, levels) for attempt in attempts]))
    return {name: _number(values.mean()) for name, values in measured.items()}


def report(
    truth: np.ndarray,
    attempts: Sequence[np.ndarray],
    groups: np.ndarray,
    domains: np.ndarray,
    levels: range,
) -> dict[str, Any]:
    """The metrics with 95% intervals, by domain, and the confusion matrix, ready for JSON."""
    resampled = _resample(truth, attempts, groups, levels)
    by_domain = {}
    for domain in sorted(set(domains)):
        own = domains == domain
        by_domain[domain] = averaged(truth[own], [attempt[own] for attempt in attempts], levels)
        by_domain[domain]["texts"] = int(own.sum())
    return {
        **averaged(truth, attempts, levels),
        "texts": len(truth),
        "intervals": {name: _interval(values) for name, values in resampled.items()},
        "domains": by_domain,
        "confusion": np.mean([confusion(truth, a, levels) for a in attempts], axis=0).tolist(),
        # Every run on a release draws the same resamples, so these pair up between runs.
        "resampled_f1": resampled["f1"].round(4).tolist(),
    }


def _resample(
    truth: np.ndarray, attempts: Sequence[np.ndarray], groups: np.ndarray, levels: range
) -> dict[str, np.ndarray]:
    size = len(levels)
    cells = np.stack([_cells(truth, attempt, levels) for attempt in attempts], axis=1)
    cells += size**2 * np.arange(len(attempts))
    drawn = [
        np.bincount(cells.ravel(), times.repeat(len(attempts)), len(attempts) * size**2)
        for times in _draws(groups)
    ]
    measured = measure(np.reshape(drawn, (RESAMPLES, len(attempts), size, size)))
    return {name: values.mean(axis=1) for name, values in measured.items()}


def _draws(groups: np.ndarray) -> Iterator[np.ndarray]:
    """How often each text is drawn. Groups go whole, as a thread's texts are not independent."""
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    chance = np.random.default_rng(0)
    for _ in range(RESAMPLES):
        chosen = chance.integers(len(sizes), size=len(sizes))
        if len(sizes) >= FEW_GROUPS:
            yield np.bincount(chosen, minlength=len(sizes))[group]
        else:
            texts = [chance.choice(np.flatnonzero(group == each), sizes[each]) for each in chosen]
            yield np.bincount(np.concatenate(texts), minlength=len(group))


def _cells(truth: np.ndarray, predicted: np.ndarray, levels: range) -> np.ndarray:
    return (truth - levels.start) * len(levels) + predicted - levels.start


def _ratio(top: np.ndarray, bottom: np.ndarray, otherwise: float = 0.0) -> np.ndarray:
    return np.divide(top, bottom, out=np.full(np.shape(top), otherwise), where=bottom > 0)


def _interval(values: np.ndarray) -> list[float] | None:
    defined = values[~np.isnan(values)]
    return np.percentile(defined, [2.5, 97.5]).tolist() if len(defined) else None


def _number(value: float) -> float | None:
    return None if np.isnan(value) else float(value)
