from typing import Any

from django.contrib.auth.models import User
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from kohera.projects.tokens import find_user


class TokenAuthentication(authentication.TokenAuthentication):
    """DRF's `Authorization: Token …`, against tokens that are stored hashed."""

    def authenticate_credentials(self, key: str) -> tuple[User, Any]:
        user = find_user(key)
        if user is None:
            raise AuthenticationFailed("This token is unknown or has been revoked.")
        return user, None
