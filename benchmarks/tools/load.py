"""Annotators who rate as fast as a server answers, and the check of what it kept."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from benchmarks.tools.client import RequestFailed
from benchmarks.tools.tool import Annotator, Tool


@dataclass
class Work:
    acknowledged: list[tuple[str, str]] = field(default_factory=list)
    round_trips: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    seconds: float = 0


def rate(annotators: list[Annotator], count: int, *, at_once: int = 1, seconds: float = 15) -> Work:
    """Each annotator tries `count` ratings, or as many as the time allows."""
    work, began = Work(), time.perf_counter()
    with ThreadPoolExecutor(at_once) as pool:
        list(pool.map(lambda each: _rate(each, count, began + seconds, work), annotators))
    work.seconds = time.perf_counter() - began
    return work


def _rate(annotator: Annotator, count: int, deadline: float, work: Work) -> None:
    annotator.client.connection.close()  # the server may have dropped it while it was idle
    text = None
    for number in range(count):
        if time.perf_counter() > deadline:
            return
        try:
            text = text or annotator.current()
            began = time.perf_counter()
            annotator.rate(text, number % 3 + 1)
            work.acknowledged.append((annotator.name, text))
            text = annotator.advance()
            work.round_trips.append(time.perf_counter() - began)
        except RequestFailed as error:
            work.errors.append(str(error))
            text = None  # as if the annotator reloaded the page


def over_assigned(tool: Tool, stored: list[tuple[str, str]]) -> int:
    counts = Counter(text for _, text in stored)
    return sum(count > 1 and count > tool.wanted(text) for text, count in counts.items())
