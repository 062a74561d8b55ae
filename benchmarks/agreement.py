"""Checks `kohera agreement` against known values for two real sets of ratings.

    python -m benchmarks.agreement --data FOLDER

FOLDER holds newsroom.csv and recipes.csv, with the columns item, rater and rating.
docs/benchmarks.md says where they come from.
"""

import argparse
import csv
import sys
import tempfile
from pathlib import Path

from benchmarks.tools import report
from benchmarks.tools.kohera import Kohera

EXPECTED = {
    "newsroom.csv": {"ordinal_alpha": 0.064972, "icc1k": 0.222581},
    "recipes.csv": {"ordinal_alpha": 0.398558},
}
FIGURES = ("icc1k", "icc11", "quadratic_kappa", "ordinal_alpha", "exact")


def check(kohera: Kohera, path: Path) -> list[report.Target]:
    overall = kohera.run("agreement", path).result["overall"]
    targets = []
    for figure, expected in EXPECTED[path.name].items():
        value = overall[figure]["value"]
        holds = value is not None and round(value, 6) == expected
        targets.append(report.Target(f"{path.name}: {figure} is {expected}", str(value), holds))
    with path.open(encoding="utf-8", newline="") as file:
        texts = len({row["item"] for row in csv.DictReader(file)})
    counts = {overall[figure]["texts"] for figure in FIGURES}
    aim = f"{path.name}: every figure uses all {texts} texts"
    return [*targets, report.Target(aim, ", ".join(map(str, sorted(counts))), counts == {texts})]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True, metavar="FOLDER")
    folder = parser.parse_args().data
    with tempfile.TemporaryDirectory() as scratch:
        kohera = Kohera(Path(scratch))
        targets = [target for name in EXPECTED for target in check(kohera, folder / name)]
    report.print_targets(targets)
    sys.exit(not all(target.holds for target in targets))


if __name__ == "__main__":
    main()
