"""Reads a file of individual ratings, for measuring agreement without a project."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path

from annotation.loading.readers.labels import Levels
from annotation.loading.readers.rating_columns import RatingColumns, likely_ratings
from collection.tables import Table, open_table
from collection.tables.provenance import one_spelling
from collection.tables.roles import fold
from collection.tables.table import listed, quoted
from kohera.errors import KoheraError
from kohera.languages import Language

_SUMMARIES = {"total", "sum", "mean", "average", "i alt", "gennemsnit", "合计", "总计", "平均"}


def read_ratings(
    path: Path,
    language: Language,
    *,
    scale: tuple[int, int] | None,
    columns: Mapping[str, str] = {},
) -> list[tuple[str, str, int, str]]:
    """Each rating as its item, rater, level and domain, which is "" if the file has none."""
    table = open_table(path, language, columns=columns)
    ratings, levels = RatingColumns(table), Levels(scale, None)
    if not ratings.found:
        if len(likely := likely_ratings(table, levels)) > 1 and not table.find("rater"):
            raise KoheraError(
                f"{table.name} has no rating column, but {listed(likely)} hold numbers. List "
                "the raters' columns with --rating-column, separated by commas."
            )
        table.require("rating")
    if not (ratings.tasks or ratings.several or ratings.row_per_rating):
        table.require("rater")
    item_column = _item_column(table, ratings)
    item_of, domain_of = table.getter(item_column), table.getter(table.find("domain"))
    spelling = one_spelling()
    given: dict[tuple[str, str], tuple[int, int]] = {}
    domains: dict[str, str] = {}
    for position, row in enumerate(table.rows(), 1):
        item = unicodedata.normalize("NFC", item_of(row)) if item_column else str(position)
        if ratings.several and fold(item) in _SUMMARIES:
            raise row.error(f"{quoted(item)} looks like a summary of the other rows. Remove it.")
        if (domain := spelling(domain_of(row))) and domains.setdefault(item, domain) != domain:
            raise row.error(
                f"item {quoted(item)} is in both {quoted(domains[item])} and {quoted(domain)}. "
                "Give each item one domain and a name of its own."
            )
        for rater, label in ratings.labels(row):
            value = levels.read(label, row)
            if value is None:
                continue
            if not (item and rater):
                lacking = "rater" if item else "item"
                raise row.error(f"the rating has no {lacking}. Fill it in or remove the row.")
            earlier, number = given.setdefault((item, rater), (value, row.number))
            if earlier != value:
                raise row.error(
                    f"{quoted(rater)} rates {quoted(item)} {value}, but rated it {earlier} in row "
                    f"{number}. Keep one of the two."
                )
    return [
        (item, rater, value, domains.get(item, "")) for (item, rater), (value, _) in given.items()
    ]


def _item_column(table: Table, ratings: RatingColumns) -> str | None:
    if not ratings.row_per_rating:
        return table.find("item") or table.find("id")
    # With a row for each rating, a bare `id` may number the ratings and not the texts.
    return table.find("item") or table.find("text") or table.find("id") or table.require("item")
