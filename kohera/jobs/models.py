from django.contrib.auth.models import User
from django.db import models
from django.db.models import Q

from kohera.projects.models import Project


class State(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE = [State.QUEUED, State.RUNNING]


class Job(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=200)
    task = models.CharField(max_length=200)  # the dotted path of `task(progress, **arguments)`
    arguments = models.JSONField(default=dict)
    queue = models.CharField(max_length=20, default="default")
    key = models.CharField(max_length=200, blank=True)  # jobs with one key do the same work
    for_researchers = models.BooleanField(default=False)  # they may cancel and retry it too
    next_url = models.CharField(max_length=200, blank=True)

    state = models.CharField(max_length=20, choices=State, default=State.QUEUED, db_index=True)
    token = models.CharField(max_length=32, blank=True)  # of the one attempt that may finish it
    attempts = models.SmallIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)
    sent = models.DateTimeField(null=True)
    started = models.DateTimeField(null=True)
    heartbeat = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)

    stage = models.CharField(max_length=200, blank=True)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0)
    log = models.TextField(blank=True)
    error = models.TextField(blank=True)
    result = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "project", "key", condition=Q(state__in=ACTIVE) & ~Q(key=""), name="one_active_job"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return self.project.url("job", self.pk)

    @property
    def active(self) -> bool:
        return self.state in ACTIVE

    @property
    def can_retry(self) -> bool:
        return self.state in (State.FAILED, State.CANCELLED)


class Worker(models.Model):
    """A sign of life from a machine that runs jobs."""

    name = models.CharField(max_length=200, unique=True)
    seen = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
