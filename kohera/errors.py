"""Failures whose message is meant for users."""

import errno


class KoheraError(Exception):
    """Says in one line what happened and what to do. Commands, pages and jobs show it as is."""


def describe(error: BaseException) -> str | None:
    """The line to show for a failure that is no fault in Kohera, and None for one that is."""
    if isinstance(error, KoheraError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The machine ran out of memory."
    if getattr(error, "errno", None) == errno.ENOSPC or "disk is full" in str(error):
        return "The disk is full. Free some space and try again."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return None
