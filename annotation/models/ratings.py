from __future__ import annotations

from django.db import models
from django.db.models import Q

from annotation.models.queue import Item, Purpose
from collection.models import visible_keys
from kohera.projects.models import Member, Project


class Rating(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="ratings", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="ratings")
    value = models.SmallIntegerField()
    purpose = models.CharField(max_length=10, choices=Purpose)  # the text's, when it was rated
    counts = models.BooleanField()  # ordinary work by someone who is not set aside
    # A loaded rating has none of the rest.
    guidelines = models.IntegerField(null=True)
    seconds = models.FloatField(null=True)
    hasty = models.BooleanField(db_default=False)  # too fast for the text to have been read
    time = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("item", "member", name="one_current_rating")]
        indexes = [
            models.Index(
                name="ratings_by_member", fields=["member", "purpose", "hasty", "seconds", "item"]
            )
        ]

    def __str__(self) -> str:
        return str(self.value)

    @staticmethod
    def of(project: Project) -> models.QuerySet[Rating]:
        first, last = visible_keys(project)
        return Rating.objects.filter(item__gt=first, item__lte=last)


class EarlierRating(models.Model):
    """What a rating was before its annotator changed it."""

    rating = models.ForeignKey(Rating, models.CASCADE, related_name="history")
    value = models.SmallIntegerField()
    guidelines = models.IntegerField(null=True)
    time = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.value)


class Flag(models.Model):
    class Reason(models.TextChoices):
        PERSONAL_DATA = "personal_data", "Personal data"
        WRONG_LANGUAGE = "wrong_language", "Wrong language"
        NOT_PROSE = "not_prose", "Not prose"

    item = models.ForeignKey(Item, models.CASCADE, related_name="flags")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    reason = models.CharField(max_length=20, choices=Reason)
    note = models.CharField(max_length=500, blank=True)
    cleared = models.BooleanField(default=False)
    time = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "item", "member", "reason", condition=Q(cleared=False), name="one_open_flag"
            )
        ]

    def __str__(self) -> str:
        return self.get_reason_display()
