"""Progress, annotators' quality, flags and agreement."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import curating
from annotation.agreement import stored
from annotation.models import Flag
from annotation.progress import Tally, tallies
from annotation.quality import qualities
from kohera.api.views import ProjectView
from kohera.projects.access import RESEARCH


class OpenFlagSerializer(serializers.ModelSerializer):
    text = serializers.CharField(source="item")

    class Meta:
        model = Flag
        fields = ["text", "member", "reason", "note", "time"]


class SetAsideSerializer(serializers.Serializer):
    set_aside = serializers.BooleanField()


class AgreementSerializer(serializers.Serializer):
    report = serializers.DictField(
        allow_null=True, help_text="As `kohera agreement --json` prints it."
    )
    job = serializers.IntegerField(
        allow_null=True, help_text="Set while the report is out of date."
    )


class Progress(ProjectView):
    """Texts by status for each split and domain, and each annotator's figures."""

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, slug: str) -> Response:
        def counts(tally: Tally) -> dict[str, int]:
            return dict(tally.statuses) | {"ratings_left": tally.ratings_left}

        counted = tallies(self.project)
        return Response(
            {
                "total": counts(counted.total),
                "splits": {name: counts(tally) for name, tally in counted.splits.items()},
                "domains": {name: counts(tally) for name, tally in counted.domains.items()},
                "disputed": curating.disputed(self.project).count(),
                "annotators": [
                    vars(each) | {"member": each.member.pk} for each in qualities(self.project)
                ],
            }
        )


class OpenFlags(ProjectView, generics.ListAPIView):
    """The flags that no curator has cleared."""

    serializer_class = OpenFlagSerializer

    def get_queryset(self) -> QuerySet[Flag]:
        return curating.open_flags(self.project).select_related("item")


class SetAside(ProjectView):
    """Stop or resume counting a member's ratings."""

    serializer_class = SetAsideSerializer

    def put(self, request: Request, slug: str, pk: int) -> Response:
        member, data = get_object_or_404(self.project.members, pk=pk), self.validated()
        curating.set_aside(member, data["set_aside"], request.user)
        return Response(data)


class Agreement(ProjectView):
    """The stored agreement report. If ratings have changed since, a job refreshes it."""

    roles = RESEARCH
    serializer_class = AgreementSerializer

    def get(self, request: Request, slug: str) -> Response:
        report, job = stored.current(self.project)
        return Response({"report": report and report.content, "job": job and job.pk})
