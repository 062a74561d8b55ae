from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation import curating, forms
from annotation.agreement import table
from annotation.agreement.figures import MEASURES
from annotation.audit import projects as audits
from annotation.audit.checks import CHECKS
from annotation.progress import tallies
from annotation.releases import comparing, cutting, downloads
from annotation.releases.files import summary
from kohera.jobs.models import State
from kohera.jobs.views import follow
from kohera.projects.access import CURATE, RESEARCH, ProjectRequest, page
from kohera.projects.models import Project


@page(RESEARCH)
def releases(request: ProjectRequest, project: Project) -> HttpResponseBase:
    if request.method == "POST":
        if not request.member.curates:
            raise PermissionDenied
        return follow(cutting.start(project, request.user))
    listed = list(project.releases.defer("audit").order_by("-version"))
    audit = project.jobs.filter(key=audits.KEY, state=State.DONE).order_by("pk").last()
    counted = tallies(project)
    context = {
        "releases": listed,
        "tallies": counted,
        "disputed": curating.disputed(project).count(),
        "audited": audit and audit.finished,
        "findings": _findings(audit.result if audit else None),
    }
    return render(request, "annotation/releases.html", context)


@require_POST
@page(CURATE)
def audit(request: ProjectRequest, project: Project) -> HttpResponseBase:
    return follow(audits.start_audit(project))


@page(RESEARCH)
def latest(request: ProjectRequest, project: Project) -> HttpResponseBase:
    """Where cutting a release leads."""
    job = project.jobs.filter(key="release", state=State.DONE).order_by("pk").last()
    unchanged = "?unchanged" if job and job.result and not job.result["new"] else ""
    found = project.releases.order_by("version").last()
    return redirect(found.get_absolute_url() + unchanged if found else project.url("releases"))


@page(RESEARCH)
def release(request: ProjectRequest, project: Project, version: int) -> HttpResponseBase:
    found = get_object_or_404(project.releases, version=version)
    manifest = found.manifest
    context = {
        "release": found,
        "unchanged": "unchanged" in request.GET,
        "sizes": summary.size_table(manifest),
        "chart": summary.distribution_chart(manifest),
        "whose": summary.whose_ratings(manifest),
        "cautions": summary.cautions(manifest),
        "rows": [table.Row("overall", "All texts", manifest["agreement"])],
        "measures": list(MEASURES.values()),
        "findings": _findings(found.audit),
        "auditing": found.audit is None and audits.is_under_way(found),
    }
    return render(request, "annotation/release.html", context)


@page(RESEARCH)
def download(
    request: ProjectRequest, project: Project, version: int, suffix: str
) -> HttpResponseBase:
    found = get_object_or_404(project.releases, version=version)
    return downloads.as_zip(found) if suffix == "zip" else downloads.as_spreadsheet(found)


@page(RESEARCH)
def compare(request: ProjectRequest, project: Project) -> HttpResponseBase:
    versions = forms.valid(forms.CompareForm(request.GET))
    before, after = (
        get_object_or_404(project.releases, version=versions[name]) for name in ("before", "after")
    )
    found = comparing.compare(before, after)
    figures = {MEASURES[name][0]: values for name, values in found.agreement.items()}
    figures |= {f"Test F1 of {recipe}": values for recipe, values in found.scores.items()}
    lists = {"added": found.added, "removed": found.removed, "edited": found.edited}
    return render(
        request, "annotation/compare.html", {"found": found, "figures": figures, "lists": lists}
    )


def _findings(audit: dict[str, Any] | None) -> list[dict[str, Any]]:
    return [{"title": title} | audit[name] for name, title in CHECKS.items()] if audit else []
