"""What the models that read with a transformer share: its name, and its further pretraining."""

from __future__ import annotations

import shutil
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from kohera.errors import KoheraError
from modelling.corpus import Corpus
from modelling.estimators.base import Estimator
from modelling.neural import adapted
from modelling.neural.encoders import Encoder
from modelling.unrated import FEWEST, NO_TEXTS, Unrated
from modelling.workspace import NOWHERE, Workspace


@dataclass(kw_only=True)
class Encoded(Estimator):
    encoder: str
    revision: str = ""
    pretraining_epochs: int = 0
    unrated_file: str = ""  # where the unrated texts came from, if not from the project
    # These two are data and not settings, which `compare` tells.
    unrated: Unrated = field(default=NO_TEXTS, compare=False, repr=False)
    adapted: Path | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        self.source = replace(Encoder.find(self.encoder, self.revision), adapted=self.adapted)
        self.revision = self.source.revision

    @property
    def uses_unrated(self) -> bool:
        return self.pretraining_epochs > 0

    @property
    def needs_unrated(self) -> bool:
        return self.uses_unrated

    def check(self, corpus: Corpus) -> list[str]:
        notes = super().check(corpus)
        if corpus.unrated.enough or not self.uses_unrated:
            return notes
        if self.needs_unrated:
            raise KoheraError(
                f"This recipe needs at least {FEWEST} unrated train texts unlike the release's, "
                f"and found {len(corpus.unrated.texts)}. Collect more texts, or give "
                "`kohera train` a file of them with --unrated."
            )
        return [*notes, f"There are under {FEWEST} unrated texts, so there was no pretraining."]

    def sources(self) -> dict[str, Any]:
        found = {"unrated": self.unrated.describe()} if self.unrated.texts else {}
        return found | ({"pretraining": adapted.report(self.adapted)} if self.adapted else {})

    def save_sources(self, folder: Path) -> None:
        if self.unrated.texts:
            self.unrated.write_snapshot(folder)
        if self.adapted:
            shutil.copy(self.adapted, folder)

    def given(self, unrated: Unrated, workspace: Workspace = NOWHERE) -> Self:
        if not (self.uses_unrated and unrated.enough):
            return self
        weights = None
        if self.pretraining_epochs:
            from modelling.neural.pretraining import adapt

            original = replace(self.source, adapted=None)
            weights = adapt(original, unrated, self.language, self.pretraining_epochs, workspace)
        return replace(self, unrated=unrated, adapted=weights)
