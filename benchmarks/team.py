"""Puts a team's load on a site: a hundred annotators, then rating beside heavy jobs.

    python -m benchmarks.team [--database-url URL --redis-url URL]

The database must be empty. Without one, SQLite is used. docs/benchmarks.md has the method.
"""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from benchmarks.tools import load, report, texts
from benchmarks.tools.kohera import API, SLUG, Kohera
from benchmarks.tools.tool import Annotator

ANNOTATORS, SECONDS = 100, 60
TEXTS = 100_000
READING_SECONDS = 0.1


def milliseconds(seconds: list[float]) -> tuple[float, float]:
    return 1000 * median(seconds), 1000 * quantiles(seconds, n=20, method="inclusive")[-1]


def crowd(kohera: Kohera, team: list[Annotator]) -> Iterator[report.Target]:
    work = load.rate(team, TEXTS, at_once=len(team), seconds=SECONDS)
    stored = kohera.stored()
    lost = len(set(work.acknowledged) - set(stored))
    over = load.over_assigned(kohera, stored)
    p50, p95 = milliseconds(work.round_trips)
    yield report.Target(
        f"{len(team)} annotators for {SECONDS} s: no error, loss or over-assignment",
        f"{len(work.errors)} errors, {lost} lost and {over} over-assigned in "
        f"{len(work.acknowledged):,} ratings; p50 {p50:.0f} ms, p95 {p95:.0f} ms",
        not (work.errors or lost or over),
    )


def beside_jobs(kohera: Kohera, annotator: Annotator) -> Iterator[report.Target]:
    """Only ratings that are sent while all three jobs run are counted."""
    curator = kohera.curator

    def job(number: int) -> dict[str, Any]:
        return json.loads(curator.get(f"{API}jobs/{number}/"))

    curator.connection.close()
    training = curator.post(API + "train/", {"recipes": ["xlmr"]})[0]["id"]
    while "poch" not in (now := job(training))["stage"]:
        if now["state"] not in ("queued", "running"):
            raise SystemExit(f"Fine-tuning did not start: {now['error']}")
        time.sleep(1)
    importing = curator.post(API + "load/", {"inbox": "more.jsonl", "as_is": True})["id"]
    jobs = [training, importing, curator.post(API + "releases/", {})["id"]]
    seconds: list[float] = []
    errors = 0
    while (states := {job(number)["state"] for number in jobs}) <= {"queued", "running"}:
        work = load.rate([annotator], 1)
        errors += len(work.errors)
        seconds += work.round_trips if states == {"running"} else []
        time.sleep(READING_SECONDS)
    p50, p95 = milliseconds(seconds)
    yield report.Target(
        "Rating beside an import, a release and fine-tuning: p95 under 100 ms",
        f"p50 {p50:.0f} ms, p95 {p95:.0f} ms, in {len(seconds)} ratings",
        p95 < 100 and not errors and "failed" not in states,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--database-url", default="", metavar="URL")
    parser.add_argument("--redis-url", default="", metavar="URL")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        kohera = Kohera(Path(folder))
        services = {"DATABASE_URL": options.database_url, "REDIS_URL": options.redis_url}
        # The encoder comes from the user's own cache.
        kohera.environment = os.environ | services | {"KOHERA_HOME": str(kohera.site)}
        kohera.run("project", SLUG)

        def add(rows: Iterator[dict[str, Any]]) -> None:
            kohera.run("load", SLUG, texts.write_jsonl(Path(folder, "a.jsonl"), rows), "--as-is")

        add(texts.labelled(800))
        kohera.run("release", SLUG)
        kohera.cancel_jobs()
        add(texts.labelled(TEXTS // 2))
        add(texts.unrated(TEXTS // 2))
        texts.write_jsonl(kohera.site / "inbox" / "more.jsonl", texts.unrated(TEXTS))
        with kohera.serve():
            team = kohera.team(ANNOTATORS)
            kohera.wait_until_idle()
            targets = [*crowd(kohera, team), *beside_jobs(kohera, team[0])]
    report.print_targets(targets)


if __name__ == "__main__":
    main()
