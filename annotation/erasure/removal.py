"""Undoes a collection, or deletes a whole project. Unlike erased texts, these may come again."""

import shutil
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from annotation.erasure.erasing import clear_leftovers
from annotation.models import Rating
from annotation.queue import seats
from collection import uploads
from collection.models import Batch, Text
from kohera.database import chunks, writing
from kohera.errors import KoheraError
from kohera.jobs import control
from kohera.jobs.models import Job
from kohera.locks import lock
from kohera.progress import SILENT, Progress
from kohera.projects.audit_log import record
from kohera.projects.models import Project

FOLDERS = ("releases", "models", "cache")


def start_undoing(batch: Batch, by: Any) -> Job:
    project = batch.project
    _check_unused(batch)
    record(project, by, f"undid the collection from {batch.title}")
    return control.enqueue(
        project,
        f"Undo the collection from {batch.title}",
        f"{__name__}.undo",
        {"project_id": project.pk, "collection": batch.pk},
        key=f"undo-{batch.pk}",
        user=by,
        next_url=project.url("collect"),
    )


def undo(progress: Progress, project_id: int, collection: int) -> dict[str, Any]:
    project, removed = Project.objects.get(pk=project_id), 0
    with lock(f"texts-{project_id}"), lock(f"releases-{project_id}"):
        if batch := project.batches.filter(pk=collection).first():
            _check_unused(batch)
            # Someone may rate a text meanwhile, and their work is never thrown away.
            unrated = batch.texts.exclude(item__ratings__time__isnull=False)
            removed = _delete(project, unrated, progress)
            with writing(project_id):
                if project.revision:
                    seats.ratings_changed(project)
                batch.kept = batch.texts.count()
                batch.save() if batch.kept else batch.delete()
    clear_leftovers(progress)
    return {"removed": removed}


def delete_project(project: Project, by: Any = None) -> None:
    control.cancel(project.jobs.all())
    with lock(f"texts-{project.pk}"), lock(f"releases-{project.pk}"):
        _delete(project, Text.objects.filter(project=project), SILENT)
        for name in FOLDERS:
            shutil.rmtree(settings.HOME / name / project.slug, ignore_errors=True)
        with writing(project.pk):
            record(None, by, f"deleted the project {project.slug}")
            uploads.delete(project)
            project.delete()
    clear_leftovers(SILENT)


def _check_unused(batch: Batch) -> None:
    if batch.project.releases.filter(created__gt=batch.created).exists():
        cause = "a release has been cut since"
    elif batch.merged:
        cause = "it added ratings to texts that the project had"
    elif Rating.objects.filter(item__text__batch=batch, time__isnull=False).exists():
        cause = "annotators have rated some of its texts"
    else:
        return
    raise KoheraError(f"This collection cannot be undone: {cause}. Exclude or erase texts instead.")


def _delete(project: Project, texts: QuerySet[Text], progress: Progress) -> int:
    keys, removed = list(texts.values_list("pk", flat=True)), 0
    for chunk in chunks(keys, 500):
        progress.update("Removing texts", removed, len(keys))
        with writing(project.pk):
            removed += texts.filter(pk__in=chunk).only("pk").delete()[1].get(Text._meta.label, 0)
    return removed
