"""The ablation of the low-resource recipes on Chinese school essays.

With 50 labels, the NLPCC 2023 training essays are learnt from and the other 350 rated. With all
400, one fixed fifth is held out, and the recipes that are quick enough are cross-validated too.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.models import measuring
from benchmarks.models.measuring import figure
from modelling.corpus import Corpus, Examples, from_examples
from modelling.folds import folds
from modelling.recipes import RECIPES

ROWS = (
    "majority",
    "punctuation",
    "probe",
    "essay-probe",
    "xlmr",
    "wwm",
    "wwm-probe",
    "pseudo",
    "han",
    "cross-task",
)


def graded(folder: Path) -> Examples:
    """`logicScore` is a second label, so it is not read."""
    essays = json.loads((folder / "cedcc-train.json").read_bytes())
    return Examples.of(
        {"id": essay["id"], "text": "\n".join(essay["text"]), "rating": essay["logicGrade"]}
        for essay in essays
    )


def corpora(folder: Path) -> dict[str, Corpus]:
    essays = graded(folder)
    paragraphs = defaultdict(list)
    for line in (folder / "unlabelled-paragraphs.jsonl").read_bytes().splitlines():
        paragraph = json.loads(line)
        paragraphs[paragraph["essay"]].append(paragraph["text"])
    unrated = [{"id": key, "text": "\n".join(parts)} for key, parts in paragraphs.items()]
    fifty = {essay["Id"] for essay in json.loads((folder / "nlpcc-train.json").read_bytes())}
    few = np.array([key in fifty for key in essays.ids])
    splits = {
        "50": (few, ~few),
        "400": folds(essays, seed=0)[0],
        "cv": (np.arange(len(essays)), np.arange(0)),
    }
    return {
        name: from_examples(essays[train], essays[test], "zh", (0, 2)).with_unrated(unrated)
        for name, (train, test) in splits.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds the folder chinese/")
    parser.add_argument("--recipe", action="append", help=f"default: {', '.join(ROWS)}")
    parser.add_argument("--encoder", default="")
    parser.add_argument("--seeds", type=int, default=1, help="for the fine-tuned recipes")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--pretraining-epochs", type=int, default=1)
    parser.add_argument("--frozen-share", type=float, default=0.75)
    measuring.add_work(parser)
    options = parser.parse_args()
    settings, workspace = corpora(options.data / "chinese"), measuring.workspace(options.work)
    workspace.progress.log(f"Unrated essays: {settings['cv'].unrated.describe()}")
    names = "encoder", "epochs", "pretraining_epochs", "frozen_share"
    budget = {name: vars(options)[name] for name in names}
    lines, pretraining = [], None
    for name in options.recipe or ROWS:
        recipe, cells = RECIPES[name], []
        # What the fixed layers made of the essays serves only recipes with the same encoder.
        if name == "wwm":
            workspace.memory.clear()
        for setting, corpus in settings.items():
            report = None
            if setting != "cv" or recipe.cross_validated:
                seeds = options.seeds if recipe.random else 1
                record = measuring.measure(name, corpus, workspace, seeds, **budget)
                report = record["cv" if setting == "cv" else "test"]
                pretraining = record.get("pretraining", pretraining)
            cells += [figure(report, "macro_f1"), figure(report, "accuracy")]
        lines.append(f"| `{name}` | {' | '.join(cells)} |")
    titles = "50 labels", "400, fixed split", "400, cross-validated"
    print(f"| Recipe | {' | '.join(f'{title}: macro-F1 | Accuracy' for title in titles)} |")
    print("|---" * 7 + "|", *lines, sep="\n")
    if pretraining:
        print(
            "Held-out masked-word loss: {loss_before:.3f}, then {loss_after:.3f}.".format(
                **pretraining
            )
        )


if __name__ == "__main__":
    main()
