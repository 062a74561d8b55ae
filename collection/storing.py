"""Writes a batch's texts a chunk at a time, and keeps them hidden until it publishes them."""

from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

from django.db.models import Count, QuerySet
from django.utils.module_loading import import_string

from collection import ids
from collection.models import Batch, Redaction, Text
from collection.pipeline import Prepared
from collection.records import Record
from collection.splits import Splitter
from kohera.database import (
    chunks,
    execute,
    insert,
    placeholders,
    query,
    refresh_statistics,
    writing,
)
from kohera.errors import KoheraError
from kohera.locks import lock
from kohera.progress import Progress
from kohera.projects.models import Project

_COLUMNS = [
    "id",
    "project_id",
    "batch_id",
    "domain",
    "split",
    "group",
    "length",
    "hash",
    "signature",
    "source",
    "source_id",
    "thread",
    "url",
    "licence",
    "body",
]


Fingerprints = tuple[list[bytes], list[bytes], list[tuple[str, str]]]  # as `Known` takes them


@dataclass(frozen=True, slots=True)
class Placed:
    key: int
    domain: str
    split: str
    group: int
    record: Record


class Listener(Protocol):
    """Whatever else must be stored with each text. Each call is inside a transaction."""

    def add(self, texts: Sequence[Placed]) -> None: ...
    def publish(self) -> None: ...
    def discard(self, first_key: int, last_key: int) -> None: ...


class Store:
    def __init__(self, batch: Batch, progress: Progress) -> None:
        self.batch, self.project, self.progress = batch, batch.project, progress
        self.project.refresh_from_db()
        self.listener = _listener(self.project)
        self.last_key = ids.key(self.project.pk, self.project.last_text)
        self.hidden = 0
        self.bonds: dict[str | bytes, tuple[str, int]] = {}  # the threads and hashes met again
        discard_hidden(self.project)  # what a killed import left behind
        texts = Text.objects.filter(project=self.project)
        counts = texts.values_list("domain", "split").annotate(Count("pk")).order_by()
        self.splitter = Splitter(self.project.test_share, {(d, s): n for d, s, n in counts})

    def add(self, texts: Sequence[Prepared], *, keep_ids: bool = False) -> None:
        """`keep_ids` takes ids and groups from a Kohera release, for a project that is empty."""
        if not texts:
            return
        placed = self._keep_places(texts) if keep_ids else self._place(texts)
        self.last_key = max(self.last_key, *(place.key for place in placed))
        rows = [
            (
                *(
                    place.key,
                    self.project.pk,
                    self.batch.pk,
                    place.domain,
                    place.split,
                    place.group,
                ),
                *(text.length, text.hash, text.signature, text.record.source),
                "" if keep_ids else text.record.source_id,
                *(_thread(text.record), text.record.url, text.record.licence, text.record.text),
            )
            for place, text in zip(placed, texts, strict=True)
        ]
        with writing(self.project.pk):
            insert(Text, _COLUMNS, rows)
            self.listener.add(placed)
        self.hidden += len(texts)

    def publish(
        self, dropped: Counter[str], masked: Counter[str], *, finished: bool = True
    ) -> None:
        """Show everything added so far, in one step."""
        project, batch = self.project, self.batch
        with writing(project.pk):
            self.progress.confirm()
            unchanged = {"scale_min": project.scale_min, "scale_max": project.scale_max}
            row = Project.objects.filter(
                pk=project.pk, language_code=project.language_code, **unchanged
            )
            if not row.update(last_text=ids.number(self.last_key)):
                raise KoheraError("The project's scale or language changed meanwhile. Try again.")
            self.listener.publish()
            batch.kept += self.hidden
            batch.dropped, batch.masked = dict(dropped.most_common()), dict(masked.most_common())
            batch.finished = finished
            batch.save()
        project.last_text, self.hidden = ids.number(self.last_key), 0

    def held(self) -> Fingerprints:
        return fingerprints(Text.of(self.project))

    def erased(self) -> Fingerprints:
        return fingerprints(
            Redaction.objects.filter(project_uid=self.project.uid, mask__isnull=True)
        )

    def _place(self, texts: Sequence[Prepared]) -> list[Placed]:
        # Texts stay together by thread, and copies of one text do even without a thread.
        together: dict[tuple[str | bytes, str], list[int]] = defaultdict(list)
        for index, text in enumerate(texts):
            together[_thread(text.record) or text.hash, text.record.split].append(index)
        self.bonds |= self._earlier({bond for bond, _ in together if bond not in self.bonds})
        earlier = ChainMap({}, self.bonds)
        placed = {}
        # In order of hash, so that a pattern in the file cannot line up with the splits.
        for (bond, given), indexes in sorted(together.items(), key=lambda x: texts[x[1][0]].hash):
            domains = [texts[index].record.domain[:100] for index in indexes]
            split, group = earlier.get(bond, ("", 0))
            if not split or given not in ("", split):
                split = given or self.splitter.choose(domains[0], len(indexes))
                group = self.last_key + 1 + indexes[0]
                earlier.setdefault(bond, (split, group))
            self.splitter.count(domains, split)
            for index, domain in zip(indexes, domains, strict=True):
                key = self.last_key + 1 + index
                placed[index] = Placed(key, domain, split, group, texts[index].record)
        return [placed[index] for index in range(len(texts))]

    def _earlier(self, bonds: set[str | bytes]) -> dict[str | bytes, tuple[str, int]]:
        """The split and group of the threads and hashes that the project has already."""
        found: dict[str | bytes, tuple[str, int]] = {}
        for column, kind, where in (
            ("thread", str, "thread > '' AND project_id"),
            ("hash", bytes, "project_id + 0"),  # the sum steers SQLite to the index of hashes
        ):
            for values in chunks((bond for bond in bonds if isinstance(bond, kind)), 5000):
                rows = query(
                    f'SELECT {column}, split, "group" FROM collection_text '
                    f"WHERE {where} = %s AND {column} IN ({placeholders(values)})",
                    self.project.pk,
                    *values,
                )
                found |= {kind(bond): (split, group) for bond, split, group in rows}
        return found

    def _keep_places(self, texts: Sequence[Prepared]) -> list[Placed]:
        placed = []
        for record in (text.record for text in texts):
            key = ids.parse(self.project.pk, record.source_id)
            group = ids.parse(self.project.pk, record.thread, "g")
            if not (ids.number(key) and group):
                raise KoheraError(f"{record.source_id[:40]!r} is not an id from a Kohera release.")
            placed.append(Placed(key, record.domain[:100], record.split, group, record))
        return placed


@contextmanager
def storing(batch: Batch, progress: Progress) -> Iterator[Store]:
    """Imports into one project take turns, so that each sees the other's texts as duplicates."""
    progress.update("Starting")
    with lock(f"texts-{batch.project_id}"):
        batch.refresh_from_db()
        store = Store(batch, progress)
        try:
            yield store
        finally:
            discard_hidden(batch.project)
    if batch.kept >= 1000:
        refresh_statistics()


def discard_hidden(project: Project) -> None:
    """Delete the texts of an import that did not finish. Hold the lock on the project's texts."""
    shown = Project.objects.values_list("last_text", flat=True).get(pk=project.pk)
    hidden = Text.objects.filter(
        pk__range=(ids.key(project.pk, shown + 1), ids.last_key(project.pk))
    )
    for keys in chunks(hidden.order_by("pk").values_list("pk", flat=True)):
        with writing(project.pk):
            _listener(project).discard(keys[0], keys[-1])
            execute("DELETE FROM collection_text WHERE id BETWEEN %s AND %s", keys[0], keys[-1])


def _listener(project: Project) -> Listener:
    return import_string("annotation.queue.intake.Intake")(project)


def _thread(record: Record) -> str:
    return f"{record.source}:{record.thread[:200]}" if record.thread else ""


def fingerprints(texts: QuerySet[Any]) -> Fingerprints:
    rows = list(texts.values_list("hash", "signature", "source", "source_id"))
    return [row[0] for row in rows], [row[1] for row in rows], [row[2:] for row in rows if row[3]]
