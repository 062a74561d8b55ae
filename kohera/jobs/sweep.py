"""Runs beside the workers: sends waiting jobs to Celery, rescues abandoned ones, does chores."""

import logging
import os
import socket
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.db.models import Q
from django.utils import timezone
from django.utils.module_loading import import_string
from kombu.exceptions import OperationalError

from kohera.celery import run_job
from kohera.jobs.models import Job, State, Worker
from kohera.jobs.runner import interrupted

logger = logging.getLogger(__name__)
NAME = f"{socket.gethostname()}:{os.getpid()}"


def _overdue() -> object:
    return timezone.now() - timedelta(seconds=settings.JOB_TIMEOUT_SECONDS)


def send_waiting() -> None:
    """Brokers lose messages, so a job that still waits is sent again. Claiming makes that safe."""
    waiting = Job.objects.filter(Q(sent=None) | Q(sent__lt=_overdue()), state=State.QUEUED)
    for job_id, queue in waiting.order_by("pk").values_list("pk", "queue"):
        run_job.apply_async([job_id], queue=queue)
        waiting.filter(pk=job_id).update(sent=timezone.now())


def rescue_abandoned() -> None:
    abandoned = Job.objects.filter(state=State.RUNNING, heartbeat__lt=_overdue())
    if abandoned.exists():
        interrupted(abandoned, "The worker stopped three times while running this job.")


def report_alive() -> None:
    Worker.objects.update_or_create(name=NAME, defaults={"seen": timezone.now()})


def report_stopped() -> None:
    Worker.objects.filter(Q(name=NAME) | Q(seen__lt=timezone.now() - timedelta(days=1))).delete()


def prune_broker() -> None:
    """Celery's SQLite broker keeps delivered messages for ever."""
    if settings.BROKER_FILE.exists():
        with closing(sqlite3.connect(settings.BROKER_FILE, timeout=10)) as broker, broker:
            if broker.execute(
                "SELECT 1 FROM sqlite_master WHERE name = 'kombu_message'"
            ).fetchone():
                broker.execute("DELETE FROM kombu_message WHERE NOT visible")


class Sweep:
    def __init__(self) -> None:
        self.intervals: dict[Callable[[], None], float] = {
            report_alive: 5,
            send_waiting: 0,
            rescue_abandoned: 2,
            prune_broker: 3600,
            **{import_string(name): 5 for name in settings.CHORES},
        }
        self.due = dict.fromkeys(self.intervals, 0.0)

    def tick(self) -> None:
        for step, interval in self.intervals.items():
            if time.monotonic() < self.due[step]:
                continue
            try:
                step()
            except OperationalError as error:
                logger.warning("The broker is away (%s). Jobs start when it returns.", error)
                interval = 3
            except Exception:
                logger.exception("%s failed", step.__name__)
                connection.close()
                interval = max(interval, 3)
            self.due[step] = time.monotonic() + interval
