import pytest

from kohera.errors import KoheraError
from kohera.jobs import control, sweep
from kohera.jobs.execution import execute
from kohera.jobs.models import Job
from kohera.jobs.runner import claim
from tests import make


def succeed(progress):
    progress.update("Counting", 1, 2)
    progress.log("Half way")
    return {"answer": 42}


def refuse(progress):
    raise KoheraError("The file is empty.")


def crash(progress, words):
    raise ValueError(words)


def be_cancelled(progress):
    control.cancel(Job.objects.all())
    progress.confirm()
    pytest.fail("a cancelled job went on to publish")


def enqueue(project, task, arguments=None, **fields):
    return control.enqueue(
        project, "A job", f"{__name__}.{task.__name__}", arguments or {}, **fields
    )


def test_a_job_records_its_progress_log_and_result(project, curator):
    job = make.run_job(enqueue(project, succeed))
    assert (job.state, job.stage, job.done, job.result) == ("done", "Counting", 1, {"answer": 42})
    assert "Half way" in make.client(curator).get(job.get_absolute_url()).text


def test_a_failure_shows_its_cause_and_can_be_retried(project, curator):
    job, client = make.run_job(enqueue(project, refuse)), make.client(curator)
    assert "The file is empty." in client.get(job.get_absolute_url()).text
    client.post(project.url("retry-job", job.pk))
    assert claim(job.pk)


def test_an_unforeseen_error_stores_no_text(project):
    job = make.run_job(enqueue(project, crash, {"words": "a private sentence"}))
    assert (job.state, "ValueError" in job.error) == ("failed", True)
    assert "private sentence" not in job.error + job.log


def test_a_job_sent_twice_is_claimed_once(project):
    job = enqueue(project, succeed)
    assert [bool(claim(job.pk)) for _ in range(2)] == [True, False]


def test_a_cancelled_job_publishes_nothing(project):
    assert make.run_job(enqueue(project, be_cancelled)).state == "cancelled"


def test_jobs_with_one_key_do_not_run_side_by_side(project):
    first = enqueue(project, refuse, key="same")
    assert enqueue(project, refuse, key="same") == first
    make.run_job(first)
    assert enqueue(project, refuse, key="same") != first
    with pytest.raises(KoheraError, match="already under way"):
        control.retry(first)


def test_an_abandoned_job_is_tried_three_times_and_its_old_worker_can_finish_nothing(project):
    job, states = enqueue(project, succeed), []
    for _ in range(3):
        token = claim(job.pk)
        Job.objects.update(heartbeat="2020-01-01T00:00Z")
        sweep.rescue_abandoned()
        execute(job.pk, token)
        states.append(Job.objects.get().state)
    assert states == ["queued", "queued", "failed"]


def test_a_researcher_steers_training_but_not_a_curators_jobs(project, researcher):
    own, other = enqueue(project, succeed, for_researchers=True), enqueue(project, succeed)
    client = make.client(researcher)
    assert client.post(project.url("api-cancel-job", own.pk)).json()["state"] == "cancelled"
    assert client.post(project.url("api-cancel-job", other.pk)).status_code == 403
