"""A project's members."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from kohera.projects import invitations, members
from kohera.projects.access import CURATE, ProjectRequest, page
from kohera.projects.forms import MemberForm
from kohera.projects.models import Project, Role


@page(CURATE)
def people(request: ProjectRequest, project: Project) -> HttpResponseBase:
    form = MemberForm(request.POST or None)
    context: dict[str, Any] = {}
    if form.is_valid() and "listed" not in request.POST:
        name = " ".join(form.cleaned_data["name"].split())
        if project.members.filter(name=name, user__isnull=False).exists():
            form.add_error("name", f"{name} has joined already. Give this person another name.")
    if form.is_valid():
        member = members.add(project, by=request.user, **form.cleaned_data)
        if member.user_id:
            messages.success(request, f"{member.name} now has the role {member.role}.")
            return redirect("project" if member == request.member else "members", project.slug)
        link, warning = invitations.join_link(member), invitations.reach_warning()
        context, form = {"link": link, "link_for": member.name, "warning": warning}, MemberForm()
    listed = project.members.filter(removed=False).select_related("user").order_by("number")
    context |= {"form": form, "people": listed, "roles": Role.choices}
    return render(request, "projects/people.html", context)


@require_POST
@page(CURATE)
def remove(request: ProjectRequest, project: Project, pk: int) -> HttpResponseBase:
    member = get_object_or_404(project.members.exclude(pk=request.member.pk), pk=pk, removed=False)
    members.remove(member, request.user)
    messages.success(request, f"Removed. Their ratings stay, as {member.pseudonym}.")
    return redirect("members", project.slug)
