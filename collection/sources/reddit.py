"""Comments from Reddit's API, a thread at a time."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import islice
from typing import TYPE_CHECKING, Any

from collection.records import Record
from collection.sampling import RICH_THREAD
from collection.sources.reddit_comments import Participants, comment_record, subreddit_name
from kohera.errors import KoheraError
from kohera.progress import SILENT, Progress

if TYPE_CHECKING:
    from praw import Reddit
    from praw.models import Comment, MoreComments, Submission

LISTINGS = ("top", "hot", "new", "rising", "controversial")
PERIODS = ("hour", "day", "week", "month", "year", "all")
_LISTINGS_WITH_PERIOD = ("top", "controversial")


@dataclass(frozen=True)
class Credentials:
    client_id: str = field(repr=False)
    client_secret: str = field(repr=False)
    user_agent: str = field(repr=False)  # it names the operator's account
    endpoint: str = ""  # replaces both of Reddit's addresses


@dataclass(frozen=True)
class Query:
    subreddit: str = "Denmark"
    listing: str = "top"
    period: str = "year"
    budget: int = 8  # requests that each thread may spend on its hidden comments
    threads: int = 1000  # Reddit ends a listing here

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9][\w.]{1,30}", subreddit_name(self.subreddit), re.ASCII):
            raise KoheraError("That is not the name of a subreddit. Write it as in r/Denmark.")
        for name, choices in ("listing", LISTINGS), ("period", PERIODS):
            if getattr(self, name) not in choices:
                raise KoheraError(f"Reddit has no such {name}. Choose from: {', '.join(choices)}.")
        if self.budget < 0 or self.threads < 1:
            raise KoheraError("Give a request budget of 0 or more, and 1 or more threads.")


def read_threads(
    credentials: Credentials,
    query: Query,
    fits: Callable[[Record], bool],
    *,
    skip: Container[str] = (),
    progress: Progress = SILENT,
) -> Iterator[list[Record | str]]:
    """A list for each thread not in `skip`. Those with five comments that fit come first."""
    from collection.sources.reddit_client import connect

    with connect(credentials, progress) as reddit:
        listed = [s for s in _listing(reddit, query) if s.id not in skip and s.num_comments]
        # A thread with so few comments cannot be preferred, so it may never need a request.
        listed.sort(key=lambda submission: submission.num_comments < RICH_THREAD)
        postponed: list[list[Record | str]] = []
        for done, submission in enumerate(listed):
            progress.update("Reading threads", done, len(listed))
            if submission.num_comments < RICH_THREAD:
                yield from postponed
                postponed = []
            thread = _thread(submission, query.budget, progress)
            fitting = (row for row in thread if isinstance(row, Record) and fits(row))
            if len(list(islice(fitting, RICH_THREAD))) == RICH_THREAD:
                yield thread
            elif thread:
                postponed.append(thread)
        yield from postponed


def find_deleted(
    credentials: Credentials, comment_ids: Iterable[str], progress: Progress = SILENT
) -> set[str]:
    """Those of the comments that Reddit no longer shows."""
    from collection.sources.reddit_client import connect

    ids = list(dict.fromkeys(comment_ids))
    present = set()
    with connect(credentials, progress) as reddit:
        # Reddit leaves out of its reply the comments that it no longer knows.
        for done, comment in enumerate(reddit.info(fullnames=[f"t1_{id_}" for id_ in ids])):
            progress.update("Checking comments on Reddit", done, len(ids))
            if comment_record(vars(comment)) not in ("deleted", "removed", "empty"):
                present.add(comment.id)
    return set(ids) - present


def _listing(reddit: Reddit, query: Query) -> list[Submission]:
    from prawcore import exceptions

    name = subreddit_name(query.subreddit)
    period = {"time_filter": query.period} if query.listing in _LISTINGS_WITH_PERIOD else {}
    try:
        listing = getattr(reddit.subreddit(name), query.listing)(limit=query.threads, **period)
        # A thread that moves while the pages are read is listed twice.
        return list({submission.id: submission for submission in listing}.values())
    except exceptions.Forbidden:
        raise KoheraError(
            f"r/{name} is private or quarantined. Choose a public subreddit."
        ) from None
    except (exceptions.NotFound, exceptions.Redirect):
        raise KoheraError(f"r/{name} does not exist or is banned. Check its spelling.") from None


def _thread(submission: Submission, budget: int, progress: Progress) -> list[Record | str]:
    """Expands the largest stubs first.

    praw's `replace_more` would do so too, but fails when a comment moves or goes meanwhile.
    """
    from praw.models import MoreComments
    from prawcore import exceptions

    comments: dict[str, Record | str] = {}
    stubs: list[MoreComments] = []
    participants = Participants()

    def take(forest: Any) -> None:
        queue: list[Comment | MoreComments] = list(forest)
        for item in queue:
            if isinstance(item, MoreComments):
                item.submission = submission
                heappush(stubs, item)
            else:
                # vars, because an attribute that the reply lacks would cost another request.
                comments[item.id] = comment_record(vars(item))
                participants.note(vars(item))
                queue.extend(vars(item).get("_replies", ()))

    try:
        take(submission.comments)
    except (exceptions.NotFound, exceptions.Forbidden):
        progress.log("A listed thread is no longer available, and was skipped.")
    for _ in range(budget):
        if not stubs:
            break
        try:
            take(heappop(stubs).comments(update=False))
        except (exceptions.NotFound, AssertionError):  # praw asserts that the parent is there
            progress.log("Some hidden comments are no longer available, and were skipped.")
    return list(map(participants.marked, comments.values()))
