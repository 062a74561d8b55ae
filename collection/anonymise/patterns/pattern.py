"""The form that every pattern takes, and the pieces that several share.

Every quantifier is bounded and a validator reads a bounded window around its match. The work at
each position is then constant, and so the time is linear in the text.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from collection.anonymise.spans import Span

# `\w` and `\b` count Chinese characters as letters, and Chinese puts no space before a number.
UPPER = "A-ZÀ-ÖØ-Þ"
LOWER = "a-zß-öø-ɏ"
LETTER = UPPER + LOWER
HAN = "一-鿿"
START = rf"(?<![{LETTER}0-9_])"
END = rf"(?![{LETTER}0-9_])"
# Not the middle of a longer number. Five digits before a comma are a list's item, not a decimal.
NUMBER_START = rf"(?<![0-9_+])(?:(?<![0-9][.,-])|(?<=[0-9]{{5}}[.,]))(?<![{LETTER}])"
NUMBER_END = rf"{END}(?![.,-][0-9]{{1,4}}(?![0-9]))"

DIGIT = re.compile("[0-9]")
SIX_DIGITS = re.compile(r"[0-9](?:[ ./()-]{0,3}+[0-9]){5}")

WINDOW = 48


@dataclass(frozen=True)
class Pattern:
    """Masks the group `id` of each valid match, or the whole match if there is no such group."""

    kind: str
    regex: re.Pattern[str]
    # Cheap searches, shared between patterns, that must all succeed for `regex` to be tried.
    needs: tuple[re.Pattern[str], ...]
    valid: Callable[[re.Match[str]], object] = bool

    def find(self, text: str) -> Iterator[Span]:
        group = self.regex.groupindex.get("id", 0)
        position = 0
        while match := self.regex.search(text, position):
            if self.valid(match):
                yield Span(*match.span(group), self.kind)
                position = match.end()
            else:
                # A valid match may start inside a rejected one.
                position = match.start() + 1


def digits(text: str) -> str:
    return "".join(DIGIT.findall(text))


def preceded_by(cue: re.Pattern[str], match: re.Match[str]) -> bool:
    """Whether the cue occurs shortly before the match. `\\Z` in it is where the match starts."""
    return bool(cue.search(match.string, max(0, match.start() - WINDOW), match.start()))


def followed_by(cue: re.Pattern[str], match: re.Match[str]) -> bool:
    return bool(cue.match(match.string, match.end()))


def is_date(day: int, month: int) -> bool:
    return (
        1 <= month <= 12 and 1 <= day <= (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[month - 1]
    )
