"""A project's stored agreement report, and the job that refreshes it when ratings change."""

import time
from typing import Any

from django.db.models import F, OuterRef, Subquery

from annotation.agreement.report import compute
from annotation.models import Purpose, Rating, Report
from kohera.database import snapshot, writing
from kohera.jobs.control import enqueue
from kohera.jobs.models import Job, State
from kohera.progress import Progress
from kohera.projects.models import Project

SETTLE_SECONDS = 60

_last_change: dict[int, tuple[int, float]] = {}


def refresh(progress: Progress, project_id: int) -> dict[str, Any]:
    progress.update("Computing agreement")
    with snapshot():
        project = Project.objects.get(pk=project_id)
        names = {member.pk: str(member) for member in project.members.all()}
        ratings = Rating.of(project).filter(counts=True, item__purpose=Purpose.WORK)
        rows = list(ratings.values_list("item", "member", "value", "item__domain"))
    content = compute(((key, names[member], *rest) for key, member, *rest in rows), project.scale)  # type: ignore[misc]
    with writing(project_id):
        progress.confirm()
        Report.objects.filter(project=project, revision__lte=project.revision).delete()
        Report.objects.get_or_create(
            project=project, defaults={"revision": project.revision, "content": content}
        )
    return {"revision": project.revision}


def latest(project: Project) -> Report | None:
    return Report.objects.filter(project=project).first()


def current(project: Project) -> tuple[Report | None, Job | None]:
    """The stored report and, if ratings have changed since, the job that is to replace it."""
    report = latest(project)
    if (report.revision if report else 0) >= project.revision:
        return report, None
    arguments = {"project_id": project.pk}
    last = project.jobs.filter(key="agreement").order_by("pk").last()
    title = f"Compute agreement (update {project.revision})"
    if last and last.title == title and last.state != State.DONE:
        return report, last  # one that failed is retried by hand, not in a loop
    task = "annotation.agreement.stored.refresh"
    return report, enqueue(project, title, task, arguments, key="agreement", for_researchers=True)


def refresh_settled() -> None:
    """Refresh reports once the rating has paused, so that annotators keep the processor."""
    reported = Report.objects.filter(project=OuterRef("pk")).values("revision")
    projects = Project.objects.filter(revision__gt=0).annotate(reported=Subquery(reported))
    for project in projects.exclude(reported__isnull=False, reported=F("revision")):
        revision, since = _last_change.get(project.pk, (0, 0.0))
        if revision != project.revision:
            _last_change[project.pk] = project.revision, time.monotonic()
        elif time.monotonic() - since > SETTLE_SECONDS:
            current(project)
