"""Random divisions of the training texts that keep each thread or article on one side."""

import heapq

import numpy as np

from modelling.corpus import Examples

FOLDS = 5
REPEATS = 2

Division = tuple[np.ndarray, np.ndarray]  # the positions to fit on, and those held out


def folds(examples: Examples, seed: int) -> list[Division]:
    """Up to five folds of about equal size and about the same mix of ratings."""
    _, group = np.unique(examples.groups, return_inverse=True)
    if not group.any():
        # One thread cannot be divided from itself, so its texts are taken one by one.
        group = np.arange(len(examples))
    sizes = np.bincount(group)
    mean_rating = np.bincount(group, examples.ratings) / sizes
    chance = np.random.default_rng(seed)
    # Large groups go first, and equal ones are dealt in order of rating, which stratifies.
    order = np.lexsort((chance.random(len(sizes)), mean_rating, -sizes))
    count = min(FOLDS, len(sizes))
    fold_of_group = np.empty(len(sizes), dtype=np.int64)
    smallest = [(0, chance.random(), fold) for fold in range(count)]
    heapq.heapify(smallest)
    for member, lot in zip(order, chance.random(len(order)), strict=True):
        size, _, fold = smallest[0]
        fold_of_group[member] = fold
        heapq.heapreplace(smallest, (size + sizes[member], lot, fold))
    assigned = fold_of_group[group]
    return [(np.flatnonzero(assigned != f), np.flatnonzero(assigned == f)) for f in range(count)]


def development_split(examples: Examples, seed: int) -> Division:
    """The paper's 80/20 split into training and development texts."""
    if len(examples) < 2:
        return np.arange(len(examples)), np.arange(len(examples))
    fifth = len(examples) / FOLDS
    return min(folds(examples, seed), key=lambda division: abs(len(division[1]) - fifth))
