from __future__ import annotations

import uuid
from typing import Any

from django.db import models
from django.db.models import Q

from collection import ids
from kohera.jobs.models import Job
from kohera.projects.models import Project


class Split(models.TextChoices):
    TRAIN = "train"
    TEST = "test"


class Batch(models.Model):
    """One collection or load, with its report."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="batches")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=200)
    credit = models.CharField(max_length=500, blank=True)
    as_is = models.BooleanField(default=False)
    dry_run = models.BooleanField(default=False)
    finished = models.BooleanField(default=False)
    kept = models.BigIntegerField(default=0)
    merged = models.BigIntegerField(default=0)  # ratings added to texts that the project had
    dropped = models.JSONField(default=dict)  # texts by reason
    masked = models.JSONField(default=dict)  # spans by kind
    preview = models.JSONField(default=list)  # a dry run's first texts
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return self.project.url("batch", self.pk)

    def report(self) -> dict[str, Any]:
        counts = {name: getattr(self, name) for name in ("kept", "dropped", "masked", "merged")}
        return {"batch": self.pk} | counts


def visible_keys(project: Project) -> tuple[int, int]:
    """The range of keys of the project's texts, less those of an unfinished batch."""
    return ids.key(project.pk, 0), ids.key(project.pk, project.last_text)


class Text(models.Model):
    id = models.BigIntegerField(primary_key=True)  # see collection.ids
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="texts")
    domain = models.CharField(max_length=100)
    split = models.CharField(max_length=5, choices=Split)
    group = models.BigIntegerField()  # the key of the first text from the same thread
    length = models.IntegerField()
    # Both describe the text as first stored, so it is still recognised after a curator masks it.
    hash = models.BinaryField(max_length=16, db_index=True)
    signature = models.BinaryField()
    source = models.CharField(max_length=20)
    source_id = models.TextField(blank=True)
    thread = models.CharField(max_length=250, blank=True)
    url = models.TextField(blank=True)
    licence = models.TextField(blank=True)
    body = models.TextField()

    class Meta:
        indexes = [
            models.Index(name="text_by_domain", fields=["project", "domain", "split", "id"]),
            models.Index(
                name="text_by_thread", fields=["project", "thread"], condition=Q(thread__gt="")
            ),
        ]
        constraints = [
            models.CheckConstraint(name="text_has_a_split", condition=Q(split__in=Split.values))
        ]

    def __str__(self) -> str:
        return self.public_id

    @property
    def public_id(self) -> str:
        return ids.public(self.pk)

    @staticmethod
    def of(project: Project) -> models.QuerySet[Text]:
        return Text.objects.filter(pk__range=visible_keys(project))


class Redaction(models.Model):
    """A text that was erased, or spans of one that were masked, without any of the words.

    It names its project by uid, so that it can outlive a restore and be applied again.
    """

    uid = models.UUIDField(default=uuid.uuid4, unique=True)
    project_uid = models.UUIDField(db_index=True)
    hash = models.BinaryField(max_length=16)
    signature = models.BinaryField()
    source = models.CharField(max_length=20)
    source_id = models.TextField(blank=True)
    # For a mask: {"size": the text's characters before, "spans": [[start, end]], "placeholder"}.
    mask = models.JSONField(null=True)
    applied = models.BooleanField(
        default=True
    )  # False if it was carried over a restore, until it is
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return "Mask" if self.mask else "Erasure"
