"""What all commands share: --json, progress on standard error and one-line errors."""

import argparse
import json
import os
import sys
import time
from collections.abc import Iterable, Sequence
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from kohera.errors import KoheraError, describe
from kohera.progress import Progress
from kohera.schema import migrate


class TerminalProgress(Progress):
    def __init__(self) -> None:
        self.live = sys.stderr.isatty()
        self.stage, self.shown = "", 0.0

    def update(self, stage: str, done: int = 0, total: int = 0) -> None:
        now = time.monotonic()
        if stage == self.stage and now - self.shown < (0.1 if self.live else 5):
            return
        self.stage, self.shown = stage, now
        count = f" {done:,} of {total:,}" if total else f" {done:,}" if done else ""
        self.clear()
        print(f"{stage}{count}", end="" if self.live else "\n", file=sys.stderr, flush=True)

    def log(self, line: str) -> None:
        self.clear()
        print(line, file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self.live:
            sys.stderr.write("\r\x1b[K")


class Command(BaseCommand):
    """Subclasses write `run`, and print through `report` or `report_rows`."""

    requires_system_checks: list[str] = []
    uses_database = True

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, conflict_handler="resolve", **kwargs)
        parser.add_argument("--json", action="store_true", help="print the result as JSON")
        parser.error = self.refuse  # type: ignore[method-assign, assignment]
        return parser

    def add_base_argument(self, parser: argparse.ArgumentParser, *args: Any, **kwargs: Any) -> None:
        kwargs["help"] = argparse.SUPPRESS
        parser.add_argument(*args, **kwargs)

    def refuse(self, message: str) -> None:
        print(f"{message}. Add --help to see the choices.", file=sys.stderr)
        sys.exit(2)

    def handle(self, *args: Any, **options: Any) -> None:
        self.json = options["json"]
        self.progress = TerminalProgress()
        try:
            if self.uses_database:
                migrate()
            self.run(argparse.Namespace(**options))
        except BrokenPipeError:  # such as `kohera texts … | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except KeyboardInterrupt:
            self.progress.log("Interrupted.")
            sys.exit(130)
        except Exception as error:
            cause = describe(error)
            if cause is None or options["traceback"]:
                raise
            self.progress.log(cause)
            sys.exit(1)

    def run(self, options: argparse.Namespace) -> None:
        raise NotImplementedError

    def report(self, result: dict[str, Any], *lines: str) -> None:
        """Print `result` under --json, and `lines` otherwise."""
        self.progress.clear()
        self.stdout.write(json.dumps(result, ensure_ascii=False) if self.json else "\n".join(lines))

    def report_rows(self, rows: Iterable[tuple[dict[str, Any], str]]) -> None:
        """Print a line for each row: its dictionary under --json, and its string otherwise."""
        self.progress.clear()
        for row, line in rows:
            self.stdout.write(json.dumps(row, ensure_ascii=False) if self.json else line)


def parse_range(value: str) -> tuple[int, int]:
    low, _, high = value.replace("–", "-").partition("-")
    if not (low.isdecimal() and high.isdecimal() and int(low) < int(high)):
        raise argparse.ArgumentTypeError(f"{value!r} is not a range such as 1-3")
    return int(low), int(high)


def parse_count(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"{value!r} is not a whole number above 0")
    return int(value)


def confirm(question: str, flag: str) -> None:
    """Ask before something that cannot be undone; a script must pass `flag` instead."""
    if not sys.stdin.isatty():
        raise KoheraError(f"{question} Add {flag} to go ahead.")
    if input(f"{question} Go ahead? [y/N] ").strip().lower() not in ("y", "yes"):
        raise KoheraError("Nothing was changed.")


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """A table for the terminal."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
