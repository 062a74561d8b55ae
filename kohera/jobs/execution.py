"""Runs a claimed job's task in this process, and records its progress and outcome."""

import logging
import time
import traceback
from contextlib import suppress
from typing import Any

from django.db import DatabaseError, connection
from django.db.models import F, TextField, Value
from django.db.models.functions import Concat, Right
from django.utils import timezone
from django.utils.module_loading import import_string

from kohera.database import in_snapshot
from kohera.errors import describe
from kohera.jobs.models import Job, State
from kohera.jobs.runner import owned
from kohera.progress import Progress

LOG_CHARACTERS = 100_000


class Superseded(BaseException):
    """The job was cancelled or given to another worker. Like an interrupt, it passes `except`."""


class JobProgress(Progress):
    def __init__(self, job: Job) -> None:
        self.job, self.row = job, owned(job.pk, job.token)
        self.stage, self.saved = "", 0.0

    def update(self, stage: str, done: int = 0, total: int = 0) -> None:
        now = time.monotonic()
        if (stage != self.stage or now - self.saved > 0.5) and not in_snapshot():
            self.stage, self.saved = stage, now
            self._save(stage=stage[:200], done=done, total=total)

    def log(self, line: str) -> None:
        entry = Value(f"{timezone.localtime():%H:%M:%S} {line}\n")
        self._save(log=Right(Concat(F("log"), entry, output_field=TextField()), LOG_CHARACTERS))

    def confirm(self) -> None:
        self._save(heartbeat=timezone.now())

    def _save(self, **fields: Any) -> None:
        if not self.row.update(**fields):
            raise Superseded


def execute(job_id: int, token: str) -> None:
    job = owned(job_id, token).first()
    if job is None:
        return
    progress = JobProgress(job)
    with suppress(Superseded):
        try:
            progress.log(f"Started (attempt {job.attempts}).")
            result = import_string(job.task)(progress, **job.arguments)
            progress.log("Done.")
            outcome = {"state": State.DONE, "result": result}
        except Exception as error:
            if isinstance(error, DatabaseError) and not connection.in_atomic_block:
                connection.close()
            cause = describe(error)
            if cause is None:
                # The message of an unforeseen error may quote a text, so only its place is kept.
                logging.getLogger(__name__).exception("Job %s failed", job_id)
                progress.log("".join(traceback.format_tb(error.__traceback__)))
                cause = f"Unexpected {type(error).__name__}. The server's output has the details."
            outcome = {"state": State.FAILED, "error": cause}
        progress.row.update(**outcome, token="", finished=timezone.now())
