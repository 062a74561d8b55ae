"""Evaluates recipes and keeps each outcome, so that an interrupted benchmark goes on from there."""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import orjson

from kohera.progress import Progress
from modelling import artefacts
from modelling.corpus import Corpus
from modelling.evaluation import evaluate
from modelling.recipes import get_recipe
from modelling.unrated import digest
from modelling.workspace import Workspace


class Log(Progress):
    def log(self, line: str) -> None:
        print(line, file=sys.stderr, flush=True)


def add_work(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--work",
        type=Path,
        default=Path(tempfile.gettempdir(), "kohera-models"),
        help="keeps encodings, results and 450 MB for each fine-tuned seed, to resume from",
    )


def workspace(work: Path) -> Workspace:
    return Workspace(work, work / "checkpoints", Log(), memory={})


def measure(
    name: str, corpus: Corpus, workspace: Workspace, seeds: int = 1, **options: Any
) -> dict[str, Any]:
    """A run's record. `options` are those of `Recipe.configure`."""
    recipe = get_recipe(name)
    model = recipe.build(recipe.configure(corpus.language, **options))
    unrated = corpus.unrated.checksum if model.uses_unrated else ""
    key = digest(repr((model.settings(), corpus.checksum, unrated, seeds)))[:16]
    path = workspace.cache / "results" / f"{name}-{key}.json"
    if not path.exists():
        started = time.process_time()
        evaluation = evaluate(
            model, corpus, workspace, seeds=seeds, cross_validate=recipe.cross_validated
        )
        record = artefacts.describe(recipe, corpus, evaluation)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(orjson.dumps(record | {"cpu_seconds": time.process_time() - started}))
    record = orjson.loads(path.read_bytes())
    for basis in ("cv", "test"):
        if report := record[basis]:
            workspace.progress.log(
                f"{name}, {basis}: accuracy {figure(report, 'accuracy')}, "
                f"F1 {figure(report, 'f1')}, macro-F1 {figure(report, 'macro_f1')}"
            )
    return record


def figure(report: dict[str, Any] | None, metric: str) -> str:
    if not report:
        return "–"
    return "{:.3f} ({:.2f} to {:.2f})".format(report[metric], *report["intervals"][metric])
