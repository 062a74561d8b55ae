"""What is known about a word before its context is read."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING

from collection.anonymise.names.figures import FIGURES
from collection.anonymise.names.likeness import likeness
from collection.anonymise.names.lists import is_everyday_english, locale_of, personal_names, places
from kohera.languages import Language

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline

# The Danish vectors keep letter case and are stored by falling frequency, which tells "Rasmus"
# (usually capitalised) from "Sten" (usually a stone). The English ones do neither.
_RANKED = {"da"}
# The most frequent forms have a vector of their own.
_FAMILIAR = 20_000
_STRETCHED = re.compile(r"([aeiouyæøå]|(.)(?=\2\2))\1{1,20}")
# Chat spelling swaps letters for their looks or their sound.
_CHAT = str.maketrans("zq", "sg")
_NOISE = re.compile(
    r"(.)\1\1|h[aeiæøo]h{1,2}[aeiæøo]|^[^aeiouyæøåé]{1,60}$|^.{0,4}[aeouøå]r?g?h{1,3}$"
)


@dataclass(frozen=True, slots=True)
class Word:
    known: bool  # in the model's vocabulary, in some letter case
    lower_case: bool  # in the vocabulary in lower case
    ordinary: bool  # usually written in lower case
    grammatical: bool  # a stop word, as "hans" is
    english: bool  # everyday English, which texts in any language quote
    compound: bool  # starts or ends with an ordinary word
    proper: bool  # nearly always capitalised
    first: bool  # a listed first name
    last: bool  # a listed surname
    personal: bool  # listed, and capitalised it is used as names are
    sure: bool  # a name, whatever its letter case
    namelike: bool  # listed or not, it is used somewhat as names are
    figure: bool  # a public figure's surname
    pet: bool  # used just as first names are, though it may be a word too
    noise: bool  # laughter or a cry
    rare: bool
    impersonal: bool  # a familiar proper noun that is not used as names are
    place: bool

    @property
    def restorable(self) -> bool:
        """In lower case, it is most likely a proper noun that has lost its capital."""
        return (self.proper or self.sure) and not (self.english or self.compound)


class Lexicon:
    def __init__(self, pipeline: Pipeline, language: Language) -> None:
        self._hash = pipeline.vocab.strings.__getitem__
        self._rows = pipeline.vocab.vectors.key2row
        self._ranked = language.code in _RANKED
        self._ranks = {key: rank for rank, key in enumerate(self._rows, 1)}
        self._stop_words = pipeline.Defaults.stop_words
        self._figures = figures = frozenset(FIGURES.get(language.code, ()))
        self._first, self._last = personal_names("first"), personal_names("last") | figures
        self._local_first = personal_names("first", locale_of(language))
        self._local = self._local_first | personal_names("last", locale_of(language)) | figures
        self._places = places(language) - self._local_first
        vectors = pipeline.vocab.vectors
        local = {name for name in self._local if self._ranked and not self._is_ordinary(name)}
        listed = (self._first | self._last) - self._places
        self._as_person = likeness(vectors, self._keys(listed), self._own_keys(local))
        self._as_place = likeness(vectors, self._keys(self._places), self._own_keys(self._places))
        self.word = lru_cache(maxsize=200_000)(self._word)

    def rank(self, form: str) -> float:
        """The form's place by frequency, where the vocabulary has such an order."""
        return self._ranks.get(self._hash(form), inf)

    def _keys(self, words: Iterable[str]) -> list[int]:
        return [key for word in words if (key := self._hash(word.title())) in self._rows]

    def _own_keys(self, words: Iterable[str]) -> list[int]:
        return [key for key in self._keys(words) if self._ranked and self._ranks[key] <= _FAMILIAR]

    def is_listed(self, lower: str) -> bool:
        return lower in self._first or lower in self._last

    def may_be_initials(self, capitals: str) -> bool:
        """Neither a familiar abbreviation nor a shouted word."""
        forms = capitals, capitals.lower()
        return self._ranked and min(map(self.rank, forms)) > _FAMILIAR

    def is_genitive(self, lower: str, *, surname: bool) -> bool:
        """Tells "Mettes" from "Anders": a name is more frequent than its genitive."""
        if not lower.endswith("s") or lower in self._local or (surname and lower in self._last):
            return False
        rank, stem_rank = self.rank(lower.title()), self.rank(lower[:-1].title())
        if rank == stem_rank == inf:
            return not (self.is_listed(lower) or lower[-2:-1] in "aeiosu")
        return stem_rank < rank

    def _is_ordinary(self, lower: str) -> bool:
        if lower in self._stop_words:
            return True
        if self._ranked:
            return self.rank(lower) < 1.5 * self.rank(lower.title())
        return is_everyday_english(lower)

    def _word(self, lower: str) -> Word:
        word = self._entry(lower)
        if word.ordinary or word.sure:
            return word
        if word.rare and "q" in lower and (plain := self._entry(lower.translate(_CHAT))).ordinary:
            return word if word.personal else plain
        if word.rare and (respelt := self._respelt_name(lower)):
            return respelt
        parts = [self._entry(part) for part in lower.split("-")]
        if len(parts) > 1 and all(part.personal or part.sure for part in parts):
            return next((part for part in parts if part.sure), parts[0])
        if self._ranked and lower.endswith("s") and len(lower) > 3:
            stem = self._entry(lower[:-1])
            genitive = self.is_genitive(lower, surname=False)
            misleads = word.place or (stem.place and word.pet)
            if genitive and not misleads and (word.known or len(lower) > 4):
                return stem if stem.proper or not word.known else word
        return word

    def _respelt_name(self, lower: str) -> Word | None:
        """The first name in "camillaaa", "soeren", "jonaz", "maria92" or "linehansen"."""
        plain = lower.rstrip("0123456789").replace("oe", "ø").replace("ae", "æ")
        spellings = [plain, _STRETCHED.sub(r"\1", plain)]
        spellings += [spelling.translate(_CHAT) for spelling in spellings]
        spellings += (plain[:cut] for cut in range(4, len(plain) - 3) if plain[cut:] in self._local)
        names = (self._entry(name) for name in spellings if name in self._first and len(name) > 3)
        return next((name for name in names if name.sure and not name.rare), None)

    def _entry(self, lower: str) -> Word:
        rank, lower_rank = self.rank(lower.title()), self.rank(lower)
        row = self._rows.get(self._hash(lower.title()))
        as_person, as_place = (0, 0) if row is None else (self._as_person[row], self._as_place[row])
        first, last, local = lower in self._first, lower in self._last, lower in self._local
        known = min(rank, lower_rank) < inf
        ordinary, grammatical = self._is_ordinary(lower), lower in self._stop_words
        # A rare word borrows another's vector, which is too little to leave a name unmasked on.
        used_as_place = rank < 3 * _FAMILIAR and as_place > max(0.4, as_person)
        place = lower in self._places or (used_as_place and not (local or first))
        if ordinary:
            personal = local or ((first or last) and as_person > 0.5 and not grammatical)
        else:
            only_a_name = not known or (first and lower_rank == inf and rank > 3 * _FAMILIAR)
            personal = local or ((first or last) and (as_person > 0.3 or only_a_name))
        if self._ranked:
            margin = 1 if first and as_person > 0.5 else 2.5
            proper = margin * rank < lower_rank and (rank < 200_000 or personal)
            # A form that is mostly in capitals is an abbreviation.
            proper &= rank < self.rank(lower.upper())
        else:
            proper = first and as_person > 0.7
        if self._ranked and as_person > 0.7 and lower_rank == inf and len(lower) > 4:
            unlisted = not (ordinary or place or self._is_compound(lower))
            personal, proper = personal or unlisted, proper or unlisted
        sure = personal and (proper if known else len(lower) > 4) and len(lower) > 2
        return Word(
            known=known,
            lower_case=self._ranked and lower_rank < inf,
            ordinary=ordinary,
            grammatical=grammatical,
            english=not local and is_everyday_english(lower),
            compound=not (first or last) and self._is_compound(lower),
            proper=proper and not ordinary,
            first=first,
            last=last,
            personal=personal,
            sure=sure and not (ordinary or place),
            namelike=as_person > 0.3 and not (ordinary or place),
            figure=lower in self._figures,
            pet=self._ranked and as_person > 0.75 and lower_rank > 2 * _FAMILIAR and not place,
            noise=not (first or last or personal) and bool(_NOISE.search(lower)),
            rare=self._ranked and min(rank, lower_rank) > 3 * _FAMILIAR,
            impersonal=self._ranked and rank < _FAMILIAR and as_person < 0.02 and not personal,
            place=place,
        )

    def _is_compound(self, lower: str) -> bool:
        """Danish makes new nouns freely, so a word may be missing from the vocabulary yet plain."""
        return self._ranked and any(
            (len(tail) > 4 and self._is_plain(tail)) or (len(head) > 5 and self._is_plain(head))
            for head, tail in ((lower[:cut], lower[cut:]) for cut in range(3, len(lower) - 2))
        )

    def _is_plain(self, lower: str) -> bool:
        rank = self.rank(lower)
        return rank < 60_000 and 3 * rank < self.rank(lower.title()) and lower not in self._last
