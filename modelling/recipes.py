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

_FINE_TUNED = "fine_tuned:FineTuned"
_SCHEDULE = "epochs", "batch_size", "learning_rate", "depth", "frozen_share"


@dataclass(frozen=True)
class Tunable:
    meaning: str
    least: float
    most: float


TUNABLE = {
    "epochs": Tunable("passes over the rated texts", 1, 100),
    "batch_size": Tunable("texts in a step", 1, 256),
    "learning_rate": Tunable("the encoder's highest rate", 1e-7, 0.1),
    "depth": Tunable("the share of the encoder's layers to use", 0.05, 1.0),
    "frozen_share": Tunable("the share of those layers to keep fixed", 0.0, 0.95),
    "pretraining_epochs": Tunable("passes over the unrated texts", 0, 100),
    "pseudo_share": Tunable("the share of the unrated texts to pseudo-label", 0.01, 1.0),
}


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
        return self.estimator != _FINE_TUNED

    @property
    def uses_unrated(self) -> bool:
        return "pretraining_epochs" in self.settings

    @property
    def group(self) -> str:
        if self.uses_unrated:
            return "Learning from unrated texts too"
        return "Baselines" if self.family == Family.BASELINE else "Transformers"

    @property
    def tunable(self) -> set[str]:
        """The settings in `TUNABLE` that mean something to this recipe."""
        schedule = () if self.cross_validated else _SCHEDULE
        return TUNABLE.keys() & {*schedule, *self.settings}

    @property
    def lexical(self) -> bool:
        """Whether the saved model lists n-grams of its training texts."""
        return self.settings.get("input") == "lemmas"

    def configure(
        self,
        language: str,
        encoder: str = "",
        vectors: str = "",
        unrated: str = "",
        **tuning: float,
    ) -> dict[str, Any]:
        """The settings for a language. Each of the other arguments applies where it can."""
        settings = {"language": language, **self.settings}
        settings |= {name: value for name, value in tuning.items() if name in self.tunable}
        if unrated and self.uses_unrated:
            settings["unrated_file"] = unrated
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
    return Recipe(name, title, Family.FINE_TUNED, _FINE_TUNED, settings, automatic=not encoder)


def _pretrained(name: str, title: str, estimator: str = _FINE_TUNED, **settings: Any) -> Recipe:
    """Pretraining is slow, so these all go to the fine-tuning queue, and only on request."""
    settings["pretraining_epochs"] = 2
    random = estimator == _FINE_TUNED
    return Recipe(
        name, title, Family.FINE_TUNED, estimator, settings, random=random, automatic=False
    )


RECIPES = {
    recipe.name: recipe
    for recipe in (
        Recipe("probe", "Probe", Family.PROBE, "probe:Probe", random=False, learning_curve=True),
        Recipe(
            "essay-probe",
            "Probe with punctuation",
            Family.PROBE,
            "probe:EssayProbe",
            random=False,
            automatic=False,
            learning_curve=True,
        ),
        Recipe("majority", "Majority", Family.BASELINE, "majority:Majority", random=False),
        Recipe("punctuation", "Punctuation", Family.BASELINE, "linear:Punctuation", random=False),
        *(_classic(source, classifier) for source in INPUTS for classifier in CLASSIFIERS),
        _fine_tuned("xlmr", "Fine-tuned transformer"),
        _fine_tuned("mbert", "Fine-tuned mBERT", "google-bert/bert-base-multilingual-cased"),
        _fine_tuned("dabert", "Fine-tuned daBERT", "Maltehb/danish-bert-botxo"),
        _pretrained("wwm", "Pretrained and fine-tuned"),
        _pretrained("wwm-probe", "Pretrained probe", "probe:Probe"),
        _pretrained("pseudo", "Pretrained, with pseudo-labels", pseudo_share=0.5),
        _pretrained("han", "PFT+HAN", hierarchical=True),
        _pretrained(
            "cross-task", "Cross Task Grader", hierarchical=True, tasks="labels", pseudo_share=0.5
        ),
        _pretrained(
            "cross-domain", "Cross Task Grader by domain", hierarchical=True, tasks="domains"
        ),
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
