"""Where a model helps the curator. It never chooses or judges a test text."""

from dataclasses import dataclass
from typing import Any

from annotation.models import Item, Status
from annotation.queue.priority import prioritise
from collection import ids
from collection.models import Split, Text
from kohera.errors import KoheraError
from kohera.jobs.control import enqueue
from kohera.jobs.models import Job
from kohera.progress import Progress
from kohera.projects.audit_log import record
from kohera.projects.models import Project
from modelling import serving
from modelling.models import Run, cache_folder
from modelling.workspace import Workspace

STRATEGIES = {
    "uncertain": "Texts that the model is least sure of",
    "lowest": "Texts that the model expects to be rated lowest",
}
# The queue is shuffled, so its first texts are a random sample. These take minutes to encode.
CANDIDATES = 5000
MOST_MOVED = 1000


@dataclass(frozen=True)
class Dispute:
    text: Text
    label: int
    score: float


def start_prioritising(project: Project, strategy: str, count: int, by: Any) -> Job:
    _adviser(project)
    arguments = {"project_id": project.pk, "strategy": strategy, "count": count}
    record(project, by, f"asked a model to move {count} {strategy} texts to the front of the queue")
    return enqueue(
        project,
        "Choose the texts to rate next",
        f"{__name__}.move_to_front",
        arguments,
        key=f"prioritise:{strategy}:{count}",
        user=by,
    )


def move_to_front(progress: Progress, project_id: int, strategy: str, count: int) -> dict[str, int]:
    project = Project.objects.get(pk=project_id)
    run = _adviser(project)
    waiting = Item.of(project).filter(split=Split.TRAIN, seats__gt=0, status=Status.UNRATED)
    candidates = dict(waiting.order_by("position").values_list("pk", "text__body")[:CANDIDATES])
    if not candidates:
        raise KoheraError("No unrated train text is waiting. Collect more texts first.")
    workspace = Workspace(cache_folder(project), progress=progress)
    scores = serving.model(run).predict(list(candidates.values()), workspace).scores
    # A score halfway between two levels is as unsure as a model gets.
    urgency = scores if strategy == "lowest" else abs(scores % 1 - 0.5)
    keys = list(candidates)
    chosen = urgency.argsort(kind="stable")[:count]
    progress.confirm()
    moved = prioritise(project, [ids.public(keys[position]) for position in chosen])
    progress.log(f"{run} scored {len(keys):,} waiting train texts and put {moved:,} first.")
    return {"scored": len(keys), "moved": moved}


def disputes(project: Project) -> tuple[Run | None, list[Dispute]]:
    """The train labels that the best model contradicts when it has not seen them."""
    release = project.releases.filter(runs__cv_f1__isnull=False).order_by("version").last()
    run = serving.best(release) if release else None
    if run is None or run.recipe == "majority":
        return None, []
    listed = {ids.parse(project.pk, entry["id"]): entry for entry in run.record["disputed"]}
    # A curator who has adjudicated a text has settled it.
    open_to_doubt = Item.of(project).filter(
        split=Split.TRAIN, status=Status.READY, adjudicated=None
    )
    items = open_to_doubt.select_related("text").in_bulk(listed)
    return run, [
        Dispute(items[key].text, entry["label"], entry["score"])
        for key, entry in listed.items()
        if key in items
    ]


def _adviser(project: Project) -> Run:
    run = serving.require_served(project)
    if run.recipe == "majority":
        raise KoheraError("The served model gives every text the same rating. Rate more first.")
    return run
