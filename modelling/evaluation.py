"""Trains a model on a corpus and measures it. Test ratings are only ever reported."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from modelling import metrics
from modelling.corpus import Corpus, Examples
from modelling.estimators.base import Estimator, Predictions, Rows
from modelling.folds import REPEATS, folds
from modelling.workspace import NOWHERE, Workspace

CURVE_SHARES = (1 / 8, 1 / 4, 1 / 2)
MOST_DISPUTED = 100


@dataclass(frozen=True)
class Evaluation:
    model: Estimator  # the first seed's
    test: dict[str, Any] | None  # see `metrics.report`; None without test texts
    cv: dict[str, Any] | None
    seeds: list[dict[str, Any]]  # what each seed chose, and its test F1
    curve: list[dict[str, float]]  # cross-validated F1 by the number of texts fitted on
    out_of_fold: list[Predictions]  # for the training texts, one for each repeat
    disputed: list[dict[str, Any]]
    notes: list[str]


def evaluate(
    estimator: Estimator,
    corpus: Corpus,
    workspace: Workspace = NOWHERE,
    *,
    seeds: int = 1,
    cross_validate: bool = True,
    learning_curve: bool = False,
) -> Evaluation:
    train, test = corpus.train, corpus.test
    notes = estimator.check(corpus) + _notes(corpus)
    estimator = estimator.given(corpus.unrated, workspace)
    rows = estimator.prepare(np.concatenate([train.texts, test.texts]), workspace)
    train_rows, test_rows = rows[: len(train)], rows[len(train) :]

    first, tested, chosen = None, [], []
    for number in range(seeds):
        model = replace(estimator, seed=estimator.seed + number)
        model.fit_rows(train_rows, train, workspace)
        workspace.progress.update("Testing", number, seeds)
        chosen.append({"seed": model.seed, **model.chosen()})
        if len(test):
            tested.append(model.predict_rows(test_rows).ratings)
            chosen[-1]["test_f1"] = metrics.weighted_f1(test.ratings, tested[-1])
        first = first or model

    cv, curve, out_of_fold = None, [], []
    if cross_validate and len(train) > 1:
        out_of_fold = list(_out_of_fold(estimator, train_rows, train, workspace))
        cv = _report(train, [repeat.ratings for repeat in out_of_fold], corpus.levels)
        if learning_curve:
            curve = [*_curve(estimator, train_rows, train, workspace), _point(train, 1, cv["f1"])]
    return Evaluation(
        model=first or estimator,
        test=_report(test, tested, corpus.levels) if tested else None,
        cv=cv,
        seeds=chosen,
        curve=curve,
        out_of_fold=out_of_fold,
        disputed=_disputed(train, out_of_fold) if out_of_fold else [],
        notes=notes,
    )


def _disputed(train: Examples, out_of_fold: list[Predictions]) -> list[dict[str, Any]]:
    """The labels that every repeat contradicts and misses by a whole level, worst first."""
    scores = np.mean([repeat.scores for repeat in out_of_fold], axis=0)
    gaps = np.abs(scores - train.ratings)
    contradicted = np.all([repeat.ratings != train.ratings for repeat in out_of_fold], axis=0)
    found = np.flatnonzero(contradicted & (gaps >= 1))
    return [
        {"id": train.ids[i], "label": int(train.ratings[i]), "score": round(float(scores[i]), 3)}
        for i in found[np.argsort(-gaps[found], kind="stable")][:MOST_DISPUTED]
    ]


def _notes(corpus: Corpus) -> list[str]:
    found = [
        f"No training text is rated {level}, so the model never gives that rating."
        for level in corpus.levels
        if level not in corpus.train.ratings
    ]
    if not len(corpus.test):
        found.append(
            "The release has no test texts, so there are no test scores. "
            "A test text is released once a second annotator has rated it."
        )
    return found


def _out_of_fold(
    estimator: Estimator, rows: Rows, train: Examples, workspace: Workspace, share: float = 1
) -> Iterator[Predictions]:
    """Every recipe gets the same folds, and searches its settings anew within each of them."""
    stage = "Cross-validating" if share == 1 else "Drawing the learning curve"
    for repeat in range(REPEATS):
        ratings, scores = np.empty_like(train.ratings), np.empty(len(train))
        divisions = folds(train, seed=repeat)
        for number, (fitting, held_out) in enumerate(divisions, start=repeat * len(divisions)):
            workspace.progress.update(stage, number, REPEATS * len(divisions))
            if share < 1:
                shuffled = np.random.default_rng(number).permutation(fitting)
                fitting = np.sort(shuffled[: max(1, round(share * len(fitting)))])
            model = replace(estimator, seed=estimator.seed + number)
            model.fit_rows(rows[fitting], train[fitting], workspace)
            predicted = model.predict_rows(rows[held_out])
            ratings[held_out], scores[held_out] = predicted.ratings, predicted.scores
        yield Predictions(ratings, scores)


def _curve(
    estimator: Estimator, rows: Rows, train: Examples, workspace: Workspace
) -> Iterator[dict[str, float]]:
    for share in CURVE_SHARES:
        if share * len(train) >= estimator.fewest_texts:
            repeats = _out_of_fold(estimator, rows, train, workspace, share)
            scores = [metrics.weighted_f1(train.ratings, repeat.ratings) for repeat in repeats]
            yield _point(train, share, float(np.mean(scores)))


def _point(train: Examples, share: float, f1: float) -> dict[str, float]:
    fitted_on = np.mean([len(fitting) for fitting, _ in folds(train, seed=0)])
    return {"texts": round(share * float(fitted_on)), "f1": f1}


def _report(examples: Examples, attempts: list[np.ndarray], levels: range) -> dict[str, Any]:
    return metrics.report(examples.ratings, attempts, examples.groups, examples.domains, levels)
