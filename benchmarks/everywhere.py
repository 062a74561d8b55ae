"""Times every page, endpoint and command in a small project and a large one.

    python -m benchmarks.everywhere [--sizes 1000 100000]

docs/benchmarks.md has the method.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.tools import report, texts
from benchmarks.tools.client import Client, RequestFailed
from benchmarks.tools.kohera import API, SLUG, Kohera

PAGE_LIMIT, START_LIMIT = 0.2, 1.0
DOWNLOADS = {"release-zip", "release-xlsx", "api-release-download"}
SEARCHES = {
    "a common word": "search=fordi",
    "a word that no text has": "search=xylofon",
    "the same with Danish letters": "search=bl%C3%A5b%C3%A6rgr%C3%B8d",
    "a status that no text has": "status=excluded",
    "domain, split and status": "domain=reddit&split=test&status=unrated",
}
# The site's own modules know its routes, so a new page is timed without being listed here.
LIST_ROUTES = f"""
from django.contrib.auth.models import User
from annotation.releases.comparing import index
from kohera.projects.models import Member
from tests.routes import addresses
User.objects.update(is_superuser=True, is_staff=True)
curator = Member.objects.filter(project__slug="{SLUG}", role="curator").earliest("pk")
for release in curator.project.releases.all():
    index(release)  # as the job that follows a release does
print(json.dumps(addresses(curator.project, curator)))
"""

Times = dict[str, float]


def time_commands(kohera: Kohera, size: int) -> Times:
    """Builds the site on the way: a tenth of its texts stay unrated."""
    folder, rated = kohera.home, size * 9 // 10
    labels = texts.write_jsonl(folder / "labels.jsonl", texts.labelled(rated))
    ratings = texts.write_jsonl(folder / "ratings.jsonl", texts.by_raters(labels))
    more = texts.write_jsonl(folder / "more.jsonl", texts.labelled(10))
    unrated = texts.write_jsonl(folder / "new.jsonl", texts.unrated(size - rated - 10))
    kohera.run("project", SLUG)
    times: Times = {}

    def run(name: str, *arguments: str | Path) -> None:
        times[name] = kohera.run(*arguments).seconds

    run("project", "project", SLUG, "--name", "Benchmark")
    run("member", "member", SLUG, "someone", "--role", "annotator", "--token")
    run("load", "load", SLUG, ratings, "--as-is")
    kohera.run("load", SLUG, unrated, "--as-is")
    run("agreement", "agreement", "--project", SLUG)
    run("release", "release", SLUG)
    run("load, ten more texts", "load", SLUG, more, "--as-is")
    kohera.run("release", SLUG)
    run("compare", "compare", SLUG, "1", "2")
    run("train majority", "train", SLUG, "--recipe", "majority")
    run("texts", "texts", SLUG)
    run("audit", "audit", "--project", SLUG)
    run("backup", "backup", folder / "backup.zip")
    return times


def time_last_commands(kohera: Kohera, text: str) -> Times:
    return {
        "erase": kohera.run("erase", SLUG, text).seconds,
        "restore": kohera.run("restore", kohera.home / "backup.zip", "--overwrite").seconds,
    }


def time_requests(kohera: Kohera) -> tuple[Times, str]:
    """The times, and the id of a text."""
    with kohera.serve():
        client = kohera.curator
        routes: dict[str, str] = kohera.python(LIST_ROUTES)
        for name, query in SEARCHES.items():
            routes |= {
                f"{each}, {name}": f"{routes[each]}?{query}" for each in ("texts", "api-texts")
            }
        client.connection.close()
        requests = {name: partial(client.get, path) for name, path in routes.items()}
        requests |= _writes(client, routes["api-text"])
        times = {name: _time(request, name) for name, request in requests.items()}
    found = {name: seconds for name, seconds in times.items() if seconds}
    return found, routes["api-text"].split("/")[-2]


def _writes(client: Client, text: str) -> dict[str, Callable[[], object]]:
    hand = client.post(API + "next/", {})

    def answer(path: str, **fields: object) -> None:
        hand.update(client.post(API + path, {"text": hand["texts"][0]["id"], **fields}))

    as_json = {"Content-Type": "application/json"}
    return {
        "POST next": partial(client.post, API + "next/", {}),
        "POST ratings": partial(answer, "ratings/", rating=2),
        "POST skips": partial(answer, "skips/"),
        "POST flags": partial(answer, "flags/", reason="not_prose"),
        "PATCH text": partial(client.send, "PATCH", text, b'{"adjudicated": 2}', as_json),
        "POST audit": partial(client.post, API + "audit/", {}),
        "POST releases": partial(client.post, API + "releases/", {}),
    }


def _time(request: Callable[[], object], name: str) -> float | None:
    """The median of five, or None for a route that takes no GET."""
    seconds = []
    for _ in range(1 if name in DOWNLOADS else 5):
        began = time.perf_counter()
        try:
            request()
        except RequestFailed as error:
            if str(error) == "HTTP 405":
                return None
            raise SystemExit(f"{name}: {error}") from error
        seconds.append(time.perf_counter() - began)
    return median(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 100_000], metavar="TEXTS")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leaves the sites there")
    options = parser.parse_args()
    commands, requests = [], []
    for size in options.sizes:
        print(f"Measuring {size:,} texts", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            kohera = Kohera(Path(options.keep or folder).resolve() / str(size), workers=False)
            commands.append(time_commands(kohera, size))
            times, text = time_requests(kohera)
            requests.append(times)
            if not options.keep:
                commands[-1] |= time_last_commands(kohera, text)
    for title, runs, unit in (("Request, ms", requests, 1000), ("Command, s", commands, 1)):
        names = sorted(runs[-1], key=lambda name: -runs[-1][name])
        rows = [[name, *(f"{unit * run[name]:,.1f}" for run in runs)] for name in names]
        report.print_table([[title, *(f"{size:,}" for size in options.sizes)], *rows])
    seconds, page = max((s, name) for name, s in requests[-1].items() if name not in DOWNLOADS)
    start = max(commands[-1][name] for name in ("project", "member"))
    report.print_targets(
        [
            report.Target(
                "Every page under 200 ms", f"{page}: {1000 * seconds:.0f} ms", seconds < PAGE_LIMIT
            ),
            report.Target("Commands start in under 1 s", f"{start:.2f} s", start < START_LIMIT),
        ]
    )


if __name__ == "__main__":
    main()
