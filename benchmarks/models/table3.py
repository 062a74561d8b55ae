"""Prints the DDisCo paper's Table 3 beside Kohera's figures, and the cross-validated scores."""

from benchmarks.models import ddisco, measuring
from kohera.errors import KoheraError
from modelling.paper import TABLE_3, table_3
from modelling.recipes import PAPER_SEEDS, get_recipe


def main() -> None:
    parser = ddisco.arguments(__doc__)
    parser.add_argument("--recipe", action="append", help="default: every row of the table")
    parser.add_argument("--fine-tuned-seeds", type=int, default=PAPER_SEEDS)
    measuring.add_work(parser)
    options = parser.parse_args()
    corpus, records = ddisco.read(options.data), {}
    for recipe in map(get_recipe, options.recipe or TABLE_3):
        seeds = recipe.seeds if recipe.cross_validated else options.fine_tuned_seeds
        workspace = measuring.workspace(options.work)
        try:
            records[recipe.name] = measuring.measure(recipe.name, corpus, workspace, seeds)
        except KoheraError as error:
            workspace.progress.log(f"{recipe.name}: {error}")
    print(table_3(records))


if __name__ == "__main__":
    main()
