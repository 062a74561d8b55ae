"""Queues the jobs that follow a new release."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.module_loading import import_string

from annotation.audit.projects import start_audit
from annotation.models import Release
from kohera.database import writing


def start(release: Release, by: Any = None) -> None:
    with writing(release.project_id):
        if Release.objects.filter(pk=release.pk, followed_up=False).update(followed_up=True):
            import_string("modelling.retraining.start")(release, by)
            start_audit(release.project, release)


def start_missed() -> None:
    """For a release whose process died just after it was cut."""
    a_while_ago = timezone.now() - timedelta(seconds=10)
    for release in Release.objects.filter(followed_up=False, created__lt=a_while_ago).order_by(
        "pk"
    ):
        start(release)
