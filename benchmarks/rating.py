"""Times rating in Kohera beside Label Studio and Potato. docs/benchmarks.md has the method.

    python -m benchmarks.rating --label-studio PATH --potato PATH --work FOLDER

A peer that is not named is left out, so with neither, Kohera runs alone.
"""

import argparse
import secrets
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median, quantiles

from benchmarks.tools import browser, load, report, texts
from benchmarks.tools.kohera import Kohera
from benchmarks.tools.label_studio import LabelStudio
from benchmarks.tools.potato import Potato
from benchmarks.tools.tool import Tool

TEXTS = 1000
ANNOTATORS = 8
WARM_UP = 10
# Ratings by each annotator, first in turn and then together. Potato's quota must cover both.
IN_TURN, TOGETHER = 25, 70
PRESSES = 20


@dataclass(frozen=True)
class Figures:
    name: str
    later_start: float
    alone: load.Work
    together: load.Work
    visit: browser.Visit
    errors: Counter[str]
    lost: int
    over_assigned: int
    first_start: float | None = None

    @property
    def round_trip(self) -> float:
        return median(self.alone.round_trips)

    @property
    def per_second(self) -> float:
        return len(self.together.acknowledged) / self.together.seconds

    @property
    def key_press(self) -> float:
        return median(self.visit.waits)


def measure_new(tool: Tool, corpus: list[str], share: float) -> Figures:
    first_start = tool.set_up(corpus)
    return replace(measure(tool, tool.name, share), first_start=first_start)


def measure(tool: Tool, name: str, share: float) -> Figures:
    print(f"Measuring {name}", file=sys.stderr)
    in_turn, each, presses = (max(2, round(n * share)) for n in (IN_TURN, TOGETHER, PRESSES))
    starts = []
    for _ in range(2):
        with tool.serve() as seconds:
            starts.append(seconds)
    with tool.serve() as seconds:
        starts.append(seconds)
        run = secrets.token_hex(3)  # a site that is used again has earlier runs' accounts
        typist, first, *team = (tool.sign_up(f"a{run}{n}") for n in range(ANNOTATORS + 2))
        tool.wait_until_idle()
        warm_up = load.rate([first], WARM_UP)
        alone = load.rate(team, in_turn)
        visit = browser.visit(tool, typist, presses)
        together = load.rate(team, each, at_once=ANNOTATORS)
        stored = tool.stored()
        over_assigned = load.over_assigned(tool, stored)
    works = (warm_up, alone, together)
    lost = len({rating for work in works for rating in work.acknowledged} - set(stored))
    lost += max(0, presses - sum(annotator == typist.name for annotator, _ in stored))
    errors = Counter(error for work in works for error in work.errors)
    return Figures(name, median(starts), alone, together, visit, errors, lost, over_assigned)


def large_site(work: Path, size: int) -> Kohera:
    home = work / f"kohera-{size}"
    if not (home / "built").exists():
        print(f"Building a site of {size:,} texts in {home}", file=sys.stderr)
        shutil.rmtree(home, ignore_errors=True)
        Kohera(home).set_up(texts.generate(size))
        (home / "built").touch()
    return Kohera(home)


def spread(seconds: list[float]) -> str:
    p95 = quantiles(seconds, n=20, method="inclusive")[-1]
    return f"{1000 * median(seconds):.1f} / {1000 * p95:.1f}"


ROWS: dict[str, Callable[[Figures], str]] = {
    "": lambda f: f.name,
    "Rate and get the next text, p50 / p95 ms": lambda f: spread(f.alone.round_trips),
    "Eight annotators, ratings a second": lambda f: f"{f.per_second:.1f}",
    "Eight annotators, p50 / p95 ms": lambda f: spread(f.together.round_trips),
    "Eight annotators, ratings made": lambda f: str(len(f.together.acknowledged)),
    "Errors": lambda f: ", ".join(f"{n} {error}" for error, n in f.errors.items()) or "0",
    "Lost ratings": lambda f: str(f.lost),
    "Over-assigned texts": lambda f: str(f.over_assigned),
    "Key press to next text, p50 / p95 ms": lambda f: spread(f.visit.waits),
    "Rating page, kB": lambda f: f"{f.visit.transferred / 1000:,.1f}",
    "Other hosts that the page asked for": lambda f: str(len(f.visit.blocked_hosts)),
    "First start, s": lambda f: f"{f.first_start:.2f}" if f.first_start else "",
    "Later start, s": lambda f: f"{f.later_start:.2f}",
}


def targets(own: Figures, large: Figures | None, peers: list[Figures]) -> list[report.Target]:
    def against(
        aim: str, target: float, rivals: list[Figures], cost: Callable[[Figures], float]
    ) -> list[report.Target]:
        best = min(rivals, key=cost, default=None)
        return [report.at_least(aim, target, cost(best) / cost(own), best.name)] if best else []

    studio = [peer for peer in peers if peer.name == LabelStudio.name]
    faults = sum(f.errors.total() + f.lost + f.over_assigned for f in (own, large) if f)
    kilobytes = own.visit.transferred / 1000
    found = [
        *against("Rate and get the next text", 3, peers, lambda f: f.round_trip),
        *against("Eight annotators", 5, peers, lambda f: 1 / f.per_second),
        *against("Key press to next text", 5, peers, lambda f: f.key_press),
        *against("First start", 2, studio, lambda f: f.first_start or 0),
        *against("Later start", 2, studio, lambda f: f.later_start),
        report.Target("No error, lost rating or over-assigned text", str(faults), not faults),
        report.Target("Rating page under 100 kB", f"{kilobytes:.1f} kB", kilobytes < 100),
    ]
    if large:
        growth = large.round_trip / own.round_trip
        aim = f"{large.name}: within 1.5 times the time at {TEXTS:,}"
        found.append(report.Target(aim, f"{growth:.2f} times", growth <= 1.5))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--label-studio", type=report.executable, metavar="PATH", help="its executable")
    add("--potato", type=report.executable, metavar="PATH", help="its executable")
    add("--large", type=int, default=1_000_000, help="texts in Kohera's large site; 0 for none")
    add("--work", type=Path, metavar="FOLDER", help="keeps the large site between runs")
    add("--prepare", action="store_true", help="only build the large site in --work")
    add("--quick", action="store_true", help="a tenth of the ratings, to try the set-up")
    options = parser.parse_args()
    if options.prepare and not (options.work and options.large):
        parser.error("--prepare needs --work and a large site")
    share = 0.1 if options.quick else 1
    if options.work:
        options.work = options.work.resolve()
        options.work.mkdir(parents=True, exist_ok=True)

    # Every site is on one disk, since commits wait for it.
    with tempfile.TemporaryDirectory(dir=options.work) as folder:
        scratch = Path(folder)
        site = large_site(options.work or scratch, options.large) if options.large else None
        if options.prepare:
            return
        corpus = list(texts.generate(TEXTS))
        own = measure_new(Kohera(scratch / "kohera"), corpus, share)
        large = measure(site, f"Kohera, {options.large:,} texts", share) if site else None
        peers = [
            measure_new(peer(path, scratch / peer.__name__), corpus, share)
            for peer, path in ((LabelStudio, options.label_studio), (Potato, options.potato))
            if path
        ]
    columns = [figures for figures in (own, large, *peers) if figures]
    report.print_table([[label, *map(cell, columns)] for label, cell in ROWS.items()])
    report.print_targets(targets(own, large, peers))


if __name__ == "__main__":
    main()
