"""Trains on DDisCo with and without pretraining on r/Denmark comments, and compares the two."""

import json
from pathlib import Path

from benchmarks.models import ddisco, measuring
from benchmarks.models.measuring import figure
from collection.pipeline import Known, Pipeline, Rules
from collection.sources.files import read_file
from kohera.languages import get_language
from kohera.limits import TEXT_CHARACTERS
from modelling.card import unrated_summary
from modelling.unrated import SHORTEST

PAIRS = ("probe", "wwm-probe"), ("xlmr", "wwm")


def comments(data: Path) -> list[dict[str, str]]:
    """Cleaned and masked, as `kohera train --unrated` reads them."""
    danish = get_language("da")
    pipeline = Pipeline(Rules(danish, SHORTEST, TEXT_CHARACTERS, per_thread=None), Known())
    records = read_file(data / "reddit" / "denmark-comments.jsonl", danish)
    return [{"text": prepared.record.text} for prepared in pipeline.run(records)]


def main() -> None:
    parser = ddisco.arguments(__doc__)
    parser.add_argument("--pretraining-epochs", type=int, default=1)
    measuring.add_work(parser)
    options = parser.parse_args()
    corpus = ddisco.read(options.data).with_unrated(comments(options.data))
    print("| Recipe | F1 within train | Test F1 |\n|---|---|---|")
    for name in (name for pair in PAIRS for name in pair):
        workspace = measuring.workspace(options.work)
        record = measuring.measure(
            name, corpus, workspace, pretraining_epochs=options.pretraining_epochs
        )
        if record["cv"]:
            within = f"{figure(record['cv'], 'f1')}, cross-validated"
        else:
            within = f"{record['seeds'][0]['development_f1']:.3f}, development"
        print(f"| `{name}` | {within} | {figure(record['test'], 'f1')} |", flush=True)
    print(unrated_summary(record), json.dumps(record["unrated"]))


if __name__ == "__main__":
    main()
