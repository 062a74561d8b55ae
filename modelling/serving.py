"""Chooses the model that scores a project's new texts, and scores them with it."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from annotation.models import Release
from kohera.database import writing
from kohera.errors import KoheraError
from kohera.jobs.models import State
from kohera.projects.audit_log import record
from kohera.projects.models import Project
from modelling import retraining
from modelling.models import Run

if TYPE_CHECKING:
    from modelling.estimators.base import Estimator, Explanation

# A sentence is pointed out if the text would score at least this much higher without it.
NOTABLE = 0.02
MOST_POINTED_OUT = 3


def best(release: Release) -> Run | None:
    """The release's best run in cross-validation. Test scores play no part."""
    return release.runs.trained().filter(cv_f1__isnull=False).order_by("-cv_f1", "pk").first()


def served(project: Project) -> Run | None:
    runs = project.runs.trained()
    if pinned := runs.filter(pinned=True).first():
        return pinned
    releases = project.releases.filter(runs__cv_f1__isnull=False).distinct().order_by("-version")
    newest, *before = [*map(best, releases[:2])] or [runs.order_by("pk").last()]
    if newest and before and (previous := before[0]):
        # Whatever happens to finish first on a new release does not replace a good model.
        awaited = not newest.release.runs.filter(recipe=previous.recipe).exists()
        if awaited and retraining.jobs(newest.release).filter(state=State.RUNNING).exists():
            return previous
    return newest


def require_served(project: Project) -> Run:
    run = served(project)
    if run is None:
        raise KoheraError(f"{project.slug} has no trained model yet. Cut a release and train one.")
    return run


def pin(run: Run, pinned: bool, by: Any) -> None:
    """Serves this run whatever is trained later, or goes back to serving the best."""
    if pinned and run.error:
        raise KoheraError("A run that failed cannot be served.")
    with writing(run.project_id):
        if pinned:
            run.project.runs.filter(pinned=True).update(pinned=False)
        run.pinned = pinned
        run.save(update_fields=["pinned"])
        record(run.project, by, f"{'pinned' if pinned else 'unpinned'} the model {run}")


def model(run: Run) -> Estimator:
    return _loaded(run.path, run.finished)


def score(run: Run, texts: Sequence[str]) -> list[dict[str, Any]]:
    """A rating, a score and the sentences' effects for each text. Nothing of them is stored."""
    filled = [text for text in texts if text.strip()]
    explained = iter(model(run).explain(filled))
    blank: dict[str, Any] = {"rating": None, "score": None, "sentences": [], "paragraphs": []}
    return [_described(next(explained)) if text.strip() else blank for text in texts]


def _described(explanation: Explanation) -> dict[str, Any]:
    worst = sorted(explanation.sentences, key=lambda sentence: sentence.effect)[:MOST_POINTED_OUT]
    return {
        "rating": explanation.rating,
        "score": round(explanation.score, 4),
        "sentences": [
            {
                "start": sentence.start,
                "end": sentence.end,
                "effect": round(sentence.effect, 4),
                "pulls_down": sentence in worst and sentence.effect <= -NOTABLE,
            }
            for sentence in explanation.sentences
        ],
        "paragraphs": [
            {"start": paragraph.start, "end": paragraph.end, "weight": round(paragraph.weight, 4)}
            for paragraph in explanation.paragraphs
        ],
    }


@lru_cache(maxsize=2)
def _loaded(folder: Path, _trained: datetime) -> Estimator:
    from modelling.artefacts import load

    return load(folder)
