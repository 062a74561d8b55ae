"""Locks between the processes that share a data folder. A lock dies with its holder."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings


@contextmanager
def lock(name: str) -> Iterator[None]:
    with (settings.HOME / "locks" / name).open("ab", buffering=0) as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
