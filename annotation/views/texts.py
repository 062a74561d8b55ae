"""Browsing the stored texts, and what a curator can do to one."""

from django.contrib import messages
from django.db.models.functions import Left
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation import curating, forms
from annotation.browsing import Filters, matching
from annotation.erasure import erasing, recheck
from annotation.labels import label
from collection import credentials, ids
from collection.models import Redaction, Text
from collection.summary import texts_by_domain
from kohera.errors import KoheraError
from kohera.jobs.views import follow
from kohera.projects import guidelines
from kohera.projects.access import CURATE, ProjectRequest, page
from kohera.projects.models import Project

PAGE = 50


@page(CURATE)
def texts(request: ProjectRequest, project: Project) -> HttpResponseBase:
    domains = texts_by_domain(project)
    form = forms.FilterForm(request.GET, list(domains))
    filters = Filters(**forms.valid(form))
    found = matching(project, filters).filter(
        pk__gt=ids.parse(project.pk, request.GET.get("after", ""))
    )
    listed = (
        found.select_related("item").defer("body", "signature").annotate(start=Left("body", 160))
    )
    shown = list(listed[: PAGE + 1])
    context = {
        "form": form,
        "texts": shown[:PAGE],
        "after": shown[PAGE - 1].public_id if len(shown) > PAGE else None,
        "total": sum(domains.values()),
    }
    return render(request, "annotation/texts.html", context)


def _find(project: Project, text_id: str) -> Text:
    return get_object_or_404(
        Text.of(project).select_related("item", "batch"), pk=ids.parse(project.pk, text_id)
    )


@page(CURATE)
def text(request: ProjectRequest, project: Project, text_id: str) -> HttpResponseBase:
    found = _find(project, text_id)
    item, wording = found.item, guidelines.shown(project.guidelines)
    ratings = list(item.ratings.select_related("member").prefetch_related("history").order_by("pk"))
    counted = [rating.value for rating in ratings if rating.counts]
    context = {
        "text": found,
        "item": item,
        "ratings": ratings,
        "label": label(item.adjudicated, item.imported, counted, found.hash),
        "flags": item.flags.filter(cleared=False).select_related("member"),
        "wording": wording,
        "mask_form": forms.MaskForm(),
        "purpose_form": forms.PurposeForm(None, wording, item),
    }
    return render(request, "annotation/text.html", context)


@require_POST
@page(CURATE)
def change_text(request: ProjectRequest, project: Project, text_id: str) -> HttpResponseBase:
    found, by = _find(project, text_id), request.user
    match request.POST.get("action"):
        case "mask":
            mask = forms.valid(forms.MaskForm(request.POST))
            return follow(erasing.start_masking(project, found, mask["words"], mask["kind"], by))
        case "erase":
            return follow(erasing.start_erasing(project, [found.pk], by))
        case "exclude" | "include" as action:
            curating.exclude(project, found.pk, action == "exclude", by)
        case "clear":
            curating.clear_flags(project, found.pk, by)
        case "dismiss":
            curating.exclude(project, found.pk, True, by)
            curating.clear_flags(project, found.pk, by)
        case "purpose":
            form = forms.PurposeForm(request.POST, guidelines.shown(project.guidelines), found.item)
            curating.set_purpose(project, found.pk, by=by, **forms.valid(form))
        case "adjudicate":
            decision = forms.valid(forms.DecisionForm(request.POST))
            curating.adjudicate(project, found.pk, decision["rating"], by)
        case _:
            raise KoheraError("That is not something that can be done to a text.")
    messages.success(request, "Saved.")
    return redirect(
        project.url("flags") if "from_flags" in request.POST else project.url("text", text_id)
    )


@page(CURATE)
def erasure(request: ProjectRequest, project: Project) -> HttpResponseBase:
    check, deleted = recheck.last_finding(project)
    form = forms.EraseForm(request.POST if "ids" in request.POST else None)
    if "recheck" in request.POST:
        return follow(recheck.start(project, request.user))
    if "deleted" in request.POST and (keys := list(deleted.values_list("pk", flat=True))):
        return follow(erasing.start_erasing(project, keys, request.user))
    if form.is_valid():
        names = [line.strip() for line in form.cleaned_data["ids"].splitlines() if line.strip()]
        return follow(erasing.start_erasing(project, erasing.find(project, names), request.user))
    context = {
        "form": form,
        "check": check,
        "deleted": [ids.public(key) for key in deleted.values_list("pk", flat=True)],
        "has_credentials": credentials.available(),
        "erased": Redaction.objects.filter(project_uid=project.uid, mask__isnull=True).count(),
    }
    return render(request, "annotation/erasure.html", context)
