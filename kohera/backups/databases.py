"""Copies the site's database to and from an SQLite file, whichever kind the site uses."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from kohera.database import chunks, execute, insert, snapshot
from kohera.errors import KoheraError

ALIAS = "backup"


def export(path: Path) -> None:
    """One consistent moment of the database. Nobody waits for it."""
    if connection.vendor == "sqlite":
        execute("VACUUM INTO %s", str(path))
        return
    with _attached(path), snapshot(), transaction.atomic(ALIAS):
        _copy("default", ALIAS)


@contextmanager
def importing(path: Path) -> Iterator[None]:
    """Replace every row with the file's, unless the block fails. The file is migrated first."""
    try:
        with closing(sqlite3.connect(path)) as file:
            file.execute("SELECT 1 FROM django_migrations")
    except sqlite3.DatabaseError as error:
        raise KoheraError("The backup's database is damaged. Use another backup.") from error
    with _attached(path), transaction.atomic():
        _copy(ALIAS, "default")
        yield


@contextmanager
def _attached(path: Path) -> Iterator[None]:
    options = {"init_command": "PRAGMA synchronous=OFF"}
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    connections[ALIAS] = DatabaseWrapper(
        connections.configure_settings({"default": described})["default"], ALIAS
    )
    try:
        executor = MigrationExecutor(connections[ALIAS])
        if set(executor.loader.applied_migrations) - set(executor.loader.disk_migrations):
            raise KoheraError("This backup was made by a newer Kohera. Upgrade Kohera first.")
        executor.migrate(executor.loader.graph.leaf_nodes())
        yield
    finally:
        connections[ALIAS].close()
        del connections[ALIAS]


def _copy(source: str, target: str) -> None:
    """Call inside a transaction on `target`, so that foreign keys are checked only at its end."""
    database = connections[target]
    models: list[type[Model]] = list(apps.get_models(include_auto_created=True))
    tables = [model._meta.db_table for model in models]
    with database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
    for model in models:
        fields = model._meta.concrete_fields
        rows = model._base_manager.using(source).values_list(*(field.attname for field in fields))
        for chunk in chunks(rows.iterator(2000), 2000):
            ready = [
                [
                    field.get_db_prep_save(value, database)
                    for field, value in zip(fields, row, strict=True)
                ]
                for row in chunk
            ]
            insert(model, [str(field.column) for field in fields], ready, using=target)
    with database.cursor() as cursor:
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
