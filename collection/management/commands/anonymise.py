from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from collection.arguments import add_columns
from collection.orders import chosen_columns
from kohera import commands
from kohera.languages import LANGUAGES


class Command(commands.Command):
    help = "Mask the names and identifiers in a file's texts, storing nothing."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a table or a folder of texts")
        parser.add_argument(
            "--language", default="da", type=str.lower, choices=LANGUAGES, help="default: da"
        )
        parser.add_argument("--keep-names", action="store_true", help="mask all but names")
        add_columns(parser, ["text"])

    def run(self, options: Namespace) -> None:
        from collection.anonymise import Anonymiser
        from collection.tables import read_texts

        language = LANGUAGES[options.language]
        # Read to the end first, so that a faulty file gives an error and no partial output.
        texts = list(read_texts(options.file, language, columns=chosen_columns(vars(options))))
        self.progress.update(f"Masking {len(texts):,} texts")
        masked = Anonymiser(language, names=not options.keep_names).mask(texts)
        self.report_rows((asdict(row), f"{row.text}\n") for row in masked)
