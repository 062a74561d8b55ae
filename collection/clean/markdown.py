"""Reads the prose out of Markdown, Reddit's dialect included.

Much of what arrives here was never meant as Markdown, so whatever is more likely prose than
markup is escaped before parsing.
"""

import re
from functools import cache

from markdown_it import MarkdownIt

from collection.clean.html import escape_stray_brackets, rendered_text

# Most texts have none of this and need no parser.
_SYNTAX = re.compile(r"[*_`~\[<>&\\^|#]|^(?:[ \t]*[-+=]| {4}|\t)", re.MULTILINE)
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r">!([^\n<>]*)!<", r"\1"),  # a spoiler, not a quoted reply
        (r"^\\>", ">"),  # Reddit's editor escapes a quotation that was typed by hand
        (r"\] \((?=https?://)", "]("),  # Reddit allows the space
        (r"^(#{2,6})(?=[^\s#])", r"\1 "),  # and needs none here
        (r"\^(?<!\^\^)\^*\(([^()\n]*)\)", r"\1"),  # superscript
        (r"(?<![\w:;^\\)])\^+(?=[\w/*\[\"'(])", ""),  # superscript, but not cm^2 or :^)
        (r"^( {0,3}\d{1,9})([.)])(?=\s|$)", r"\1\\\2"),  # "1864. " and "3. maj" keep their number
        (r"(?<![\w/])(/?u/|@)_", r"\1\\_"),  # u/_name_
    ]
]
_STAR_IN_WORD = re.compile(r"(?<![\w*])[0-9A-Za-zÆØÅæøå]++(?:\*[0-9A-Za-zÆØÅæøå]++)+")  # 2*3*4
_FLATTENED_QUOTE = re.compile(r"(?:^ ?|  )> ?[^\s\d=]")
_CODE = re.compile(r"[{}]|;$|\w\(.*\)|\w ?[-+=!]?= ?\S|^(?:import|def|return|sudo|\$) ")
_SENTENCE_END = tuple('.!?。！？”»"')
_PADDED_EMPHASIS = re.compile(r"(\*\*|~~)(?![\d ]+\1)([^*~\n]++)\1")
_EMPHASIS_OVER_PARAGRAPHS = re.compile(r"^(\*\*?)([^\s*][^*]*+)\1(?= *$)", re.MULTILINE)
_ESCAPED_EMPHASIS = re.compile(r"(?<![\w*])\*([^\W\d][^*\n]*+)(?<!\s)\*(?![\w*])")


def markdown_text(source: str) -> str:
    if not _SYNTAX.search(source):
        return source
    if "\n" not in source and _FLATTENED_QUOTE.search(source):
        # Exports often put a space for each line break. A quotation would then swallow the reply.
        source = re.sub(r"(?<![> ])  +", "\n\n", source)
    source = _STAR_IN_WORD.sub(lambda word: word[0].replace("*", "\\*"), _unindent_prose(source))
    for pattern, replacement in _REWRITES:
        source = pattern.sub(replacement, source)
    parser = _parser()
    tokens = parser.parse(escape_stray_brackets(source))
    items = [index for index, token in enumerate(tokens) if token.type == "list_item_open"]
    for index in items:
        # A dash before one paragraph on its own marks speech, not a list.
        alone = [token.type for token in tokens[index - 1 : index + 6 : 6]]
        if tokens[index].markup == "-" and alone == ["bullet_list_open", "bullet_list_close"]:
            for first in (tokens[index + 2].children or [])[:1]:
                first.content = "- " * (first.type == "text") + first.content
    text = rendered_text(parser.renderer.render(tokens, parser.options, {}))
    # Reddit accepts `**bold **` and `**„bold“**x`, which CommonMark leaves alone, and its
    # editor escapes the stars of emphasis that was typed by hand.
    text = _ESCAPED_EMPHASIS.sub(r"\1", _PADDED_EMPHASIS.sub(r"\2", text))
    return _EMPHASIS_OVER_PARAGRAPHS.sub(r"\2", text)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])


def _unindent_prose(source: str) -> str:
    """Markdown reads every indented block as code. Only those that look like code stay so."""
    blocks = source.split("\n\n")
    for index, block in enumerate(blocks):
        if not block.lstrip("\n").startswith(("    ", "\t")):
            continue
        lines = [line.strip() for line in block.strip().split("\n")]
        code = sum(
            bool(_CODE.search(line[:200])) and not line.endswith(_SENTENCE_END) for line in lines
        )
        if 2 * code < len(lines):
            blocks[index] = "\n".join(lines)
    return "\n\n".join(blocks)
