"""The one-way intraclass correlations, which ignore who gave which rating."""

import numpy as np
import pandas as pd
import pingouin
from scipy.stats import f

from annotation.agreement.figures import Figure


def intraclass(counts: np.ndarray) -> tuple[Figure, Figure]:
    """ICC(1,k) and ICC(1,1), from each text's number of ratings at each level."""
    texts, sizes = len(counts), counts.sum(axis=1)
    between_df, within_df = texts - 1, sizes.sum() - texts
    between, within = _sums_of_squares(counts)
    between, within = between / between_df, within / within_df
    # The usual stand-in for k where texts have uneven numbers of ratings.
    k = (sizes.sum() - (sizes**2).sum() / sizes.sum()) / between_df
    if within < 1e-12:
        return Figure(texts, 1.0, 1.0, 1.0), Figure(texts, 1.0, 1.0, 1.0)
    ratios = [
        between / within,
        between / within / f.ppf(0.975, between_df, within_df),
        between / within * f.ppf(0.975, within_df, between_df),
    ]
    single = Figure(texts, *(float((ratio - 1) / (ratio + k - 1)) for ratio in ratios))  # type: ignore[arg-type]
    if between < 1e-12:
        return Figure(texts, reason="Every text has the same mean rating."), single
    return Figure(texts, *(float(1 - 1 / ratio) for ratio in ratios)), single  # type: ignore[arg-type]


def _sums_of_squares(counts: np.ndarray) -> tuple[float, float]:
    # Pooling the texts that share a mean changes neither sum, and pingouin is slow per group.
    levels = np.arange(counts.shape[1])
    sizes = counts.sum(axis=1)
    ratings = pd.DataFrame(
        {
            "mean": np.repeat(counts @ levels / sizes, sizes),
            "rating": np.repeat(np.tile(levels, len(counts)), counts.ravel()).astype(float),
        }
    )
    with np.errstate(all="ignore"):
        table = pingouin.anova(ratings, dv="rating", between="mean", detailed=True)
    return float(table["SS"][0]), float(table["SS"][1])
