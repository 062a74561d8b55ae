"""The endpoints that an annotator uses. No reply tells a text's split, gold or other ratings."""

from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import rating
from annotation.models import Flag, Rating
from annotation.queue import leasing
from annotation.views.rating import own_ratings
from collection import ids
from kohera.api.views import ProjectView
from kohera.projects.access import CURATE, RATE


class LeasedSerializer(serializers.Serializer):
    id = serializers.CharField()
    text = serializers.CharField()
    practice = serializers.BooleanField(required=False)


class FeedbackSerializer(serializers.Serializer):
    answer = serializers.IntegerField()
    explanation = serializers.CharField()


class HandSerializer(serializers.Serializer):
    texts = LeasedSerializer(many=True, help_text="Leased to you, the current one first.")
    state = serializers.ChoiceField(["rating", "waiting", "finished", "paused", "empty"])
    guidelines = serializers.IntegerField(help_text="The version in force.")
    feedback = FeedbackSerializer(required=False, help_text="After a practice text.")


class SkipSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=50)


class RateSerializer(SkipSerializer):
    rating = serializers.IntegerField()
    seconds = serializers.FloatField(
        required=False, min_value=0, max_value=10**9, help_text="Spent on the text."
    )


class FlagSerializer(SkipSerializer):
    reason = serializers.ChoiceField(Flag.Reason.choices)
    note = serializers.CharField(max_length=500, allow_blank=True, default="")


class RatingSerializer(serializers.ModelSerializer):
    text = serializers.SerializerMethodField()
    rating = serializers.IntegerField(source="value")

    class Meta:
        model = Rating
        fields = ["text", "rating", "guidelines", "time"]

    def get_text(self, rating: Rating) -> str:
        return ids.public(rating.item_id)


class FullRatingSerializer(RatingSerializer):
    annotator = serializers.CharField(source="member.name")
    model_labelled = serializers.BooleanField(source="member.is_model")

    class Meta:
        model = Rating
        fields = [
            *RatingSerializer.Meta.fields,
            "member",
            "annotator",
            "model_labelled",
            "purpose",
            "counts",
            "seconds",
        ]


class AnnotatorView(ProjectView):
    roles = RATE

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        # The page says whose ratings it holds, in case someone else has signed in beside it.
        if request.META.get("HTTP_KOHERA_MEMBER", str(self.member.pk)) != str(self.member.pk):
            raise NotAuthenticated("Someone else is signed in.")

    def reply(self, hand: leasing.Hand, feedback: rating.Feedback | None = None) -> Response:
        texts = [
            {"id": t.id, "text": t.text} | ({"practice": True} if t.practice else {})
            for t in hand.texts
        ]
        reply = {"texts": texts, "state": hand.state, "guidelines": self.project.guidelines_version}
        return Response(reply | ({"feedback": asdict(feedback)} if feedback else {}))


class Next(AnnotatorView):
    """Lease texts to rate. With none, `waiting` means that others hold the last ones."""

    @extend_schema(request=None, responses=HandSerializer)
    def post(self, request: Request, slug: str) -> Response:
        return self.reply(leasing.next_texts(self.member))


class Ratings(AnnotatorView, generics.ListAPIView):
    roles, writing_roles = CURATE, RATE
    serializer_class = RateSerializer

    def get_serializer_class(self) -> type[serializers.Serializer]:
        return FullRatingSerializer

    def get_queryset(self) -> QuerySet[Rating]:
        return Rating.of(self.project).select_related("member")

    @extend_schema(description="Every rating in the project, for curators.")
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return self.list(request)

    @extend_schema(request=RateSerializer, responses=HandSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Rate a text, or change your rating.

        The reply comes once the rating is on disk. Repeating the request changes nothing.
        """
        data = self.validated()
        return self.reply(
            *rating.rate(self.member, data["text"], data["rating"], data.get("seconds"))
        )


class OwnRatings(AnnotatorView, generics.ListAPIView):
    """Your own ratings."""

    serializer_class = RatingSerializer

    def get_queryset(self) -> QuerySet[Rating]:
        return own_ratings(self.member)


class Skips(AnnotatorView):
    """Leave a text to someone else."""

    serializer_class = SkipSerializer

    @extend_schema(responses=HandSerializer)
    def post(self, request: Request, slug: str) -> Response:
        return self.reply(rating.skip(self.member, self.validated()["text"]))


class Flags(AnnotatorView):
    """Report a text to the curators, and skip it."""

    serializer_class = FlagSerializer

    @extend_schema(responses=HandSerializer)
    def post(self, request: Request, slug: str) -> Response:
        data = self.validated()
        return self.reply(rating.flag(self.member, data["text"], data["reason"], data["note"]))
