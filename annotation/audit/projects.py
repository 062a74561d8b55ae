"""Audits a project's texts, or one of its releases."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from annotation.audit.checks import Audited, audit
from annotation.labels import label
from annotation.models import Rating, Release, Status
from annotation.releases import comparing
from annotation.releases.files.rows import read_entries
from collection import ids
from collection.models import Text
from kohera.jobs.control import active, enqueue
from kohera.jobs.models import Job
from kohera.progress import Progress
from kohera.projects.models import Project

KEY = "audit"


def start_audit(project: Project, release: Release | None = None) -> Job:
    return enqueue(
        project,
        f"Audit v{release.version}" if release else "Audit the project's texts",
        "annotation.audit.projects.audit_job",
        {"project_id": project.pk, "version": release.version if release else None},
        key=f"{KEY}-{release.version}-{release.checksum}" if release else KEY,
        for_researchers=release is not None,
        next_url=release.get_absolute_url() if release else project.url("releases"),
    )


def audit_job(progress: Progress, project_id: int, version: int | None) -> dict[str, Any]:
    project = Project.objects.get(pk=project_id)
    release = project.releases.get(version=version) if version else None
    if release:
        comparing.index(release)  # now, so that no page waits for it
        texts = (
            Audited(e.row.id, e.row.text, e.split, e.row.rating) for e in read_entries(release.path)
        )
        low, high = release.manifest["length"]
        findings = audit(texts, project.language, (low, high), project.levels, progress)
        project.releases.filter(pk=release.pk, checksum=release.checksum).update(audit=findings)
        return findings
    length = project.min_length, project.max_length
    return audit(_texts(project), project.language, length, project.levels, progress)


def _texts(project: Project) -> Iterator[Audited]:
    texts = Text.of(project).exclude(item__status=Status.EXCLUDED).order_by("pk")
    columns = texts.values_list(
        "pk", "body", "split", "hash", "item__adjudicated", "item__imported"
    )
    after = 0
    while chunk := list(columns.filter(pk__gt=after)[:2000]):
        after = chunk[-1][0]
        values = defaultdict(list)
        ratings = Rating.objects.filter(item__gte=chunk[0][0], item__lte=after, counts=True)
        for key, value in ratings.values_list("item", "value"):
            values[key].append(value)
        for key, body, split, digest, adjudicated, imported in chunk:
            found = label(adjudicated, imported, values[key], digest)
            yield Audited(ids.public(key), body, split, found.value if found else None)


def is_under_way(release: Release) -> bool:
    return active(release.project).filter(key__startswith=f"{KEY}-{release.version}-").exists()
