from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from collection import collecting, credentials, uploads
from collection.models import Batch
from collection.orders import SOURCES, Order
from collection.sources.reddit import LISTINGS, PERIODS
from kohera.api.parsing import JSONParser
from kohera.api.views import ProjectView
from kohera.errors import KoheraError
from kohera.jobs.api import JobSerializer, accepted


class UploadSerializer(serializers.Serializer):
    file = serializers.FileField(required=False)
    inbox = serializers.CharField(required=False, help_text="The name of a file in the inbox.")
    limit = serializers.IntegerField(required=False, min_value=1, max_value=10_000_000)
    seed = serializers.IntegerField(required=False, min_value=0, max_value=2**31)
    domain = serializers.CharField(required=False, max_length=100)
    licence = serializers.CharField(required=False, max_length=200)
    credit = serializers.CharField(required=False, max_length=500)
    text_column = serializers.CharField(required=False)
    id_column = serializers.CharField(required=False)
    domain_column = serializers.CharField(required=False)
    group_column = serializers.CharField(required=False)
    dry_run = serializers.BooleanField(default=False)


class CollectSerializer(UploadSerializer):
    source = serializers.ChoiceField(SOURCES, default="file")  # type: ignore[assignment]
    subreddit = serializers.CharField(required=False, max_length=50)
    listing = serializers.ChoiceField(list(LISTINGS), required=False)
    period = serializers.ChoiceField(list(PERIODS), required=False)
    per_thread = serializers.IntegerField(required=False, min_value=1, max_value=10**6)
    budget = serializers.IntegerField(required=False, min_value=0, max_value=10**6)


class BatchSerializer(serializers.ModelSerializer):
    class Meta:
        model = Batch
        fields = [
            *["id", "title", "job", "created", "as_is", "dry_run", "finished"],
            *["kept", "dropped", "masked", "merged", "preview"],
        ]


class OrderView(ProjectView):
    parser_classes = [JSONParser, MultiPartParser]

    def order(self) -> Order:
        data: dict[str, Any] = {"source": "file"} | self.validated()
        file, name = data.pop("file", None), data.pop("inbox", None)
        if data["source"] == "reddit":
            credentials.load()
        elif file or name:
            handle = uploads.save(self.project, [file]) if file else f"inbox:{name}"
            data["path"] = str(uploads.resolve(self.project, handle))
        else:
            raise KoheraError("Send a `file`, or the name of one in the `inbox`.")
        return Order.from_options(data)


class Collect(OrderView):
    """Collect texts from a file or from Reddit. The job's result holds `kept` and `dropped`."""

    serializer_class = CollectSerializer

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        return accepted(collecting.start(self.project, self.order(), request.user))


class Batches(ProjectView, generics.ListAPIView):
    """The report of each collection and load."""

    serializer_class = BatchSerializer

    def get_queryset(self) -> QuerySet[Batch]:
        return self.project.batches.all()
