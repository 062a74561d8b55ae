"""Adding, changing and removing the people in a project."""

from typing import Any

from django.apps import apps
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Max

from kohera.database import writing
from kohera.errors import KoheraError
from kohera.projects.audit_log import record
from kohera.projects.models import AuditEntry, Member, Project, Role


def find_or_create(project: Project, name: str, **fields: Any) -> Member:
    name = " ".join(name.split())
    if not 0 < len(name) <= 150:
        raise KoheraError("A member's name has 1 to 150 characters.")
    with writing(project.pk):
        if member := project.members.filter(name=name, removed=False).first():
            return member
        number = (project.members.aggregate(last=Max("number"))["last"] or 0) + 1
        return project.members.create(name=name, number=number, **fields)


def add(project: Project, name: str, role: str, by: Any = None) -> Member:
    """Add a member, or give the one of that name a new role."""
    with writing(project.pk):
        member = find_or_create(project, name, role=role)
        if member.is_model:
            raise KoheraError(f"{name} stands for a model's ratings here. Choose another name.")
        if role != Role.CURATOR:
            _keep_a_curator(member)
        member.role = role
        member.save(update_fields=["role"])
        record(project, by, f"gave {member.pseudonym} the role {role}")
    return member


def join_as_curator(project: Project, user: User) -> Member:
    with writing(project.pk):
        if member := project.members.filter(user=user).first():
            return member
        name = user.username
        while project.members.filter(name=name, removed=False).exists():
            name += "*"
        return find_or_create(project, name, user=user, role=Role.CURATOR)


def remove(member: Member, by: Any = None) -> None:
    """End someone's access and forget their name. Their ratings stay, under the pseudonym."""
    with writing(member.project_id):
        if member.user:
            entries = AuditEntry.objects.filter(project=member.project, actor=member.user.username)
            entries.update(actor=member.pseudonym)
        member.invitations.all().delete()
        member.user, member.name, member.removed = None, member.pseudonym, True
        member.save(update_fields=["user", "name", "removed"])
        # The stored agreement report names people, and so would one that is under way.
        apps.get_model("annotation.Report").objects.filter(project=member.project).delete()
        Project.objects.filter(pk=member.project_id, revision__gt=0).update(
            revision=F("revision") + 1
        )
        record(member.project, by, f"removed {member.pseudonym}")


def remove_account(user: User, by: Any = None) -> None:
    with transaction.atomic():
        others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk)
        if user.is_superuser and not others.exists():
            raise KoheraError("This is the only administrator. Make another one first.")
        for member in user.memberships.all():
            remove(member, by)
        record(None, by, f"removed account {user.pk}")
        user.delete()


def _keep_a_curator(member: Member) -> None:
    curators = member.project.members.filter(role=Role.CURATOR, user__isnull=False)
    if list(curators) == [member]:
        raise KoheraError("This is the project's only curator. Make someone else a curator first.")
