"""Who may do what. Pages and the API both go through `admit`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from kohera.database import find
from kohera.errors import KoheraError
from kohera.projects.members import join_as_curator
from kohera.projects.models import Member, Project, Role

CURATE = frozenset[str]({Role.CURATOR})
RATE = CURATE | {Role.ANNOTATOR}
RESEARCH = CURATE | {Role.RESEARCHER}
ANYONE = RATE | RESEARCH

View = Callable[..., HttpResponseBase]


class ProjectRequest(HttpRequest):
    member: Member


def visible_projects(user: Any) -> QuerySet[Project]:
    projects = Project.objects.all()
    return projects if user.is_superuser else projects.filter(members__user=user)


def admit(user: Any, slug: str, roles: frozenset[str]) -> Member:
    """The user's membership, if their role is among `roles`. Administrators join as curators."""
    project = find(Project, "slug = %s", slug)
    member = project and find(Member, "project_id = %s AND user_id = %s", project.pk, user.pk)
    if project and not member and user.is_superuser:
        member = join_as_curator(project, user)
    if not (project and member):
        raise Http404("No such project.")  # outsiders do not learn that it exists
    member.project = project
    if member.role not in roles:
        raise PermissionDenied("Your role in this project does not allow that.")
    return member


def page(roles: frozenset[str]) -> Callable[[View], View]:
    """Turn `view(request, project, …)` into a project's page for these roles."""

    def decorate(view: View) -> View:
        @require_http_methods(["GET", "HEAD", "POST"])
        @wraps(view)
        def admitted(request: ProjectRequest, slug: str, **arguments: Any) -> HttpResponseBase:
            request.member = admit(request.user, slug, roles)
            if Role.ANNOTATOR not in roles:
                translation.activate("en")  # only the annotators' pages are translated
            return _explaining(view, request, request.member.project, **arguments)

        return admitted

    return decorate


def administrators_page(view: View) -> View:
    @wraps(view)
    def admitted(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied
        translation.activate("en")
        return _explaining(view, request, **arguments)

    return admitted


def _explaining(view: View, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
    """A refused action leads back to the page that it came from, with the reason."""
    try:
        return view(request, *args, **kwargs)
    except KoheraError as error:
        messages.error(request, str(error))
        back = request.headers.get("Referer", "")
        here = url_has_allowed_host_and_scheme(back, {request.get_host()})
        looping = request.method == "GET" and back.endswith(request.get_full_path())
        return redirect(back if here and not looping else "/")
