from typing import Any

from django.db.models import QuerySet
from rest_framework import generics
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from kohera.api.views import ProjectView
from kohera.errors import KoheraError
from kohera.projects import configuration, guidelines, invitations, members, tokens
from kohera.projects.access import ANYONE, CURATE, RESEARCH, visible_projects
from kohera.projects.api import serializers
from kohera.projects.models import AuditEntry, Member, Project, Role, Token


class Projects(generics.ListCreateAPIView):
    """Your projects. Administrators can create one."""

    serializer_class = serializers.ProjectSerializer

    def get_queryset(self) -> QuerySet[Project]:
        return visible_projects(self.request.user)

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if request.method == "POST" and not request.user.is_superuser:
            raise PermissionDenied("Only an administrator can create a project.")

    def perform_create(self, serializer: Any) -> None:
        serializer.instance = configuration.create(
            by=self.request.user, **serializer.validated_data
        )


class ProjectDetail(ProjectView, generics.RetrieveUpdateAPIView):
    """A project's settings."""

    roles, writing_roles = RESEARCH, CURATE
    serializer_class = serializers.ProjectSerializer
    http_method_names = ["get", "patch"]

    def get_object(self) -> Project:
        return self.project

    def perform_update(self, serializer: Any) -> None:
        if serializer.validated_data.pop("slug", self.project.slug) != self.project.slug:
            raise KoheraError("A project's slug cannot change.")
        configuration.update(self.project, self.request.user, **serializer.validated_data)


class ProjectGuidelines(ProjectView):
    """The guidelines in force. Putting other ones makes a new version."""

    roles, writing_roles = ANYONE, CURATE
    serializer_class = serializers.GuidelinesSerializer

    def get(self, request: Request, slug: str) -> Response:
        return Response(self.get_serializer(self.project.guidelines).data)

    def put(self, request: Request, slug: str) -> Response:
        data = self.validated()
        levels = tuple(guidelines.Level(**level) for level in data["levels"])
        wording = guidelines.Wording(data["question"], levels, data["body"])
        guidelines.revise(self.project, wording, request.user)
        return self.get(request, slug)


class Members(ProjectView, generics.ListCreateAPIView):
    """Adding a member answers with their invitation link. A known name gets the new role."""

    serializer_class = serializers.MemberSerializer

    def get_queryset(self) -> QuerySet[Member]:
        return self.project.members.filter(removed=False)

    def perform_create(self, serializer: Any) -> None:
        data = serializer.validated_data
        role = data.get("role", Role.ANNOTATOR)
        member = serializer.instance = members.add(
            self.project, data["name"], role, self.request.user
        )
        if not member.user_id:
            serializer.instance.invitation = invitations.join_link(member)


class MemberDetail(ProjectView, generics.DestroyAPIView):
    """Removing a member keeps their ratings, under the pseudonym."""

    serializer_class = serializers.MemberSerializer

    def get_queryset(self) -> QuerySet[Member]:
        return self.project.members.filter(removed=False).exclude(pk=self.member.pk)

    def perform_destroy(self, instance: Any) -> None:
        members.remove(instance, self.request.user)


class AuditLog(ProjectView, generics.ListAPIView):
    """Who did what."""

    serializer_class = serializers.AuditEntrySerializer

    def get_queryset(self) -> QuerySet[AuditEntry]:
        return AuditEntry.objects.filter(project=self.project)


class OwnTokens(generics.GenericAPIView):
    serializer_class = serializers.TokenSerializer

    def get_queryset(self) -> QuerySet[Token]:
        user: Any = self.request.user
        return user.tokens.all()


class Tokens(OwnTokens, generics.ListCreateAPIView):
    """Your API tokens."""

    def perform_create(self, serializer: Any) -> None:
        user: Any = self.request.user
        serializer.instance, secret = tokens.issue(user, serializer.validated_data["name"])
        serializer.instance.token = secret


class TokenDetail(OwnTokens, generics.DestroyAPIView):
    """Revoke a token."""
