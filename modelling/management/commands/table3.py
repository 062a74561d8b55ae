from argparse import ArgumentParser, Namespace

from kohera import commands
from kohera.projects import configuration
from modelling import retraining
from modelling.orders import Order
from modelling.paper import COLUMNS, TABLE_3, table_3
from modelling.recipes import PAPER_SEEDS, RECIPES
from modelling.results import as_json


class Command(commands.Command):
    help = "Print the DDisCo paper's Table 3 beside the latest release's scores."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the project")
        parser.add_argument(
            "--fine-tune",
            type=commands.parse_count,
            nargs="?",
            const=PAPER_SEEDS,
            metavar="SEEDS",
            help="also train the three transformers, which takes minutes for each seed",
        )

    def run(self, options: Namespace) -> None:
        from modelling.training import train

        release = retraining.latest_release(configuration.get(options.slug))
        quick = [Order(name) for name in TABLE_3 if RECIPES[name].cross_validated]
        slow = [name for name in TABLE_3 if not RECIPES[name].cross_validated]
        orders = [Order(name, options.fine_tune) for name in slow if options.fine_tune]
        runs = train(release, quick + orders, self.progress)
        if not options.fine_tune:
            runs += release.runs.trained().filter(recipe__in=slow).order_by("seeds")
        records = {run.recipe: run.record for run in runs if not run.error}
        if not records:
            retraining.check(runs)
        paper = {
            name: dict(zip(COLUMNS, figures, strict=True))
            for name, (_, figures) in TABLE_3.items()
            if figures
        }
        self.report(
            {"release": release.version, "paper": paper, "runs": [*map(as_json, runs)]},
            table_3(records),
            *next(iter(records.values()))["notes"],
        )
