"""The copies of an SQLite database that are taken before it is migrated."""

from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from kohera.backups.databases import export

KEPT = 3


def back_up_database() -> None:
    folder = settings.HOME / "backups"
    folder.mkdir(exist_ok=True)
    export(folder / f"automatic-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    for old in _existing()[:-KEPT]:
        old.unlink()


def renew() -> None:
    """Replace the copies with one of the database as it is now, without what has been erased."""
    existing = _existing()
    for path in existing:
        path.unlink()
    if existing and connection.vendor == "sqlite":
        back_up_database()


def _existing() -> list[Path]:
    return sorted((settings.HOME / "backups").glob("automatic-*"))
