from dataclasses import replace

import pytest

from kohera.progress import SILENT
from modelling import retraining
from modelling.recipes import RECIPES, Family
from tests import make, tiny_encoder
from tests.modelling import samples


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return str(tiny_encoder.build(tmp_path_factory.mktemp("encoder")))


@pytest.fixture(autouse=True)
def never_the_hub(encoder, monkeypatch):
    monkeypatch.setenv("KOHERA_ENCODER", encoder)


@pytest.fixture
def release(project, monkeypatch):
    """v1 of a project, with its automatic jobs waiting. Three recipes stand for the baselines."""
    for name, recipe in RECIPES.items():
        if recipe.family == Family.BASELINE and name not in ("majority", "lemmas-nb", "conj-lr"):
            monkeypatch.setitem(RECIPES, name, replace(recipe, automatic=False))
    samples.store(project, samples.rows(30))
    samples.store(project, samples.rows(9, seed=1), split="test", twice=True)
    return make.release(project)


@pytest.fixture
def runs(release):
    return {run.recipe: run for run in retraining.train_now(release, SILENT)}
