"""A run as a folder: the model, what it was made from, and its card. It needs no database."""

from __future__ import annotations

import shutil
import tempfile
from importlib import metadata
from pathlib import Path
from platform import python_version
from typing import Any

import orjson

from kohera.errors import KoheraError
from modelling.card import model_card
from modelling.corpus import Corpus
from modelling.estimators.base import Estimator
from modelling.evaluation import Evaluation
from modelling.recipes import Recipe, get_recipe

RECORD = "run.json"
LIBRARIES = ("kohera", "numpy", "scipy", "scikit-learn", "skops", "spacy", "torch", "transformers")


def describe(recipe: Recipe, corpus: Corpus, evaluation: Evaluation) -> dict[str, Any]:
    """All that it takes to repeat a run, and what it scored."""
    return {
        "recipe": recipe.name,
        "settings": evaluation.model.settings(),
        "release_checksum": corpus.checksum,
        "scale": list(corpus.scale),
        "train_texts": len(corpus.train),
        **evaluation.model.sources(),
        "versions": _versions(),
        "seeds": evaluation.seeds,
        "test": evaluation.test,
        "cv": evaluation.cv,
        "curve": evaluation.curve,
        "disputed": evaluation.disputed,
        "notes": evaluation.notes,
    }


def save(folder: Path, recipe: Recipe, corpus: Corpus, evaluation: Evaluation) -> dict[str, Any]:
    """Writes the folder whole or not at all, and returns its record."""
    record = describe(recipe, corpus, evaluation)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f"{folder.name}.") as scratch:
        draft = Path(scratch, "run")
        draft.mkdir()
        evaluation.model.save_weights(draft)
        evaluation.model.save_sources(draft)
        (draft / RECORD).write_bytes(orjson.dumps(record, option=orjson.OPT_INDENT_2))
        (draft / "README.md").write_text(model_card(recipe, record), encoding="utf-8")
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
    return record


def load(folder: Path | str) -> Estimator:
    """The model in a run's folder, or in an unpacked download."""
    folder = Path(folder)
    try:
        record = orjson.loads((folder / RECORD).read_bytes())
        settings = record["settings"]
        if "pretraining" in record:
            settings["adapted"] = (folder / Path(record["pretraining"]["file"]).name).resolve(True)
        model = get_recipe(record["recipe"]).build(settings)
        model.load_weights(folder)
    except FileNotFoundError as error:
        raise KoheraError(
            f"{folder} holds no complete model. Unpack the whole download, or train it again."
        ) from error
    return model


def _versions() -> dict[str, str]:
    installed = {name: next(iter(metadata.distributions(name=name)), None) for name in LIBRARIES}
    versions = {name: found.version for name, found in installed.items() if found}
    return {"python": python_version(), **versions}
