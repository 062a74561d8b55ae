"""Collects with real praw from a loopback server that replays recorded replies from Reddit.

    python -m benchmarks.reddit_replay --data FOLDER

FOLDER holds JSON lists of exchanges from praw's and prawcore's test recordings: top-listing,
thread-with-more-comments, deleted-comment, 302, 403, 404 and 429.
"""

import argparse
import json
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from collection.pipeline import Known, Pipeline, Rules
from collection.sources.reddit import Query, find_deleted, read_threads
from kohera.errors import KoheraError
from kohera.languages import get_language
from kohera.progress import Progress
from tests.fake_reddit import Loopback

Reply = tuple[int, dict[str, str], str]


class Replay(Loopback):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.recorded = {path.stem: json.loads(path.read_bytes()) for path in folder.glob("*.json")}
        self.coming: list[Reply] = []
        self.replies = {}
        for name in ("top-listing", "thread-with-more-comments", "deleted-comment"):
            for exchange in self.recorded[name]:
                address = urlsplit(exchange["uri"])
                parameters = dict(parse_qsl(f"{address.query}&{exchange['request_body'] or ''}"))
                self.replies[_key(address.path, parameters)] = _reply(exchange)

        # The recorded thread is not in the recorded listing, so it is put first in it.
        listing = json.loads(self.recorded["top-listing"][0]["body"])
        thread = json.loads(self.recorded["thread-with-more-comments"][0]["body"])
        listing["data"]["children"][:0] = thread[0]["data"]["children"]
        listing["data"]["after"] = None
        self.replies[_key("/r/askreddit/top", {})] = 200, {}, json.dumps(listing)

    def fail_once(self, status: str) -> None:
        self.coming.append(_reply(self.recorded[status][0]))

    def answer(self, path: str, parameters: dict[str, str]) -> Reply:
        if self.coming:
            return self.coming.pop()
        return self.replies.get(_key(path, parameters)) or _reply(self.recorded["404"][0])


def _key(path: str, parameters: dict[str, str]) -> tuple[str, str]:
    return path.strip("/"), parameters.get("children") or parameters.get("id", "")


def _reply(exchange: dict[str, Any]) -> Reply:
    # Recorded rate-limit counts never go down, which would only make praw sleep.
    headers = {k: v for k, v in exchange["headers"].items() if not k.startswith("x-ratelimit")}
    return exchange["status"], headers, exchange["body"]


class Printed(Progress):
    def log(self, line: str) -> None:
        print(f"  {line}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    with Replay(parser.parse_args().data) as reddit:
        query = Query("askreddit", "top", "all", budget=100, threads=3)
        # The recorded thread is English, and its comments are short.
        pipeline = Pipeline(Rules(get_language("en"), 20, 300, per_thread=None), Known())
        reddit.fail_once("429")
        threads = read_threads(reddit.credentials, query, pipeline.fits, progress=Printed())
        kept = sum(map(len, pipeline.run_threads(threads)))
        print(f"{kept + pipeline.dropped.total()} comments in {len(reddit.requests)} requests")
        print(f"kept {kept}; dropped {dict(pipeline.dropped)}; masked {dict(pipeline.masked)}")

        deleted = json.loads(reddit.recorded["deleted-comment"][0]["body"])["data"]["children"][0]
        print("found deleted:", find_deleted(reddit.credentials, [deleted["data"]["id"]]))
        for status in ("302", "403", "404"):
            reddit.fail_once(status)
            try:
                next(read_threads(reddit.credentials, query, pipeline.fits))
            except KoheraError as error:
                print(f"{status}: {error}")


if __name__ == "__main__":
    main()
