"""A mask: where a phrase stands in a text, and what replaces it. It holds none of the words."""

import re
from typing import Any

from collection.anonymise import next_placeholder
from collection.anonymise.placeholders import PLACEHOLDER
from kohera.errors import KoheraError
from kohera.languages import Language

Mask = dict[str, Any]


def plan(text: str, phrase: str, kind: str, language: Language) -> Mask:
    """Covers each place where the phrase stands as whole words, in any letter case."""
    pattern = r"\s+".join(map(re.escape, phrase.split()))
    patterns = [rf"(?<!\w){pattern}(?=s?(?!\w))", pattern]  # a genitive s may follow
    # Part of a word is masked only where it never stands alone, or where words have no edges.
    for each in patterns if language.length_unit == "words" else [pattern]:
        found = re.finditer(f"(?P<mask>{each})|{PLACEHOLDER.pattern}", text, re.IGNORECASE)
        spans = [list(match.span()) for match in found if match["mask"]]
        if spans:
            placeholder = next_placeholder(text, kind, language)
            return {"size": len(text), "spans": spans, "placeholder": placeholder}
    raise KoheraError("Those words are not in the text. Select them, or type them as they stand.")


def apply(text: str, mask: Mask) -> str:
    for start, end in reversed(mask["spans"]):
        text = text[:start] + mask["placeholder"] + text[end:]
    return text
