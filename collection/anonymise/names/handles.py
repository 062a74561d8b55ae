"""Finds account names typed without `u/` or `@`, by their shape and their place in the text."""

import re
from collections.abc import Iterator

from collection.anonymise.names.cues import Cues
from collection.anonymise.names.lexicon import Lexicon
from collection.anonymise.names.tokens import Token
from collection.anonymise.spans import Span

_ACCOUNT = re.compile(r"(?<![\w/@#.\[=-])[A-Za-z][A-Za-z0-9_-]{4,19}+(?![\w/@(=]|\.\w)")
# No word is spelt so, and hardly a brand: Blaa_Cykel, Sour-Pear-4821, King-of-Rugbroed, kagemand88.
_ONLY_A_HANDLE = re.compile(
    r"_[A-Z][a-z]|[a-z]_[0-9]|^[A-Z][a-z]{1,12}-[A-Z][a-z]{1,12}-?[0-9]{3,4}$"
    r"|^[A-Z][a-z]{1,12}-(?:of|the)-[A-Z][a-z]{1,12}$|^[A-Za-z]{8,18}[0-9]{2,4}[a-z]?$"
)
# Brands and code are spelt so too: MobilePay, max_length.
_COINED = re.compile(r"[a-z]{2}[A-Z]|[a-z]{4}[0-9]|[a-z]_[a-z]")
_PIECE = re.compile(r"[A-Z]?[a-z]{2,19}")


def find_handles(text: str, tokens: list[Token], lexicon: Lexicon, cues: Cues) -> Iterator[Span]:
    """`tokens` has two tokens of padding at each end."""
    matches = [
        (index, match)
        for index, token in enumerate(tokens)
        if token.word
        and (not token.word.known or text.startswith("_", token.end))
        and (match := _ACCOUNT.match(text, token.start))
        and not lexicon.word(match[0].lower()).known
    ]
    handles = set()
    for index, match in matches:
        inside = range(*match.span())[1:]
        after, later, *_ = (t for t in tokens[index + 1 : index + 23] if t.start not in inside)
        if _is_handle(match[0], tokens[index - 2 : index + 1], after, later, lexicon, cues):
            handles.add(match[0].lower())
    return (Span(*match.span(), "username") for _, match in matches if match[0].lower() in handles)


def _is_handle(
    form: str, leading: list[Token], after: Token, later: Token, lexicon: Lexicon, cues: Cues
) -> bool:
    earlier, before, token = leading
    if before.lower in cues.article or before.lower in cues.locative:
        return False
    if _ONLY_A_HANDLE.search(form):
        return not any(lexicon.word(piece.lower()).impersonal for piece in _PIECE.findall(form)[:1])
    following = later if after.text in (",", ":") else after
    # It stands before a sentence that is whole without it, as when somebody is addressed.
    apart = bool(following.word and following.word.grammatical and following.text.istitle())
    addressed = token.opens and (apart or following.lower in cues.you)
    if _COINED.search(form):
        return (
            addressed
            or (token.opens and following.lower in cues.me)
            or before.lower in cues.greeting
            or (earlier.lower, before.lower) in cues.replying
            or not (form[-3:].isupper() or cues.speech.isdisjoint((before.lower, after.lower)))
        )
    word = token.word
    if not word or token.named or word.noise or word.english or not form.isalpha() or len(form) < 9:
        return False
    replied_to = (earlier.lower, before.lower) in cues.replying and not after.word
    return not word.compound and ((addressed and before.text == "\n") or replied_to)
