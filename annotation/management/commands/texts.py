from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from annotation.browsing import Filters, matching
from annotation.models import Status
from collection import ids
from kohera import commands
from kohera.projects import configuration

FIELDS = {
    "text": "body",
    "domain": "domain",
    "split": "split",
    "status": "item__status",
    "source": "source",
    "source_id": "source_id",
}


class Command(commands.Command):
    help = "Print the stored texts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the project")
        parser.add_argument("--search", default="", help="words in the text, an id or a source id")
        parser.add_argument("--domain", default="", help="default: all")
        parser.add_argument("--split", default="", choices=["train", "test"], help="default: both")
        parser.add_argument("--status", default="", choices=Status.values, help="default: all")

    def run(self, options: Namespace) -> None:
        self.report_rows(self.rows(options))

    def rows(self, options: Namespace) -> Iterator[tuple[dict[str, Any], str]]:
        filters = Filters(options.search, options.domain, options.split, options.status)
        texts = matching(configuration.get(options.slug), filters)
        for key, *values in texts.values_list("pk", *FIELDS.values()).iterator(2000):
            row = {"id": ids.public(key)} | dict(zip(FIELDS, values, strict=True))
            yield (
                row,
                ""
                if self.json
                else f"{row['id']}  {row['domain']}  {row['split']}\n{row['text']}\n\n",
            )
