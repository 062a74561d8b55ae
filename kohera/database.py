"""The few things that SQLite and PostgreSQL do differently, and plain SQL for the hot paths."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, connections, transaction
from django.db.models import Model

from kohera.locks import lock

T = TypeVar("T")
M = TypeVar("M", bound=Model)

_snapshot = ContextVar("snapshot", default=False)


@contextmanager
def writing(project_id: int) -> Iterator[None]:
    """A transaction during which nobody else writes to the project. Keep it short."""
    sqlite = connection.vendor == "sqlite"
    # SQLite's writers wait by sleeping and trying again, which starves some of them.
    # A file lock passes to the next writer at once.
    turn = lock("database") if sqlite and not connection.in_atomic_block else nullcontext()
    with turn, transaction.atomic():
        if not sqlite:
            query("SELECT 1 FROM projects_project WHERE id = %s FOR NO KEY UPDATE", project_id)
        yield


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read in the block sees the same moment, and no writer waits for it."""
    if connection.in_atomic_block:
        yield
        return
    sqlite = connection.vendor == "sqlite"
    execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
    reset = _snapshot.set(True)
    try:
        yield
    finally:
        _snapshot.reset(reset)
        execute("ROLLBACK")


def in_snapshot() -> bool:
    """Nothing can be written during a snapshot."""
    return _snapshot.get()


def query(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall()


def find(model: type[M], where: str, *parameters: Any) -> M | None:
    """The one row that meets an SQL condition. The ORM would spend longer on writing the query."""
    select, names, converters = _reading(model)
    for row in map(list, query(f"{select} WHERE {where}", *parameters)):
        for place, column, convert in converters:
            row[place] = convert(row[place], column, connection)
        return model.from_db("default", names, row)
    return None


@cache
def _reading(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    fields = model._meta.concrete_fields
    converters = [
        (place, column, convert)
        for place, column in enumerate(field.cached_col for field in fields)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    return str(model._base_manager.all().query), [field.attname for field in fields], converters


def execute(sql: str, *parameters: Any) -> int:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.rowcount


def execute_many(sql: str, rows: Iterable[Sequence[Any]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(sql, rows)  # type: ignore[arg-type]


def placeholders(values: Sequence[Any]) -> str:
    return ", ".join(["%s"] * len(values))


def insert(
    model: type[Model],
    columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
    using: str = "default",
) -> None:
    """Insert rows of ready database values, ten times as fast as `bulk_create`."""
    database = connections[using]
    target = f"{model._meta.db_table} ({', '.join(map(database.ops.quote_name, columns))})"
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.executemany(f"INSERT INTO {target} VALUES ({placeholders(columns)})", rows)  # type: ignore[arg-type]
        else:
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)


def chunks(values: Iterable[T], size: int = 1000) -> Iterator[list[T]]:
    """Bulk work commits a chunk at a time, because SQLite has one writer."""
    iterator = iter(values)
    while chunk := list(islice(iterator, size)):
        yield chunk


def refresh_statistics() -> None:
    """Until it has counted a bulk of new rows, PostgreSQL sorts the whole queue for each rating."""
    if connection.vendor != "sqlite":
        execute(f"ANALYZE {', '.join(connection.introspection.django_table_names())}")


def purge_deleted(*models: type[Model]) -> None:
    """Rewrite the database's files, so that deleted content no longer lies in them."""
    if connection.vendor == "sqlite":
        execute("VACUUM")
        # A reader keeps the old log alive, and each try waits a while for the readers to end.
        while query("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
            pass
    else:
        for model in models:
            execute(f"VACUUM FULL {model._meta.db_table}")
