"""A curator's endpoints for texts."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import curating
from annotation.browsing import Filters, matching
from annotation.erasure import erasing, recheck, removal
from annotation.loading import load
from annotation.models import Purpose, Status
from collection import collecting, ids
from collection.anonymise import KINDS
from collection.api.views import OrderView, UploadSerializer
from collection.models import Split, Text
from kohera.api.views import ProjectView
from kohera.errors import KoheraError
from kohera.jobs.api import JobSerializer, accepted


class TextSerializer(serializers.ModelSerializer):
    id = serializers.CharField(source="public_id", read_only=True)
    text = serializers.CharField(source="body", read_only=True)
    status = serializers.ChoiceField(Status.choices, source="item.status", read_only=True)
    imported = serializers.IntegerField(source="item.imported", read_only=True, allow_null=True)
    adjudicated = serializers.IntegerField(source="item.adjudicated", allow_null=True)
    excluded = serializers.BooleanField(source="item.excluded")
    flagged = serializers.BooleanField(
        source="item.flagged", help_text="Set it to false to clear the flags."
    )
    purpose = serializers.ChoiceField(Purpose.choices, source="item.purpose")
    answer = serializers.IntegerField(source="item.answer", allow_null=True)
    explanation = serializers.CharField(
        source="item.explanation", allow_blank=True, max_length=2000
    )

    class Meta:
        model = Text
        read_only_fields = ["domain", "split", "source", "source_id", "url", "licence"]
        fields = [
            *["id", "text", *read_only_fields, "status", "imported", "adjudicated"],
            *["excluded", "flagged", "purpose", "answer", "explanation"],
        ]


class FilterSerializer(serializers.Serializer):
    search = serializers.CharField(required=False, max_length=200)
    domain = serializers.CharField(required=False)
    split = serializers.ChoiceField(Split.choices, required=False)
    status = serializers.ChoiceField(Status.choices, required=False)


class MaskSerializer(serializers.Serializer):
    words = serializers.CharField(max_length=1000)
    kind = serializers.ChoiceField(list(KINDS), default="name")


class LoadSerializer(UploadSerializer):
    split = serializers.ChoiceField(Split.choices, required=False)
    as_is = serializers.BooleanField(default=False)
    model_labelled = serializers.BooleanField(default=False)
    levels = serializers.DictField(
        child=serializers.IntegerField(),
        required=False,
        help_text="Levels by label name; `levels.NAME` in a form.",
    )
    rating_column = serializers.CharField(required=False)
    rater_column = serializers.CharField(required=False)
    split_column = serializers.CharField(required=False)


class Texts(ProjectView, generics.ListAPIView):
    """Search and filter the stored texts."""

    serializer_class = TextSerializer

    @extend_schema(parameters=[FilterSerializer])
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return self.list(request)

    def get_queryset(self) -> QuerySet[Text]:
        filters = FilterSerializer(data=self.request.query_params)
        filters.is_valid(raise_exception=True)
        return matching(self.project, Filters(**filters.validated_data)).select_related("item")


class TextView(ProjectView):
    def get_object(self) -> Text:
        return get_object_or_404(
            Text.of(self.project), pk=ids.parse(self.project.pk, self.kwargs["text_id"])
        )


class TextDetail(TextView, generics.RetrieveUpdateAPIView):
    """Read a text; adjudicate, exclude or clear it, or make it gold; or erase it everywhere."""

    serializer_class = TextSerializer
    http_method_names = ["get", "patch", "delete"]

    @transaction.atomic
    def perform_update(self, serializer: Any) -> None:
        project, item, by = self.project, serializer.instance.item, self.request.user
        changes = serializer.validated_data.get("item", {})
        if changes.get("flagged") and not item.flagged:
            raise KoheraError("Only an annotator's flag sets `flagged`. Use `excluded` instead.")
        if "adjudicated" in changes:
            curating.adjudicate(project, item.pk, changes["adjudicated"], by)
        if "excluded" in changes:
            curating.exclude(project, item.pk, changes["excluded"], by)
        if changes.get("flagged") is False:
            curating.clear_flags(project, item.pk, by)
        if changes.keys() & (names := {"purpose", "answer", "explanation"}):
            curating.set_purpose(
                project, item.pk, by=by, **{n: changes.get(n, getattr(item, n)) for n in names}
            )
        item.refresh_from_db()

    @extend_schema(responses={202: JobSerializer})
    def delete(self, request: Request, slug: str, text_id: str) -> Response:
        return accepted(erasing.start_erasing(self.project, [self.get_object().pk], request.user))


class Mask(TextView):
    """Mask words in a text, in earlier releases too."""

    serializer_class = MaskSerializer

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, slug: str, text_id: str) -> Response:
        text, data = self.get_object(), self.validated()
        return accepted(
            erasing.start_masking(self.project, text, data["words"], data["kind"], request.user)
        )


class Recheck(ProjectView):
    """Ask Reddit which comments are deleted there. The job's result lists their ids."""

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        return accepted(recheck.start(self.project, request.user))


class UndoBatch(ProjectView):
    """Undo a collection or a load whose texts nobody has rated or released."""

    @extend_schema(request=None, responses={202: JobSerializer})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        batch = get_object_or_404(self.project.batches, pk=pk)
        return accepted(removal.start_undoing(batch, request.user))


class Load(OrderView):
    """Bring in texts with their ratings."""

    serializer_class = LoadSerializer

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        return accepted(collecting.start(self.project, self.order(), request.user, load.TASK))
