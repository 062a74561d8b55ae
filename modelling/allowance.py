"""Keeps scoring through the web server from crowding out the annotators."""

import threading
import time
from collections.abc import Sequence
from typing import Any

from kohera.database import writing
from kohera.errors import KoheraError
from kohera.limits import TEXT_CHARACTERS
from kohera.projects.models import Member
from modelling import serving
from modelling.models import Allowance, Run

REQUESTS_A_MINUTE = 60
TEXTS_A_REQUEST = 100
CHARACTERS_A_REQUEST = 2 * TEXT_CHARACTERS

# A model uses every core, so requests take turns, and only some of a process's threads may wait.
_turn = threading.Lock()
_places = threading.BoundedSemaphore(4)


class Busy(KoheraError):
    def __init__(self, message: str, wait: int) -> None:
        super().__init__(message)
        self.wait = wait


def score(member: Member, texts: Sequence[str]) -> tuple[Run, list[dict[str, Any]]]:
    """The served run, and what it makes of each text."""
    if len(texts) > TEXTS_A_REQUEST or sum(map(len, texts)) > CHARACTERS_A_REQUEST:
        raise KoheraError(
            f"A request takes up to {TEXTS_A_REQUEST} texts with {CHARACTERS_A_REQUEST:,} "
            "characters in all. Send fewer at a time, or use `kohera score`."
        )
    run = serving.require_served(member.project)
    _spend(member)
    if not _places.acquire(blocking=False):
        raise Busy("The server is busy scoring other texts. Try again in a moment.", 5)
    try:
        with _turn:
            return run, serving.score(run, texts)
    finally:
        _places.release()


def _spend(member: Member) -> None:
    minute, second = divmod(int(time.time()), 60)
    with writing(member.project_id):
        allowance, _ = Allowance.objects.get_or_create(member=member)
        used = allowance.requests if allowance.minute == minute else 0
        if used >= REQUESTS_A_MINUTE:
            limit = f"You can score {REQUESTS_A_MINUTE} times a minute."
            raise Busy(f"{limit} Try again in {60 - second} seconds.", 60 - second)
        allowance.minute, allowance.requests = minute, used + 1
        allowance.save()
