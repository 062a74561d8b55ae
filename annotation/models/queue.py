from __future__ import annotations

from django.db import models
from django.db.models import Q

from collection import ids
from collection.models import Text, visible_keys
from kohera.projects.models import Member, Project


class Purpose(models.TextChoices):
    WORK = "work", "Ordinary text"
    GOLD = "gold", "Hidden gold text"
    PRACTICE = "practice", "Practice text"


class Status(models.TextChoices):
    """Only a ready text enters a release. Any other status is the reason why it does not."""

    READY = "ready", "ready"
    UNRATED = "unrated", "unrated"
    SHORT = "short", "short of a second rating"
    FLAGGED = "flagged", "flagged for personal data"
    EXCLUDED = "excluded", "excluded"
    GOLD = "gold", "gold"
    PRACTICE = "practice", "practice"


class Item(models.Model):
    """A text's place in the rating work. The row is narrow, so that counting them all is quick."""

    text = models.OneToOneField(Text, models.CASCADE, primary_key=True, related_name="item")
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    domain = models.CharField(max_length=100)  # copied from the text, where neither ever changes
    split = models.CharField(max_length=5)

    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.WORK)
    answer = models.SmallIntegerField(null=True)  # of a gold or practice text
    explanation = models.TextField(blank=True, db_default="")
    excluded = models.BooleanField(db_default=False)
    flagged = models.BooleanField(db_default=False)  # for personal data
    imported = models.SmallIntegerField(null=True)
    imported_by_model = models.BooleanField(default=False)
    adjudicated = models.SmallIntegerField(null=True)

    # annotation.queue.seats derives these from the ratings, the leases and the columns above.
    status = models.CharField(max_length=10, choices=Status)
    seats = models.SmallIntegerField()  # how many more annotators may take it now
    count = models.IntegerField()
    total = models.IntegerField()
    spread = models.SmallIntegerField()
    position = models.BigIntegerField()  # shuffled
    ticket = models.BigIntegerField(null=True)  # texts with one come first, in its order

    class Meta:
        constraints = [
            models.CheckConstraint(name="no_text_is_over_assigned", condition=Q(seats__gte=0)),
            models.CheckConstraint(
                name="gold_and_practice_have_answers",
                condition=Q(purpose=Purpose.WORK) | Q(answer__isnull=False),
            ),
        ]
        indexes = [
            models.Index(
                name="free_by_position",
                fields=["project", "position", "text"],
                condition=Q(seats__gt=0),
            ),
            models.Index(
                name="free_by_ticket",
                fields=["project", "ticket"],
                condition=Q(seats__gt=0, ticket__gt=0),
            ),
            models.Index(
                name="items_with_answers",
                fields=["project", "status", "text"],
                condition=Q(answer__gte=0),
            ),
            models.Index(
                name="items_in_dispute",
                fields=["project", "-spread", "text"],
                condition=Q(spread__gt=0),
            ),
            models.Index(
                name="items_by_status",
                fields=["project", "domain", "split", "status", "count", "text"],
            ),
        ]

    def __str__(self) -> str:
        return ids.public(self.pk)

    @staticmethod
    def of(project: Project) -> models.QuerySet[Item]:
        return Item.objects.filter(project=project, pk__lte=visible_keys(project)[1])


class Lease(models.Model):
    """A text given to an annotator who has not rated it. Rating it deletes the row."""

    class State(models.TextChoices):
        HELD = "held"
        LAPSED = "lapsed"  # the seat is free again, but a late rating is still taken
        SKIPPED = "skipped"

    item = models.ForeignKey(Item, models.CASCADE, related_name="leases", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="leases", db_index=False)
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    state = models.CharField(max_length=10, choices=State)
    expires = models.FloatField()  # seconds since the epoch

    class Meta:
        constraints = [models.UniqueConstraint("item", "member", name="one_lease")]
        indexes = [
            models.Index(name="leases_by_member", fields=["member", "state"]),
            models.Index(name="leases_by_expiry", fields=["project", "state", "expires"]),
        ]

    def __str__(self) -> str:
        return f"Lease of {ids.public(self.item_id)}"


class Desk(models.Model):
    """How far an annotator has come. Nothing behind the two cursors is looked at again."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="+")
    ticket = models.BigIntegerField(default=0)
    position = models.BigIntegerField(default=0)
    until_gold = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"Desk {self.pk}"
