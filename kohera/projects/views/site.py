"""Pages outside any project."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.text import slugify

from kohera.database import query
from kohera.projects import configuration
from kohera.projects.access import administrators_page, visible_projects
from kohera.projects.forms import NewProjectForm
from kohera.projects.models import Project


def projects(request: HttpRequest) -> HttpResponseBase:
    found = list(visible_projects(request.user).order_by("name"))
    return render(request, "projects/list.html", {"projects": found})


@administrators_page
def new_project(request: HttpRequest) -> HttpResponseBase:
    form = NewProjectForm(request.POST or None)
    if form.is_valid():
        slug = free_slug(form.cleaned_data["name"])
        return redirect(configuration.create(slug, request.user, **form.cleaned_data))
    return render(request, "projects/new.html", {"form": form})


def free_slug(name: str) -> str:
    spelled = name.lower().replace("æ", "ae").replace("ø", "oe").replace("å", "aa")
    slug = stem = slugify(spelled)[:40] or "project"
    number = 1
    while Project.objects.filter(slug=slug).exists():
        number += 1
        slug = f"{stem}-{number}"
    return slug


@login_not_required
def health(request: HttpRequest) -> HttpResponseBase:
    query("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponseBase:
    return render(request, "accounts/stale.html", status=403)
