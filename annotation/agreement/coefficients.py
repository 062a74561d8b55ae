"""Kappa, alpha and exact agreement, with intervals from resampling texts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np
from scipy import sparse
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score

from annotation.agreement.figures import Figure, Profile

RESAMPLES = 1000


def level_counts(profiles: Sequence[Profile], levels: int) -> np.ndarray:
    counts = np.zeros((len(profiles), levels), int)
    rows = np.repeat(np.arange(len(profiles)), [len(profile) for profile in profiles])
    np.add.at(counts, (rows, np.array([level for profile in profiles for _, level in profile])), 1)
    return counts


def exact(counts: np.ndarray) -> Figure:
    sizes, texts = counts.sum(axis=1), len(counts)
    value = float(((counts * (counts - 1)).sum(axis=1) / (sizes * (sizes - 1))).mean())
    low, high = binomtest(round(value * texts), texts).proportion_ci(method="wilson")
    return Figure(texts, value, min(float(low), value), max(float(high), value))


def ordinal_alpha(counts: np.ndarray) -> Figure:
    levels = counts.shape[1]
    kinds, weights = np.unique(counts, axis=0, return_counts=True)
    pairs = kinds[:, :, None] * (kinds[:, None, :] - np.eye(levels))
    coincidences = (pairs / (kinds.sum(axis=1) - 1)[:, None, None]).reshape(len(kinds), -1)

    def alpha(samples: np.ndarray) -> np.ndarray:
        observed = (samples @ coincidences).reshape(-1, levels, levels)
        totals = observed.sum(axis=2)
        ranks = totals.cumsum(axis=1) - totals / 2
        distance = (ranks[:, :, None] - ranks[:, None, :]) ** 2
        expected = totals[:, :, None] * totals[:, None, :] / (totals.sum(axis=1) - 1)[:, None, None]
        return 1 - (observed * distance).sum(axis=(1, 2)) / (expected * distance).sum(axis=(1, 2))

    value = float(alpha(weights[None])[0])
    return Figure(len(counts), value, *_interval(alpha, weights, value))


def quadratic_kappa(profiles: Sequence[Profile], levels: int) -> Figure:
    """Cohen's kappa for each pair of annotators, averaged by the number of texts they share."""
    kinds = Counter(profiles)
    weights = np.array(list(kinds.values()))
    shared: dict[tuple[int, int], list[tuple[int, int, int]]] = defaultdict(list)
    for kind, profile in enumerate(kinds):
        for (first, x), (second, y) in combinations(profile, 2):
            shared[first, second].append((kind, x, y))
    pairs = [
        pair
        for pair in map(np.array, shared.values())
        if weights[pair[:, 0]].sum() > 1 and np.ptp(pair[:, 1:]) > 0
    ]
    if not pairs:
        reason = "No two annotators share two or more texts with ratings that vary."
        return Figure(len(profiles), reason=reason)
    kappas = [
        # Without the whole scale as labels, unused levels would drop out of the distances.
        cohen_kappa_score(
            x, y, labels=np.arange(levels), weights="quadratic", sample_weight=weights[kind]
        )
        for kind, x, y in (pair.T for pair in pairs)
    ]
    value = float(np.average(kappas, weights=[weights[pair[:, 0]].sum() for pair in pairs]))
    texts = int(weights[np.unique(np.concatenate([pair[:, 0] for pair in pairs]))].sum())
    left_out = len(profiles) - texts
    reason = f"Leaves out {left_out:,} texts whose annotators share no other, or never vary."
    interval = _interval(_kappa_of_samples(pairs, len(kinds)), weights, value)
    return Figure(texts, value, *interval, reason if left_out else "")


def _kappa_of_samples(pairs: list[np.ndarray], kinds: int) -> Callable[[np.ndarray], np.ndarray]:
    """The same mean kappa from each pair's moments, which is quick enough to resample."""
    kind, x, y = np.concatenate(pairs).T
    pair = np.repeat(np.arange(len(pairs)), [len(each) for each in pairs])
    moments = [
        sparse.csr_array((values.astype(float), (kind, pair)), shape=(kinds, len(pairs)))
        for values in (np.ones(len(x)), x, y, x * x + y * y, x * y)
    ]

    def kappa(samples: np.ndarray) -> np.ndarray:
        n, sum_x, sum_y, squares, products = (samples @ moment for moment in moments)
        expected = n * squares - 2 * sum_x * sum_y
        usable = (n > 1) & (expected > 0)
        each = np.where(usable, 1 - n * (squares - 2 * products) / expected, 0)
        return (each * n).sum(axis=1) / (usable * n).sum(axis=1)

    return kappa


def _interval(
    statistic: Callable[[np.ndarray], np.ndarray], weights: np.ndarray, value: float
) -> tuple[float, float]:
    """A percentile bootstrap. Texts of one kind are interchangeable, so kinds are drawn."""
    generator, texts = np.random.default_rng(0), weights.sum()
    with np.errstate(all="ignore"):
        values = np.concatenate(
            [
                statistic(generator.multinomial(texts, weights / texts, 100))
                for _ in range(RESAMPLES // 100)
            ]
        )
    low, high = np.percentile([value, *values[np.isfinite(values)]], [2.5, 97.5])
    return min(float(low), value), max(float(high), value)
