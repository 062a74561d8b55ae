"""The options and the output that the comparisons share."""

import shutil
from argparse import ArgumentTypeError
from dataclasses import dataclass
from pathlib import Path

from kohera.commands import aligned


@dataclass(frozen=True)
class Target:
    aim: str
    measured: str
    holds: bool


def at_least(aim: str, times: float, ratio: float, peer: str) -> Target:
    return Target(f"{aim}: {times} times as fast", f"{ratio:.1f} times {peer}", ratio >= times)


def executable(value: str) -> Path:
    if found := shutil.which(value):
        return Path(found).absolute()
    raise ArgumentTypeError(f"{value} is not an executable")


def print_table(rows: list[list[str]]) -> None:
    print(aligned(rows), end="\n\n", flush=True)


def print_targets(targets: list[Target]) -> None:
    rows = [[each.aim, each.measured, "holds" if each.holds else "MISSED"] for each in targets]
    print_table([["Target", "Measured", ""], *rows])
