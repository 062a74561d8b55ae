"""Times loading and releasing rated texts beside Label Studio's import and export.

    python -m benchmarks.releases --label-studio PATH

Without a peer, Kohera runs alone. docs/benchmarks.md has the method.
"""

import argparse
import json
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.tools import report, texts
from benchmarks.tools.kohera import SLUG, Kohera
from benchmarks.tools.label_studio import LabelStudio, annotation

PEER_LIMIT = 1800


@dataclass(frozen=True)
class Figures:
    name: str
    load_seconds: float
    load_megabytes: float
    release_seconds: float
    release_megabytes: float


def expect(what: str, found: int, count: int) -> None:
    if found != count:
        raise SystemExit(f"{what} holds {found:,} of the {count:,} texts.")


def measure_kohera(name: str, home: Path, file: Path, count: int) -> Figures:
    print(f"Measuring {name}", file=sys.stderr)
    kohera = Kohera(home)
    kohera.run("project", SLUG)
    load = kohera.run("load", SLUG, file, "--as-is")
    release = kohera.run("release", SLUG)
    files = [Path(release.result["path"], f"{split}.jsonl") for split in ("train", "test")]
    expect("The release", sum(1 for path in files for _ in texts.rows_of(path)), count)
    return Figures(name, load.seconds, load.megabytes, release.seconds, release.megabytes)


def measure_label_studio(studio: LabelStudio, labels: Path, count: int) -> Figures:
    print(f"Measuring {studio.name}", file=sys.stderr)
    tasks = [
        {"annotations": [annotation(row.pop("rating"))], "data": row}
        for row in texts.rows_of(labels)
    ]
    body = json.dumps(tasks, ensure_ascii=False).encode()
    with studio.serve():
        studio.create_project()
        began = time.perf_counter()
        studio.import_tasks(body, PEER_LIMIT)
        imported = time.perf_counter() - began, studio.peak_megabytes()
    # A new process, so that the export's peak memory is its own.
    with studio.serve():
        began = time.perf_counter()
        content = studio.export(PEER_LIMIT)
        exported = time.perf_counter() - began, studio.peak_megabytes()
    expect("The export", sum(bool(task["annotations"]) for task in json.loads(content)), count)
    return Figures(studio.name, *imported, *exported)


def targets(own: Figures, peer: Figures | None) -> Iterator[report.Target]:
    if peer:
        ratio = peer.load_seconds / own.load_seconds
        yield report.at_least(f"{own.name}, load", 2, ratio, peer.name)
        ratio = peer.release_seconds / own.release_seconds
        yield report.at_least(f"{own.name}, release", 10, ratio, peer.name)
    peak = own.release_megabytes
    yield report.Target(f"{own.name}, release: under 500 MB", f"{peak:.0f} MB", peak < 500)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--label-studio", type=report.executable, metavar="PATH", help="its executable")
    add("--texts", type=int, default=100_000, help="default: 100,000")
    options = parser.parse_args()
    count, peer = options.texts, None
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        labels = texts.write_jsonl(scratch / "labels.jsonl", texts.labelled(count))
        ratings = texts.write_jsonl(scratch / "ratings.jsonl", texts.by_raters(labels))
        # Kohera goes first, because a command's peak memory counts its parent's too.
        own = [
            measure_kohera("Kohera with labels", scratch / "labels", labels, count),
            measure_kohera("Kohera with raters", scratch / "raters", ratings, count),
        ]
        if options.label_studio:
            studio = LabelStudio(options.label_studio, scratch / "label-studio")
            peer = measure_label_studio(studio, labels, count)
    rows = [[f"{count:,} texts", "Load, s", "Peak MB", "Release, s", "Peak MB"]]
    for each in filter(None, [*own, peer]):
        load = [f"{each.load_seconds:.1f}", f"{each.load_megabytes:,.0f}"]
        release = [f"{each.release_seconds:.1f}", f"{each.release_megabytes:,.0f}"]
        rows.append([each.name, *load, *release])
    report.print_table(rows)
    report.print_targets([target for each in own for target in targets(each, peer)])


if __name__ == "__main__":
    main()
