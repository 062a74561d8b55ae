import io
import subprocess
import sys
import zipfile

import pytest

from kohera.progress import SILENT
from modelling import allowance, retraining, serving
from modelling.models import Run
from modelling.orders import Order
from modelling.training import train
from tests import make
from tests.modelling import samples

TEXT = samples.rows(3, seed=7)[2]["text"]


def post(who, name, data=None, *arguments):
    url = who.project.url(name, *arguments)
    return make.client(who).post(url, data or {}, content_type="application/json")


def test_the_best_in_cross_validation_is_served_whatever_the_test_says(runs, project):
    Run.objects.update(cv_f1=0.5, test_f1=0.9)
    Run.objects.filter(recipe="conj-lr").update(cv_f1=0.6, test_f1=0.1)
    assert serving.served(project).recipe == "conj-lr"


def test_a_new_releases_first_model_does_not_replace_a_better_one_in_training(runs, project):
    best = serving.served(project)
    samples.store(project, samples.rows(6, seed=2))
    newer = make.release(project)
    retraining.jobs(newer).update(state="running")
    train(newer, [Order("majority")], SILENT)
    assert serving.served(project) == best
    train(newer, [Order(best.recipe)], SILENT)
    assert serving.served(project).release == newer


def test_a_pinned_fine_tuned_model_is_served_until_it_is_unpinned(runs, release, researcher):
    best = serving.served(release.project)
    [tuned] = train(release, [Order("xlmr")], SILENT)
    for run in (runs["majority"], tuned):
        assert post(researcher, "api-pin-run", None, run.pk).json()["pinned"]
    assert post(researcher, "api-score", {"texts": [TEXT]}).json()["run"] == tuned.pk
    post(researcher, "api-unpin-run", None, tuned.pk)
    assert make.client(researcher).get(release.project.url("api-served")).json()["id"] == best.pk


def test_the_api_scores_texts_and_points_out_what_pulls_them_down(runs, researcher):
    serving.pin(runs["probe"], True, None)
    mixed = f"{TEXT} Pludselig quiz jazz zebra!"
    good, worse, blank = post(researcher, "api-score", {"texts": [TEXT, mixed, " "]}).json()[
        "scores"
    ]
    assert good["rating"] == 3 and worse["score"] < good["score"]
    pointed_out = [mixed[s["start"] : s["end"]] for s in worse["sentences"] if s["pulls_down"]]
    assert pointed_out == ["Pludselig quiz jazz zebra!"]
    assert blank == {"rating": None, "score": None, "sentences": [], "paragraphs": []}


@pytest.mark.parametrize(
    "body", [{}, [], {"texts": "x"}, {"texts": ["x"] * 101}, {"texts": ["x" * 90_000] * 3}]
)
def test_a_malformed_or_oversized_request_is_refused(researcher, body):
    reply = post(researcher, "api-score", body)
    assert reply.status_code == 400
    assert "no trained model" not in reply.text


def test_scoring_is_limited_for_each_member_and_minute(runs, researcher, curator, monkeypatch):
    monkeypatch.setattr(allowance, "REQUESTS_A_MINUTE", 2)
    now = allowance.time.time() // 60 * 60
    monkeypatch.setattr(allowance.time, "time", lambda: now + 45)
    replies = [post(researcher, "api-score", {"texts": ["Hej"]}) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert replies[2]["Retry-After"] == "15"
    page = make.client(researcher).post(researcher.project.url("score"), {"text": "Min tekst"})
    assert page.status_code == 429 and "Min tekst" in page.text
    assert post(curator, "api-score", {"texts": ["Hej"]}).status_code == 200
    now += 60
    assert post(researcher, "api-score", {"texts": ["Hej"]}).status_code == 200


def test_the_api_trains_only_with_encoders_that_the_operator_lists(
    release, researcher, monkeypatch
):
    order = {"recipes": ["probe", "lix-rf"], "encoder": "/srv/encoder"}
    assert "KOHERA_ENCODERS" in post(researcher, "api-train", order).json()["detail"]
    monkeypatch.setenv("KOHERA_ENCODERS", "org/other, /srv/encoder")
    reply = post(researcher, "api-train", order)
    assert reply.status_code == 202
    assert [job["title"] for job in reply.json()] == ["Retrain probe on v1", "Retrain lix-rf on v1"]


def test_the_api_lists_runs_by_release(runs, researcher):
    def listed(query):
        return make.client(researcher).get(researcher.project.url("api-runs") + query)

    assert [run["recipe"] for run in listed("?release=1").json()["results"]] == list(runs)
    assert listed("?release=2").json()["results"] == []
    assert listed("?release=two").status_code == 400


def test_a_download_has_a_card_and_loads_without_django(runs, researcher, tmp_path):
    run = runs["lemmas-nb"]
    reply = make.client(researcher).get(researcher.project.url("run-zip", run.pk))
    zipfile.ZipFile(io.BytesIO(reply.getvalue())).extractall(tmp_path)
    folder = tmp_path / "corpus-v1-lemmas-nb"
    assert run.checksum in (folder / "README.md").read_text()
    script = (
        "import sys; from modelling.artefacts import load\n"
        "print(load(sys.argv[1]).predict(sys.argv[2:]).ratings, 'django' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, folder, TEXT]) == b"[3] False\n"
