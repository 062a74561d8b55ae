"""Locks between the processes that share a data folder. A lock dies with its holder."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from kohera.errors import KoheraError


@contextmanager
def lock(name: str, *, shared: bool = False, refusal: str = "") -> Iterator[None]:
    """With a `refusal`, raises that instead of waiting."""
    mode = (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (fcntl.LOCK_NB if refusal else 0)
    with (settings.HOME / "locks" / name).open("a+b", buffering=0) as file:
        try:
            fcntl.flock(file, mode)
        except BlockingIOError:
            raise KoheraError(refusal) from None
        yield
