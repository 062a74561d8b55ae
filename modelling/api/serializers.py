from typing import Any

from rest_framework import serializers

from kohera.limits import TEXT_CHARACTERS
from modelling.allowance import TEXTS_A_REQUEST
from modelling.curating import MOST_MOVED, STRATEGIES
from modelling.models import Run
from modelling.recipes import MOST_SEEDS, RECIPES
from modelling.results import as_json

REPORT = "Six metrics with `intervals`, `domains` and `confusion`."


class RunSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    recipe = serializers.CharField()
    release = serializers.IntegerField(help_text="Its version.")
    release_checksum = serializers.CharField()
    error = serializers.CharField(allow_null=True)
    pinned = serializers.BooleanField()
    finished = serializers.DateTimeField()
    seconds = serializers.FloatField()
    test = serializers.DictField(allow_null=True, help_text=REPORT)
    cv = serializers.DictField(allow_null=True, help_text=REPORT)
    settings = serializers.DictField()
    versions = serializers.DictField()
    unrated = serializers.DictField(allow_null=True, help_text="Their number and checksum.")
    pretraining = serializers.DictField(allow_null=True, help_text="The loss before and after.")
    seeds = serializers.ListField(child=serializers.DictField())
    curve = serializers.ListField(child=serializers.DictField())
    notes = serializers.ListField(child=serializers.CharField())

    def to_representation(self, instance: Run) -> dict[str, Any]:
        return as_json(instance)


class RunFilterSerializer(serializers.Serializer):
    release = serializers.IntegerField(required=False, min_value=1, max_value=2**31 - 1)


class TrainSerializer(RunFilterSerializer):
    recipes = serializers.ListField(
        child=serializers.ChoiceField(list(RECIPES)),
        default=list,
        max_length=len(RECIPES),
        help_text="Default: all that a new release trains.",
    )
    seeds = serializers.IntegerField(required=False, min_value=1, max_value=MOST_SEEDS)
    encoder = serializers.CharField(required=False, help_text="One that the operator lists.")


class TextsSerializer(serializers.Serializer):
    texts = serializers.ListField(
        child=serializers.CharField(
            allow_blank=True, trim_whitespace=False, max_length=TEXT_CHARACTERS
        )
    )

    def to_internal_value(self, data: Any) -> Any:
        # A list field checks its length only after it has checked every item.
        texts = data.get("texts") if isinstance(data, dict) else None
        if isinstance(texts, list) and len(texts) > TEXTS_A_REQUEST:
            raise serializers.ValidationError({"texts": [f"Send at most {TEXTS_A_REQUEST}."]})
        return super().to_internal_value(data)


class SentenceSerializer(serializers.Serializer):
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    effect = serializers.FloatField(help_text="The text's score less its score without it.")
    pulls_down = serializers.BooleanField()


class ParagraphSerializer(serializers.Serializer):
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    weight = serializers.FloatField(help_text="Its share of the model's attention.")


class ScoreSerializer(serializers.Serializer):
    rating = serializers.IntegerField(allow_null=True, help_text="Null for a blank text.")
    score = serializers.FloatField(allow_null=True)
    sentences = SentenceSerializer(many=True)
    paragraphs = ParagraphSerializer(many=True, help_text="Empty unless the model weighs them.")


class ScoresSerializer(serializers.Serializer):
    run = serializers.IntegerField()
    scores = ScoreSerializer(many=True)


class PrioritiseSerializer(serializers.Serializer):
    strategy = serializers.ChoiceField(list(STRATEGIES), default="uncertain")
    count = serializers.IntegerField(default=50, min_value=1, max_value=MOST_MOVED)


class DisputeSerializer(serializers.Serializer):
    text = serializers.CharField(source="text.public_id")
    label = serializers.IntegerField()  # type: ignore[assignment]
    score = serializers.FloatField()
