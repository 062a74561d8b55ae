"""Rewrites the reference in commands.md from the commands' own parsers."""

import os
import tempfile
from argparse import SUPPRESS, Action, ArgumentParser
from pathlib import Path

from django.core.management import get_commands, load_command_class

from kohera import cli

PAGE = Path(__file__).with_suffix(".md")
MARK = "<!-- docs/commands.py writes everything below this line. -->"
SHARED = ("help", "json")


def current_page() -> str:
    introduction = PAGE.read_text("utf-8").partition(MARK)[0]
    sections = (_section(name, summary) for name, summary in cli.own_commands().items())
    return "\n\n".join([introduction + MARK, *sections]) + "\n"


def _section(name: str, summary: str) -> str:
    # argparse's own layout differs between versions of Python, so it cannot be compared in a test.
    parser: ArgumentParser = load_command_class(get_commands()[name], name).create_parser("", name)
    actions = [a for a in parser._actions if a.help != SUPPRESS and a.dest not in SHARED]
    usage = " ".join(["kohera", name, *(_spelling(a) for a in actions if not a.option_strings)])
    rows = [f"| `{_spelling(action)}` | {_meaning(action)} |" for action in actions]
    table = ["\n".join(["| Argument | Meaning |", "|---|---|", *rows])] if rows else []
    return "\n\n".join([f"### {name}", f"`{usage}`: {summary}", *table])


def _spelling(action: Action) -> str:
    value = str(action.metavar or action.dest.upper()).replace("|", "/")
    shapes = {0: "", 2: f"{value} {value}", "?": f"[{value}]", "*": f"[{value} ...]"}
    return f"{', '.join(action.option_strings)} {shapes.get(action.nargs, value)}".strip()


def _meaning(action: Action) -> str:
    choices = ", ".join(f"`{choice}`" for choice in action.choices or ())
    explanation = (action.help or "").replace("*", r"\*").replace("|", r"\|")
    return "; ".join(filter(None, [choices, explanation]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["KOHERA_HOME"] = home
        cli.setup()
        PAGE.write_text(current_page(), "utf-8")
