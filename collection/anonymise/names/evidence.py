"""Weighs the model's labels, the lexicon and the context to decide which words are names."""

from collections.abc import Iterator
from itertools import groupby

from collection.anonymise.names.cues import Cues
from collection.anonymise.names.tokens import Token

_EDGE = Token("\n", "\n", 0, None)
_CLOSERS = frozenset(".,!?\n:;)")


class Evidence:
    """One text's tokens. Each step is a single pass that looks at a token's neighbours alone."""

    def __init__(self, tokens: list[Token], cues: Cues) -> None:
        self.tokens = [_EDGE, _EDGE, *tokens, _EDGE, _EDGE]
        self.cues = cues
        # Most words are ordinary and in lower case, and only a neighbour can make those names.
        self.open = [
            (index, token)
            for index, token in enumerate(self.tokens)
            if token.word and (token.capitalised or token.word.personal or not token.word.ordinary)
        ]

    def mark_names(self) -> None:
        institutions = set(self._institutions())
        self.open = [(index, token) for index, token in self.open if index not in institutions]
        for index, token in self.open:
            token.named = self._recognised(index) or self._listed(index) or self._cued(index)
        self._grow()
        self._carry()
        self._grow()

    def _institutions(self) -> Iterator[int]:
        """The words of "Niels Bohr Institutet" and the like, which name no person."""
        for _, group in groupby(enumerate(self.tokens), lambda pair: pair[1].capitalised):
            run = list(group)
            for place, (_, token) in enumerate(run):
                if place and token.lower in self.cues.institution and not token.named:
                    yield from (index for index, _ in run[max(0, place - 3) : place + 1])

    def _recognised(self, index: int) -> bool:
        before, token, after = self.tokens[index - 1 : index + 2]
        word = token.word
        if token.label != "PER" or not word or token.initial or token.lower in self.cues.title:
            return False
        alone = "PER" not in (before.label, after.label)
        if word.ordinary:
            return word.personal and (token.marked or (token.capitalised and after.marked))
        if not token.capitalised:
            return word.proper and not (word.place or word.impersonal or self._is_noun(index))
        if not alone:
            return True
        if word.place or (token.text.isupper() and not word.proper):
            return word.personal and word.place and before.lower not in self.cues.locative
        return not word.impersonal

    def _is_noun(self, index: int) -> bool:
        return self.tokens[index - 1].lower in self.cues.article

    def _listed(self, index: int) -> bool:
        before, token, after = self.tokens[index - 1 : index + 2]
        word, following = token.word, after.word
        if not word:
            return False
        if word.sure:
            if token.label == "LOC" and (before.lower in self.cues.locative or not word.first):
                return False
            if token.label not in ("", "PER") and not word.first and self._in_longer_entity(index):
                return False
            return token.marked or not self._is_noun(index)
        if not (word.first and following) or token.initial:
            return False
        if token.capitalised and after.marked and word.personal and not word.place:
            # A first name that is also a word, before a surname: "Sten Holm", not "Hans Bil".
            return following.personal or not (word.grammatical or following.known)
        return token.marked and word.personal and not (word.place or token.label or after.marked)

    def _in_longer_entity(self, index: int) -> bool:
        before, token, after = self.tokens[index - 1 : index + 2]
        return any(
            other.label == token.label and other.word and not other.word.personal
            for other in (before, after)
        )

    def _cued(self, index: int) -> bool:
        earlier, before, token, after, later = self.tokens[index - 2 : index + 3]
        word, cues = token.word, self.cues
        if not word or len(token.lower) < 2:
            return False
        cue = (
            earlier.lower if before.text in ",:" and earlier.lower in cues.naming else before.lower
        )
        closes = after.text in _CLOSERS
        if word.ordinary:
            if not word.personal:
                return False
            if token.capitalised:
                return cue in cues.naming or cue in cues.role or after.lower in cues.speech
            return word.first and not word.grammatical and cue in cues.naming
        unfamiliar = not word.known and not token.text.isupper()
        if cue in cues.naming:
            return word.first or word.personal or unfamiliar
        addressed = (after.text in ",;:" and later.lower in cues.you and token.opens) or (
            before.text == "," and after.text in "!?"
        )
        if cue in cues.role or cue in cues.speech or after.lower in cues.speech or addressed:
            if word.place or token.label in ("LOC", "ORG"):
                return word.first and word.personal and cue in cues.role
            nickname = token.marked or not token.text[1:].islower() or not token.lower.isalpha()
            return (
                word.personal or word.first or (unfamiliar and (nickname or (addressed and closes)))
            )
        return False

    def _grow(self) -> None:
        """Adds the rest of a name, and the names listed with it."""
        for index, token in self.open:
            token.named = token.named or self._continues(index, -1)
        for index, token in reversed(self.open):
            token.named = token.named or self._continues(index, 1)

    def _continues(self, index: int, side: int) -> bool:
        token, near, far = (self.tokens[index + side * step] for step in range(3))
        word = token.word
        if not word or token.lower in self.cues.title:
            return False
        if far.named and (near.lower in self.cues.conjunction or near.text == ","):
            plausible = word.first and word.personal and not word.place
            return plausible and (token.marked or not word.ordinary)
        if far.named and near.lower in self.cues.particle:
            return token.capitalised and not word.ordinary
        if not near.named:
            return False
        if token.initial:
            return token.lower != "i" or token.text.endswith(".")
        if near.initial and side < 0:
            return token.capitalised and (word.personal or token.label == "PER")
        if not token.capitalised:
            if near.capitalised:
                return word.personal and word.proper
            possessed = side < 0 and near.lower.endswith("s") and not word.personal
            unfamiliar = side < 0 and not word.known and bool(near.word and near.word.first)
            return not (word.ordinary or possessed) and (word.personal or unfamiliar)
        if side > 0:
            if word.ordinary:
                return word.first and word.personal and not (token.opens and word.grammatical)
            return word.first and not word.impersonal
        if token.text.isupper() and not near.text.isupper():
            return word.sure
        surname = token.label == "PER" and token.marked and not word.grammatical
        after_first = bool(near.word and near.word.first) and not near.lower.endswith("s")
        if word.ordinary:
            return surname or (token.marked and (word.personal or after_first))
        return surname or word.personal or word.last or after_first or not word.known

    def _carry(self) -> None:
        """A word that is a name once is a name throughout the text, in the genitive too."""
        names = {token.lower for _, token in self.open if token.named and len(token.lower) > 1}
        if self.cues.genitive_s:
            names |= {f"{name}s" for name in names} | {name.removesuffix("s") for name in names}
        names |= {part for name in names for part in name.split("-") if len(part) > 2}
        for _, token in self.open:
            if token.word and token.lower in names and not token.named:
                if token.word.ordinary:
                    token.named = token.marked or (token.capitalised and not token.word.grammatical)
                else:
                    token.named = not (token.word.place and token.label == "LOC")
