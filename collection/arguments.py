"""The options and output that `collect` and `load` share."""

from argparse import ArgumentParser
from collections.abc import Iterable

from collection.models import Batch
from kohera import commands


def add_columns(parser: ArgumentParser, roles: Iterable[str]) -> None:
    for role in roles:
        parser.add_argument(f"--{role}-column", metavar="NAME", help="default: found by its name")


class BatchCommand(commands.Command):
    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--limit", type=commands.parse_count, help="keep a random sample of this many texts")
        add("--seed", type=int, help="the same seed gives the same sample (default: 0)")
        add("--domain", help="the kind of text; it replaces a domain column")
        add("--licence", help="the licence of a file's texts, for releases")
        add("--credit", help="whom releases should credit for these texts")
        add("--dry-run", action="store_true", help="show the result, storing nothing")

    def report_batch(self, batch: Batch) -> None:
        self.report(
            batch.report() | ({"preview": batch.preview} if batch.dry_run else {}),
            *(f"{text}\n" for text in batch.preview[:3]),
            f"{batch.kept:>9,}  {'would be kept' if batch.dry_run else 'kept'}",
            *(f"{count:>9,}  dropped: {reason}" for reason, count in batch.dropped.items()),
            *([f"{batch.merged:>9,}  ratings added to those texts"] if batch.merged else []),
        )
