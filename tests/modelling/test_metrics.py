import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as reference

from modelling import metrics
from modelling.corpus import Examples
from modelling.folds import development_split, folds

LEVELS = range(1, 6)


@pytest.mark.filterwarnings("ignore")
@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 5), st.integers(1, 5)), min_size=1, max_size=30))
def test_every_metric_equals_scikit_learns(pairs):
    truth, predicted = np.array(pairs).T
    found = metrics.averaged(truth, [predicted], LEVELS)
    precision, recall, f1, _ = reference.precision_recall_fscore_support(
        truth, predicted, average="weighted", zero_division=0
    )
    kappa = reference.cohen_kappa_score(truth, predicted, labels=LEVELS, weights="quadratic")
    assert found == pytest.approx(
        {
            "accuracy": reference.accuracy_score(truth, predicted),
            "precision": precision,
            "recall": recall,
            "f1": f1,
            "macro_f1": reference.f1_score(truth, predicted, average="macro"),
            "quadratic_kappa": None if np.isnan(kappa) else kappa,
        }
    )


def test_intervals_widen_when_errors_come_in_threads():
    truth, domains = np.ones(200, dtype=int), np.full(200, "forum", dtype=object)
    predicted = np.repeat([1, 2], 100)

    def width(groups):
        report = metrics.report(truth, [predicted], groups, domains, LEVELS)
        low, high = report["intervals"]["accuracy"]
        return high - low

    assert width(np.arange(200)) == pytest.approx(2 * 1.96 * 0.5 / 200**0.5, rel=0.15)
    assert width(np.arange(200) // 20) > 3 * width(np.arange(200))
    assert width(np.arange(200) % 2) > 0.8 * width(np.arange(200)), "two alike threads prove little"


def test_a_report_scores_each_domain_by_itself():
    domains = np.array(["a", "a", "b", "b"], dtype=object)
    truth, predicted = np.array([1, 2, 1, 2]), np.array([1, 2, 2, 2])
    report = metrics.report(truth, [predicted], np.arange(4), domains, range(1, 3))
    assert {name: own["accuracy"] for name, own in report["domains"].items()} == {"a": 1, "b": 0.5}
    assert report["confusion"] == [[1, 1], [0, 2]]


def examples(ratings, groups):
    pairs = zip(ratings, groups, strict=True)
    return Examples.of({"text": "", "rating": r, "group": f"g{g}"} for r, g in pairs)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 3), st.integers(0, 9)), min_size=2, max_size=50))
def test_folds_hold_out_each_text_once_and_divide_no_thread(pairs):
    texts = examples(*zip(*pairs, strict=True))
    divisions = folds(texts, seed=0)
    assert sorted(np.concatenate([held for _, held in divisions])) == list(range(len(texts)))
    for fitting, held_out in divisions:
        assert len(fitting) and len(held_out)
        if len(set(texts.groups)) > 1:
            assert not set(texts.groups[fitting]) & set(texts.groups[held_out])


def test_the_development_split_is_a_stratified_fifth_that_changes_with_the_seed():
    texts = examples([1] * 10 + [2] * 40 + [3] * 50, range(100))
    first, second = (development_split(texts, seed)[1] for seed in (0, 1))
    assert np.bincount(texts.ratings[first]).tolist() == [0, 2, 8, 10]
    assert set(first) != set(second)
