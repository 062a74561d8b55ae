import subprocess
import sys

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from kohera.jobs import control
from kohera.jobs.models import Job
from kohera.progress import SILENT, Progress
from modelling import recipes, retraining, summary
from modelling.estimators.probe import Probe
from modelling.models import Run, cache_folder
from modelling.orders import Order
from modelling.training import train
from tests import make
from tests.modelling import samples


class Lines(Progress):
    def __init__(self):
        self.lines = []

    def log(self, line):
        self.lines.append(line)


def next_release(project):
    samples.store(project, samples.rows(6, seed=2))
    return make.release(project)


def test_a_release_queues_three_jobs_that_train_every_automatic_recipe(release):
    retraining.start(release)
    jobs = list(retraining.jobs(release).order_by("pk"))
    assert [job.queue for job in jobs] == ["default", "default", "finetune"]
    assert [make.run_job(job).state for job in jobs] == ["done"] * 3
    assert list(summary.scores(release)) == ["probe", "majority", "lemmas-nb", "conj-lr", "xlmr"]
    assert not any("xylofon" in job.log for job in jobs)
    assert not list(cache_folder(release.project).rglob("*.safetensors"))


def test_a_run_records_what_it_takes_to_repeat_it(runs, release, encoder):
    record = runs["probe"].record
    assert record["release_checksum"] == release.checksum
    assert record["settings"]["encoder"] == encoder
    assert len(record["settings"]["revision"]) == 40
    assert {"python", "numpy", "torch"} <= set(record["versions"])
    assert [seed["seed"] for seed in runs["lemmas-nb"].record["seeds"]] == [0, 1, 2, 3, 4]


def test_a_newer_release_stops_the_automatic_jobs_but_not_those_asked_for(release, researcher):
    [asked_for] = retraining.retrain(release, [Order("xlmr", seeds=2)], researcher.user)
    newer = next_release(release.project)
    retraining.start(release)
    assert list(retraining.jobs(release).exclude(state="cancelled")) == [asked_for]
    assert retraining.jobs(newer).filter(state="queued").count() == 3


def test_finished_work_is_repeated_only_on_request_and_then_exactly(runs, release, researcher):
    before = runs["probe"]
    assert "already trained" in make.run_job(retraining.jobs(release).earliest("pk")).log
    assert Run.objects.get(recipe="probe").finished == before.finished
    [job] = retraining.retrain(release, [Order("probe")], researcher.user)
    make.run_job(job)
    after = Run.objects.get(recipe="probe")
    assert after.finished > before.finished
    assert after.record == before.record


def test_a_new_release_parses_and_encodes_only_its_new_texts(runs, release):
    progress = Lines()
    retraining.train_now(next_release(release.project), progress)
    assert [line for line in progress.lines if " new of " in line] == [
        "probe: Encoding texts: 6 new of 45.",
        "lemmas-nb: Parsing texts: 6 new of 45.",
    ]


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (MemoryError(), "ran out of memory"),
        (RuntimeError("DefaultCPUAllocator: can't allocate memory"), "ran out of memory"),
        (ValueError("words of a text"), "Unexpected ValueError."),
    ],
)
def test_a_failure_stops_that_run_alone_and_a_retry_mends_it(release, error, cause, monkeypatch):
    def fail(*arguments):
        raise error

    job = retraining.enqueue(release, [Order("probe"), Order("majority")], "Both", "both", None)
    with monkeypatch.context() as patch:
        patch.setattr(Probe, "fit_rows", fail)
        make.run_job(job)
    assert job.state == "failed"
    assert cause in job.error and cause in Run.objects.get(recipe="probe").error
    assert "words of a text" not in job.error + job.log
    assert list(summary.scores(release)) == ["majority"]
    control.retry(job)
    assert make.run_job(job).state == "done"
    assert [run.error for run in Run.objects.all()] == ["", ""]


def test_a_failed_retraining_leaves_the_earlier_model_in_service(runs, researcher, monkeypatch):
    monkeypatch.setattr(Probe, "fit_rows", lambda *arguments: 1 / 0)
    [job] = retraining.retrain(runs["probe"].release, [Order("probe")], researcher.user)
    assert make.run_job(job).state == "failed"
    assert Run.objects.trained().get(recipe="probe").record == runs["probe"].record


def test_a_cancelled_job_stores_no_run(release, monkeypatch):
    job, fit = retraining.jobs(release).earliest("pk"), Probe.fit_rows

    def cancel_and_fit(*arguments):
        control.cancel(Job.objects.filter(pk=job.pk))
        fit(*arguments)

    monkeypatch.setattr(Probe, "fit_rows", cancel_and_fit)
    assert make.run_job(job).state == "cancelled"
    assert not Run.objects.exists()


def test_without_transformers_the_baselines_train_and_the_remedy_is_given(release, monkeypatch):
    monkeypatch.setattr(recipes, "find_spec", lambda name: None)
    progress = Lines()
    assert [run.error for run in retraining.train_now(release, progress)] == [""] * 3
    assert "[transformers]" in progress.lines[0]
    assert "[transformers]" in train(release, [Order("xlmr")], SILENT)[0].error
    assert retraining.jobs(next_release(release.project)).count() == 1


@pytest.mark.parametrize(("table", "jobs"), [("annotation_release", 3), ("modelling_run", 1)])
def test_the_admin_retrains_releases_and_runs(runs, release, table, jobs):
    client = make.client(User.objects.create_superuser("root"))
    chosen = release if table == "annotation_release" else runs["probe"]
    data = {"action": "retrain", "_selected_action": [chosen.pk]}
    reply = client.post(reverse(f"admin:{table}_changelist"), data, follow=True)
    assert reply.text.count("Queued in") == jobs
    assert Job.objects.filter(title__startswith="Retrain").count() == jobs
    assert client.get(reverse(f"admin:{table}_change", args=[chosen.pk])).status_code == 200


def test_the_home_page_follows_the_training(release):
    waiting = summary.stage(release.project)
    assert not waiting.done and "in training" in waiting.state
    retraining.train_now(release, SILENT)
    assert summary.stage(release.project).done


def test_pages_and_queueing_import_no_numerical_library():
    script = (
        "import sys; from kohera.cli import setup; setup()\n"
        "import modelling.urls, modelling.api.urls, modelling.admin, modelling.summary\n"
        "import modelling.erasure, modelling.management.commands.train\n"
        "print({'numpy', 'torch', 'sklearn', 'spacy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
