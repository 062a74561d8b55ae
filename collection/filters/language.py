"""Decides whether a text is in the project's language.

Function words settle nearly every text in microseconds. Only the rest go to a statistical model,
which is slow to load and takes some good Danish for Norwegian.
"""

from __future__ import annotations

import re
from collections import Counter
from functools import cache
from typing import TYPE_CHECKING

from kohera.languages import Language

if TYPE_CHECKING:
    from lingua import LanguageDetector


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_FUNCTION_WORDS = {
    "da": _words(
        "og er det at ikke på til af som har med jeg der den de et en fra kan så om men var vi du "
        "han hun blev også eller skal hvis være ved sig efter hvor når nu havde meget"
    ),
    "en": _words(
        "the and of to is that it was with you this are not be have but they from which would "
        "his her their has were been what there"
    ),
    # These share short words with Danish, and would pass for it if they were not counted.
    "de": _words("die und das ist nicht ein eine zu von mit sich auf für ich auch dem im sie"),
    "nl": _words("het een van is dat niet zijn voor met te ik ook maar die aan naar wat nog"),
    "fr": _words("le la les est une un que qui pas pour dans il à des je ce sur au"),
    "es": _words("el la los las y que es una un por con no para del se lo su"),
}
# Words that Danish spells in one way, and Norwegian or Swedish in another.
_DANISH = _words(
    "af hvad noget nogen nogle mig dig sig efter blev bliver blive blevet meget ud op ind nu "
    "havde lidt mellem uden sådan hende gøre gør været mod bruge brugt lige måske altid igen"
)
_NEIGHBOURS = _words(
    "av hva noe noen meg deg seg etter ble blir bli blitt mye ut opp inn hadde litt mellom uten "
    "henne gjøre gjør vært mot bruke brukt kanskje alltid igjen å ikkje eg ein eit frå "
    "och att inte är jag för till från också"
)
_TELLING = _DANISH.union(_NEIGHBOURS, *_FUNCTION_WORDS.values())
# What a text in a Danish or English collection is otherwise likely to be, or to be mistaken for.
_CANDIDATES = ("da", "en", "nb", "sv", "de", "nl", "fr", "es", "it", "pl", "fi", "is", "tr")
_TOO_FEW_TO_TELL = 5
_SHORT = 25
_HAN = re.compile("[\u3400-\u9fff]")
_KANA = re.compile("[\u3040-\u30ff]")
_OTHER_WORD = re.compile(r"[^\W\d_\u3400-\u9fff]+")


def is_in_language(text: str, language: Language) -> bool:
    """False only where there is evidence of another language."""
    if language.code == "zh":
        han = len(_HAN.findall(text))
        return han >= len(_OTHER_WORD.findall(text)) and 5 * len(_KANA.findall(text)) <= han
    words = text.lower().split()
    tally = Counter(filter(_TELLING.__contains__, words))
    counts = {code: _count(tally, common) for code, common in _FUNCTION_WORDS.items()}
    own = counts.pop(language.code)
    other = max(counts.values())
    danish, neighbour = _count(tally, _DANISH), _count(tally, _NEIGHBOURS)
    if other >= max(2 * own, 0.15 * len(words), 3):
        return False
    if language.code == "da" and neighbour >= max(danish + 1, 0.02 * len(words), 2):
        return _confidence(text, {"da"}) >= 0.5
    if own >= 0.12 * len(words) and own > 2 * other:
        return True
    if len(words) < _TOO_FEW_TO_TELL and not _HAN.search(text):
        return True
    if len(words) < _SHORT and own > other:  # the model guesses wildly at a sentence or two
        return True
    # Without a Norwegian spelling in the text, a verdict of Norwegian means Danish.
    accepted = {"da", "nb"} if language.code == "da" else {language.code}
    return _confidence(text, accepted) >= 0.1


def _count(tally: Counter[str], among: frozenset[str]) -> int:
    return sum(map(tally.__getitem__, among.intersection(tally)))


def _confidence(text: str, codes: set[str]) -> float:
    values = _detector().compute_language_confidence_values(text[:2000])
    return sum(v.value for v in values if v.language.iso_code_639_1.name.lower() in codes)


@cache
def _detector() -> LanguageDetector:
    from lingua import IsoCode639_1, LanguageDetectorBuilder

    codes = [getattr(IsoCode639_1, code.upper()) for code in _CANDIDATES]
    return LanguageDetectorBuilder.from_iso_codes_639_1(*codes).with_low_accuracy_mode().build()
