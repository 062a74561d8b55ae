"""Decides which spans refer to the same thing, so that they share a placeholder."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations

from collection.anonymise.spans import Span

_LONGEST_NAME = 8


@dataclass(frozen=True)
class Mention:
    """A name's parts in lower case, and the genitive ending that follows its placeholder."""

    parts: tuple[str, ...]
    ending: str = ""


Reader = Callable[[Sequence[str]], list[Mention]]


def referents(text: str, spans: Sequence[Span], read: Reader | None) -> list[tuple[Hashable, str]]:
    """A key and an ending for each span. Equal keys mean one person or one identifier."""
    names = [span for span in spans if span.kind == "name"]
    mentions = read([text[span.start : span.end] for span in names]) if read else []
    people = _people([mention.parts[:_LONGEST_NAME] for mention in mentions])
    chains: dict[Span, tuple[Hashable, str]] = {
        span: (person, mention.ending)
        for span, person, mention in zip(names, people, mentions, strict=True)
    }
    return [
        chains.get(span) or (_identifier(text[span.start : span.end], span.kind), "")
        for span in spans
    ]


def _identifier(spelling: str, kind: str) -> str:
    if kind == "username":
        return spelling.rpartition("/")[2].removeprefix("@").casefold()
    if kind in ("email", "profile", "ip"):
        return spelling.casefold()
    plain = "".join(filter(str.isalnum, spelling)).casefold()
    if kind == "phone":
        # A number is the same with and without its country code.
        return re.sub(r"^(?:00)?(?:45(?=.{8}$)|1(?=.{10}$)|86(?=.{11}$))", "", plain)
    return plain


def _people(names: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """For each name, the fullest name of that person in the text."""
    fullest: dict[tuple[str, ...], tuple[str, ...]] = {}
    for name in sorted(dict.fromkeys(names), key=lambda name: -len("".join(name))):
        if len(name) > 1 and name not in fullest:
            for length in range(2, len(name) + 1):
                for shorter in combinations(name, length):
                    fullest.setdefault(shorter, name)
                    fullest.setdefault((shorter[0][:1], *shorter[1:]), name)
    # One part alone means the last person who had it, or failing that the first who will.
    bearer = {part: fullest[name] for name in names[::-1] if len(name) > 1 for part in name}
    people = []
    for name in names:
        if len(name) > 1:
            bearer.update(dict.fromkeys(fullest[name], fullest[name]))
        people.append(fullest.get(name) or bearer.get(name[0], name))
    return people
