from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from kohera import charts
from kohera.jobs.views import follow
from kohera.projects.access import RESEARCH, ProjectRequest, page
from kohera.projects.models import Project
from modelling import results, retraining, serving
from modelling.card import unrated_summary
from modelling.leaderboard import BASES
from modelling.orders import Order


@page(RESEARCH)
def run(request: ProjectRequest, project: Project, pk: int) -> HttpResponseBase:
    found = get_object_or_404(project.runs, pk=pk)
    record = {} if found.error else found.record
    context = {
        "run": found,
        "record": record,
        "is_served": found == serving.served(project),
        "sections": [_section(record, basis) for basis in BASES if record.get(basis)],
        "unrated_summary": unrated_summary(record),
        "settings": {
            name.replace("_", " "): f"{value:.3g}" if isinstance(value, float) else value
            for name, value in record.get("settings", found.settings).items()
            if value or name in ("seed", "frozen_share")
        },
        "seeds": [_chosen(seed) for seed in record.get("seeds", [])],
    }
    return render(request, "modelling/run.html", context)


@page(RESEARCH)
def download(request: ProjectRequest, project: Project, pk: int) -> HttpResponseBase:
    return results.as_zip(get_object_or_404(project.runs, pk=pk))


@require_POST
@page(RESEARCH)
def pin(request: ProjectRequest, project: Project, pk: int, pinned: bool) -> HttpResponseBase:
    found = get_object_or_404(project.runs, pk=pk)
    serving.pin(found, pinned, request.user)
    return redirect(found)


@require_POST
@page(RESEARCH)
def retrain(request: ProjectRequest, project: Project, pk: int) -> HttpResponseBase:
    found = get_object_or_404(project.runs, pk=pk)
    [job] = retraining.retrain(found.release, [Order.repeating(found)], request.user)
    return follow(job)


def _section(record: dict[str, Any], basis: str) -> dict[str, Any]:
    report, (low, high) = record[basis], record["scale"]
    counts = [[round(count) for count in row] for row in report["confusion"]]
    levels = [str(level) for level in range(low, high + 1)]
    caption = "Texts by label (rows) and by the model's rating (columns)"
    return {
        "title": BASES[basis],
        "report": report,
        "domains": list(report["domains"].items()),
        "matrix": charts.matrix(levels, counts, caption),
    }


def _chosen(choices: dict[str, Any]) -> str:
    def shown(value: Any) -> str:
        if isinstance(value, list):
            return " / ".join(map(shown, value))
        return f"{value:.3g}" if isinstance(value, float) else str(value)

    named = ((name.replace("_", " ").replace("f1", "F1"), v) for name, v in choices.items())
    return ", ".join(f"{name} {shown(value)}" for name, value in named)
