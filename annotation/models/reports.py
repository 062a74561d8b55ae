from pathlib import Path

from django.conf import settings
from django.db import models

from kohera.projects.models import Project


class Release(models.Model):
    """A release's folder is the truth. This row says that it is whole, and repeats its summary."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="releases")
    version = models.IntegerField()
    checksum = models.CharField(max_length=64)
    manifest = models.JSONField()
    audit = models.JSONField(null=True)
    followed_up = models.BooleanField(default=False)  # its retraining has been queued
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("project", "version", name="one_release_version")]
        get_latest_by = "version"

    def __str__(self) -> str:
        return f"{self.project} v{self.version}"

    def get_absolute_url(self) -> str:
        return self.project.url("release", self.version)

    @property
    def path(self) -> Path:
        return settings.HOME / "releases" / self.project.slug / f"v{self.version}"

    @property
    def name(self) -> str:
        return f"{self.project.slug}-v{self.version}"


class Report(models.Model):
    """A project's agreement, as last computed."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    revision = models.BigIntegerField()  # the project's, at the time
    content = models.JSONField()
    time = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Agreement at revision {self.revision}"
