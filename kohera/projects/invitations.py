"""One-use links that expire: to join a project, to set a password, or to set the site up."""

import secrets
from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from kohera.errors import KoheraError
from kohera.projects.audit_log import record
from kohera.projects.models import Invitation, Member
from kohera.projects.tokens import digest

JOIN_DAYS = 7
PASSWORD_DAYS = 1


def join_link(member: Member) -> str:
    if member.user_id or member.removed or member.is_model:
        raise KoheraError(f"{member.name} cannot be invited again.")
    return _link(JOIN_DAYS, member=member, user=None)


def password_link(user: User) -> str:
    return _link(PASSWORD_DAYS, member=None, user=user)


def setup_link() -> str | None:
    """The link that creates the first administrator, while there is none."""
    return None if has_administrator() else _link(PASSWORD_DAYS, member=None, user=None)


def has_administrator() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def reach_warning() -> str:
    if urlsplit(settings.SITE_URL).hostname not in ("localhost", "127.0.0.1", "::1"):
        return ""
    return (
        "This link works only on the computer that runs Kohera. To invite people elsewhere, "
        "start it with KOHERA_URL set to its address and --host 0.0.0.0."
    )


def find(secret: str) -> Invitation | None:
    invitation = Invitation.objects.filter(
        digest=digest(secret), expires__gt=timezone.now()
    ).first()
    if invitation and not invitation.member and not invitation.user and has_administrator():
        return None
    return invitation


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """Use the link up, and save `user` with what it grants."""
    # Deleting first makes the link one-use even when it is sent twice at the same moment.
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise KoheraError(_("This link has been used or has expired."))
    if not invitation.member and not invitation.user:
        user.is_superuser = user.is_staff = True
    user.save()
    if member := invitation.member:
        if not Member.objects.filter(pk=member.pk, user=None).update(user=user):
            raise KoheraError(_("This link has been used or has expired."))
        record(member.project, user, f"joined as {member.pseudonym}")


def _link(days: int, *, member: Member | None, user: User | None) -> str:
    secret = secrets.token_urlsafe(24)
    with transaction.atomic():
        Invitation.objects.filter(member=member, user=user).delete()  # a new link replaces the old
        expires = timezone.now() + timedelta(days=days)
        Invitation.objects.create(digest=digest(secret), member=member, user=user, expires=expires)
    return settings.SITE_URL + reverse("join", args=[secret])
