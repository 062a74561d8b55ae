from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from annotation.agreement import stored, table
from annotation.agreement.rating_file import read_ratings
from annotation.agreement.report import compute
from collection.arguments import add_columns
from collection.orders import chosen_columns
from kohera import commands
from kohera.errors import KoheraError
from kohera.languages import LANGUAGES
from kohera.projects import configuration
from kohera.schema import migrate

MOST_LEVELS = 101


class Command(commands.Command):
    help = "Measure agreement between annotators, in a file or a project."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("file", nargs="?", type=Path, help="a table of item, rater and rating")
        source.add_argument("--project", metavar="SLUG", help="a project, instead of a file")
        add = parser.add_argument
        add(
            "--scale",
            type=commands.parse_range,
            help="default: the file's lowest to highest rating",
        )
        add("--language", default="da", choices=LANGUAGES, help="for a file in a legacy encoding")
        add("--format", choices=["text", "csv", "latex"], default="text", help="default: text")
        add_columns(parser, ["item", "rater", "rating", "domain"])

    def run(self, options: Namespace) -> None:
        report = self.of_project(options.project) if options.project else self.of_file(options)
        if options.format == "text":
            self.report(
                report,
                commands.aligned(table.as_cells(table.rows(report))),
                "",
                *table.notes(report),
            )
        else:
            self.report(
                report, {"csv": table.as_csv, "latex": table.as_latex}[options.format](report)
            )

    def of_project(self, slug: str) -> dict[str, Any]:
        migrate()
        project = configuration.get(slug)
        report = stored.latest(project)
        if report is None or report.revision < project.revision:
            stored.refresh(self.progress, project.pk)
            report = stored.latest(project)
        assert report
        return report.content

    def of_file(self, options: Namespace) -> dict[str, Any]:
        language, columns = LANGUAGES[options.language], chosen_columns(vars(options))
        ratings = read_ratings(options.file, language, scale=options.scale, columns=columns)
        if not ratings:
            raise KoheraError(f"{options.file.name} holds no ratings.")
        low, high = options.scale or (
            min(row[2] for row in ratings),
            max(row[2] for row in ratings),
        )
        if high - low >= MOST_LEVELS:
            raise KoheraError(f"A scale from {low} to {high} has more than {MOST_LEVELS} levels.")
        self.progress.update("Computing agreement")
        return compute(ratings, (low, high))
