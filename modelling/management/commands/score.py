from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from collection.arguments import add_columns
from collection.orders import chosen_columns
from kohera import commands
from kohera.database import chunks
from kohera.errors import KoheraError
from kohera.limits import TEXT_CHARACTERS
from kohera.projects import configuration
from modelling import serving


class Command(commands.Command):
    help = "Score a file's texts with the served model, storing nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the project")
        parser.add_argument("file", type=Path, help="a table or a folder of texts")
        add_columns(parser, ["text"])

    def run(self, options: Namespace) -> None:
        from collection.tables import read_texts

        project = configuration.get(options.slug)
        run = serving.require_served(project)
        # Read to the end first, so that a faulty file gives an error and no partial output.
        columns = chosen_columns(vars(options))
        texts = list(read_texts(options.file, project.language, columns=columns))
        for number, text in enumerate(texts, 1):
            if len(text) > TEXT_CHARACTERS:
                raise KoheraError(
                    f"Text {number} has over {TEXT_CHARACTERS:,} characters. Divide it into parts."
                )
        self.progress.log(f"Scoring with {run}.")
        done = 0
        for batch in chunks(texts, 128):
            self.progress.update("Scoring", done, len(texts))
            scored = zip(serving.score(run, batch), batch, strict=True)
            self.report_rows((row, _line(row, text)) for row, text in scored)
            done += len(batch)


def _line(row: dict[str, Any], text: str) -> str:
    if row["rating"] is None:
        return "–  (no text)"
    weak = (text[s["start"] : s["end"]] for s in row["sentences"] if s["pulls_down"])
    pointed_out = "".join(f"\n         pulls it down: {_start(sentence)}" for sentence in weak)
    return f"{row['rating']}  {row['score']:.2f}  {_start(text)}{pointed_out}"


def _start(text: str) -> str:
    line = "".join(filter(str.isprintable, " ".join(text[:200].split())))
    return line if len(line) <= 70 else f"{line[:69]}…"
