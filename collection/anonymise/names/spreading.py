"""Spreads from the words known to be names: to the rest of each name, and through the text."""

from collection.anonymise.names.cues import Cues
from collection.anonymise.names.lexicon import Word
from collection.anonymise.names.tokens import Token

Candidates = list[tuple[int, Token]]


def spread(tokens: list[Token], candidates: Candidates, cues: Cues) -> None:
    """Marks more of the candidates. `tokens` has two tokens of padding at each end."""
    _grow(tokens, candidates, cues)
    _carry([token for _, token in candidates], cues)
    _grow(tokens, candidates, cues)


def _grow(tokens: list[Token], candidates: Candidates, cues: Cues) -> None:
    for side, ordered in ((-1, candidates), (1, candidates[::-1])):
        for index, token in ordered:
            word, near, far = token.word, tokens[index + side], tokens[index + 2 * side]
            if token.named or not word or token.lower in cues.title or token.lower[-1].isdigit():
                continue
            if near.named and token.initial:
                token.named = token.lower != "i" or token.text.endswith(".")
            elif near.named and side < 0:
                token.named = _ends_name(near, token, word, inside=tokens[index + 1].named)
            elif near.named:
                token.named = _starts_name(token, word, near)
            elif far.named:
                token.named = _is_linked(token, word, near, cues)


def _is_linked(token: Token, word: Word, link: Token, cues: Cues) -> bool:
    """Across one word from a name, as in "Mette og Liv" and "Ludwig van Beethoven"."""
    if link.lower in cues.particle:
        return token.capitalised and (token.label == "PER" or not word.ordinary)
    if link.lower in cues.conjunction and token.strange and not word.impersonal:
        listed = word.namelike or word.last or word.first
        return (listed and token.label != "LOC") or token.label in ("", "PER")
    if not ((word.first and word.personal) or word.pet) or word.place:
        return False
    if link.lower in cues.conjunction:
        return token.marked or not (word.grammatical or word.english)
    return link.text == "," and (token.marked or not word.ordinary)


def _starts_name(token: Token, word: Word, name: Token) -> bool:
    if token.capitalised and word.ordinary:
        likely = word.first and (word.personal or token.label == "PER")
        return likely and not (token.opens and word.grammatical)
    if token.capitalised:
        return (word.first and not word.impersonal) or (word.rare and token.strange)
    if name.capitalised or not word.ordinary:
        return word.personal and word.restorable
    before_surname = bool(name.word and name.word.last and not name.word.first)
    return (
        before_surname and word.first and word.personal and not (word.grammatical or word.english)
    )


def _ends_name(name: Token, token: Token, word: Word, *, inside: bool) -> bool:
    if name.initial:
        return token.capitalised and (word.personal or token.label == "PER")
    after_first = bool(name.word and name.word.first)
    # What follows a genitive is usually the thing owned.
    owned = name.lower.endswith("s")
    if not token.capitalised:
        if name.capitalised:
            return word.personal and word.restorable
        if word.ordinary or word.english or word.compound:
            return False
        unfamiliar = after_first and (word.last or not word.lower_case)
        return word.personal or (not owned and (word.namelike or unfamiliar))
    if token.text.isupper():
        return word.sure or (name.text.isupper() and word.personal and not word.grammatical)
    if word.grammatical:
        return word.personal
    likely = token.label == "PER" or word.personal or inside or (after_first and not owned)
    return likely or (not word.ordinary and (word.last or not word.known))


def _carry(tokens: list[Token], cues: Cues) -> None:
    """A word that is a name once is a name throughout the text, in the genitive too."""
    names = {token.lower for token in tokens if token.named and len(token.lower) > 1}
    if cues.genitive_s:
        names |= {f"{name}s" for name in names} | {name.removesuffix("s") for name in names}
    parts = {part for name in names for part in name.split("-")}
    for token in tokens:
        word = token.word
        if not word or token.named or token.initial:
            continue
        if not (token.lower in names or (word.personal and token.lower in parts)):
            continue
        if word.ordinary:
            token.named = token.marked or (token.capitalised and not word.grammatical)
        elif token.capitalised or word.personal or word.restorable or not word.known:
            token.named = not (word.place and token.label == "LOC")
