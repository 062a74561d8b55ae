"""Asks Reddit which of a project's comments have been deleted there."""

from typing import Any

from django.db.models import QuerySet

from collection import credentials, ids
from collection.models import Text
from kohera.jobs.control import enqueue
from kohera.jobs.models import Job, State
from kohera.progress import Progress
from kohera.projects.models import Project

KEY = "recheck"


def start(project: Project, by: Any) -> Job:
    credentials.load()
    return enqueue(
        project,
        "Check for comments deleted on Reddit",
        f"{__name__}.recheck",
        {"project_id": project.pk},
        key=KEY,
        user=by,
        next_url=project.url("erasure"),
    )


def recheck(progress: Progress, project_id: int) -> dict[str, Any]:
    from collection.sources.reddit import find_deleted

    texts = (
        Text.of(Project.objects.get(pk=project_id)).filter(source="reddit").exclude(source_id="")
    )
    comments = list(texts.values_list("pk", "source_id"))
    gone = find_deleted(credentials.load(), [comment for _, comment in comments], progress)
    progress.log(f"{len(gone):,} of {len(comments):,} comments are deleted on Reddit.")
    return {
        "checked": len(comments),
        "deleted": [ids.public(key) for key, c in comments if c in gone],
    }


def last_finding(project: Project) -> tuple[Job | None, QuerySet[Text]]:
    """The last check, and those of its deleted comments that the project still holds."""
    job = project.jobs.filter(key=KEY, state=State.DONE).order_by("pk").last()
    found = job.result["deleted"] if job and job.result else []
    return job, Text.of(project).filter(pk__in=[ids.parse(project.pk, each) for each in found])
