"""The contract that every recipe keeps."""

import random
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import RidgeCV
from sklearn.preprocessing import StandardScaler

from kohera.errors import KoheraError
from modelling import artefacts
from modelling.corpus import Examples
from modelling.estimators import ridge
from modelling.evaluation import evaluate
from modelling.recipes import RECIPES
from modelling.workspace import Workspace
from tests.modelling import samples

CORPUS = samples.corpus()
# One of each input and of each classifier, and both kinds of transformer.
LEARNERS = ["lemmas-nb", "lemmas-svm", "vectors-lr", "features-rf", "probe", "xlmr"]
LEARNERS += ["punctuation", "essay-probe"]
QUICK_LEARNING = {"xlmr": {"epochs": 12, "learning_rate": 5e-3}}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    return Workspace(cache=tmp_path_factory.mktemp("cache"))


def build(name, **settings):
    recipe = RECIPES[name]
    return recipe.build(recipe.configure("da") | QUICK_LEARNING.get(name, {}) | settings)


@pytest.mark.parametrize("name", LEARNERS)
def test_a_model_learns_repeats_exactly_and_survives_saving(name, workspace, tmp_path):
    evaluation = evaluate(build(name), CORPUS, workspace, cross_validate=False)
    assert evaluation.test["accuracy"] > 0.85
    expected = evaluation.model.predict(CORPUS.test.texts, workspace)
    assert ((expected.scores >= 1) & (expected.scores <= 3 + 1e-6)).all()

    artefacts.save(tmp_path / "run", RECIPES[name], CORPUS, evaluation)
    for other in (artefacts.load(tmp_path / "run"), build(name).fit(CORPUS.train, workspace)):
        assert other.predict(CORPUS.test.texts).scores.tolist() == expected.scores.tolist()
    assert not [path for path in (tmp_path / "run").iterdir() if b"xylofon" in path.read_bytes()]


@pytest.mark.parametrize("name", ["lemmas-lr", "probe", "essay-probe", "xlmr"])
def test_an_explanation_blames_the_sentence_that_does_not_belong(name, workspace):
    model, chance = build(name).fit(CORPUS.train, workspace), random.Random(5)
    parts = [samples.sentence(level, chance) for level in (3, 1, 3)]
    text = " ".join(parts)
    explained, single, empty = model.explain([text, parts[0], ""])
    worst = min(explained.sentences, key=lambda sentence: sentence.effect)
    assert text[worst.start : worst.end].strip() == parts[1]
    assert worst.effect < 0
    assert explained.score == pytest.approx(model.predict([text]).scores[0], abs=1e-4)
    assert single.sentences == empty.sentences == []
    assert np.isfinite(empty.score)


@pytest.mark.parametrize("name", [n for n, recipe in RECIPES.items() if recipe.cross_validated])
def test_a_level_with_one_example_and_another_with_none_stop_no_recipe(name, workspace):
    train = Examples.of(samples.rows(10, levels=[3] * 9 + [2]))
    model = build(name).fit(train, workspace)
    assert set(model.predict(CORPUS.test.texts, workspace).ratings) <= {2, 3}


def test_a_missing_level_and_a_missing_test_set_are_named(workspace):
    evaluation = evaluate(build("lemmas-nb"), samples.corpus(12, 0, levels=(2, 3)), workspace)
    assert "No training text is rated 1" in evaluation.notes[0]
    assert "second annotator" in evaluation.notes[1]
    assert evaluation.test is None
    assert evaluation.cv["f1"] == 1


@pytest.mark.parametrize(
    ("corpus", "cause"),
    [(samples.corpus(5), "at least 10"), (samples.corpus(levels=[2]), "Every training text")],
)
def test_too_little_data_is_refused_with_the_cause(corpus, cause):
    with pytest.raises(KoheraError, match=cause):
        evaluate(build("probe"), corpus)
    assert evaluate(build("majority"), corpus).test["accuracy"] > 0


@pytest.mark.parametrize("name", ["lemmas-nb", "probe"])
def test_test_ratings_change_nothing_but_the_test_scores(name, workspace):
    other = replace(CORPUS, test=replace(CORPUS.test, ratings=4 - CORPUS.test.ratings))
    first, second = (evaluate(build(name), corpus, workspace) for corpus in (CORPUS, other))
    assert first.cv == second.cv
    assert first.model.chosen() == second.model.chosen()
    assert first.test["f1"] > second.test["f1"]


def test_cross_validation_finds_no_skill_in_random_ratings(workspace):
    train = Examples.of(samples.rows(90))
    train = replace(train, ratings=np.random.default_rng(0).permutation(train.ratings))
    assert evaluate(build("probe"), replace(CORPUS, train=train), workspace).cv["accuracy"] < 0.5


def test_the_probes_score_rounds_to_its_rating_on_a_scale_from_zero(workspace):
    train = replace(CORPUS.train, ratings=CORPUS.train.ratings - 1)
    predicted = build("probe").fit(train, workspace).predict(CORPUS.test.texts, workspace)
    assert np.rint(predicted.scores).tolist() == predicted.ratings.tolist()
    assert set(predicted.ratings) == {0, 1, 2}


@pytest.mark.parametrize("shape", [(20, 50), (90, 8)])
def test_ridge_equals_scikit_learns_whether_rows_or_columns_are_more(shape, monkeypatch):
    monkeypatch.setattr(ridge, "CHUNK", 16)
    chance = np.random.default_rng(0)
    rows = chance.normal(3, 2, shape)
    targets = rows[:, 0] + chance.normal(size=shape[0])
    standard = StandardScaler().fit_transform(rows)
    reference = RidgeCV(ridge.PENALTIES * shape[1], store_cv_results=True).fit(standard, targets)
    found = ridge.fit_ridge(rows, targets)
    assert found.penalty * shape[1] == reference.alpha_
    assert rows @ found.weights + found.intercept == pytest.approx(reference.predict(standard))
    assert np.mean((found.left_out - targets) ** 2) == pytest.approx(-reference.best_score_)
