"""Reddit credentials, from the environment or from what an administrator has saved."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING

from django.conf import settings

from kohera.errors import KoheraError
from kohera.home import write_private

if TYPE_CHECKING:
    from collection.sources.reddit import Credentials

FILE = "reddit.json"


def save(client_id: str, client_secret: str) -> None:
    write_private(settings.HOME / FILE, json.dumps([client_id, client_secret]))


def available() -> bool:
    return all(_pair())


def load() -> Credentials:
    from collection.sources.reddit import Credentials

    if not available():
        raise KoheraError(
            "Kohera has no Reddit credentials. Set REDDIT_CLIENT_ID and REDDIT_CLIENT_SECRET, "
            "or have an administrator enter them from the Collect page."
        )
    agent = os.environ.get("REDDIT_USER_AGENT", "kohera (research corpus collection)")
    client_id, client_secret = _pair()
    return Credentials(client_id, client_secret, agent, os.environ.get("KOHERA_REDDIT_URL", ""))


def _pair() -> tuple[str, str]:
    path = settings.HOME / FILE
    if "REDDIT_CLIENT_ID" not in os.environ and path.exists():
        client_id, client_secret = json.loads(path.read_text())
        return client_id, client_secret
    return os.environ.get("REDDIT_CLIENT_ID", ""), os.environ.get("REDDIT_CLIENT_SECRET", "")
