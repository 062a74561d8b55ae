"""The recipes that learn from unrated texts too, from the estimators to the pages."""

import json
import random
import shutil
from dataclasses import replace

import numpy as np
import pytest

from annotation.erasure.erasing import erase
from annotation.models import Item, Rating, Status
from collection.models import Text
from kohera.errors import KoheraError
from kohera.progress import SILENT
from modelling import artefacts, serving
from modelling.corpus import Examples
from modelling.estimators import pseudo_labels
from modelling.estimators.base import Predictions
from modelling.evaluation import evaluate
from modelling.folds import development_split
from modelling.models import Run, cache_folder
from modelling.neural import pretraining
from modelling.orders import Order
from modelling.recipes import RECIPES
from modelling.training import train
from modelling.unrated import SNAPSHOT, Unrated, digest
from modelling.workspace import Workspace
from tests import make
from tests.modelling import samples

TEXTS = tuple(row["text"] for row in samples.rows(12, seed=3))
CORPUS = replace(samples.corpus(), unrated=Unrated(tuple(map(str, range(12))), TEXTS))


def build(name, **tuning):
    recipe = RECIPES[name]
    return recipe.build(recipe.configure("da", pretraining_epochs=1, **tuning))


def snapshot(run):
    return [json.loads(line) for line in (run.path / SNAPSHOT).read_text().splitlines()]


def snapshots(project):
    return "".join(path.read_text() for path in cache_folder(project).rglob(SNAPSHOT))


@pytest.fixture
def unrated(release, project):
    return make.store(project, [make.record(make.prose(22)) for _ in range(12)])


@pytest.mark.parametrize("name", [name for name, each in RECIPES.items() if each.uses_unrated])
def test_a_recipe_overfits_and_reloads_without_its_cache(name, tmp_path):
    model, workspace = build(name, epochs=8, learning_rate=2e-3), Workspace(tmp_path / "cache")
    evaluation = evaluate(model, CORPUS, workspace, cross_validate=False)
    expected = evaluation.model.predict(CORPUS.train.texts)
    assert np.mean(expected.ratings == CORPUS.train.ratings) > 0.9

    record = artefacts.save(tmp_path / "run", RECIPES[name], CORPUS, evaluation)
    shutil.rmtree(tmp_path / "cache")
    loaded = artefacts.load(tmp_path / "run")
    assert loaded.predict(CORPUS.train.texts).scores.tolist() == expected.scores.tolist()
    assert record["unrated"]["checksum"] == CORPUS.unrated.checksum
    assert "masked-word loss" in (tmp_path / "run" / "README.md").read_text()
    assert record["seeds"][0].get("tasks") == (2 if name.startswith("cross") else None)

    (tmp_path / "run" / record["pretraining"]["file"]).unlink()
    with pytest.raises(KoheraError, match="no complete model"):
        artefacts.load(tmp_path / "run")


def test_han_weighs_every_paragraph_of_an_essay_of_any_length():
    evaluation = evaluate(build("han", epochs=1), samples.corpus(), cross_validate=False)
    assert "there was no pretraining" in evaluation.notes[0]
    lines = [samples.sentence(3, random.Random(number)) for number in range(200)]
    essay = "\n".join(lines)
    long, empty = evaluation.model.explain([essay, ""])
    assert [essay[each.start : each.end].strip() for each in long.paragraphs] == lines
    assert sum(each.weight for each in long.paragraphs) == pytest.approx(1)
    assert np.isfinite(empty.score)


def test_recipes_say_what_they_lack():
    for name in ("wwm", "wwm-probe", "pseudo", "cross-task"):
        with pytest.raises(KoheraError, match="at least 10 unrated train texts"):
            evaluate(build(name), samples.corpus())
    one_domain = Examples.of(row | {"domain": "forum"} for row in samples.rows(12))
    with pytest.raises(KoheraError, match="has one domain"):
        evaluate(build("cross-domain"), replace(CORPUS, train=one_domain))


def test_the_teacher_keeps_the_surest_texts_of_each_level():
    predicted = Predictions(
        np.array([3, 3, 3, 3, 1, 1]), np.array([2.6, 2.9, 2.95, 2.8, 1.45, 1.4])
    )
    assert pseudo_labels.confident(predicted, 0.5).tolist() == [1, 2, 5]


def test_the_student_learns_from_a_teacher_that_never_saw_the_development_texts(monkeypatch):
    fit, taught = pseudo_labels.Probe.fit, []

    def watch(teacher, rated, workspace):
        taught.extend(rated.ids)
        return fit(teacher, rated, workspace)

    monkeypatch.setattr(pseudo_labels.Probe, "fit", watch)
    student = build("pseudo", epochs=1).given(CORPUS.unrated).fit(CORPUS.train)
    assert taught == CORPUS.train.ids[development_split(CORPUS.train, 0)[0]].tolist()
    assert 6 <= student.chosen()["pseudo_labels"] <= 7


def test_pseudo_labels_become_no_rating_and_enter_no_release(release, unrated, project):
    ratings = Rating.objects.count()
    arguments = ["--recipe", "pseudo", "--epochs", 1, "--pretraining-epochs", 0]
    [run] = make.command("train", "corpus", *arguments)["runs"]
    assert run["seeds"][0]["pseudo_labels"] >= 6 and run["pretraining"] is None
    assert Rating.objects.count() == ratings
    assert Item.of(project).filter(status=Status.UNRATED).count() == len(unrated)
    assert make.release(project).checksum == release.checksum


def test_test_texts_their_likes_and_their_threads_are_never_used(
    release, unrated, project, tmp_path
):
    secret = f"{make.prose(66)}\n{make.prose(22)}"
    make.store(project, [make.record(secret, split="test", thread="hidden")])
    barred = [secret.upper(), secret.replace(".", " xylofon.", 1), secret.split("\n")[1]]
    make.store(project, [make.record(text) for text in barred[1:]])
    [run] = train(release, [Order("wwm-probe")], SILENT)
    assert {row["id"]: row["sha256"] for row in snapshot(run)} == {
        text.public_id: digest(text.body) for text in unrated
    }

    rows = [{"text": text.body, "thread": "open"} for text in unrated]
    rows += [{"text": text, "thread": "open"} for text in barred]
    rows += [{"text": make.prose(), "thread": "hidden"}]
    rows[0]["text"] += " Skriv til nogen@example.org."
    (tmp_path / "more.jsonl").write_text("\n".join(map(json.dumps, rows)))
    [run] = train(release, [Order("wwm-probe", unrated=str(tmp_path / "more.jsonl"))], SILENT)
    assert run.record["unrated"]["texts"] == len(unrated)
    assert digest(rows[0]["text"]) not in {row["sha256"] for row in snapshot(run)}
    assert Order.repeating(run).run(release) == run


def test_a_run_is_repeated_when_there_are_new_unrated_texts_and_not_when_they_are_rated(
    release, unrated, project, anna
):
    def finished():
        return train(release, [Order("wwm-probe")], SILENT)[0].finished

    first = finished()
    make.rate_all(anna)
    assert finished() == first
    make.texts(project, 1)
    assert finished() > first


def test_the_page_and_the_api_train_han_and_show_its_paragraph_weights(
    release, unrated, researcher
):
    client, project = make.client(researcher), release.project
    client.post(project.url("models"), {"recipe": "han"})
    assert make.run_last_job(project).state == "done"
    client.post("/api/projects/corpus/train/", {"recipes": ["han"]}, "application/json")
    assert "adapted to these texts already" in make.run_last_job(project).log
    run = Run.objects.get()
    serving.pin(run, True, None)
    assert "Learnt from 12 unrated texts" in client.get(run.get_absolute_url()).text

    text = "Vi købte en <b>bus</b>.\nPludselig jazz!"
    page = client.post(project.url("score"), {"text": text}).text
    assert page.count("<meter") == 2 and "<b>bus" not in page
    reply = client.post("/api/projects/corpus/score/", {"texts": [text]}, "application/json")
    assert [each["end"] for each in reply.json()["scores"][0]["paragraphs"]] == [24, len(text)]


def test_options_that_cannot_apply_are_refused(release, refusal):
    assert "needs a --recipe" in refusal("train", "corpus", "--epochs", 2)
    assert "Depth must be from" in refusal("train", "corpus", "--recipe", "xlmr", "--depth", "nan")
    assert "none.csv" in refusal("train", "corpus", "--recipe", "wwm", "--unrated", "none.csv")
    assert not Run.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_erasing_an_unrated_text_removes_the_encoders_that_learnt_it(release, unrated, project):
    [run] = train(release, [Order("wwm-probe")], SILENT)
    assert digest(unrated[0].body) in snapshots(project)
    erase(SILENT, project.pk, [unrated[0].pk])
    assert not run.path.exists() and not snapshots(project)
    assert make.run_job(project.jobs.get(key__endswith=":erasure")).state == "done"
    assert Run.objects.get().record["unrated"]["texts"] == 11


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("step", ["train", "save_file"])
def test_an_erasure_during_pretraining_leaves_no_trace(
    release, unrated, project, step, monkeypatch
):
    def erase_and_train(*arguments, **options):
        if Text.objects.filter(pk=unrated[0].pk).exists():
            erase(SILENT, project.pk, [unrated[0].pk])
        return real(*arguments, **options)

    real = getattr(pretraining, step)
    monkeypatch.setattr(pretraining, step, erase_and_train)
    [run] = train(release, [Order("wwm-probe")], SILENT)
    assert run.record["unrated"]["texts"] == 11
    assert len(list(cache_folder(project).rglob("adapted-*.safetensors"))) == 1
    assert digest(unrated[0].body) not in snapshots(project)
