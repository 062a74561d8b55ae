from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from kohera.jobs import control
from kohera.jobs.models import Job, State
from kohera.projects.access import RESEARCH, ProjectRequest, page
from kohera.projects.audit_log import record
from kohera.projects.models import Member, Project


def visible_jobs(member: Member) -> QuerySet[Job]:
    jobs = member.project.jobs.all()
    return jobs if member.curates else jobs.filter(for_researchers=True)


def steer(member: Member, pk: int, action: str) -> Job:
    job = get_object_or_404(member.project.jobs, pk=pk)
    if not (member.curates or job.for_researchers):
        raise PermissionDenied("Only a curator can cancel or retry this job.")
    if action == "cancel":
        control.cancel(Job.objects.filter(pk=pk))
    else:
        control.retry(job)
    record(member.project, member.user, f"chose to {action} the job “{job.title}”")
    job.refresh_from_db()
    return job


@page(RESEARCH)
def jobs(request: ProjectRequest, project: Project) -> HttpResponseBase:
    listed = visible_jobs(request.member).defer("log", "result", "arguments").order_by("-pk")
    shown = Paginator(listed, 50).get_page(request.GET.get("page"))
    live = any(job.active for job in shown)
    context = {"page": shown, "live": live, "no_worker": not control.workers_running()}
    return render(request, "jobs/list.html", context)


@page(RESEARCH)
def job(request: ProjectRequest, project: Project, pk: int) -> HttpResponseBase:
    found = get_object_or_404(visible_jobs(request.member), pk=pk)
    if "follow" in request.GET and found.state == State.DONE and found.next_url:
        return redirect(found.next_url)
    context = {"job": found, "no_worker": found.active and not control.workers_running()}
    return render(request, "jobs/detail.html", context)


@require_POST
@page(RESEARCH)
def act(request: ProjectRequest, project: Project, pk: int, action: str) -> HttpResponseBase:
    return follow(steer(request.member, pk, action))


def follow(job: Job) -> HttpResponseBase:
    """Show the job's progress, and move on to its `next_url` when it is done."""
    return redirect(f"{job.get_absolute_url()}?follow")
