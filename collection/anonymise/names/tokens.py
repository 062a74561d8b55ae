"""Splits a text into words, each with what the lexicon knows about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from collection.anonymise.names.cues import Cues
from collection.anonymise.names.lexicon import Lexicon, Word
from collection.anonymise.placeholders import PLACEHOLDER

_TOKEN = re.compile(
    rf"(?P<placeholder>{PLACEHOLDER.pattern}s?)"
    r"|(?P<link>(?:https?://|www\.|\b[ru]/)[^\s\[]{1,300}+)"
    r"|(?P<word>[^\W_]{1,60}+(?:(?:-|(?<=\b[OoDd])['’](?![sS]\b))[^\W_]{1,60}+){0,4}+"
    r"(?:['’]t\b)?)"
    r"|['’´`][sS]\b|\S|\n"
)
# A capital after one of these says nothing about the word.
_OPENERS = frozenset(".!?:;…\n\"“”„»«'‘(*>-–—•")
ENDS_SENTENCE = frozenset(".!?\n")


@dataclass(slots=True)
class Token:
    text: str
    lower: str
    start: int
    word: Word | None  # punctuation, numbers, links and placeholders have none
    opens: bool = False  # it starts a sentence or a quotation
    label: str = ""  # the kind of entity that the model takes it for
    named: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text.removesuffix("."))

    @property
    def capitalised(self) -> bool:
        return self.text[0].isupper()

    @property
    def marked(self) -> bool:
        """Capitalised by choice: not as the first word, nor by writing in capitals."""
        return self.capitalised and not self.opens and not self.text.isupper()

    @property
    def strange(self) -> bool:
        """Capitalised, and neither a common word, an abbreviation nor a known place."""
        word = self.word
        if not word or not self.capitalised or self.text.isupper() or not self.lower.isalpha():
            return False
        familiar = word.ordinary or word.english or word.compound or word.place
        return not familiar and (word.proper or not word.lower_case)

    @property
    def initial(self) -> bool:
        return len(self.lower) == 1 and self.capitalised


def tokenise(text: str, lexicon: Lexicon, cues: Cues) -> list[Token]:
    tokens: list[Token] = []
    opens = True
    for token in _split(text, lexicon, cues):
        if token.text == "." and tokens and tokens[-1].end == token.start:
            previous = tokens[-1]
            if previous.word and (previous.initial or previous.lower in cues.title):
                previous.text += "."
                continue
        token.opens = opens
        opens = token.text in _OPENERS or (opens and not token.text[0].isalnum())
        tokens.append(token)
    return tokens


def _split(text: str, lexicon: Lexicon, cues: Cues) -> Iterator[Token]:
    for match in _TOKEN.finditer(text):
        form, start = match[0], match.start()
        if match.lastgroup == "placeholder":
            # The model then reads the same sentence whatever the placeholder's number.
            yield Token(cues.pronoun, "", start, None)
        elif match.lastgroup != "word" or form[0].isdigit():
            yield Token(form, form.lower(), start, None)
        else:
            head, _, tail = form.rpartition("-")
            # In "Holm-sagen" only the first part can be a name.
            if head and tail.islower() and _is_compound(head, tail, lexicon):
                yield Token(head, head.lower(), start, lexicon.word(head.lower()))
                yield Token(f"-{tail}", f"-{tail}", start + len(head), None)
            else:
                lower = form.lower()
                yield Token(form, lower, start, lexicon.word(lower))


def _is_compound(head: str, tail: str, lexicon: Lexicon) -> bool:
    first, second = lexicon.word(head.lower()), lexicon.word(tail)
    return not first.ordinary and second.ordinary and not second.personal
