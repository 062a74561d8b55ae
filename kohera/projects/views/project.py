"""A project's home page, settings, guidelines and audit log."""

from copy import copy

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation

from kohera.projects import configuration, guidelines
from kohera.projects.access import ANYONE, CURATE, RESEARCH, ProjectRequest, page
from kohera.projects.forms import GuidelinesForm, SettingsForm
from kohera.projects.models import AuditEntry, Guidelines, Project
from kohera.projects.stages import stages


@page(ANYONE)
def home(request: ProjectRequest, project: Project) -> HttpResponseBase:
    if request.member.role not in RESEARCH:
        return redirect("rate", project.slug)
    translation.activate("en")
    steps = stages(project)
    upcoming = next((stage for stage in steps if not stage.done), None)
    return render(request, "projects/home.html", {"stages": steps, "upcoming": upcoming})


@page(CURATE)
def settings(request: ProjectRequest, project: Project) -> HttpResponseBase:
    form = SettingsForm(request.POST or None, instance=copy(project))
    form.fields["scale_min"].disabled = form.fields["scale_max"].disabled = bool(project.revision)
    form.fields["language_code"].disabled = bool(project.last_text)
    if form.is_valid():
        changes = {name: form.cleaned_data[name] for name in form.changed_data}
        configuration.update(project, request.user, **changes)
        messages.success(request, "The settings are saved.")
        return redirect("settings", project.slug)
    return render(request, "projects/settings.html", {"form": form})


@page(CURATE)
def edit_guidelines(request: ProjectRequest, project: Project) -> HttpResponseBase:
    with translation.override(request.LANGUAGE_CODE):
        current = guidelines.shown(project.guidelines)
    form = GuidelinesForm(request.POST or None, current)
    if form.is_valid():
        if form.wording() != current:
            guidelines.revise(project, form.wording(), request.user)
        messages.success(request, f"Version {project.guidelines_version} is in force.")
        return redirect("edit-guidelines", project.slug)
    versions = Guidelines.objects.filter(project=project).order_by("-version")
    return render(request, "projects/edit_guidelines.html", {"form": form, "versions": versions})


@page(ANYONE)
def read_guidelines(
    request: ProjectRequest, project: Project, version: int = 0
) -> HttpResponseBase:
    row = get_object_or_404(
        Guidelines, project=project, version=version or project.guidelines_version
    )
    context = {"wording": guidelines.shown(row), "version": row.version}
    return render(request, "projects/guidelines.html", context)


@page(CURATE)
def audit_log(request: ProjectRequest, project: Project) -> HttpResponseBase:
    entries = Paginator(AuditEntry.objects.filter(project=project).order_by("-pk"), 100)
    return render(request, "projects/log.html", {"page": entries.get_page(request.GET.get("page"))})
