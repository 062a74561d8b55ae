"""Erases texts, or masks spans of them, everywhere that Kohera has put their words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.utils.module_loading import import_string

from annotation.erasure import masks
from annotation.erasure.releases import redact
from annotation.models import Flag, Item, Report
from annotation.queue import leasing, seats
from collection import ids, uploads
from collection.models import Batch, Redaction, Text
from collection.storing import discard_hidden
from kohera.backups import automatic
from kohera.database import chunks, purge_deleted, writing
from kohera.errors import KoheraError
from kohera.jobs.control import enqueue
from kohera.jobs.models import Job
from kohera.locks import lock
from kohera.progress import Progress
from kohera.projects.audit_log import record
from kohera.projects.models import Project


@dataclass(frozen=True)
class Edit:
    text: Text
    mask: masks.Mask | None = None  # None erases the text
    redaction: Redaction | None = None  # its record, where a restore applies it again


def find(project: Project, names: Iterable[str]) -> list[int]:
    """The keys of the texts with these ids or source ids."""
    keys: list[int] = []
    for name in names:
        found = Text.of(project).filter(pk=ids.parse(project.pk, name)).values_list("pk", flat=True)
        if name and not found:
            by_source = Text.of(project).filter(source_id__in=[name, name.removeprefix("t1_")])
            found = by_source.values_list("pk", flat=True)
        if not found:
            raise KoheraError(f"No text in {project.slug} has the id or source id {name!r}.")
        if len(set(found.values_list("hash"))) > 1:
            listed = ", ".join(ids.public(key) for key in found[:10])
            raise KoheraError(f"Several texts have the source id {name!r}. Choose by id: {listed}.")
        keys += found
    return keys


def start_erasing(project: Project, keys: list[int], by: Any) -> Job:
    with writing(project.pk):
        for chunk in chunks(keys):  # out of sight at once, whenever the job gets to run
            Item.objects.filter(pk__in=chunk).update(excluded=True)
            leasing.withdraw(project, chunk)
        arguments = {"project_id": project.pk, "keys": keys, "user_id": by.pk}
        title = f"Erase {ids.public(keys[0])}" if len(keys) == 1 else f"Erase {len(keys):,} texts"
        return enqueue(project, title, f"{__name__}.erase", arguments, user=by)


def start_masking(project: Project, text: Text, phrase: str, kind: str, by: Any) -> Job:
    mask = masks.plan(text.body, phrase, kind, project.language)
    return enqueue(
        project,
        f"Mask words in {text.public_id}",
        f"{__name__}.mask",
        {"project_id": project.pk, "key": text.pk, "planned": mask, "user_id": by.pk},
        user=by,
        next_url=project.url("text", text.public_id),
    )


def erase(
    progress: Progress, project_id: int, keys: list[int], user_id: int | None = None
) -> dict[str, Any]:
    """Every copy of a text goes with it."""
    project = Project.objects.get(pk=project_id)
    with lock(f"texts-{project_id}"):
        hashes = Text.of(project).values("hash")
        copies = (
            Text.of(project).filter(hash__in=hashes.filter(pk__in=chunk)) for chunk in chunks(keys)
        )
        texts = {text.pk: text for chunk in copies for text in chunk}
        versions = apply(project, [Edit(text) for text in texts.values()], progress, user_id)
    return {"erased": [text.public_id for text in texts.values()], "redacted_releases": versions}


def mask(
    progress: Progress, project_id: int, key: int, planned: masks.Mask, user_id: int | None = None
) -> dict[str, Any]:
    project = Project.objects.get(pk=project_id)
    with lock(f"texts-{project_id}"):
        text = Text.of(project).filter(pk=key).first()
        if text is None:
            raise KoheraError("The text has been erased meanwhile.")
        earlier = Redaction.objects.filter(project_uid=project.uid, hash=text.hash)
        done = any(redaction.mask == planned for redaction in earlier)
        if not done and len(text.body) != planned["size"]:
            raise KoheraError("The text has changed meanwhile. Open it, and mask the words again.")
        copies = [] if done else Text.of(project).filter(hash=text.hash, body=text.body)
        versions = apply(project, [Edit(each, planned) for each in copies], progress, user_id)
    return {"redacted_releases": versions}


def apply(
    project: Project, edits: Sequence[Edit], progress: Progress, user_id: int | None = None
) -> list[int]:
    """Hold the lock on the project's texts. Returns the versions of the releases that changed.

    The database changes last, so that an interrupted attempt finds everything again.
    """
    bodies = {e.text.pk: masks.apply(e.text.body, e.mask) if e.mask else None for e in edits}
    with lock(f"releases-{project.pk}"):
        versions = redact(
            project, {ids.public(key): body for key, body in bodies.items()}, progress
        )
        if edits:
            progress.update("Clearing models and caches")
            import_string("modelling.erasure.forget")(project, [edit.text.body for edit in edits])
        by = User.objects.filter(pk=user_id).first() if user_id else None
        for chunk in chunks(edits, 200):
            with writing(project.pk):
                for edit in chunk:
                    _store(project, edit, bodies[edit.text.pk], by)
    uploads.delete(project)
    project.batches.filter(dry_run=True).delete()
    discard_hidden(project)
    clear_leftovers(progress)
    if versions:
        progress.log(f"Redacted {', '.join(f'v{version}' for version in versions)}.")
    progress.log("Downloaded releases and backups that you made yourself still hold the words.")
    if uploads.inbox():
        progress.log(f"So may the files in {settings.HOME / 'inbox'}, which Kohera never changes.")
    return versions


def clear_leftovers(progress: Progress) -> None:
    """Take deleted words out of the database's files and its automatic backups."""
    progress.update("Clearing the database's files")
    purge_deleted(Text, Flag, Item, Batch, Report)
    automatic.renew()


def _store(project: Project, edit: Edit, body: str | None, by: Any) -> None:
    text = edit.text
    redaction = edit.redaction or Redaction(
        project_uid=project.uid,
        hash=text.hash,
        signature=text.signature,
        source=text.source,
        source_id=text.source_id,
        mask=edit.mask,
    )
    redaction.applied = True
    redaction.save()
    record(project, by, f"{'erased' if body is None else 'masked words in'} text {text.public_id}")
    if body is None:
        if text.item.count:
            seats.ratings_changed(project)
        Text.objects.filter(pk=text.pk).delete()
        return
    Text.objects.filter(pk=text.pk).update(body=body, length=project.language.measure(body))
    # Notes may repeat the words.
    Flag.objects.filter(item=text.pk).update(note="")
    for start, end in (edit.mask or {})["spans"]:
        words = text.body[start:end]
        if words in text.item.explanation:
            text.item.explanation = text.item.explanation.replace(words, "…")
            text.item.save(update_fields=["explanation"])
