"""The base of every endpoint under a project."""

from typing import Any

from rest_framework.generics import GenericAPIView
from rest_framework.request import Request

from kohera.projects.access import CURATE, admit
from kohera.projects.models import Member, Project


class ProjectView(GenericAPIView):
    """Admits members by the same rule as the pages."""

    roles = CURATE
    writing_roles: frozenset[str] | None = None  # where changing takes more than reading
    member: Member
    project: Project

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method not in self.allowed_methods:
            self.http_method_not_allowed(request)
        reading = request.method in ("GET", "HEAD")
        roles = self.roles if reading else self.writing_roles or self.roles
        self.member = admit(request.user, kwargs["slug"], roles)
        self.project = self.member.project

    def validated(self) -> dict[str, Any]:
        """The request's body, checked by `serializer_class`."""
        serializer = self.serializer_class(data=self.request.data)  # type: ignore[misc]
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data
