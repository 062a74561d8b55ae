"""Queues and runs the training jobs. Importing this loads no numerical library."""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from annotation.models import Release
from kohera.database import writing
from kohera.errors import KoheraError
from kohera.jobs import control
from kohera.jobs.models import Job
from kohera.progress import Progress
from kohera.projects.audit_log import record
from kohera.projects.models import Project
from modelling.models import Run
from modelling.orders import Order
from modelling.recipes import (
    NEEDS_TRANSFORMERS,
    Family,
    automatic,
    get_recipe,
    transformers_installed,
)

TASK = f"{__name__}.train_job"
QUICK = (Family.PROBE, Family.BASELINE)
TITLES = {
    Family.PROBE: "the probe",
    Family.BASELINE: "the baselines",
    Family.FINE_TUNED: "the fine-tuned model",
}
# The probe has the processor to itself for this long at most.
HEAD_START_SECONDS = 20


def latest_release(project: Project) -> Release:
    release = project.releases.order_by("version").last()
    if release is None:
        raise KoheraError(f"{project.slug} has no release to train on. Cut one first.")
    return release


def jobs(release: Release) -> QuerySet[Job]:
    return release.project.jobs.filter(key__startswith=f"train:{release.pk}:")


def start(release: Release, user: Any = None) -> None:
    """Queues a new release's automatic jobs, and stops those of the releases before it."""
    project = release.project
    with writing(project.pk):
        if release != latest_release(project):
            return
        running = control.active(project).filter(task=TASK, key__contains=":automatic:")
        control.cancel(running.exclude(key__startswith=f"train:{release.pk}:"))
        for family in Family:
            orders, key = [*map(Order, automatic(family))], f"automatic:{family}"
            if orders and not jobs(release).filter(key__endswith=key).exists():
                title = f"Train {TITLES[family]} on v{release.version}"
                enqueue(release, orders, title, key, user, after_probe=family != Family.PROBE)


def retrain(release: Release, orders: Sequence[Order], user: Any) -> list[Job]:
    """Queues what someone asked for, trained already or not, in a job for each family."""
    started = []
    for family in Family:
        if own := [order for order in orders if get_recipe(order.recipe).family == family]:
            if family != Family.BASELINE and not transformers_installed():
                raise KoheraError(NEEDS_TRANSFORMERS)
            named = own[0].recipe if len(own) == 1 else TITLES[family]
            title = f"Retrain {named} on v{release.version}"
            key = hashlib.sha256(repr(own).encode()).hexdigest()[:16]
            started.append(
                enqueue(release, own, title, key, user, since=timezone.now().isoformat())
            )
            record(release.project, user, f"chose to retrain {named} on v{release.version}")
    return started


def enqueue(
    release: Release, orders: Sequence[Order], title: str, key: str, user: Any, **arguments: Any
) -> Job:
    slow = any(get_recipe(order.recipe).family == Family.FINE_TUNED for order in orders)
    return control.enqueue(
        release.project,
        title,
        TASK,
        {"release_id": release.pk, "orders": [asdict(order) for order in orders], **arguments},
        key=f"train:{release.pk}:{key}",
        queue="finetune" if slow else "default",
        user=user,
        for_researchers=True,
        next_url=f"{release.project.url('models')}?release={release.version}",
    )


def train_now(release: Release, progress: Progress) -> list[Run]:
    """Trains every quick recipe in this process. One that fails does not stop the others."""
    from modelling.training import train

    if not transformers_installed():
        progress.log(NEEDS_TRANSFORMERS)
    return train(release, [*map(Order, automatic(*QUICK))], progress)


def train_job(
    progress: Progress,
    release_id: int,
    orders: list[dict[str, Any]],
    since: str | None = None,
    after_probe: bool = False,
) -> dict[str, Any]:
    release = Release.objects.get(pk=release_id)
    if after_probe:
        _let_the_probe_finish(release, progress)
    from modelling.training import train

    moment = datetime.fromisoformat(since) if since else None
    runs = train(release, [Order(**order) for order in orders], progress, moment)
    check(runs)
    return {"runs": [run.pk for run in runs]}


def check(runs: Sequence[Run]) -> None:
    """Raises with the first cause if any of the runs failed."""
    if failed := [run for run in runs if run.error]:
        others = f" and {len(failed) - 1} more" if len(failed) > 1 else ""
        raise KoheraError(f"{failed[0].recipe}{others} failed. {failed[0].error}")


def _let_the_probe_finish(release: Release, progress: Progress) -> None:
    probe = control.active(release.project) & jobs(release).filter(key__endswith=Family.PROBE)
    deadline = time.monotonic() + HEAD_START_SECONDS
    while probe.exists() and time.monotonic() < deadline:
        progress.update("Waiting for the probe")
        time.sleep(0.3)
