"""What markup looks like, for the cleaner and for the audit of stored texts."""

import re
from html.entities import html5

_BLOCKS = (
    "address article aside blockquote body caption center dd details div dl dt figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 head header hr html li main nav ol p pre section summary table "
    "tbody td tfoot th thead title tr ul"
)
_INLINE = (
    "a abbr b big br button cite code del em font i iframe img input ins kbd label link mark math "
    "meta noscript nowiki q ref s script small span strike strong style sub sup svg "
    "templatestyles time tt u wbr"
)
BLOCK_TAGS = frozenset(_BLOCKS.split())
# Only known names, and attributes with values: `a <b og c> d` and `<dit navn>` are prose.
TAG = re.compile(
    rf"</?({'|'.join(_INLINE.split() + _BLOCKS.split())})(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?>",
    re.IGNORECASE,
)
ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,31}));")
ZERO_WIDTH = "\u00ad\u180e\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_LINK = re.compile(r"\] ?\((?:https?://|www\.|mailto:|/|#)")
_EMPHASIS = re.compile(r"(\*\*|~~)[^\s*~][^*~\n]*(?<!\s)\1")


def leftover_markup(text: str) -> list[str]:
    """The names of the kinds of markup in a text."""
    # Looking for one character first is many times faster than any pattern.
    found = {
        "Markdown link": "]" in text and _LINK.search(text),
        "Markdown emphasis": ("*" in text or "~" in text) and _EMPHASIS.search(text),
        "Markdown code": "`" in text and "```" in text,
        "HTML entity": "&" in text and any(map(is_entity, ENTITY.finditer(text))),
        "HTML tag": "<" in text and TAG.search(text),
        "zero-width character": any(character in text for character in ZERO_WIDTH),
    }
    return [kind for kind, present in found.items() if present]


def is_entity(match: re.Match[str]) -> bool:
    """`&amp;` is one; the `&M;` of `H&M;` is not."""
    return match[1] is None or f"{match[1]};" in html5
