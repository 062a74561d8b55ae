"""A request to train one recipe, as pages, commands and jobs pass it on."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass

from annotation.models import Release
from kohera.errors import KoheraError
from modelling.models import Run
from modelling.recipes import MOST_SEEDS, get_recipe


@dataclass(frozen=True)
class Order:
    recipe: str
    seeds: int = 0  # 0 and "" stand for the recipe's own
    encoder: str = ""
    vectors: str = ""

    def __post_init__(self) -> None:
        get_recipe(self.recipe)
        if not 0 <= self.seeds <= MOST_SEEDS:
            raise KoheraError(f"A run takes 1 to {MOST_SEEDS} seeds, not {self.seeds}.")

    @classmethod
    def repeating(cls, run: Run) -> Order:
        settings = run.settings
        return cls(run.recipe, run.seeds, settings.get("encoder", ""), settings.get("vectors", ""))

    def run(self, release: Release) -> Run:
        """The run that answers this order: the stored one if there is one, or else a blank."""
        recipe = get_recipe(self.recipe)
        seeds = (self.seeds or recipe.seeds) if recipe.random else 1
        settings = recipe.configure(release.manifest["language"], self.encoder, self.vectors)
        identity = json.dumps([recipe.name, settings, seeds], sort_keys=True)
        key = hashlib.sha256(identity.encode()).hexdigest()[:16]
        return release.runs.filter(key=key).first() or Run(
            project=release.project,
            release=release,
            recipe=recipe.name,
            settings=settings,
            seeds=seeds,
            key=key,
        )
