"""The pages that bring in rated texts: from a file, or the demo's."""

from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_POST

from annotation.demo import flow
from annotation.forms import LoadForm
from annotation.loading import load
from annotation.loading.readers import find_labels, is_release
from collection import collecting, uploads
from collection.orders import chosen_columns
from collection.views.collect import preview
from kohera.jobs.views import follow
from kohera.projects import guidelines
from kohera.projects.access import CURATE, ProjectRequest, administrators_page, page
from kohera.projects.models import Project


@page(CURATE)
def from_rated_file(request: ProjectRequest, project: Project) -> HttpResponseBase:
    path = uploads.resolve(project, request.GET.get("file", ""))
    form = LoadForm(request.POST or None)
    context: dict[str, Any] = {"title": path.name, "form": form, "release": is_release(path)}
    if context["release"]:
        form.fields = {}
    else:
        context |= preview(project, path, form, load.COLUMN_ROLES)
        labels = find_labels(path, project.language, columns=chosen_columns(request.POST.dict()))
        form.add_labels(labels, guidelines.shown(project.guidelines))
    if form.is_valid():
        return follow(collecting.start(project, form.order("file", path), request.user, load.TASK))
    return render(request, "collection/order.html", context)


@require_POST
@administrators_page
def demo(request: HttpRequest) -> HttpResponseBase:
    return follow(flow.start(request.user))
