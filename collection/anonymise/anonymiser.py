"""Masks texts in batches."""

from collections.abc import Iterable, Iterator

from collection.anonymise.draft import Draft
from collection.anonymise.identifiers import find_identifiers
from collection.anonymise.spans import Masked, Span
from kohera.language_models import load_pipeline
from kohera.languages import Language


class Anonymiser:
    def __init__(self, language: Language, *, names: bool = True) -> None:
        self.language = language
        unused = "tok2vec", "tagger", "morphologizer", "parser", "lemmatizer", "attribute_ruler"
        self._pipeline = load_pipeline(language, unused) if names else None

    def mask(self, texts: Iterable[str]) -> Iterator[Masked]:
        for text in texts:
            draft = Draft(text, self.language)
            draft.add(find_identifiers(text, self.language))
            if self._pipeline:
                people = (e for e in self._pipeline(draft.text).ents if e.label_.startswith("PER"))
                draft.add(
                    Span(e.start_char, e.end_char, "name") for e in people if "_" not in e.text
                )
            yield draft.result()
