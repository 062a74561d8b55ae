"""Prints the DDisCo paper's Table 3 beside Kohera's figures, and the cross-validated scores."""

import sys
import tempfile
from pathlib import Path

from benchmarks.models import ddisco
from kohera.errors import KoheraError
from kohera.progress import Progress
from modelling import artefacts
from modelling.evaluation import evaluate
from modelling.paper import TABLE_3, table_3
from modelling.recipes import PAPER_SEEDS, get_recipe
from modelling.workspace import Workspace


class Log(Progress):
    def log(self, line: str) -> None:
        print(line, file=sys.stderr, flush=True)


def main() -> None:
    parser = ddisco.arguments(__doc__)
    parser.add_argument("--recipe", action="append", help="default: every row of the table")
    parser.add_argument("--fine-tuned-seeds", type=int, default=PAPER_SEEDS)
    parser.add_argument(
        "--work",
        type=Path,
        default=Path(tempfile.gettempdir(), "kohera-table3"),
        help="keeps encodings, and 700 MB for each fine-tuned seed, so that a second run resumes",
    )
    options = parser.parse_args()
    corpus = ddisco.read(options.data)
    workspace = Workspace(options.work, options.work / "checkpoints", Log())
    records = {}
    for recipe in map(get_recipe, options.recipe or TABLE_3):
        try:
            evaluation = evaluate(
                recipe.build(recipe.configure(corpus.language)),
                corpus,
                workspace,
                seeds=recipe.seeds if recipe.cross_validated else options.fine_tuned_seeds,
                cross_validate=recipe.cross_validated,
            )
        except KoheraError as error:
            workspace.progress.log(f"{recipe.name}: {error}")
            continue
        records[recipe.name] = record = artefacts.describe(recipe, corpus, evaluation)
        for name in ("test", "cv"):
            if report := record[name]:
                low, high = report["intervals"]["f1"]
                workspace.progress.log(
                    f"{recipe.name}, {name}: accuracy {report['accuracy']:.3f}, "
                    f"F1 {report['f1']:.3f} ({low:.3f} to {high:.3f}), "
                    f"macro-F1 {report['macro_f1']:.3f}, kappa {report['quadratic_kappa']:.3f}"
                )
    print(table_3(records))


if __name__ == "__main__":
    main()
