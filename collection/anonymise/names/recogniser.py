"""Runs the language model's entity recogniser on just the words that need it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from collection.anonymise.names.tokens import ENDS_SENTENCE, Token

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline

# The recogniser's convolutions see four words to each side, so more context changes nothing.
_CONTEXT = 4
_LABELS = {"PERSON": "PER", "GPE": "LOC", "FAC": "LOC"}

Passage = tuple[str, ...]
Memory = dict[Passage, list[str]]


def label(pipeline: Pipeline, texts: Sequence[list[Token]], memory: Memory) -> None:
    """Sets the label of each token that may be a name, and of its neighbours."""
    windows = [window for tokens in texts for window in _windows(tokens)]
    passages = [tuple(map(_restore_case, window)) for window in windows]
    read(pipeline, passages, memory)
    for window, passage in zip(windows, passages, strict=True):
        for token, name in zip(window, memory[passage], strict=True):
            token.label = name


def read(pipeline: Pipeline, passages: Sequence[Passage], memory: Memory) -> None:
    """Puts each passage's labels in `memory`, unless they are there already."""
    from spacy.tokens import Doc

    unread = [passage for passage in dict.fromkeys(passages) if passage not in memory]
    docs = (Doc(pipeline.vocab, words=list(words)) for words in unread)
    for passage, doc in zip(unread, pipeline.pipe(docs, batch_size=128), strict=True):
        memory[passage] = [_LABELS.get(token.ent_type_, token.ent_type_) for token in doc]


def _restore_case(token: Token) -> str:
    """The model learnt from edited prose, and overlooks a name without its capital."""
    word = token.word
    if word and word.restorable and (token.text.islower() or token.text.isupper()):
        return token.text.title()
    return token.text


def _may_be_name(token: Token) -> bool:
    word = token.word
    if not word:
        return False
    if not token.capitalised:
        return word.restorable and not (word.place or word.impersonal)
    if word.ordinary:
        return word.personal and not token.text.isupper() and not (token.opens and word.grammatical)
    return not word.place or word.first or word.last


def _is_settled(tokens: list[Token], index: int) -> bool:
    """A sure first name, or a sure name after one, is a name whatever the model says."""
    if not 0 < index < len(tokens) - 1:
        return False
    before, token, after = tokens[index - 1 : index + 2]
    if any(o.capitalised and not (o.word and o.word.sure) for o in (before, after)):
        return False  # the model tells whether the neighbour belongs to the name
    word, first = token.word, before.word
    if not (word and word.sure and token.capitalised) or word.english:
        return False
    if first and first.sure and first.first and before.capitalised:
        return True
    return word.first and len(before.text) > 2


def _windows(tokens: list[Token]) -> Iterator[list[Token]]:
    start = end = sentence = 0
    for index, token in enumerate(tokens):
        if token.text in ENDS_SENTENCE:
            end = min(end, index + (token.text != "\n"))
            sentence = index + 1
        elif _may_be_name(token) and not _is_settled(tokens, index):
            left = max(sentence, index - _CONTEXT)
            if left > end or (left == end == sentence):
                if end > start:
                    yield tokens[start:end]
                start = left
            end = index + _CONTEXT + 1
    if end > start:
        yield tokens[start:end]
