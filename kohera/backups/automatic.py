"""The copies of an SQLite database that are taken before it is migrated."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from kohera.backups.databases import export

KEPT = 3


def back_up_database() -> None:
    export(_next_path())
    for old in _existing()[:-KEPT]:
        old.unlink()


def retire_sqlite() -> None:
    """Once a site has moved to PostgreSQL, its former database is one more automatic copy."""
    former = settings.HOME / "kohera.sqlite3"
    if connection.vendor != "sqlite" and former.exists():
        with closing(sqlite3.connect(former)) as database:
            database.execute("PRAGMA journal_mode=DELETE")  # takes its log into the one file
        former.rename(_next_path())


def renew() -> None:
    """Replace the copies with one of the database as it is now, without what has been erased."""
    existing = _existing()
    for path in existing:
        path.unlink()
    if existing and connection.vendor == "sqlite":
        back_up_database()


def _next_path() -> Path:
    (settings.HOME / "backups").mkdir(exist_ok=True)
    return settings.HOME / "backups" / f"automatic-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def _existing() -> list[Path]:
    return sorted((settings.HOME / "backups").glob("automatic-*"))
