"""A request to train one recipe, as pages, commands and jobs pass it on."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, field

from annotation.models import Release
from kohera.errors import KoheraError
from modelling.models import Run
from modelling.recipes import MOST_SEEDS, TUNABLE, get_recipe


@dataclass(frozen=True)
class Order:
    recipe: str
    seeds: int = 0  # 0 and "" stand for the recipe's own
    encoder: str = ""
    vectors: str = ""
    unrated: str = ""  # a file of texts to use in place of the project's unrated ones
    tuning: dict[str, float] = field(default_factory=dict)  # see `recipes.TUNABLE`

    def __post_init__(self) -> None:
        get_recipe(self.recipe)
        if not 0 <= self.seeds <= MOST_SEEDS:
            raise KoheraError(f"A run takes 1 to {MOST_SEEDS} seeds, not {self.seeds}.")
        for name, value in self.tuning.items():
            least, most = TUNABLE[name].least, TUNABLE[name].most
            if not least <= value <= most:
                named = name.replace("_", " ").capitalize()
                raise KoheraError(f"{named} must be from {least:g} to {most:g}, not {value:g}.")

    @classmethod
    def repeating(cls, run: Run) -> Order:
        sources = (run.settings.get(name, "") for name in ("encoder", "vectors", "unrated_file"))
        encoder, vectors, unrated = sources
        return cls(run.recipe, run.seeds, encoder, vectors, unrated, run.tuning)

    def run(self, release: Release) -> Run:
        """The run that answers this order: the stored one if there is one, or else a blank."""
        recipe = get_recipe(self.recipe)
        seeds = (self.seeds or recipe.seeds) if recipe.random else 1
        settings = recipe.configure(
            release.manifest["language"], self.encoder, self.vectors, self.unrated, **self.tuning
        )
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
