"""Pages outside any project."""

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import TooManyFilesSent
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.text import slugify
from django.views.defaults import page_not_found

from kohera.database import query
from kohera.limits import UPLOAD_FILES
from kohera.projects import configuration
from kohera.projects.access import administrators_page, visible_projects
from kohera.projects.forms import NewProjectForm
from kohera.projects.models import Project


def projects(request: HttpRequest) -> HttpResponseBase:
    found = list(visible_projects(request.user).order_by("name"))
    has_demo = any(project.slug == "demo" for project in found)
    return render(request, "projects/list.html", {"projects": found, "has_demo": has_demo})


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


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponseBase:
    too_many = isinstance(exception, TooManyFilesSent) and UPLOAD_FILES
    return HttpResponse(render_to_string("400.html", {"most_files": too_many}), status=400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponseBase:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "There is no such endpoint. /api/ lists them."}, status=404)
    return page_not_found(request, exception)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponseBase:
    return render(request, "accounts/stale.html", status=403)
