"""Masks texts in batches, until nothing more is found in them."""

import gc
import re
from collections.abc import Iterable, Iterator
from functools import cache

from collection.anonymise.draft import Draft
from collection.anonymise.identifiers import find_identifiers
from collection.anonymise.names.alphabetic import AlphabeticNames
from collection.anonymise.names.chinese import ChineseNames
from collection.anonymise.names.recogniser import Memory
from collection.anonymise.spans import Masked
from kohera.language_models import load_pipeline
from kohera.languages import Language

_UNUSED = "tok2vec", "tagger", "morphologizer", "parser", "senter", "lemmatizer", "attribute_ruler"
_BATCH_TEXTS = 256
_BATCH_CHARACTERS = 100_000
# Real texts settle in two or three rounds. The cap keeps the time linear for contrived ones.
_ROUNDS = 10
# spaCy cannot read half an emoji.
_SURROGATE = re.compile("[\ud800-\udfff]")


@cache
def _name_finder(language: Language) -> AlphabeticNames | ChineseNames:
    pipeline = load_pipeline(language, _UNUSED)
    finder = (
        ChineseNames(pipeline) if language.code == "zh" else AlphabeticNames(pipeline, language)
    )
    # The model stays for good, and walking its objects at each collection slows masking by a tenth.
    gc.freeze()
    return finder


class Anonymiser:
    """Masks identifiers and, unless `names` is false, names.

    Raises KoheraError if names are to be masked and the language model cannot be loaded.
    """

    def __init__(self, language: Language, *, names: bool = True) -> None:
        self.language = language
        self._names = _name_finder(language) if names else None

    def mask(self, texts: Iterable[str]) -> Iterator[Masked]:
        """Yields a result for each text, in order, reading one batch ahead."""
        batch: list[Draft] = []
        size = 0
        for text in texts:
            batch.append(Draft(text, self.language, self._names.read if self._names else None))
            size += len(text)
            if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_TEXTS:
                yield from self._settle(batch)
                batch, size = [], 0
        yield from self._settle(batch)

    def _settle(self, drafts: list[Draft]) -> Iterator[Masked]:
        """A placeholder changes how its neighbours read, so a changed text is searched again.

        That is why masking the result a second time changes nothing.
        """
        memory: Memory = {}
        pending = drafts
        for _ in range(_ROUNDS):
            changed = [d.add(find_identifiers(d.text, self.language)) for d in pending]
            if self._names:
                texts = [_SURROGATE.sub("\ufffd", draft.text) for draft in pending]
                found = self._names.find(texts, memory)
                for index, spans in enumerate(found):
                    changed[index] |= pending[index].add(spans)
            pending = [draft for draft, again in zip(pending, changed, strict=True) if again]
            if not pending:
                break
        return (draft.result() for draft in drafts)
