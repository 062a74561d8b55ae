import argparse
from argparse import ArgumentParser, Namespace

from annotation.loading import load
from annotation.loading.download import local_copy
from collection import collecting
from collection.arguments import BatchCommand, add_columns
from collection.orders import Order
from kohera.projects import configuration


def parse_levels(value: str) -> list[tuple[str, int]]:
    pairs = [pair.rpartition("=") for pair in value.split(",")]
    if not all(name and level.strip().isdecimal() for name, _, level in pairs):
        raise argparse.ArgumentTypeError(f"{value!r} is not like Low=1,Medium=2,High=3")
    return [(name.strip(), int(level)) for name, _, level in pairs]


class Command(BatchCommand):
    help = "Bring in texts with their ratings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("slug", help="the project")
        add("file", help="a table, another tool's export, a zip, a Kohera release, or a URL")
        add(
            "--split",
            type=str.lower,
            choices=["train", "test"],
            help="default: the file's, or chosen",
        )
        add("--as-is", action="store_true", help="for published data: keep every row unchanged")
        add(
            "--levels",
            type=parse_levels,
            action="extend",
            default=[],
            help="such as Bad=1,Fair=2,Good=3",
        )
        add("--model-labelled", action="store_true", help="the ratings are a model's")
        super().add_arguments(parser)
        add_columns(parser, load.COLUMN_ROLES)

    def run(self, options: Namespace) -> None:
        with configuration.get_or_first(options.slug) as project, local_copy(options.file) as path:
            fixed = {"source": "file", "path": str(path), "levels": dict(options.levels)}
            order = Order.from_options(vars(options) | fixed)
            self.report_batch(collecting.run_now(project, order, self.progress, load.load))
