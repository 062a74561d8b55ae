"""Runs a language's patterns over a text."""

import re

from collection.anonymise.patterns import china, denmark, international, online, united_states
from collection.anonymise.spans import Span, merge
from kohera.languages import Language

# Where two patterns match the same characters, the earlier one names the kind.
PATTERNS = {
    region: (*national.PATTERNS, *international.PATTERNS, *online.PATTERNS)
    for region, national in {"DK": denmark, "US": united_states, "CN": china}.items()
}

# Typographic spaces and dashes, and full-width forms. One character each, so offsets hold.
_PLAIN = {
    **dict.fromkeys("\t\u00a0\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"),
    **{chr(ord(sign) + 0xFEE0): sign for sign in "0123456789@+-._/Xx"},
}
_TYPOGRAPHIC = re.compile(f"[{''.join(_PLAIN)}]")


def find_identifiers(text: str, language: Language) -> list[Span]:
    """Everything but names, in order and without overlaps. It needs no language model."""
    text = _TYPOGRAPHIC.sub(lambda match: _PLAIN[match[0]], text)
    present: dict[int, bool] = {}
    spans: list[Span] = []
    for pattern in PATTERNS[language.region]:
        for cue in pattern.needs:
            if (found := present.get(id(cue))) is None:
                found = present[id(cue)] = bool(cue.search(text))
            if not found:
                break
        else:
            spans.extend(pattern.find(text))
    return merge(spans)
