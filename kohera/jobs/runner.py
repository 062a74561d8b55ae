"""A worker's side of a job: claim it, run it in a process of its own, and watch that process."""

import secrets
import signal
import subprocess
from contextlib import suppress

from django.db import DatabaseError, connection
from django.db.models import F, QuerySet
from django.utils import timezone

from kohera.jobs.models import Job, State
from kohera.server.processes import spawn

HEARTBEAT_SECONDS = 1.5


def run(job_id: int) -> None:
    try:
        if token := claim(job_id):
            _watch(job_id, token)
    finally:
        connection.close()


def claim(job_id: int) -> str | None:
    # A message can arrive twice. Only the UPDATE that finds the job queued changes a row.
    token, now = secrets.token_hex(16), timezone.now()
    claimed = Job.objects.filter(pk=job_id, state=State.QUEUED).update(
        state=State.RUNNING, token=token, attempts=F("attempts") + 1, started=now, heartbeat=now
    )
    return token if claimed else None


def owned(job_id: int, token: str) -> QuerySet[Job]:
    """The job, for as long as this attempt is the one that may finish it."""
    return Job.objects.filter(pk=job_id, state=State.RUNNING, token=token)


def _watch(job_id: int, token: str) -> None:
    job = owned(job_id, token)
    with spawn("job", str(job_id), token) as process:
        while not _exits_within(process, HEARTBEAT_SECONDS):
            try:
                mine = job.update(heartbeat=timezone.now())
            except DatabaseError:  # a full disk or a restarting database is no reason to give up
                connection.close()
                continue
            if not mine:
                process.terminate()
                if not _exits_within(process, 10):
                    process.kill()
    # The process records how it ended. What follows is for one that could not.
    if process.returncode in (-signal.SIGTERM, 128 + signal.SIGTERM):  # the server is stopping
        job.update(state=State.QUEUED, token="", sent=None, attempts=F("attempts") - 1)
    elif process.returncode == -signal.SIGKILL:
        interrupted(job, "The job was killed, most likely because memory ran out.")
    else:
        interrupted(job, f"The job's process ended unexpectedly (status {process.returncode}).")


def interrupted(jobs: QuerySet[Job], cause: str, attempts: int = 3) -> None:
    """Queue running jobs again, or fail those that have had their attempts."""
    jobs.filter(attempts__lt=attempts).update(state=State.QUEUED, token="", sent=None)
    jobs.update(state=State.FAILED, token="", error=cause, finished=timezone.now())


def _exits_within(process: subprocess.Popen[bytes], seconds: float) -> bool:
    with suppress(subprocess.TimeoutExpired):
        process.wait(seconds)
    return process.returncode is not None
