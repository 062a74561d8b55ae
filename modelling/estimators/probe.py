"""The default model: a frozen encoder, ridge regression on the rating, and ordinal thresholds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from modelling.estimators.base import Explanation, Rows, Texts
from modelling.estimators.encoded import Encoded
from modelling.estimators.linear import Linear, Punctuation
from modelling.features.encodings import encodings
from modelling.features.sentences import Span, passages, with_omissions
from modelling.workspace import NOWHERE, Workspace


@dataclass(kw_only=True)
class Probe(Encoded, Linear):
    def prepare(self, texts: Texts, workspace: Workspace = NOWHERE) -> Rows:
        return encodings(list(texts), self.source, workspace)

    def explain(self, texts: Texts) -> list[Explanation]:
        """Reads each text once, and leaves a sentence out of the pooling rather than the input."""
        items = [(text, passages(text)) for text in texts]
        return [
            Explanation.of(self.predict_rows(variants), spans)
            for variants, (_, spans) in zip(self._variants(items), items, strict=True)
        ]

    def _variants(self, items: list[tuple[str, list[Span]]]) -> Iterator[Rows]:
        from modelling.neural.frozen import pooled

        return pooled(self.source, items, peaks=False)


@dataclass(kw_only=True)
class EssayProbe(Probe, Punctuation):
    """Adds the encoder's peaks and the punctuation, which help with essays but not with DDisCo."""

    def prepare(self, texts: Texts, workspace: Workspace = NOWHERE) -> Rows:
        encoded = encodings(list(texts), self.source, workspace, peaks=True)
        return np.hstack([encoded, Punctuation.prepare(self, texts)])

    def _variants(self, items: list[tuple[str, list[Span]]]) -> Iterator[Rows]:
        from modelling.neural.frozen import pooled

        for item, encoded in zip(items, pooled(self.source, items, peaks=True), strict=True):
            yield np.hstack([encoded, Punctuation.prepare(self, with_omissions(*item))])
