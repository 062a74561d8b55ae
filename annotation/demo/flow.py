"""The whole flow on a bundled sample. A language model wrote its texts and gave its ratings."""

import json
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from annotation.agreement import stored
from annotation.loading.load import store_rated
from annotation.models import Release
from annotation.releases.cutting import cut
from collection.orders import Order
from collection.records import Record, Vote
from collection.storing import storing
from kohera.errors import KoheraError
from kohera.jobs.control import enqueue
from kohera.jobs.models import Job
from kohera.progress import Progress
from kohera.projects import configuration
from kohera.projects.models import Project

SLUG = "demo"
UID = uuid.uuid5(uuid.NAMESPACE_URL, "kohera:demo")
SAMPLE = Path(__file__).with_name("sample.jsonl")
CREDIT = "Kohera's demo sample: texts written and rated by a language model."
LEFT_UNRATED = 7  # every seventh text is left for the visitor


def demo_project(by: Any = None) -> Project:
    project = Project.objects.filter(slug=SLUG).first()
    if project and project.uid != UID:
        raise KoheraError(f"One of your own projects is called {SLUG}, so the demo cannot be.")
    return project or configuration.create(SLUG, by, name="Demo", uid=UID)


def start(by: Any) -> Job:
    project = demo_project(by)
    return enqueue(
        project,
        "Run the demo",
        f"{__name__}.job",
        {},
        key="demo",
        user=by,
        next_url=project.get_absolute_url(),
    )


def job(progress: Progress) -> dict[str, Any]:
    return {"version": run(progress).version}


def run(progress: Progress) -> Release:
    """Collect, rate, measure agreement and release. The release queues the training."""
    project = demo_project()
    batch = project.batches.get_or_create(title="The demo sample", credit=CREDIT)[0]
    with storing(batch, progress) as store:
        if not batch.finished:
            store_rated(store, Order("file"), _sample())
    stored.refresh(progress, project.pk)
    return cut(project, progress)[0]


def _sample() -> Iterator[Record]:
    for number, line in enumerate(SAMPLE.read_text(encoding="utf-8").splitlines(), 1):
        row = json.loads(line)
        votes = tuple(
            Vote(row[name], f"{name} reading", by_model=True) for name in ("first", "second")
        )
        yield Record(
            row["text"],
            row["domain"],
            source_id=row["id"],
            licence="MIT",
            markup="markdown",
            votes=votes if number % LEFT_UNRATED else (),
            # A lone visitor could never give a test text its two ratings.
            split="" if number % LEFT_UNRATED else "train",
        )
