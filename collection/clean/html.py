"""Reads the prose out of HTML."""

import re

from selectolax.lexbor import LexborHTMLParser

from collection.clean.leftovers import BLOCK_TAGS, TAG

_NOT_PROSE = [
    "blockquote", "button", "figure", "head", "iframe", "math", "nav", "noscript", "pre", "ref",
    "script", "style", "svg", "table", "title",
]  # fmt: skip
_BLOCKS = ",".join(sorted(BLOCK_TAGS - {"html", "body", "li"}))
_OPENING = re.compile(
    # Anchors come by the hundred and need no second look.
    rf"<(?!a href=[^<>]*>|/a>)(?:{TAG.pattern[1:]}|!--|!doctype|\?xml|)",
    re.IGNORECASE,
)
_PARAGRAPH = re.compile(r"<(?:p|div|body)[\s>]", re.IGNORECASE)
_ELEMENT = re.compile(r"</([a-z][\w:-]*)>")
_NAME = re.compile(r"</?([a-z][\w:-]*)[^<>]*>", re.IGNORECASE)
_ACCOUNT = re.compile(r"(?:https?://[\w.]*reddit\.com)?/u(?:ser)?/([\w-]+)", re.IGNORECASE)
_AUTOLINK = re.compile(r"<(https?://[^\s<>]+|[^\s<>@]+@[^\s<>]+)>")


def escape_stray_brackets(source: str) -> str:
    """Escapes each `<` that is prose, which a parser would drop along with what follows it."""
    if "<" not in source:
        return source
    source = _AUTOLINK.sub(r"\1", source)
    closed = set(_ELEMENT.findall(source.lower()))
    has_comment = "-->" in source

    def escaped(match: re.Match[str]) -> str:
        if name := (match[1] or "").lower():
            if name in _NOT_PROSE and match[0].endswith("/>"):
                return ""
            is_markup = name in closed or name not in _NOT_PROSE
        elif match[0] == "<":
            unknown = _NAME.match(source, match.start())
            is_markup = unknown is not None and unknown[1].lower() in closed
        else:
            is_markup = has_comment or match[0] != "<!--"
        return match[0] if is_markup else "&lt;" + match[0][1:]

    return _OPENING.sub(escaped, source)


def html_text(source: str) -> str:
    """The text of a page, or of paragraphs on separate lines with inline tags, as on Wikipedia."""
    source = escape_stray_brackets(source)
    if not _PARAGRAPH.search(source):
        source = source.replace("\n", "<p>")
    return rendered_text(source)


def rendered_text(source: str) -> str:
    """What a browser would show as prose, with blank lines between the blocks."""
    tree = LexborHTMLParser(source.replace("\n", " "))
    for node in tree.css(_BLOCKS):
        node.insert_before("\n\n")
        node.insert_after("\n\n")
    for node in tree.css("br,li"):
        node.insert_before("\n")
    for link in tree.css("a[href*='/u']"):
        # Without its address, nothing would tell the anonymiser that these words are an account.
        account = _ACCOUNT.match(link.attributes["href"] or "")
        if account and link.text().strip().lower() == account[1].lower():
            link.insert_before("u/")
    tree.strip_tags(_NOT_PROSE)
    return tree.body.text() if tree.body else ""
