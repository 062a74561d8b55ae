"""The agreement figures: their names, how to read them, and the shape that each has."""

from dataclasses import dataclass

# A text's ratings as (annotator, level), by annotator. Levels count from 0.
Profile = tuple[tuple[int, int], ...]

MEASURES = {
    "icc1k": (
        "ICC(1,k)",
        "How reliable the mean of a text's ratings is. Below 0.5 is poor, and above 0.75 good.",
    ),
    "icc11": ("ICC(1,1)", "How reliable a single rating is, as on a text that is rated once."),
    "quadratic_kappa": (
        "Quadratic kappa",
        "Agreement beyond chance, with wide gaps counting most. 0 is chance, and above 0.6 good.",
    ),
    "ordinal_alpha": (
        "Ordinal alpha",
        "Krippendorff's agreement beyond chance, by rank. 0.67 is usable, and 0.8 reliable.",
    ),
    "exact": (
        "Exact agreement",
        "How often two ratings of a text are the same. It is high whenever one level dominates.",
    ),
}


@dataclass(frozen=True)
class Figure:
    """A value with its 95% interval, or None with the reason."""

    texts: int
    value: float | None = None
    low: float | None = None
    high: float | None = None
    reason: str = ""  # why it is undefined, or why it rests on fewer texts than the others
