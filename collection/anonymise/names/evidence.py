"""Weighs the model's labels, the lexicon and the context to decide which words are names."""

import re
from collections.abc import Iterator
from itertools import takewhile

from collection.anonymise.names.cues import Cues
from collection.anonymise.names.tokens import Token
from collection.anonymise.patterns.quantities import UNIT

_EDGE = Token("\n", "\n", 0, None)
_PAUSES = frozenset(",:;")
_PATRONYMIC = re.compile(r"(?:[dklnrs]sen|[nrs]son)s?$")
_COINAGE = re.compile(r"[a-z]{3}[A-Z][a-z]{3}")
_DEFINITE = re.compile(r"(?:(?<!s)en|isen|lsen|et|ne)s?$")


class Evidence:
    """One text's tokens. Each step is a single pass that looks at a token's neighbours alone."""

    def __init__(self, tokens: list[Token], cues: Cues) -> None:
        self.tokens = [_EDGE, _EDGE, *tokens, _EDGE, _EDGE]
        self.cues = cues
        self._about_somebody = not cues.third_person.isdisjoint(token.lower for token in tokens)
        # Most words are ordinary and in lower case, and only a neighbour can make those names.
        self.candidates = [
            (index, token)
            for index, token in enumerate(self.tokens)
            if (word := token.word)
            and (token.capitalised or word.personal or word.pet or not word.ordinary)
        ]

    def mark_names(self) -> list[Token]:
        """Marks the clear names, and returns the words that need a second opinion."""
        institutions = set(self._institutions())
        self.candidates = [
            (index, token)
            for index, token in self.candidates
            if index not in institutions
            and token.lower not in self.cues.role
            and token.lower not in self.cues.greeting
            and not self._is_thing(index)
        ]
        tests = self._recognised, self._listed, self._paired, self._cued, self._introduced
        for index, token in self.candidates:
            token.named = any(test(index) for test in tests)
        return [
            token for index, token in self.candidates if not token.named and self._overlooked(index)
        ]

    def _is_thing(self, index: int) -> bool:
        """A unit after its number, or a brand's coinage such as "SmartThings"."""
        before, token = self.tokens[index - 1 : index + 1]
        if before.text[0].isdigit() and UNIT.fullmatch(token.lower):
            return True
        return bool(token.word and not token.word.personal and _COINAGE.search(token.text))

    def _institutions(self) -> Iterator[int]:
        """The words of "Niels Bohr Institutet" and the like, which name no person."""
        for index, token in self.candidates:
            surname = token.label == "PER" and token.word and token.word.last
            if token.marked and token.lower in self.cues.institution and not surname:
                backwards = range(index, max(0, index - 4), -1)
                yield from takewhile(lambda place: self.tokens[place].capitalised, backwards)

    def _recognised(self, index: int) -> bool:
        """The model calls it a person, and the lexicon does not know better."""
        before, token, after = self.tokens[index - 1 : index + 2]
        word = token.word
        if token.label != "PER" or not word or token.initial or token.lower in self.cues.title:
            return False
        if word.noise and not word.known:
            return False
        if word.ordinary:
            subject = after.lower in self.cues.auxiliary and not word.grammatical
            return word.personal and token.capitalised and (after.marked or subject or token.marked)
        if not token.capitalised:
            likely = word.restorable and (word.namelike or not word.last)
            return likely and not (word.place or word.impersonal or self._is_noun(index))
        if word.place and not (word.first or word.last):
            return False
        if any(other.label == "PER" and other.word for other in (before, after)):
            return not (token.opens and word.compound and not word.proper)
        if before.lower in self.cues.locative and not token.lower.endswith("s"):
            return word.namelike
        if word.place:
            return word.personal
        if token.text.isupper():
            return word.namelike or not word.known
        if word.compound:
            # Danish surnames are often compounds too, but never definite ones like "Nobelprisen".
            return word.namelike or (token.marked and not _DEFINITE.search(token.lower))
        return word.proper or not (word.english or (token.opens and word.lower_case))

    def _is_noun(self, index: int) -> bool:
        return self.tokens[index - 1].lower in self.cues.article

    def _listed(self, index: int) -> bool:
        """The lexicon calls it a name, and the model does not know better."""
        before, token, after = self.tokens[index - 1 : index + 2]
        word, following = token.word, after.word
        if not word or token.initial:
            return False
        if word.sure:
            locative = before.lower in self.cues.locative
            if token.label == "LOC" and (locative or not (word.first or word.figure)):
                return False
            if token.label not in ("", "PER") and not word.first and self._in_longer_entity(index):
                return False
            if token.capitalised:
                return not word.english or token.marked
            return not (word.english or self._is_noun(index))
        if word.first and word.personal and not word.place and token.capitalised:
            if following and after.marked:
                # A first name that is also a word, before a surname: "Sten Holm", not "Hans Bil".
                return following.personal or not (word.grammatical or following.known)
            return token.marked and not token.label and not word.english
        if not token.capitalised or token.text.isupper() or after.marked or before.marked:
            return False
        if before.lower in self.cues.locative or self._is_noun(index):
            return False
        if word.namelike and word.proper and self._about_somebody and not word.compound:
            return token.label not in ("LOC", "ORG")
        if token.strange and not (word.known or word.noise) and token.label in ("", "MISC"):
            subject = after.lower in self.cues.auxiliary or after.lower in self.cues.speech
            nounlike = not token.text.istitle() or _DEFINITE.search(token.lower)
            if (token.marked or subject) and not nounlike:
                return True
        if token.strange and (word.rare or word.namelike) and token.label != "LOC":
            return (word.last or bool(_PATRONYMIC.search(token.lower))) and (
                token.marked or word.proper
            )
        return False

    def _introduced(self, index: int) -> bool:
        """A word that is no sure name stands where only a person would."""
        earlier, before, token, after = self.tokens[index - 2 : index + 2]
        word, cues = token.word, self.cues
        if not word or word.grammatical or word.place or word.noise or len(token.lower) < 3:
            return False
        met = (earlier.lower, before.lower) in cues.replying
        greeted = before.lower in cues.greeting
        if not token.capitalised:
            fond = met or greeted or before.lower in cues.affection
            plain = word.first and word.personal and not (word.english or after.word)
            return fond and ((word.pet and not word.compound) or (plain and not word.ordinary))
        if token.text.isupper() or word.impersonal or self._in_longer_entity(index):
            return False
        office = before.lower.endswith(cues.office) or (
            before.lower.endswith("årige") and before.text[0].isdigit()
        )
        quoted = token.marked and not cues.speech.isdisjoint((before.lower, after.lower))
        if word.ordinary:
            vouched = (
                token.label == "PER" or word.personal or word.pet or (quoted and after.text == ",")
            )
            return token.marked and vouched and (office or quoted or met or greeted)
        if office and token.marked:
            return True
        addressed = after.lower in cues.you and token.opens and not word.known
        unlike_a_word = token.strange and (word.namelike or not word.known)
        return unlike_a_word and (met or greeted or addressed)

    def _paired(self, index: int) -> bool:
        """Two strange words in a row, as in a foreign name that no list has."""
        before, token, after = self.tokens[index - 1 : index + 2]
        if not (token.word and after.word and token.strange and after.strange):
            return False
        if before.marked or before.lower in self.cues.locative or token.label == "LOC":
            return False
        return token.word.first or (token.word.rare and after.word.rare)

    def _overlooked(self, index: int) -> bool:
        """An unlisted proper noun that the model passed over, or took for something else."""
        before, token, after = self.tokens[index - 1 : index + 2]
        word = token.word
        if not word or before.lower in self.cues.locative:
            return False
        if token.text.islower():
            likely = word.restorable and word.namelike and not (word.lower_case or token.label)
            return likely and not self._is_noun(index)
        if token.opens and word.namelike and word.proper and token.text.istitle():
            return not (after.marked or word.english or token.label in ("LOC", "ORG"))
        if word.noise or not token.strange or before.marked or after.marked:
            return False
        unexplained = token.label in ("", "MISC") and not word.impersonal
        if (
            word.namelike
            or (word.first and word.rare)
            or (unexplained and (word.proper or token.marked))
        ):
            return not self._in_longer_entity(index)
        return False

    def _in_longer_entity(self, index: int) -> bool:
        before, token, after = self.tokens[index - 1 : index + 2]
        return bool(token.label) and any(
            other.label == token.label and other.marked and other.word and not other.word.personal
            for other in (before, after)
        )

    def _cued(self, index: int) -> bool:
        """The words around it introduce, quote or address somebody."""
        earlier, before, token, after, later = self.tokens[index - 2 : index + 3]
        word, cues = token.word, self.cues
        if not word or len(token.lower) < 2:
            return False
        naming = before.lower in cues.naming or (
            before.text in _PAUSES and earlier.lower in cues.naming
        )
        if naming and before.lower in cues.title and token.marked:
            return True
        greeted = before.lower in cues.greeting
        role = greeted or before.lower in cues.role
        quoted = before.lower in cues.speech or after.lower in cues.speech
        addressed = (after.text in _PAUSES and later.lower in cues.you) or (
            before.text in _PAUSES and after.text in ("!", "?")
        )
        if word.ordinary:
            if word.grammatical:
                return (
                    word.personal and token.capitalised and (naming or after.lower in cues.speech)
                )
            if token.capitalised:
                return word.personal and (naming or role or quoted)
            called = (addressed and token.opens) or (greeted and not after.word)
            return word.first and word.personal and (naming or called)
        if naming:
            return word.first or word.personal or word.namelike or not word.known
        if not (role or quoted or addressed):
            return False
        if word.place or token.label in ("LOC", "ORG"):
            return word.first and word.personal and role
        if word.known:
            namelike = word.namelike and word.proper and not word.compound
            return (word.personal or word.first or namelike) and not word.english
        # An unknown word where a name belongs is a nickname, unless it is a new compound noun.
        coined = not token.text[1:].islower() or not token.lower.isalpha()
        return not token.text.isupper() and (coined or word.personal or not word.compound)
