from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import render

from kohera.errors import KoheraError
from kohera.projects.access import RESEARCH, ProjectRequest, page
from kohera.projects.models import Project
from modelling import allowance, serving
from modelling.forms import ScoreForm


@page(RESEARCH)
def score(request: ProjectRequest, project: Project) -> HttpResponseBase:
    form = ScoreForm(request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {"form": form, "run": serving.served(project)}
    status = 200
    if form.is_valid():
        text = form.cleaned_data["text"].replace("\r\n", "\n")
        try:
            run, [scored] = allowance.score(request.member, [text])
        except KoheraError as error:
            # Shown in the form, so that the text is not lost.
            form.add_error(None, str(error))
            status = 429 if isinstance(error, allowance.Busy) else 200
        else:
            names = {level["value"]: level["name"] for level in project.guidelines.levels}
            parts, paragraphs = (
                [each | _words(text[each["start"] : each["end"]]) for each in scored[kind]]
                for kind in ("sentences", "paragraphs")
            )
            context |= {
                "run": run,
                "scored": scored,
                "level_name": names.get(scored["rating"], ""),
                "parts": parts,
                "paragraphs": paragraphs,
                "any_pulls_down": any(part["pulls_down"] for part in parts),
            }
    return render(request, "modelling/score.html", context, status=status)


def _words(text: str) -> dict[str, str]:
    return {"text": text, "space": text[len(text.rstrip()) :]}
