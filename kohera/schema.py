"""Brings the database up to date, so that no command needs a set-up step."""

from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from kohera.errors import KoheraError
from kohera.locks import lock


def migrate() -> None:
    with lock("migrate"):
        try:
            executor = MigrationExecutor(connection)
        except OperationalError as error:
            cause = str(error).splitlines()[0]
            raise KoheraError(f"The database cannot be opened: {cause}") from error
        loader = executor.loader
        if set(loader.applied_migrations) - set(loader.disk_migrations):
            raise KoheraError("This database was made by a newer Kohera. Upgrade Kohera first.")
        if not executor.migration_plan(loader.graph.leaf_nodes()):
            return
        if loader.applied_migrations and connection.vendor == "sqlite":
            from kohera.backups.automatic import back_up_database

            back_up_database()
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
