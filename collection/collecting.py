"""Runs an order: from its source, through the pipeline, into the project."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from collection import credentials, uploads
from collection.models import Batch, Text
from collection.orders import Order
from collection.pipeline import PER_THREAD, Known, Pipeline, Prepared, Rules
from collection.records import Record
from collection.storing import Fingerprints, Store, storing
from kohera.database import chunks, writing
from kohera.errors import KoheraError
from kohera.jobs.control import enqueue
from kohera.jobs.models import Job
from kohera.progress import Progress
from kohera.projects.audit_log import record
from kohera.projects.models import Project

PREVIEW_TEXTS = 10
TASK = "collection.collecting.collect"

Task = Callable[[Progress, int, dict[str, Any]], dict[str, Any]]


def start(project: Project, order: Order, by: Any, task: str = TASK) -> Job:
    """Queue the order as a job."""
    with writing(project.pk):
        batch = _new_batch(project, order)
        title = f"{'Dry run of' if order.dry_run else 'Collect'} {batch.title}"
        arguments = {"batch_id": batch.pk, "options": asdict(order)}
        batch.job = enqueue(
            project, title, task, arguments, user=by, next_url=batch.get_absolute_url()
        )
        batch.save()
        if not order.dry_run:
            record(project, by, f"started collecting from {batch.title}")
    return batch.job


def repeat_for_real(trial: Job, by: Any) -> Job:
    return start(
        trial.project, Order(**trial.arguments["options"] | {"dry_run": False}), by, trial.task
    )


def run_now(project: Project, order: Order, progress: Progress, task: Task | None = None) -> Batch:
    """Run the order in this process. If it stores nothing and fails, it leaves no trace."""
    if order.path and not Path(order.path).exists():
        raise KoheraError(f"There is no file or folder {order.path}.")
    batch = _new_batch(project, order)
    try:
        (task or collect)(progress, batch.pk, asdict(order))
    finally:
        batch.refresh_from_db()
        if order.dry_run or not (batch.finished or batch.kept):
            Batch.objects.filter(pk=batch.pk).delete()
        else:
            record(project, None, f"added {batch.kept:,} texts from {batch.title}")
    return batch


def collect(progress: Progress, batch_id: int, options: dict[str, Any]) -> dict[str, Any]:
    order = Order(**options)
    with running(batch_id, order, progress) as store:
        if not store.batch.finished:
            if order.source == "reddit":
                _collect_threads(store, order)
            else:
                _collect_file(store, order)
    return store.batch.report()


@contextmanager
def running(batch_id: int, order: Order, progress: Progress) -> Iterator[Store]:
    with storing(Batch.objects.select_related("project").get(pk=batch_id), progress) as store:
        if order.path and not store.batch.finished and not Path(order.path).exists():
            raise KoheraError("The file is no longer on the server. Upload it again.")
        yield store
    if not order.dry_run:
        uploads.delete(store.project, Path(order.path))
    progress.log(
        f"Kept {store.batch.kept:,} texts and dropped {sum(store.batch.dropped.values()):,}."
    )


def _collect_file(store: Store, order: Order) -> None:
    records = with_licence(_read(store.project, order, store.progress), order.licence)
    pipeline = new_pipeline(store, order, store.held())
    for chunk in chunks(pipeline.run(records)):
        keep(store, chunk)
    store.publish(pipeline.dropped, pipeline.masked)


def keep(store: Store, texts: list[Prepared], *, keep_ids: bool = False) -> None:
    batch = store.batch
    if batch.dry_run:
        batch.kept += len(texts)
        batch.preview += [text.record.text for text in texts[: PREVIEW_TEXTS - len(batch.preview)]]
    else:
        store.add(texts, keep_ids=keep_ids)
    store.progress.update("Texts kept", batch.kept + store.hidden)


def with_licence(records: Iterable[Record | str], licence: str) -> Iterable[Record | str]:
    if not licence:
        return records
    return (r if isinstance(r, str) or r.licence else replace(r, licence=licence) for r in records)


def _collect_threads(store: Store, order: Order) -> None:
    """Each thread is published as it arrives, so an interrupted run resumes after it."""
    from collection.sources.reddit import Query, read_threads

    batch = store.batch
    dropped, masked = Counter[str](batch.dropped), Counter[str](batch.masked)
    if order.limit and batch.kept >= order.limit:
        return store.publish(dropped, masked)
    rest = replace(order, limit=order.limit and order.limit - batch.kept)
    pipeline = new_pipeline(store, rest, store.held())
    pipeline.dropped.update(dropped)
    pipeline.masked.update(masked)
    threads = Text.objects.filter(
        project=store.project, thread__gt="", thread__startswith="reddit:"
    )
    done = {name.removeprefix("reddit:") for name in threads.values_list("thread", flat=True)}
    query = Query(
        subreddit=order.subreddit or "Denmark", listing=order.listing, period=order.period
    )
    if order.budget is not None:
        query = replace(query, budget=order.budget)
    found = read_threads(
        credentials.load(), query, pipeline.fits, skip=done, progress=store.progress
    )
    for texts in pipeline.run_threads(found):
        keep(store, texts)
        if texts and not batch.dry_run:
            store.publish(pipeline.dropped, pipeline.masked, finished=False)
    store.publish(pipeline.dropped, pipeline.masked)


def _read(project: Project, order: Order, progress: Progress) -> Iterable[Record | str]:
    path = Path(order.path)
    if order.source == "dump":
        from collection.sources.dump import read_dump

        return read_dump(path, subreddit=order.subreddit, progress=progress)
    if order.source == "danfever":
        from collection.sources.danfever import read_danfever

        return read_danfever(path, columns=order.columns, progress=progress)
    from collection.sources.files import read_file

    return read_file(path, project.language, domain=order.domain, columns=order.columns)


def new_pipeline(store: Store, order: Order, held: Fingerprints) -> Pipeline:
    project = store.project
    rules = Rules(
        language=project.language,
        min_length=project.min_length,
        max_length=project.max_length,
        limit=order.limit,
        seed=order.seed,
        per_thread=order.per_thread or PER_THREAD,
        keep_wikipedia_names=project.keep_wikipedia_names,
    )
    store.progress.update("Reading, cleaning and masking")
    return Pipeline(rules, Known(*held, *store.erased()), store.progress)


def _new_batch(project: Project, order: Order) -> Batch:
    title = Path(order.path).name if order.path else f"r/{order.subreddit or 'Denmark'}"
    title = title.encode(errors="replace").decode()[:200]
    return project.batches.create(
        title=title, credit=order.credit[:500], dry_run=order.dry_run, as_is=order.as_is
    )
