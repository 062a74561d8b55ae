"""Starting, cancelling and retrying jobs. This only writes rows; the sweep tells Celery."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from kohera.database import writing
from kohera.errors import KoheraError
from kohera.jobs.models import ACTIVE, Job, State, Worker
from kohera.projects.models import Project

WORKER_SILENCE = timedelta(seconds=15)


def enqueue(
    project: Project, title: str, task: str, arguments: dict[str, Any], **fields: Any
) -> Job:
    """Queue `task(progress, **arguments)`. `fields` are the job's other columns.

    With a `key`, an unfinished job of the same key is returned instead.
    """
    with writing(project.pk):
        if fields.get("key") and (job := active(project).filter(key=fields["key"]).first()):
            return job
        return project.jobs.create(title=title[:200], task=task, arguments=arguments, **fields)


def active(project: Project) -> QuerySet[Job]:
    return project.jobs.filter(state__in=ACTIVE)


def cancel(jobs: QuerySet[Job]) -> int:
    """A running job's worker notices at its next heartbeat, and the job can publish nothing."""
    stopped = {"state": State.CANCELLED, "token": "", "finished": timezone.now()}
    return jobs.filter(state__in=ACTIVE).update(**stopped)


def retry(job: Job) -> None:
    with writing(job.project_id):
        job.refresh_from_db()
        if not job.can_retry:
            raise KoheraError("Only a failed or cancelled job can be retried.")
        if job.key and active(job.project).filter(key=job.key).exists():
            raise KoheraError("The same work is already under way in another job.")
        job.state, job.attempts, job.error = State.QUEUED, 0, ""
        job.sent = job.finished = None
        job.save()


def workers_running(host: str = "") -> bool:
    workers = Worker.objects.filter(name__startswith=f"{host}:" if host else "")
    return workers.filter(seen__gt=timezone.now() - WORKER_SILENCE).exists()
