"""An annotator's pages. The rating itself goes through the API."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.db.models.functions import Left
from django.http import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie

from annotation.models import Purpose, Rating
from annotation.progress import own_progress
from collection import ids
from collection.models import visible_keys
from kohera.projects import guidelines
from kohera.projects.access import RATE, ProjectRequest, page
from kohera.projects.models import Member, Project

RECENT = 3


def own_ratings(member: Member) -> QuerySet[Rating]:
    """Newest first. Gold texts are among them, looking like any other."""
    ratings = member.ratings.exclude(purpose=Purpose.PRACTICE).order_by("-pk")
    hidden = visible_keys(member.project)[1]
    return ratings.exclude(item__pk__gt=hidden)


@ensure_csrf_cookie
@page(RATE)
def rate(request: ProjectRequest, project: Project) -> HttpResponseBase:
    member, ratings = request.member, own_ratings(request.member)
    reopened = ratings.filter(item=ids.parse(project.pk, request.GET.get("text", "")))
    reopen = "text" in request.GET and reopened.exists()
    recent = (reopened if reopen else ratings).values_list("item", "item__text__body", "value")[
        :RECENT
    ]
    rated, left = own_progress(member)
    setup = {
        "api": project.url("api-project"),
        "member": member.pk,
        "outbox": f"kohera:{project.uid}:{member.pk}:",
        "guidelines": project.guidelines_version,
        "rated": rated,
        "left": left,
        "history": [
            {"id": ids.public(key), "text": body, "rating": value} for key, body, value in recent
        ][::-1],
        "reopen": reopen,
    }
    context = {
        "setup": setup,
        "wording": guidelines.shown(project.guidelines),
        "first_visit": not rated,
    }
    return render(request, "annotation/rate.html", context)


@page(RATE)
def my_ratings(request: ProjectRequest, project: Project) -> HttpResponseBase:
    keys = Paginator(own_ratings(request.member).values_list("pk", flat=True), 50)
    shown = keys.get_page(request.GET.get("page"))
    ratings = Rating.objects.filter(pk__in=list(shown)).annotate(
        start=Left("item__text__body", 140)
    )
    names = guidelines.shown(project.guidelines).names
    rows = [
        (ids.public(rating.item_id), rating, names[rating.value])
        for rating in ratings.order_by("-pk")
    ]
    return render(request, "annotation/my_ratings.html", {"page": shown, "rows": rows})
