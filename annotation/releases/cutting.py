"""Cuts a project's next release."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User

from annotation.models import Release
from annotation.progress import tallies
from annotation.releases import entries, follow_up
from kohera.database import snapshot, writing
from kohera.errors import KoheraError
from kohera.jobs.control import enqueue
from kohera.jobs.models import Job
from kohera.locks import lock
from kohera.progress import Progress
from kohera.projects.audit_log import record
from kohera.projects.models import Project


def check_ready(project: Project) -> None:
    total = tallies(project).total
    if not total.statuses:
        raise KoheraError(
            "There is nothing to release: the project has no texts. Collect some first."
        )
    if not total.ready:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in total.left_out.items())
        raise KoheraError(f"There is nothing to release: no text is fully rated ({reasons}).")


def start(project: Project, by: Any) -> Job:
    check_ready(project)
    return enqueue(
        project,
        "Cut a release",
        "annotation.releases.cutting.cut_job",
        {"project_id": project.pk, "user_id": by.pk},
        key="release",
        user=by,
        next_url=project.url("latest-release"),
    )


def cut_job(progress: Progress, project_id: int, user_id: int) -> dict[str, Any]:
    by = User.objects.filter(pk=user_id).first()
    release, new = cut(Project.objects.get(pk=project_id), progress, by)
    return {"version": release.version, "checksum": release.checksum, "new": new}


def cut(project: Project, progress: Progress, by: Any = None) -> tuple[Release, bool]:
    """The release that holds the project as it is now, and whether it is a new one."""
    from annotation.releases.files import folder

    with lock(f"releases-{project.pk}"):
        latest = project.releases.order_by("version").last()
        release = Release(project=project, version=latest.version + 1 if latest else 1)
        progress.update("Writing texts and ratings")
        with scratch_folder(release) as scratch:
            with snapshot():
                project.refresh_from_db()
                check_ready(project)
                about = entries.about(project, release.version)
                draft = folder.draft(scratch, about, entries.entries(project))
            if latest and latest.checksum == draft.checksum:
                progress.log(
                    f"Nothing has changed since v{latest.version}, so there is no new version."
                )
                return latest, False
            progress.update("Writing the agreement and the dataset card")
            release.manifest, release.checksum = folder.finish(draft, about), draft.checksum
            # A folder without a row is not a release: a crash here leaves one that is replaced.
            shutil.rmtree(release.path, ignore_errors=True)
            scratch.rename(release.path)
        try:
            with writing(project.pk):
                progress.confirm()
                release.save()
                record(project, by, f"cut release v{release.version}")
        except BaseException:
            if not project.releases.filter(version=release.version).exists():
                shutil.rmtree(release.path)
            raise
    follow_up.start(release, by)
    return release, True


@contextmanager
def scratch_folder(release: Release) -> Iterator[Path]:
    """An empty folder beside the project's releases. Hold their lock."""
    scratch = release.path.with_name(".draft")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
