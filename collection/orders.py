"""What a curator asks to have collected. Pages, the API and the command line all fill one in."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

SOURCES = ("reddit", "dump", "danfever", "file")
COLUMN_ROLES = ("text", "id", "domain", "group")


@dataclass(frozen=True)
class Order:
    source: str
    path: str = ""
    limit: int | None = None
    seed: int = 0
    per_thread: int | None = None
    subreddit: str = ""
    listing: str = "top"
    period: str = "year"
    budget: int | None = None
    domain: str = ""
    licence: str = ""
    credit: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    dry_run: bool = False
    # Only a load of rated texts uses the rest.
    split: str = ""
    as_is: bool = False
    levels: dict[str, int] = field(default_factory=dict)
    model_labelled: bool = False

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> Self:
        """Takes the options that are given and that an order has, and each `ROLE_column`."""
        names = {each.name for each in fields(cls)}
        given = {name: value for name, value in options.items() if value not in (None, "")}
        return cls(**{n: v for n, v in given.items() if n in names}, columns=chosen_columns(given))


def chosen_columns(options: Mapping[str, Any]) -> dict[str, str]:
    return {
        name.removesuffix("_column"): value
        for name, value in options.items()
        if name.endswith("_column") and value
    }
