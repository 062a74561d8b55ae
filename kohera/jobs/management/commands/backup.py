from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.utils import timezone

from kohera import commands
from kohera.backups.archive import back_up


class Command(commands.Command):
    help = "Save the whole site in one file. People can go on rating."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, default=Path(), help="default: a dated name"
        )

    def run(self, options: Namespace) -> None:
        path = options.file.resolve()
        if path.is_dir():
            path /= f"kohera-{timezone.now():%Y%m%d-%H%M%S}.zip"
        back_up(path, self.progress)
        self.report({"path": str(path), "bytes": path.stat().st_size}, str(path))
