"""The pages that bring texts in, and each batch's report."""

from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from collection import collecting, credentials, forms, uploads
from collection.anonymise import KINDS
from collection.models import Text
from collection.orders import COLUMN_ROLES
from kohera import charts
from kohera.errors import KoheraError
from kohera.jobs.views import follow
from kohera.projects.access import CURATE, ProjectRequest, page
from kohera.projects.models import Project

SOURCE_BY_SUFFIX = {".zst": "dump", ".db": "danfever"}


@page(CURATE)
def collect(request: ProjectRequest, project: Project) -> HttpResponseBase:
    form = forms.UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        files = form.cleaned_data["upload"]
        handle = uploads.save(project, files) if files else form.cleaned_data["inbox"]
        suffix = uploads.resolve(project, handle).suffix.lower()
        source = SOURCE_BY_SUFFIX.get(suffix, form.cleaned_data["source"])
        return redirect(f"{project.url(f'collect-{source}')}?{urlencode({'file': handle})}")
    batches = (
        project.batches.select_related("job").defer("preview", "job__log").order_by("-pk")[:30]
    )
    context = {"form": form, "batches": batches, "has_credentials": credentials.available()}
    return render(request, "collection/collect.html", context)


@page(CURATE)
def from_reddit(request: ProjectRequest, project: Project) -> HttpResponseBase:
    form = forms.RedditForm(request.POST or None, initial={"limit": 500})
    if form.is_valid():
        credentials.load()
        return follow(collecting.start(project, form.order("reddit"), request.user))
    return render(request, "collection/order.html", {"form": form, "title": "Reddit"})


@page(CURATE)
def from_file(request: ProjectRequest, project: Project, source: str) -> HttpResponseBase:
    path, data = uploads.resolve(project, request.GET.get("file", "")), request.POST or None
    context: dict[str, Any] = {"title": path.name}
    form: forms.OrderForm
    if source == "file":
        form = forms.TableForm(data)
        context |= preview(project, path, form, COLUMN_ROLES)
    else:
        form = (
            forms.DumpForm(data)
            if source == "dump"
            else forms.OrderForm(data, initial={"limit": 500})
        )
    if form.is_valid():
        return follow(collecting.start(project, form.order(source, path), request.user))
    return render(request, "collection/order.html", context | {"form": form})


def preview(
    project: Project, path: Path, form: forms.TableForm, roles: tuple[str, ...]
) -> dict[str, Any]:
    """Show a table's first rows, and give the form a column picker for each role."""
    from collection.tables import open_table
    from collection.tables.provenance import counts_upvotes

    table = open_table(path, project.language)
    form.add_columns(table.columns, {role: table.find(role) for role in roles})
    ratings = None if "rating" in roles else table.find("rating")
    return {
        "columns": table.columns[:30],
        "rows": [row[:30] for row in table.preview(5)],
        "unused_ratings": ratings if ratings and not counts_upvotes(table, ratings) else None,
    }


@page(CURATE)
def batch(request: ProjectRequest, project: Project, pk: int) -> HttpResponseBase:
    found = get_object_or_404(project.batches, pk=pk)
    if found.job and not found.finished and not found.kept:
        return follow(found.job)
    stored = Text.of(project).filter(batch=found).order_by("pk").values_list("body", flat=True)
    samples = found.preview or stored[:3]
    chart = charts.bars({"kept": found.kept} | found.dropped, "Texts by outcome", highlight="kept")
    masked = charts.bars({KINDS[kind]: n for kind, n in found.masked.items()}, "Masked, by kind")
    context = {"batch": found, "chart": chart, "masked": masked, "samples": samples}
    return render(request, "collection/batch.html", context)


@require_POST
@page(CURATE)
def run_for_real(request: ProjectRequest, project: Project, pk: int) -> HttpResponseBase:
    trial = get_object_or_404(project.batches, pk=pk)
    if trial.job is None or not trial.dry_run:
        raise KoheraError("Only a dry run can be repeated. Start again from the Collect page.")
    return follow(collecting.repeat_for_real(trial.job, request.user))
