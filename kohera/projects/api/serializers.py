from rest_framework import serializers

from kohera.projects.configuration import SETTINGS
from kohera.projects.models import AuditEntry, Member, Project, Token


class ProjectSerializer(serializers.ModelSerializer):
    class Meta:
        model = Project
        fields = ["slug", *SETTINGS, "guidelines_version", "created"]
        extra_kwargs = {"name": {"required": False}}


class LevelSerializer(serializers.Serializer):
    value = serializers.IntegerField()
    name = serializers.CharField(max_length=50)
    definition = serializers.CharField(max_length=500, allow_blank=True, default="")


class GuidelinesSerializer(serializers.Serializer):
    version = serializers.IntegerField(read_only=True)
    question = serializers.CharField(max_length=300)
    levels = LevelSerializer(many=True)
    body = serializers.CharField(max_length=50_000, allow_blank=True)


class MemberSerializer(serializers.ModelSerializer):
    invitation = serializers.CharField(read_only=True, required=False, help_text="Shown once.")

    class Meta:
        model = Member
        fields = ["id", "name", "role", "pseudonym", "is_model", "set_aside", "invitation"]
        read_only_fields = ["is_model", "set_aside"]
        validators: list[object] = []


class TokenSerializer(serializers.ModelSerializer):
    token = serializers.CharField(read_only=True, required=False, help_text="Shown once.")

    class Meta:
        model = Token
        fields = ["id", "name", "created", "token"]


class AuditEntrySerializer(serializers.ModelSerializer):
    class Meta:
        model = AuditEntry
        fields = ["time", "actor", "action"]
