from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import render

from annotation.agreement import stored, table
from annotation.agreement.figures import MEASURES
from kohera import charts
from kohera.jobs.control import workers_running
from kohera.projects import guidelines
from kohera.projects.access import RESEARCH, ProjectRequest, page
from kohera.projects.models import Project


@page(RESEARCH)
def agreement(request: ProjectRequest, project: Project) -> HttpResponseBase:
    report, job = stored.current(project)
    context: dict[str, Any] = {
        "job": job,
        "no_worker": job and job.active and not workers_running(),
        "report": report,
    }
    if report:
        content, labels = report.content, list(guidelines.shown(project.guidelines).names.values())
        context |= {
            "rows": table.rows(content),
            "notes": table.notes(content),
            "measures": list(MEASURES.values()),
            "shared": content["overall"]["texts"],
            "confusion": charts.matrix(
                labels,
                content["confusion"],
                "Two ratings of one text: rows for one annotator, columns for the other",
            ),
            "distribution": charts.columns(
                labels, content["distributions"], "Ratings by annotator"
            ),
        }
    return render(request, "annotation/agreement.html", context)


@page(RESEARCH)
def download(request: ProjectRequest, project: Project, suffix: str) -> HttpResponseBase:
    report = stored.latest(project)
    if report is None:
        raise Http404
    write, kind = (table.as_csv, "text/csv") if suffix == "csv" else (table.as_latex, "text/x-tex")
    disposition = f'attachment; filename="{project.slug}-agreement.{suffix}"'
    return HttpResponse(
        write(report.content),
        content_type=f"{kind}; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
