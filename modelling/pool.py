"""Finds a project's unrated texts, among those it has collected or in a file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.db.models import Max, QuerySet

from annotation.models import Item, Status
from collection import ids
from collection.dedupe import signatures
from collection.models import Redaction, Split, Text
from collection.pipeline import Known, Pipeline, Rules
from collection.sources.files import read_file
from collection.storing import fingerprints
from kohera.limits import TEXT_CHARACTERS
from kohera.locks import lock
from kohera.progress import Progress
from kohera.projects.models import Project
from modelling import unrated
from modelling.corpus import Corpus


class Pool:
    """A release's corpus with unrated texts added, as they were when this was made."""

    def __init__(self, project: Project, release: Corpus, file: str, progress: Progress) -> None:
        self.project = project
        # An erasure holds this lock, so any that is not counted here will make the pool stale.
        with lock(f"releases-{project.pk}"):
            self.last_redaction = self._redactions().aggregate(last=Max("pk"))["last"] or 0
        project.refresh_from_db(fields=["last_text"])
        progress.update("Choosing the unrated texts")
        rows = self._from_file(Path(file), progress) if file else self._collected(release)
        self.corpus = release.with_unrated(rows, self._test_texts())

    def stale(self) -> bool:
        return self._redactions().filter(pk__gt=self.last_redaction).exists()

    def erased(self) -> list[str]:
        """Those of its texts that have been erased or masked since."""
        since = _barred(self._redactions().filter(pk__gt=self.last_redaction))
        texts = self.corpus.unrated.texts
        pairs = zip(texts, signatures(texts, self.project.language), strict=True)
        return [text for text, signature in pairs if since.holds(text, signature, "")]

    def _collected(self, release: Corpus) -> Iterator[dict[str, Any]]:
        """The train texts outside the release, so that rating them meanwhile changes nothing."""
        released = set(release.train.ids)
        waiting = Status.UNRATED, Status.SHORT, Status.READY
        items = Item.of(self.project).filter(split=Split.TRAIN, status__in=waiting)
        # In the order of their hashes, which is a random sample that never changes.
        found = items.order_by("text__hash", "pk").values_list("pk", "text__body", "text__thread")
        for key, body, thread in found.iterator():
            if ids.public(key) not in released:
                yield {"id": ids.public(key), "text": body, "thread": _bare(thread)}

    def _from_file(self, path: Path, progress: Progress) -> Iterator[dict[str, Any]]:
        """Cleaned and masked as if they were collected, since an encoder can memorise."""
        language = self.project.language
        rules = Rules(
            language, unrated.SHORTEST, TEXT_CHARACTERS, limit=unrated.MOST, per_thread=None
        )
        known = Known((), (), (), *fingerprints(self._redactions()))
        pipeline = Pipeline(rules, known, progress)
        for prepared in pipeline.run(read_file(path, language)):
            yield {"text": prepared.record.text, "thread": prepared.record.thread[:200]}
        for reason, count in pipeline.dropped.items():
            progress.log(f"Dropped {count:,} of the file's texts: {reason}.")

    def _test_texts(self) -> unrated.Barred:
        """All of them, and not only those that have been rated and released so far."""
        texts = Text.of(self.project).filter(split=Split.TEST)
        threads = texts.exclude(thread="").values_list("thread", flat=True).distinct()
        bodies = list(texts.values_list("body", flat=True))
        return unrated.Barred.of(bodies, self.project.language, set(map(_bare, threads)))

    def _redactions(self) -> QuerySet[Redaction]:
        return Redaction.objects.filter(project_uid=self.project.uid)


def _barred(redactions: QuerySet[Redaction]) -> unrated.Barred:
    return unrated.Barred(*fingerprints(redactions)[:2])


def _bare(thread: str) -> str:
    """A stored thread without its source, which a file of the same texts may not reveal."""
    return thread.partition(":")[2]
