"""The one record type that every source yields and the pipeline passes along."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Vote:
    """A rating that came with a loaded text. Without a rater it is an imported label."""

    value: int
    rater: str = ""
    by_model: bool = False


@dataclass(frozen=True, slots=True)
class Record:
    text: str
    domain: str
    source: Literal["reddit", "wikipedia", "file"] = "file"
    source_id: str = ""
    thread: str = ""  # the thread or article; texts that share one share a split
    url: str = ""
    licence: str = ""
    markup: Literal["markdown", "html", "plain"] = "plain"
    # Only rated files fill in the rest.
    split: str = ""
    votes: tuple[Vote, ...] = ()
    adjudicated: int | None = None
