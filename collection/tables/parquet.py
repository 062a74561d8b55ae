"""Parquet, read a batch at a time."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from collection.tables.objects import flatten
from collection.tables.storage import File, damaged, too_large
from collection.tables.table import Row, Table, column_names
from kohera import limits
from kohera.languages import Language


def open_parquet(file: File, language: Language, chosen: Mapping[str, str]) -> Table:
    with _opened(file) as parquet:
        groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
        if sum(group.total_byte_size for group in groups) > limits.UNPACKED_BYTES:
            raise too_large(file.name, limits.UNPACKED_BYTES)
        keys = list(_keys(parquet.schema_arrow))

    def rows() -> Iterator[Row]:
        place, number = f"{file.name}, row", 0
        with _opened(file) as parquet:
            for batch in parquet.iter_batches(batch_size=256, use_threads=False):
                for item in batch.to_pylist():
                    number += 1
                    cells = flatten(item, file.name)
                    yield Row(number, [cells.get(key, "") for key in keys], place)

    return Table(file.name, column_names(file.name, keys), rows, chosen)


@contextmanager
def _opened(file: File) -> Iterator[Any]:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    with file.open() as stream:
        try:
            # Without a buffer size, a whole row group is read at once.
            yield ParquetFile(stream, buffer_size=1024**2, pre_buffer=False)
        except (pyarrow.ArrowException, OverflowError):
            raise damaged(file.name) from None


def _keys(fields: Any, prefix: str = "") -> Iterator[str]:
    """The columns, with those of a struct named as `flatten` names them."""
    from pyarrow.types import is_struct

    for field in fields:
        if is_struct(field.type):
            yield from _keys(field.type, f"{prefix}{field.name}.")
        else:
            yield prefix + field.name
