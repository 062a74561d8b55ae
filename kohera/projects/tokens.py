"""API tokens. Only their digests are stored, so a token is shown once."""

import hashlib
import secrets

from django.contrib.auth.models import User

from kohera.database import find
from kohera.projects.models import Token


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def issue(user: User, name: str) -> tuple[Token, str]:
    secret = secrets.token_hex(24)
    return Token.objects.create(user=user, name=name, digest=digest(secret)), secret


def find_user(secret: str) -> User | None:
    owner = "SELECT user_id FROM projects_token WHERE digest = %s"
    return find(User, f"id = ({owner}) AND is_active", digest(secret))
