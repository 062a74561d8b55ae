import numpy as np
import pytest
from spacy.strings import hash_string

from annotation.erasure.erasing import erase
from kohera.progress import SILENT
from modelling import retraining, serving
from modelling.estimators.classic import Classic
from modelling.features import ngrams
from modelling.models import Run, cache_folder
from modelling.orders import Order
from modelling.training import train
from tests import make

pytestmark = pytest.mark.django_db(transaction=True)

SECRET = np.array([hash_string("zzyzx")], np.uint64)


@pytest.fixture
def secrets(release, project):
    """Some texts in v2 share a word, which puts it in the lemma models' vocabulary."""
    bodies = [f"Vi købte en zzyzx og en bus nummer {number}." for number in range(8)]
    texts = make.store(project, [make.record(body, label=2) for body in bodies])
    make.release(project)
    return [text.pk for text in texts]


def traces(project):
    """Whether the word's hash is in the cache, and in a lemma model."""
    cached = SECRET.tobytes() in (cache_folder(project) / "features.sqlite3").read_bytes()
    lexical = Run.objects.trained().filter(recipe="lemmas-nb")
    column = ngrams.counts([SECRET]).indices[0]
    return cached, any(column in serving.model(run).vocabulary for run in lexical)


def test_erasure_clears_the_cache_and_retrains_the_models_that_knew_the_word(secrets, project):
    first, second = (retraining.train_now(each, SILENT) for each in project.releases.order_by("pk"))
    [lexical] = [run for run in second if run.recipe == "lemmas-nb"]
    serving.pin(lexical, True, None)
    assert traces(project) == (True, True)

    erase(SILENT, project.pk, secrets)
    assert traces(project) == (False, False)
    assert not lexical.path.exists()
    assert all(run.path.exists() for run in first)
    assert serving.served(project) != lexical

    assert make.run_job(project.jobs.get(key__endswith=":erasure")).state == "done"
    assert traces(project) == (False, False)
    assert serving.served(project) == lexical
    assert not any(run.outdated for run in Run.objects.all())


def test_an_erasure_during_training_leaves_no_trace(secrets, project, monkeypatch):
    prepare = Classic.prepare

    def erase_and_prepare(*arguments):
        monkeypatch.setattr(Classic, "prepare", prepare)
        erase(SILENT, project.pk, secrets)
        return prepare(*arguments)

    monkeypatch.setattr(Classic, "prepare", erase_and_prepare)
    [run] = train(project.releases.latest(), [Order("lemmas-nb")], SILENT)
    assert run.record["train_texts"] == 30
    assert traces(project) == (False, False)
