"""Reads files of rated texts: tables, other tools' exports and Kohera's own releases."""

from annotation.loading.readers.rated import find_labels, read_rated
from annotation.loading.readers.release import is_release

__all__ = ["find_labels", "is_release", "read_rated"]
