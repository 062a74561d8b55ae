"""API tokens. Only their digests are stored, so a token is shown once."""

import hashlib
import secrets

from django.contrib.auth.models import User

from kohera.projects.models import Token


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def issue(user: User, name: str) -> tuple[Token, str]:
    secret = secrets.token_hex(24)
    return Token.objects.create(user=user, name=name, digest=digest(secret)), secret


def find_user(secret: str) -> User | None:
    found = User.objects.raw(
        "SELECT auth_user.* FROM auth_user JOIN projects_token ON user_id = auth_user.id "
        "WHERE digest = %s AND is_active",
        [digest(secret)],
    )
    return next(iter(found), None)
