"""Searching and filtering a project's texts."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import Lookup, Q, QuerySet, TextField

from collection import ids
from collection.models import Text
from kohera.projects.models import Project


@dataclass(frozen=True)
class Filters:
    search: str = ""
    domain: str = ""
    split: str = ""
    status: str = ""


def matching(project: Project, filters: Filters) -> QuerySet[Text]:
    texts = Text.of(project).order_by("pk")
    exact = {"domain": filters.domain, "split": filters.split, "item__status": filters.status}
    texts = texts.filter(**{name: value for name, value in exact.items() if value})
    search = unicodedata.normalize("NFC", filters.search.strip())
    if key := ids.parse(project.pk, search):
        return texts.filter(pk=key)
    if search and connection.vendor == "sqlite" and not search.isascii():
        return texts.filter(Q(source_id=search) | Q(body__glob=_any_case(search)))
    return texts.filter(Q(source_id=search) | Q(body__icontains=search)) if search else texts


def _any_case(words: str) -> str:
    """SQLite's LIKE takes Æ and æ for different letters, so a GLOB pattern spells out both."""

    def spell(letter: str) -> str:
        cases = {each for each in (letter, letter.lower(), letter.upper()) if len(each) == 1}
        return f"[{''.join(sorted(cases))}]" if len(cases) > 1 or letter in "*?[" else letter

    return f"*{''.join(map(spell, words))}*"


@TextField.register_lookup
class Glob(Lookup):
    lookup_name = "glob"

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return f"{self.process_lhs(compiler, connection)[0]} GLOB %s", (self.rhs,)
