"""The models that Kohera can train, by name. Importing this loads no numerical library."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from enum import StrEnum
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from kohera.errors import KoheraError
from kohera.languages import get_language

if TYPE_CHECKING:
    from modelling.estimators.base import Estimator

PAPER_SEEDS = 5
MOST_SEEDS = 20


class Family(StrEnum):
    """Recipes of one family are retrained by one job, in this order."""

    PROBE = "probe"
    BASELINE = "baselines"
    FINE_TUNED = "fine-tuned"


@dataclass(frozen=True)
class Recipe:
    name: str
    title: str
    family: Family
    estimator: str
    settings: dict[str, Any] = field(default_factory=dict)
    seeds: int = 1
    random: bool = True  # whether another seed gives another model
    automatic: bool = True  # whether each new release trains it
    learning_curve: bool = False

    @property
    def cross_validated(self) -> bool:
        return self.family != Family.FINE_TUNED

    @property
    def lexical(self) -> bool:
        """Whether the saved model lists n-grams of its training texts."""
        return self.settings.get("input") == "lemmas"

    def configure(self, language: str, encoder: str = "", vectors: str = "") -> dict[str, Any]:
        """The settings for a language. An encoder or vector file applies where it can."""
        settings = {"language": language, **self.settings}
        if self.family != Family.BASELINE:
            settings["encoder"] = encoder or settings.get("encoder") or default_encoder(language)
        if vectors and settings.get("input") == "vectors":
            settings["vectors"] = vectors
        return settings

    def build(self, settings: dict[str, Any]) -> Estimator:
        if self.family != Family.BASELINE and not transformers_installed():
            raise KoheraError(NEEDS_TRANSFORMERS)
        return resolve_name(f"modelling.estimators.{self.estimator}")(**settings)


NEEDS_TRANSFORMERS = (
    "The probe and the fine-tuned models need PyTorch and Transformers. "
    'Add them with `pip install ".[transformers]"` in Kohera\'s folder.'
)

INPUTS = {
    "lemmas": "Lemmas",
    "lix": "LIX",
    "egraph": "Entity graph",
    "conj": "Conjunctions",
    "features": "All three features",
    "vectors": "Word vectors",
}
CLASSIFIERS = {
    "nb": "naive Bayes",
    "svm": "SVM",
    "rf": "random forest",
    "lr": "logistic regression",
}


def _classic(source: str, classifier: str) -> Recipe:
    return Recipe(
        f"{source}-{classifier}",
        f"{INPUTS[source]}, {CLASSIFIERS[classifier]}",
        Family.BASELINE,
        "classic:Classic",
        {"input": source, "classifier": classifier},
        seeds=PAPER_SEEDS,
        learning_curve=(source, classifier) == ("lemmas", "nb"),
    )


def _fine_tuned(name: str, title: str, encoder: str = "") -> Recipe:
    settings = {"encoder": encoder} if encoder else {}
    return Recipe(
        name, title, Family.FINE_TUNED, "fine_tuned:FineTuned", settings, automatic=not encoder
    )


RECIPES = {
    recipe.name: recipe
    for recipe in (
        Recipe("probe", "Probe", Family.PROBE, "probe:Probe", random=False, learning_curve=True),
        Recipe("majority", "Majority", Family.BASELINE, "majority:Majority", random=False),
        *(_classic(source, classifier) for source in INPUTS for classifier in CLASSIFIERS),
        _fine_tuned("xlmr", "Fine-tuned transformer"),
        _fine_tuned("mbert", "Fine-tuned mBERT", "google-bert/bert-base-multilingual-cased"),
        _fine_tuned("dabert", "Fine-tuned daBERT", "Maltehb/danish-bert-botxo"),
    )
}


def get_recipe(name: str) -> Recipe:
    try:
        return RECIPES[name.lower()]
    except KeyError:
        raise KoheraError(
            f"There is no recipe {name!r}. Choose one of: {', '.join(RECIPES)}."
        ) from None


def automatic(*families: Family) -> list[str]:
    """The recipes that each new release trains, less those that need a missing extra."""
    usable = set(families) if transformers_installed() else set(families) & {Family.BASELINE}
    return [name for name, each in RECIPES.items() if each.automatic and each.family in usable]


def transformers_installed() -> bool:
    return all(find_spec(name) for name in ("torch", "transformers"))


def default_encoder(language: str) -> str:
    return os.environ.get("KOHERA_ENCODER") or get_language(language).encoder


def offered_encoders(language: str) -> list[str]:
    """The encoders that pages may name: the default, and those that the operator lists."""
    listed = (name.strip() for name in os.environ.get("KOHERA_ENCODERS", "").split(","))
    return list(dict.fromkeys([default_encoder(language), *filter(None, listed)]))
