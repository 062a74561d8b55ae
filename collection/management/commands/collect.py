from argparse import ArgumentParser, Namespace

from collection import collecting
from collection.arguments import BatchCommand, add_columns
from collection.orders import COLUMN_ROLES, SOURCES, Order
from collection.pipeline import PER_THREAD
from collection.sources.reddit import LISTINGS, PERIODS
from kohera.commands import parse_count
from kohera.errors import KoheraError
from kohera.projects import configuration


class Command(BatchCommand):
    help = "Collect, clean, anonymise and store texts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("slug", help="the project")
        add(
            "source", choices=SOURCES, help="Reddit's API, a Reddit dump, DanFEVER or your own file"
        )
        add("path", nargs="?", help="the file or folder, for every source but reddit")
        super().add_arguments(parser)
        add("--subreddit", help="default: Denmark from the API, and all of a dump's")
        add("--listing", choices=LISTINGS, help="default: top")
        add("--period", choices=PERIODS, help="default: year")
        add("--budget", type=int, help="requests per thread to spend on hidden comments")
        add(
            "--per-thread",
            type=parse_count,
            help=f"most texts from a thread (default: {PER_THREAD})",
        )
        add_columns(parser, COLUMN_ROLES)

    def run(self, options: Namespace) -> None:
        if options.source == "reddit" and options.path:
            raise KoheraError(
                "The reddit source takes no path. Use --subreddit, or `dump` for a file."
            )
        if options.source != "reddit" and not options.path:
            raise KoheraError(f"Name the file: kohera collect {options.slug} {options.source} PATH")
        with configuration.get_or_first(options.slug) as project:
            self.report_batch(
                collecting.run_now(project, Order.from_options(vars(options)), self.progress)
            )
