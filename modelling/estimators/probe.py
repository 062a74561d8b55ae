"""The default model: a frozen encoder, ridge regression on the rating, and ordinal thresholds."""

from __future__ import annotations

from dataclasses import dataclass

from modelling.estimators.base import Explanation, Rows, Texts
from modelling.estimators.encoded import Encoded
from modelling.estimators.linear import Linear
from modelling.features.encodings import encodings
from modelling.features.sentences import passages
from modelling.workspace import NOWHERE, Workspace


@dataclass(kw_only=True)
class Probe(Encoded, Linear):
    def prepare(self, texts: Texts, workspace: Workspace = NOWHERE) -> Rows:
        return encodings(list(texts), self.source, workspace)

    def explain(self, texts: Texts) -> list[Explanation]:
        """Reads each text once, and leaves a sentence out of the pooling rather than the input."""
        from modelling.neural.frozen import pooled

        items = [(text, passages(text)) for text in texts]
        return [
            Explanation.of(self.predict_rows(variants), spans)
            for variants, (_, spans) in zip(pooled(self.source, items), items, strict=True)
        ]
