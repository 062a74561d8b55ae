"""Decides splits: a thread goes whole to one side, keeping each domain near the test share."""

from collections import Counter
from collections.abc import Iterable, Mapping


class Splitter:
    def __init__(self, test_share: float, counts: Mapping[tuple[str, str], int]) -> None:
        """`counts` holds the texts so far, by domain and split."""
        self.test_share = test_share
        self.counts = Counter(counts)

    def choose(self, domain: str, size: int) -> str:
        """The split for `size` texts that must stay together."""
        test = self.counts[domain, "test"]
        wanted = self.test_share * (test + self.counts[domain, "train"] + size)
        return "test" if abs(test + size - wanted) < abs(test - wanted) else "train"

    def count(self, domains: Iterable[str], split: str) -> None:
        for domain in domains:
            self.counts[domain, split] += 1
