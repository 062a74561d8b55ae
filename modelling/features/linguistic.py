"""The DDisCo paper's three features, each read off a spaCy parse."""

from __future__ import annotations

from itertools import pairwise
from statistics import fmean
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

# Universal Dependencies' labels, then those of spaCy's English and Chinese pipelines.
SUBJECTS = {"nsubj", "nsubj:pass", "nsubjpass", "nsubj:xsubj", "top"}
OBJECTS = {"obj", "iobj", "dobj", "dative"}


def lix(doc: Doc) -> float:
    """Words per sentence, plus the percentage of words that have more than six characters."""
    words = [token for token in doc if not (token.is_punct or token.is_space)]
    if not words:
        return 0.0
    long_words = sum(len(word) > 6 for word in words)
    return len(words) / len(_sentences(doc)) + 100 * long_words / len(words)


def entity_graph(doc: Doc) -> float:
    """The mean weight of the edges between adjacent sentences.

    As in Guinaudeau and Strube (2013), a shared noun adds the product of its two roles' weights.
    """
    edges = [
        sum(first[noun] * second[noun] for noun in first.keys() & second.keys())
        for first, second in pairwise(map(_entities, _sentences(doc)))
    ]
    return fmean(edges) if edges else 0.0


def conjunctions(doc: Doc) -> float:
    return sum(token.pos_ in ("CCONJ", "SCONJ") for token in doc)


def lemma(token: Token) -> str:
    # The Chinese pipeline has no lemmatiser, as Chinese words do not inflect.
    return (token.lemma_ or token.text).lower()


def _sentences(doc: Doc) -> list[Span]:
    return [sentence for sentence in doc.sents if sentence.text.strip()]


def _entities(sentence: Span) -> dict[str, int]:
    weights: dict[str, int] = {}
    for token in sentence:
        if token.pos_ in ("NOUN", "PROPN"):
            weight = 3 if token.dep_ in SUBJECTS else 2 if token.dep_ in OBJECTS else 1
            weights[lemma(token)] = max(weight, weights.get(lemma(token), 0))
    return weights
