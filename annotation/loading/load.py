"""Brings in texts with their ratings: through the pipeline, or as they are."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from annotation.loading.merging import Merger
from annotation.loading.readers import read_rated
from annotation.loading.readers.rated import split_in_name
from annotation.loading.readers.release import manifest_of
from collection.collecting import keep, new_pipeline, running, with_licence
from collection.dedupe import signatures, text_hash
from collection.filters.known import ERASED, HELD, Seen
from collection.orders import Order
from collection.pipeline import Prepared
from collection.records import Record
from collection.storing import Store
from collection.tables.storage import is_container
from kohera.database import chunks, writing
from kohera.errors import KoheraError
from kohera.progress import Progress
from kohera.projects import configuration, guidelines
from kohera.projects.models import Project

TASK = "annotation.loading.load.load"
COLUMN_ROLES = ("text", "rating", "rater", "id", "domain", "group", "split")
CHUNK = 2000


def load(progress: Progress, batch_id: int, options: dict[str, Any]) -> dict[str, Any]:
    order = Order(**options)
    with running(batch_id, order, progress) as store:
        if not store.batch.finished:
            project, path = store.project, Path(order.path)
            records = read_rated(
                path,
                project.language,
                project.scale,
                levels=level_names(project) | order.levels,
                split=order.split,
                domain=order.domain,
                columns=order.columns,
            )
            named = "" if order.split or is_container(path) else split_in_name(path.name)
            if order.as_is and named:
                # Published data keeps its split, or its test texts would be trained on.
                records = (r if r.split else replace(r, split=named) for r in records)
                progress.log(f"Texts without a split go to {named}, as the file's name says.")
            store_rated(store, order, records, manifest_of(path))
    return store.batch.report()


def level_names(project: Project) -> dict[str, int]:
    return {level.name: level.value for level in guidelines.stored(project.guidelines).levels}


def store_rated(
    store: Store, order: Order, records: Iterable[Record], release: dict[str, Any] | None = None
) -> None:
    """`release` is the manifest, where the records come from one of Kohera's releases."""
    project, batch = store.project, store.batch
    batch.as_is = order.as_is or release is not None
    copying = release is not None and not project.last_text
    if release and not copying:  # its ids mean nothing among this project's
        records = (replace(record, source_id="") for record in records)
    if order.model_labelled:
        records = (
            replace(r, votes=tuple(replace(v, by_model=True) for v in r.votes)) for r in records
        )
    licensed: Iterable[Any] = with_licence(records, order.licence)

    if batch.as_is:
        if order.limit:
            raise KoheraError("Loading as it is keeps every row. Leave out the limit.")
        dropped, masked, similar = Counter[str](), Counter[str](), None
        texts = _unchanged(store, licensed, dropped)
    else:
        # The pipeline is not told of the project's texts, or it would drop their new ratings.
        pipeline = new_pipeline(store, order, ([], [], []))
        dropped, masked, similar = pipeline.dropped, pipeline.masked, Seen(*store.held())
        texts = pipeline.run(licensed)

    merger = Merger(project, dropped, as_is=batch.as_is)
    for chunk in chunks(texts, CHUNK):
        new = merger.sift(chunk)
        if similar:
            distinct = [t for t in new if not similar.match(t.record, t.hash, t.signature)]
            dropped += Counter({HELD: len(new) - len(distinct)})
            new = distinct
        keep(store, new, keep_ids=copying)
    with writing(project.pk):
        if not batch.dry_run:
            batch.merged = merger.apply()
        if release:
            batch.credit = batch.credit or "; ".join(map(str, release.get("credits", [])))[:500]
        store.publish(dropped, masked)
    if release and copying and not batch.dry_run:
        _adopt(project, release)


def _unchanged(
    store: Store, records: Iterable[Record], dropped: Counter[str]
) -> Iterator[Prepared]:
    language, erasures = store.project.language, store.erased()
    erased = Seen(*erasures) if erasures[0] else None
    for chunk in chunks(records, CHUNK):
        for record, signature in zip(
            chunk, signatures([r.text for r in chunk], language), strict=True
        ):
            digest = text_hash(record.text)
            if erased and erased.match(record, digest, signature):
                dropped[ERASED] += 1
            else:
                yield Prepared(record, digest, signature, language.measure(record.text))


def _adopt(project: Project, release: dict[str, Any]) -> None:
    """Ask for no more ratings than the release did, so that all its texts are ready here too."""
    wanted = {name: release.get(name) for name in ("test_ratings", "train_ratings")}
    fewer = {n: v for n, v in wanted.items() if isinstance(v, int) and 0 < v < getattr(project, n)}
    configuration.update(project, **fewer)
