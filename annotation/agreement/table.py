"""An agreement report as a table: for pages, the terminal, CSV, LaTeX and dataset cards."""

import csv
import io
import re
from dataclasses import dataclass
from typing import Any

from annotation.agreement.figures import MEASURES

HEADINGS = [name for name, _ in MEASURES.values()]
_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}


@dataclass(frozen=True)
class Cell:
    value: str
    interval: str
    reason: str

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})" if self.interval else self.value


@dataclass(frozen=True)
class Row:
    kind: str
    name: str
    figures: dict[str, Any]

    @property
    def texts(self) -> int:
        return self.figures["texts"]

    @property
    def cells(self) -> list[Cell]:
        return [_cell(self.figures[name], ".0%" if name == "exact" else ".2f") for name in MEASURES]


def rows(report: dict[str, Any]) -> list[Row]:
    return [
        Row("overall", "All texts", report["overall"]),
        *(Row("domain", name, figures) for name, figures in sorted(report["domains"].items())),
        *(Row("pair", " and ".join(pair["annotators"]), pair) for pair in report["pairs"]),
    ]


def notes(report: dict[str, Any]) -> list[str]:
    """Everything that the figures leave out or cannot say."""
    found = [
        f"{row.name}: {reason}"
        for row in rows(report)
        for reason in dict.fromkeys(cell.reason for cell in row.cells if cell.reason)
    ]
    if once := report["overall"]["rated_once"]:
        found.append(
            f"Texts with a single rating cannot show agreement. There are {once:,} of them."
        )
    if report["pair_count"] > len(report["pairs"]):
        found.append(
            f"The {len(report['pairs'])} pairs that share the most texts are listed. "
            f"All {report['pair_count']:,} count in the other rows."
        )
    return found


def as_cells(table: list[Row]) -> list[list[str]]:
    body = ([row.name, f"{row.texts:,}", *map(str, row.cells)] for row in table)
    return [["", "Texts", *HEADINGS], *body]


def as_csv(report: dict[str, Any]) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    fields = ["value", "low", "high", "texts", "reason"]
    writer.writerow(["scope", "name", "measure", *fields])
    for row in rows(report):
        # A spreadsheet would run a name that starts like a formula.
        name = f"'{row.name}" if row.name.lstrip().startswith(("=", "+", "-", "@")) else row.name
        writer.writerows(
            [row.kind, name, key, *(row.figures[key][f] for f in fields)] for key in MEASURES
        )
    return "\ufeff" + output.getvalue()  # the mark makes Excel read it as UTF-8


def as_latex(report: dict[str, Any]) -> str:
    def escape(text: str) -> str:
        return re.sub(r"[\\~^&%$#_{}]", lambda match: _LATEX.get(match[0], rf"\{match[0]}"), text)

    # The braces keep a name that starts with [ or * from joining the line break before it.
    head, *body = (
        "{}" + " & ".join(map(escape, cells)) + r" \\" for cells in as_cells(rows(report))
    )
    lines = [
        r"\begin{tabular}{lrrrrrr}",
        r"\hline",
        head,
        r"\hline",
        *body,
        r"\hline",
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"


def _cell(figure: dict[str, Any], form: str) -> Cell:
    if figure["value"] is None:
        return Cell("undefined", "", figure["reason"])
    value, low, high = (format(figure[key], f"z{form}") for key in ("value", "low", "high"))
    return Cell(value, f"{low} to {high}", figure["reason"])
