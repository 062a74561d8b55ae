"""Searching and filtering a project's texts."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Q, QuerySet
from django.db.models.lookups import IContains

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
    return texts.filter(Q(source_id=search) | Mentions(F("body"), search)) if search else texts


class Mentions(IContains):
    """`icontains`, where SQLite too takes Æ and æ for the same letter."""

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        # GLOB can spell out both cases, but is ten times as slow, so LIKE narrows the search.
        like = glob = ""
        for letter in self.rhs:
            cases = {each for each in (letter, letter.lower(), letter.upper()) if len(each) == 1}
            unknown = len(cases) > 1 and not letter.isascii()
            like += "_" if unknown or letter == "%" else letter
            glob += f"[{''.join(sorted(cases))}]" if len(cases) > 1 or letter in "*?[" else letter
        column = self.process_lhs(compiler, connection)[0]
        return f"({column} LIKE %s AND {column} GLOB %s)", (f"%{like}%", f"*{glob}*")
