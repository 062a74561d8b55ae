from dataclasses import asdict

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.audit.projects import start_audit
from annotation.models import Release
from annotation.releases import comparing, cutting, downloads
from kohera.api.views import ProjectView
from kohera.jobs.api import JobSerializer, accepted
from kohera.projects.access import CURATE, RESEARCH


class ReleaseSerializer(serializers.ModelSerializer):
    class Meta:
        model = Release
        fields = ["version", "checksum", "created", "manifest", "audit"]
        read_only_fields = fields


class ReleaseView(ProjectView):
    roles, writing_roles = RESEARCH, CURATE
    serializer_class = ReleaseSerializer
    lookup_field = "version"

    def get_queryset(self) -> QuerySet[Release]:
        return self.project.releases.all()


class Releases(ReleaseView, generics.ListAPIView):
    """The project's releases."""

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Cut the next release. The job's result holds `version`, `checksum` and `new`."""
        return accepted(cutting.start(self.project, request.user))


class ReleaseDetail(ReleaseView, generics.RetrieveAPIView):
    """A release's manifest and audit."""


class Download(ReleaseView):
    """The release as one zip."""

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str, version: int) -> HttpResponseBase:
        return downloads.as_zip(self.get_object())


class Compare(ReleaseView):
    """What differs from this release to the other."""

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, slug: str, version: int, other: int) -> Response:
        after = get_object_or_404(self.get_queryset(), version=other)
        return Response(asdict(comparing.compare(self.get_object(), after)))


class Audit(ProjectView):
    """Audit the project's texts. The job's result holds the findings."""

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        return accepted(start_audit(self.project))
