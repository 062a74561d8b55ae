from django.db.models import QuerySet
from django.http import FileResponse, Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from kohera.api.views import ProjectView
from kohera.jobs.api import JobSerializer, accepted
from kohera.projects.access import RESEARCH
from modelling import allowance, curating, results, retraining, serving
from modelling.api import serializers
from modelling.forms import offered_orders
from modelling.models import Run


class RunView(ProjectView):
    roles = RESEARCH
    serializer_class = serializers.RunSerializer

    def get_queryset(self) -> QuerySet[Run]:
        return self.project.runs.select_related("release")


@extend_schema(parameters=[serializers.RunFilterSerializer])
class Runs(RunView, generics.ListAPIView):
    """The trained and failed runs, of every release or of one."""

    def get_queryset(self) -> QuerySet[Run]:
        queryset = super().get_queryset()
        wanted = serializers.RunFilterSerializer(data=self.request.query_params)
        wanted.is_valid(raise_exception=True)
        version = wanted.validated_data.get("release")
        return queryset.filter(release__version=version) if version else queryset


class RunDetail(RunView, generics.RetrieveAPIView):
    """A run's scores, settings and library versions."""


class Served(RunView, generics.RetrieveAPIView):
    """The run that scores new texts."""

    def get_object(self) -> Run:
        run = serving.served(self.project)
        if run is None:
            raise Http404("No model has been trained yet.")
        return run


class Download(RunView):
    """The model with its card, as a zip."""

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str, pk: int) -> FileResponse:
        return results.as_zip(self.get_object())


class Pin(RunView):
    """Serve this run whatever is trained later, or go back to serving the best."""

    @extend_schema(request=None)
    def post(self, request: Request, slug: str, pk: int, pinned: bool) -> Response:
        run = self.get_object()
        serving.pin(run, pinned, request.user)
        return Response(results.as_json(run))


class Train(ProjectView):
    """Retrain on a release, by default the latest. Replies with the jobs."""

    roles = RESEARCH
    serializer_class = serializers.TrainSerializer
    pagination_class = None

    @extend_schema(responses={202: JobSerializer(many=True)})
    def post(self, request: Request, slug: str) -> Response:
        asked = self.validated()
        release = retraining.latest_release(self.project)
        if "release" in asked:
            release = get_object_or_404(self.project.releases, version=asked["release"])
        seeds, encoder = asked.get("seeds", 0), asked.get("encoder", "")
        orders = offered_orders(self.project, asked["recipes"], seeds, encoder)
        jobs = retraining.retrain(release, orders, request.user)
        return Response(JobSerializer(jobs, many=True).data, status=202)


class Score(ProjectView):
    """Score texts with the served model. They are not stored."""

    roles = RESEARCH
    serializer_class = serializers.TextsSerializer

    @extend_schema(responses={200: serializers.ScoresSerializer, 429: OpenApiTypes.OBJECT})
    def post(self, request: Request, slug: str) -> Response:
        try:
            run, scores = allowance.score(self.member, self.validated()["texts"])
        except allowance.Busy as busy:
            return Response({"detail": str(busy)}, 429, headers={"Retry-After": str(busy.wait)})
        return Response({"run": run.pk, "scores": scores})


class Prioritise(ProjectView):
    """Have the served model move unrated train texts to the front of the queue."""

    serializer_class = serializers.PrioritiseSerializer

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        job = curating.start_prioritising(self.project, by=request.user, **self.validated())
        return accepted(job)


class Disputes(ProjectView):
    """The train labels that out-of-fold predictions dispute most."""

    serializer_class = serializers.DisputeSerializer
    pagination_class = None

    @extend_schema(responses=serializers.DisputeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        _run, disputes = curating.disputes(self.project)
        return Response(self.get_serializer(disputes, many=True).data)
