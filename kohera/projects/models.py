from __future__ import annotations

import uuid
from functools import cached_property

from django.contrib.auth.models import User
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from kohera import languages
from kohera.limits import TEXT_CHARACTERS


def _between(low: float, high: float) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class Project(models.Model):
    slug = models.SlugField(unique=True)
    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    name = models.CharField(max_length=100)
    language_code = models.CharField(
        "language",
        max_length=5,
        default="da",
        choices=[(code, language.name) for code, language in languages.LANGUAGES.items()],
    )
    scale_min = models.SmallIntegerField("lowest rating", default=1, validators=_between(0, 9))
    scale_max = models.SmallIntegerField("highest rating", default=3, validators=_between(1, 10))
    min_length = models.IntegerField(
        "shortest text", default=100, validators=_between(0, TEXT_CHARACTERS)
    )
    max_length = models.IntegerField(
        "longest text", default=300, validators=_between(1, TEXT_CHARACTERS)
    )
    test_share = models.FloatField(default=0.2, validators=_between(0, 1))
    test_ratings = models.SmallIntegerField(
        "ratings per test text", default=2, validators=_between(1, 100)
    )
    train_ratings = models.SmallIntegerField(
        "ratings per train text", default=1, validators=_between(1, 100)
    )
    lease_minutes = models.SmallIntegerField(default=30, validators=_between(1, 7 * 24 * 60))
    gold_every = models.SmallIntegerField(default=15, validators=_between(2, 1000))
    keep_wikipedia_names = models.BooleanField(default=False)
    licence = models.CharField("licence of the ratings", max_length=100, default="CC BY 4.0")
    reddit_permission = models.CharField(max_length=300, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    # Counters change under people's feet, so a project is only ever saved with `update_fields`.
    guidelines_version = models.IntegerField(default=0, editable=False)
    # Texts are numbered in order of arrival, and those above this number are still hidden.
    last_text = models.BigIntegerField(default=0, editable=False)
    last_ticket = models.BigIntegerField(default=0, editable=False)
    # Rises whenever ratings change; 0 until the first one.
    revision = models.BigIntegerField(default=0, editable=False)
    model_labelled = models.BooleanField(default=False, editable=False)  # in part or whole

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="scale_has_a_key_for_each_level",
                condition=Q(scale_max__gt=F("scale_min"), scale_max__lte=F("scale_min") + 9),
                violation_error_message="A scale has 2 to 10 levels, such as 1 to 3.",
            ),
            models.CheckConstraint(
                name="length_range_is_ordered",
                condition=Q(max_length__gte=F("min_length")),
                violation_error_message="The longest text cannot be shorter than the shortest.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url("project")

    def url(self, page: str, *arguments: object) -> str:
        return reverse(page, args=[self.slug, *arguments])

    @property
    def language(self) -> languages.Language:
        return languages.LANGUAGES[self.language_code]

    @property
    def scale(self) -> tuple[int, int]:
        return self.scale_min, self.scale_max

    @property
    def levels(self) -> range:
        return range(self.scale_min, self.scale_max + 1)

    @cached_property
    def guidelines(self) -> Guidelines:
        return Guidelines.objects.get(project=self, version=self.guidelines_version)


class Guidelines(models.Model):
    """One version of what annotators are told. Editing makes a new row."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    version = models.IntegerField()
    question = models.CharField(max_length=300)
    levels = models.JSONField()  # a list of {"value", "name", "definition"}
    body = models.TextField(blank=True)  # Markdown
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("project", "version", name="one_guidelines_version")]

    def __str__(self) -> str:
        return f"Guidelines, version {self.version}"


class Role(models.TextChoices):
    ANNOTATOR = "annotator"
    CURATOR = "curator"
    RESEARCHER = "researcher"


class Member(models.Model):
    """Someone's place in a project. It outlives the account, and so do their ratings.

    A member has no account until the invitation is accepted, or if they came with a loaded file.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="memberships")
    name = models.CharField(max_length=150)
    number = models.IntegerField()
    role = models.CharField(max_length=20, choices=Role, default=Role.ANNOTATOR)
    loaded = models.BooleanField(default=False)
    is_model = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    set_aside = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint("project", "user", name="one_membership"),
            models.UniqueConstraint("project", "number", name="one_pseudonym"),
            models.UniqueConstraint(
                "project", "name", condition=Q(removed=False), name="one_member_name"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name} (model-labelled)" if self.is_model else self.name

    @property
    def pseudonym(self) -> str:
        return f"{'model' if self.is_model else 'annotator'}-{self.number}"

    @property
    def curates(self) -> bool:
        return self.role == Role.CURATOR


class Invitation(models.Model):
    """A one-use link: to join as `member`, to set `user`'s password, or to set the site up."""

    digest = models.CharField(max_length=64, unique=True)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="invitations")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation until {self.expires:%Y-%m-%d}"


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class AuditEntry(models.Model):
    """Who did what. It names texts by id and never quotes them."""

    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="+")
    actor = models.CharField(max_length=150)
    action = models.CharField(max_length=500)
    time = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "audit log"

    def __str__(self) -> str:
        return f"{self.actor} {self.action}"
