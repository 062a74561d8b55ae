from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from kohera.api.views import ProjectView
from kohera.jobs.models import Job
from kohera.jobs.views import steer, visible_jobs
from kohera.projects.access import RESEARCH


class JobSerializer(serializers.ModelSerializer):
    class Meta:
        model = Job
        fields = [
            *["id", "title", "state", "stage", "done", "total"],
            *["created", "started", "finished", "log", "error", "result"],
        ]


def accepted(job: Job) -> Response:
    """The reply of an endpoint that starts a job."""
    return Response(JobSerializer(job).data, status=202)


class JobView(ProjectView):
    roles = RESEARCH
    serializer_class = JobSerializer

    def get_queryset(self) -> QuerySet[Job]:
        return visible_jobs(self.member)


class Jobs(JobView, generics.ListAPIView):
    """The project's jobs."""


class JobDetail(JobView, generics.RetrieveAPIView):
    """A job's state, progress, log and result."""


class JobAction(JobView):
    """Cancel a job, or retry one that failed or was cancelled."""

    @extend_schema(request=None)
    def post(self, request: Request, slug: str, pk: int, action: str) -> Response:
        return Response(JobSerializer(steer(self.member, pk, action)).data)


urlpatterns = [
    path("jobs/", Jobs.as_view(), name="api-jobs"),
    path("jobs/<int:pk>/", JobDetail.as_view(), name="api-job"),
    path("jobs/<int:pk>/cancel/", JobAction.as_view(), {"action": "cancel"}, name="api-cancel-job"),
    path("jobs/<int:pk>/retry/", JobAction.as_view(), {"action": "retry"}, name="api-retry-job"),
]
