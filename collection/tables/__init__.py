"""The one reader behind every command and upload form that takes a table."""

from collection.tables.opening import open_table, read_texts
from collection.tables.table import Row, Table

__all__ = ["Row", "Table", "open_table", "read_texts"]
