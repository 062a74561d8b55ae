"""A curator's view of the rating: progress, annotators, disagreements and flags."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation import curating, quality
from annotation.forms import DecisionForm, valid
from annotation.progress import tallies
from collection import ids
from kohera.projects import guidelines
from kohera.projects.access import CURATE, ProjectRequest, page
from kohera.projects.models import Project


@page(CURATE)
def progress(request: ProjectRequest, project: Project) -> HttpResponseBase:
    counted, annotators = tallies(project), quality.qualities(project)
    hours = quality.hours_left(annotators, counted.total.ratings_left)
    context = {
        "tallies": counted,
        "groups": [
            ("Split", counted.splits),
            ("Domain", dict(list(counted.domains.items())[:100])),
        ],
        "annotators": annotators,
        "hours": hours,
        "minutes": max(1, round(60 * (hours or 0))),
        "disputed": curating.disputed(project).count(),
        "flags": curating.open_flags(project).count(),
    }
    return render(request, "annotation/progress.html", context)


@require_POST
@page(CURATE)
def set_aside(request: ProjectRequest, project: Project, pk: int) -> HttpResponseBase:
    member, aside = get_object_or_404(project.members, pk=pk), "undo" not in request.POST
    curating.set_aside(member, aside, request.user)
    outcome = "are set aside, and their texts are queued again" if aside else "count again"
    messages.success(request, f"The ratings of {member} {outcome}.")
    return redirect("progress", project.slug)


@page(CURATE)
def adjudicate(request: ProjectRequest, project: Project) -> HttpResponseBase:
    if request.method == "POST":
        decision = valid(DecisionForm(request.POST))
        curating.adjudicate(
            project, ids.parse(project.pk, decision["text"]), decision["rating"], request.user
        )
        request.session["adjudicated"] = decision["text"]
        return redirect(request.get_full_path())
    # Skipping a text moves on a page, and deciding one brings the next to this page.
    queue = Paginator(curating.disputed(project).values_list("pk", flat=True), 1).get_page(
        request.GET.get("page")
    )
    item = curating.disputed(project).select_related("text").filter(pk__in=list(queue)).first()
    wording = guidelines.shown(project.guidelines)
    ratings = (
        item.ratings.filter(counts=True).select_related("member").order_by("value") if item else []
    )
    context = {
        "page": queue,
        "item": item,
        "wording": wording,
        "ratings": [(rating, wording.names[rating.value]) for rating in ratings],
        "previous": request.session.pop("adjudicated", None),
    }
    return render(request, "annotation/adjudicate.html", context)


@page(CURATE)
def flags(request: ProjectRequest, project: Project) -> HttpResponseBase:
    listed = (
        curating.open_flags(project)
        .select_related("member", "item__text")
        .order_by("-item__flagged", "pk")
    )
    return render(
        request,
        "annotation/flags.html",
        {"page": Paginator(listed, 20).get_page(request.GET.get("page"))},
    )
