"""Finds people who go by their initials: "Hilsen M.K.", "spørg JJ" and the f of "mette f"."""

from collection.anonymise.names.cues import Cues
from collection.anonymise.names.lexicon import Lexicon
from collection.anonymise.names.spreading import Candidates
from collection.anonymise.names.tokens import Token


def mark_initials(
    tokens: list[Token], candidates: Candidates, lexicon: Lexicon, cues: Cues
) -> None:
    """`tokens` has two tokens of padding at each end."""
    for index, token in candidates:
        earlier, before, _, after, later = tokens[index - 2 : index + 3]
        if token.named:
            # These letters are no words, even in chat spelling.
            lone = (
                after.word
                and after.text in tuple("bcfghjklmnpstw")
                and later.text not in tuple("./:'")
            )
            after.named |= bool(lone and token.word and token.word.first and not token.capitalised)
            continue
        if not token.text.isupper() or len(token.lower) > 3:
            continue
        signed = before.lower in cues.naming or (
            before.text == "," and earlier.lower in cues.naming
        )
        cued = (
            before.lower in cues.greeting
            or before.lower in cues.role
            or (earlier.lower, before.lower) in cues.replying
        )
        quoted = not cues.speech.isdisjoint((before.lower, after.lower))
        if token.initial:
            if after.initial and token.text.endswith(".") and (signed or cued or quoted):
                token.named = after.named = True
        elif token.lower.isalpha() and _stands_alone(before, after):
            if signed:
                token.named = not (token.word and token.word.grammatical)
            elif lexicon.may_be_initials(token.text):
                acts = after.lower in cues.auxiliary or after.lower in ("'s", "’s", *cues.you)
                acts = (acts or after.lower.endswith("ede")) and before.lower not in cues.article
                token.named = cued or (len(token.lower) == 2 and (quoted or acts))


def _stands_alone(before: Token, after: Token) -> bool:
    """Not in a text in capitals, nor part of a model's or a club's name."""
    return not (
        before.marked
        or after.marked
        or any(other.text.isupper() or other.text[0].isdigit() for other in (before, after))
    )
