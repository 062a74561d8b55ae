from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from annotation.models import Release
from kohera.jobs import control
from kohera.jobs.models import Job, State
from kohera.projects.access import RESEARCH, ProjectRequest, page
from kohera.projects.models import Project
from modelling import leaderboard, retraining, serving, trends
from modelling.forms import RetrainForm
from modelling.recipes import NEEDS_TRANSFORMERS, transformers_installed

SHOWN_AT_FIRST = 8


@page(RESEARCH)
def models(request: ProjectRequest, project: Project) -> HttpResponseBase:
    versions = list(project.releases.order_by("-version").values_list("version", flat=True))
    if not versions:
        return render(request, "modelling/no_release.html")
    version = request.GET.get("release", str(versions[0]))
    if version not in map(str, versions):
        raise Http404("No such release.")
    release = get_object_or_404(project.releases, version=version)

    form = RetrainForm(project, request.POST if request.method == "POST" else None)
    if form.is_valid():
        retraining.retrain(release, form.orders(), request.user)
        return redirect(request.get_full_path())

    basis = request.GET.get("on", "")
    basis = basis if basis in leaderboard.BASES else leaderboard.default_basis(release)
    entries = leaderboard.entries(release, basis)
    served, jobs = serving.served(project), _unfinished_jobs(release)
    live = any(job.active for job in jobs)
    shown = [
        entry
        for place, entry in enumerate(entries)
        if "all" in request.GET
        or place < SHOWN_AT_FIRST
        or entry.run == served
        or entry.run.recipe in ("majority", "probe")
        or entry.run.cv_f1 is None
    ]
    context = {
        "release": release,
        "versions": versions,
        "basis": basis,
        "bases": leaderboard.BASES,
        "entries": entries,
        "shown": shown,
        "within_noise": sum(1 for entry in entries if entry.gap and entry.gap.within_noise),
        "no_better_than_majority": basis == "cv" and leaderboard.majority_keeps_up(entries),
        "failed": release.runs.exclude(error="").select_related("release").order_by("error", "pk"),
        "agreement": release.manifest["agreement"],
        "raters": trends.raters(release),
        "served": served,
        "jobs": jobs,
        "live": live,
        "no_worker": live and not control.workers_running(),
        "missing_extra": "" if transformers_installed() else NEEDS_TRANSFORMERS,
        "kappa_chart": trends.against_annotators(release, entries),
        "release_chart": trends.across_releases(release, entries, basis),
        "curve": trends.learning_curve(entries),
        "form": form,
    }
    return render(request, "modelling/models.html", context)


def _unfinished_jobs(release: Release) -> list[Job]:
    """The latest job for each piece of work, if it is under way or has failed."""
    latest = {job.key: job for job in retraining.jobs(release).defer("log").order_by("pk")}
    return [job for job in latest.values() if job.active or job.state == State.FAILED]
