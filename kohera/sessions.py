"""Django's sessions and accounts, read without the ORM's cost, since every request needs them."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.contrib.sessions.backends import db
from django.utils import timezone

from kohera.database import find

BACKEND = f"{__name__}.Accounts"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found: Any = find(self.model, "session_key = %s", self.session_key)
        if found and found.expire_date > timezone.now():
            return self.decode(found.session_data)
        return super().load()


class Accounts(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return find(User, "id = %s AND is_active", user_id)
