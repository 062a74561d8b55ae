from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from annotation.erasure import removal
from kohera.errors import KoheraError
from kohera.jobs.views import follow
from kohera.projects.access import CURATE, ProjectRequest, page
from kohera.projects.models import Project


@require_POST
@page(CURATE)
def undo_batch(request: ProjectRequest, project: Project, pk: int) -> HttpResponseBase:
    return follow(removal.start_undoing(get_object_or_404(project.batches, pk=pk), request.user))


@require_POST
@page(CURATE)
def delete_project(request: ProjectRequest, project: Project) -> HttpResponseBase:
    if not request.user.is_superuser:
        raise PermissionDenied
    if request.POST.get("name", "").strip() != project.name:
        raise KoheraError(f"Type “{project.name}” to delete the project. Nothing was changed.")
    removal.delete_project(project, request.user)
    messages.success(request, f"{project.name} is deleted.")
    return redirect("projects")
