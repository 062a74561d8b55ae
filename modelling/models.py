from __future__ import annotations

from pathlib import Path

from django.conf import settings
from django.db import models
from django.db.models import Q

from annotation.models import Release
from kohera.projects.models import Member, Project
from modelling.recipes import RECIPES, TUNABLE


def cache_folder(project: Project) -> Path:
    """Holds only what can be computed again, so backups leave it out."""
    return settings.HOME / "cache" / project.slug


def models_folder(project: Project) -> Path:
    return settings.HOME / "models" / project.slug


class RunQuerySet(models.QuerySet["Run"]):
    def trained(self) -> RunQuerySet:
        return self.filter(error="").select_related("project", "release")


class Run(models.Model):
    """How training one recipe on one release turned out. Until then there is only its job."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    release = models.ForeignKey(Release, models.CASCADE, related_name="runs")
    recipe = models.CharField(max_length=50)
    settings = models.JSONField()
    seeds = models.SmallIntegerField()
    key = models.CharField(max_length=16)  # a digest of the three above
    checksum = models.CharField(max_length=64)  # the release's at the time: an erasure changes it

    error = models.TextField(blank=True)
    record = models.JSONField(default=dict)  # see modelling.artefacts.describe
    cv_f1 = models.FloatField("cross-validated F1", null=True)
    test_f1 = models.FloatField("test F1", null=True)
    seconds = models.FloatField(default=0)
    finished = models.DateTimeField()
    pinned = models.BooleanField(default=False)

    objects = RunQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint("release", "key", name="one_run"),
            models.UniqueConstraint("project", condition=Q(pinned=True), name="one_pinned_run"),
        ]

    def __str__(self) -> str:
        return f"{self.title} on v{self.release.version}"

    def get_absolute_url(self) -> str:
        return self.project.url("run", self.pk)

    @property
    def title(self) -> str:
        recipe = RECIPES[self.recipe]
        source = self.settings.get("encoder") or self.settings.get("vectors")
        files = (
            source != recipe.settings.get("encoder") and source,
            self.settings.get("unrated_file"),
        )
        details = [Path(file).name for file in files if file]
        details += [f"{name.replace('_', ' ')} {value:g}" for name, value in self.tuning.items()]
        return f"{recipe.title} ({', '.join(details)})" if details else recipe.title

    @property
    def tuning(self) -> dict[str, float]:
        """The settings that were asked for in place of the recipe's own."""
        own = RECIPES[self.recipe].settings
        return {
            name: self.settings[name]
            for name in TUNABLE
            if self.settings.get(name) != own.get(name)
        }

    @property
    def name(self) -> str:
        return f"{self.project.slug}-v{self.release.version}-{self.recipe}"

    @property
    def path(self) -> Path:
        return models_folder(self.project) / f"v{self.release.version}/{self.recipe}-{self.key}"

    @property
    def outdated(self) -> bool:
        """Whether a text was erased from the release, or masked in it, after this run."""
        return self.checksum != self.release.checksum


class Allowance(models.Model):
    """How often a member has scored texts this minute, counted across every web process."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="+")
    minute = models.BigIntegerField(default=0)
    requests = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.requests} requests"
