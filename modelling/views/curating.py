from django.http import HttpResponseBase
from django.shortcuts import render

from kohera.jobs.views import follow
from kohera.projects.access import CURATE, ProjectRequest, page
from kohera.projects.models import Project
from modelling import curating, serving
from modelling.forms import PrioritiseForm


@page(CURATE)
def suggestions(request: ProjectRequest, project: Project) -> HttpResponseBase:
    form = PrioritiseForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return follow(curating.start_prioritising(project, by=request.user, **form.cleaned_data))
    judge, disputes = curating.disputes(project)
    context = {
        "form": form,
        "served": serving.served(project),
        "candidates": curating.CANDIDATES,
        "judge": judge,
        "disputes": disputes,
    }
    return render(request, "modelling/suggestions.html", context)
