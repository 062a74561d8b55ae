"""Parses each text once, and keeps all that the paper's baselines need from it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from safetensors.numpy import load, save

from kohera.language_models import VERSION, load_pipeline
from kohera.languages import get_language
from modelling.features import linguistic
from modelling.features.cache import computed
from modelling.workspace import Workspace

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline

# The parser's memory grows with the length of a batch.
BATCH_CHARACTERS = 100_000


@dataclass(frozen=True)
class Parse:
    features: np.ndarray  # LIX, the entity graph and conjunctions
    lemmas: np.ndarray  # hashes, so that neither the cache nor a model holds a readable word
    vector: np.ndarray  # the mean of spaCy's word vectors


def pipeline(language: str) -> Pipeline:
    return load_pipeline(get_language(language), exclude=("ner",))


def parses(texts: Sequence[str], language: str, workspace: Workspace) -> list[Parse]:
    def parse(new: list[str]) -> Iterator[bytes]:
        from spacy.strings import hash_string

        batch_size = max(1, BATCH_CHARACTERS // (max(map(len, new)) + 1))
        for doc in pipeline(language).pipe(new, batch_size=batch_size):
            measures = (linguistic.lix, linguistic.entity_graph, linguistic.conjunctions)
            lemmas = [hash_string(linguistic.lemma(token)) for token in doc if not token.is_space]
            yield save(
                {
                    "features": np.array([measure(doc) for measure in measures], np.float32),
                    "lemmas": np.array(lemmas, np.uint64),
                    "vector": np.asarray(doc.vector, np.float32),
                }
            )

    source = os.environ.get(f"KOHERA_SPACY_{language.upper()}") or get_language(language).pipeline
    found = computed(f"parse/{source}/{VERSION}", texts, parse, workspace, "Parsing texts")
    return [Parse(**load(value)) for value in found]
