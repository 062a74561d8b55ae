"""A teacher's labels for unrated texts. They last for one fit, and are never stored."""

import math

import numpy as np

from modelling.corpus import Examples
from modelling.estimators.base import Predictions
from modelling.estimators.encoded import Encoded
from modelling.estimators.probe import Probe
from modelling.workspace import Workspace


def pseudo_labelled(
    student: Encoded, rated: Examples, share: float, workspace: Workspace
) -> Examples:
    """The student's unrated texts that a probe on its encoder is surest of, with its ratings."""
    texts = student.unrated.texts
    if not (share and texts):
        return Examples.of([])
    teacher = Probe(
        language=student.language,
        encoder=student.encoder,
        revision=student.revision,
        adapted=student.adapted,
    )
    predicted = teacher.fit(rated, workspace).predict(texts, workspace)
    chosen = confident(predicted, share)
    workspace.progress.log(f"The teacher labelled {len(chosen)} of {len(texts)} unrated texts.")
    return Examples.of({"text": texts[i], "rating": predicted.ratings[i]} for i in chosen)


def confident(predicted: Predictions, share: float) -> np.ndarray:
    """The positions of the `share` of each level whose scores lie furthest from a threshold.

    One bar for all levels would admit little but the commonest.
    """
    doubt = np.abs(predicted.scores - predicted.ratings)
    chosen = []
    for level in np.unique(predicted.ratings):
        own = np.flatnonzero(predicted.ratings == level)
        chosen.append(own[np.argsort(doubt[own], kind="stable")][: math.ceil(share * len(own))])
    return np.sort(np.concatenate(chosen))
