"""The cleaning step: any text in, plain paragraphs out."""

import re
import unicodedata
from html import unescape

from collection.clean.leftovers import ENTITY, TAG, ZERO_WIDTH, is_entity, leftover_markup

LINK = "[LINK]"
# Control characters and lone surrogates break databases and exports.
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|"  # a terminal's colour code
    f"[{ZERO_WIDTH}\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2061-\u2069\ud800-\udfff\ufffe\uffff]"
)
_URL = re.compile(
    r"(?:https?://|(?<![a-z0-9@.-])(?:www\.|[a-z0-9.-]{1,80}\.(?:com|org|net|dk|eu|io|be|it|cn)/(?=[a-z0-9@?#])))"
    r"(?:[^\s()<>\[\]\"\u2018-\u201f\u3000-\u9fff\uff00-\uffef]|\([^\s()]*\))+(?<![.,;:!?'»«])",
    re.IGNORECASE,
)
_LINK_IN_BRACKETS = re.compile(r" ?[(\[] ?\[LINK\] ?[)\]]")
_BLANK_LINES = re.compile(r"\n\n\n+")


def clean(text: str, markup: str = "plain") -> str:
    """The prose of a text whose `markup` is "markdown", "html" or "plain".

    A plain text is parsed too if it holds unmistakable markup, as scraped texts often do.
    """
    text = "\n".join(map(_visible, text.splitlines()))
    if markup == "html":
        from collection.clean.html import html_text

        text = html_text(text)
        if "<" in text and TAG.search(text):  # WikiExtractor escapes the anchors that it keeps
            text = html_text(text)
    elif markup == "markdown" or leftover_markup(text):
        from collection.clean.markdown import markdown_text

        text = markdown_text(text)
    if "&" in text:  # escaped twice
        text = ENTITY.sub(lambda match: unescape(match[0]) if is_entity(match) else match[0], text)
    lines = (_tidied(line) if line else "" for line in text.split("\n"))
    return unicodedata.normalize("NFC", _BLANK_LINES.sub("\n\n", "\n".join(lines)).strip())


def _visible(line: str) -> str:
    return line if line.isprintable() else _INVISIBLE.sub("", line)


def _tidied(line: str) -> str:
    if "  " in line or not line.isprintable():
        line = " ".join(_visible(line).split())
    return _without_urls(line.strip())


def _without_urls(line: str) -> str:
    """An address goes, but leaves a placeholder where it was part of a sentence."""
    if "/" not in line and "www." not in line.lower():
        return line
    words = _LINK_IN_BRACKETS.sub("", _URL.sub(LINK, line)).split()
    while words and words[-1] == LINK:
        before = words[-2] if len(words) > 1 else LINK
        if before != LINK and not before.endswith((".", "!", "?")):
            break
        words.pop()
    return " ".join(words)
