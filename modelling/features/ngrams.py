"""Counts lemma 1-, 2- and 3-grams, stop words and punctuation included, by their hashes."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

COLUMNS = 2**31 - 1
MOST_NGRAMS = 100_000
# Any large odd multiplier makes an n-gram's hash depend on the order of its lemmas.
_MIX = np.uint64(0x9E3779B97F4A7C15)


def counts(texts: Sequence[np.ndarray]) -> csr_array:
    """A row for each text's lemma hashes, and a column for every possible n-gram."""
    columns, values = [], []
    for unigrams in texts:
        bigrams = unigrams[:-1] * _MIX + unigrams[1:]
        trigrams = bigrams[:-1] * _MIX + unigrams[2:]
        hashes = np.concatenate([unigrams, bigrams, trigrams]) % np.uint64(COLUMNS)
        found, times = np.unique(hashes.astype(np.int32), return_counts=True)
        columns.append(found)
        values.append(times.astype(np.float32))
    starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    return csr_array(
        (np.concatenate(values), np.concatenate(columns), starts), shape=(len(texts), COLUMNS)
    )


def vocabulary(rows: csr_array) -> np.ndarray:
    """The commonest n-grams of those in two texts or more: one text's teach nothing general."""
    columns, texts = np.unique(rows.indices, return_counts=True)
    commonest = np.argsort(-texts, kind="stable")[: min(MOST_NGRAMS, (texts > 1).sum() or 1)]
    return np.sort(columns[commonest])


def restricted(rows: csr_array, known: np.ndarray) -> csr_array:
    """The columns in the vocabulary `known`. SciPy's own indexing would allocate all of them."""
    places = np.searchsorted(known, rows.indices).clip(max=len(known) - 1).astype(np.int32)
    kept = known[places] == rows.indices
    starts = np.concatenate([[0], np.cumsum(kept)])[rows.indptr].astype(np.int32)
    return csr_array((rows.data[kept], places[kept], starts), shape=(rows.shape[0], len(known)))
