"""Adds 50 rated texts to DDisCo on a running server, and times the models after the release.

The new texts are r/Denmark comments from `reddit/denmark-comments.jsonl`, with arbitrary ratings.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

from benchmarks.models import ddisco
from modelling.features import cache
from modelling.recipes import Family, automatic

KOHERA = [sys.executable, "-m", "kohera"]


def kohera(*arguments: object) -> Any:
    command = [*KOHERA, *map(str, arguments), "--json"]
    return json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))


def wait(done: Callable[[], Any]) -> None:
    deadline = time.monotonic() + 900
    while time.monotonic() < deadline:
        with suppress(OSError):
            if done():
                return
        time.sleep(0.25)
    sys.exit("The server did not get there in 15 minutes.")


def new_texts(data: Path, path: Path) -> Path:
    lines = (data / "reddit" / "denmark-comments.jsonl").read_bytes().splitlines()
    bodies = (json.loads(line)["body"] for line in lines)
    chosen = [body for body in bodies if 100 <= len(body.split()) <= 300][:50]
    rows = ({"text": t, "domain": "reddit", "rating": 2 + i % 2} for i, t in enumerate(chosen))
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path


def prepare(data: Path, home: Path, work: Path | None) -> None:
    """Leaves DDisCo released and its quick models trained, and 50 more texts loaded."""
    os.environ["KOHERA_HOME"] = str(home)
    kohera("project", "ddisco")
    if work:
        (home / "cache" / "ddisco").mkdir(parents=True)
        shutil.copy(work / cache.FILE, home / "cache" / "ddisco")
    for split in ("train", "test"):
        kohera("load", "ddisco", data / f"ddisco/ddisco.{split}.tsv", "--split", split, "--as-is")
    kohera("release", "ddisco")
    kohera("train", "ddisco", "--recipe", "probe", "--recipe", "lix-nb")
    kohera("load", "ddisco", new_texts(data, home / "new.jsonl"), "--split", "train", "--as-is")


def measure() -> None:
    token = kohera("member", "ddisco", "benchmark", "--role", "curator", "--token")["token"]
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]

    def api(path: str, method: str = "GET") -> Any:
        url = f"http://127.0.0.1:{port}/api/projects/ddisco/{path}"
        with urlopen(Request(url, method=method, headers={"Authorization": f"Token {token}"})) as r:
            return json.load(r)

    def unfinished() -> list[Any]:
        return [job for job in api("jobs/")["results"] if job["state"] in ("queued", "running")]

    def trained() -> set[str]:
        return {run["recipe"] for run in api("runs/?release=2")["results"] if not run["error"]}

    server = subprocess.Popen([*KOHERA, "serve", "--port", str(port)], stdout=subprocess.DEVNULL)
    try:
        wait(lambda: api("jobs/"))
        for job in unfinished():
            api(f"jobs/{job['id']}/cancel/", "POST")
        time.sleep(5)  # for the workers to start, and the cancelled jobs to stop
        kohera("release", "ddisco")
        released = time.perf_counter()
        wait(lambda: "probe" in trained())
        print(f"The probe: {time.perf_counter() - released:.1f} s after the release.", flush=True)
        baselines = set(automatic(Family.BASELINE))
        wait(lambda: baselines <= trained())
        print(f"All {len(baselines)} baselines: {time.perf_counter() - released:.1f} s.")
    finally:
        server.terminate()
        server.wait()


def main() -> None:
    parser = ddisco.arguments(__doc__)
    parser.add_argument("--work", type=Path, help="table3's folder, to save encoding DDisCo again")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        prepare(options.data, Path(home), options.work)
        measure()


if __name__ == "__main__":
    main()
