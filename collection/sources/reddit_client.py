"""A read-only praw client that waits out rate limits, and its errors in plain words."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import praw
from prawcore import Requestor, exceptions
from requests import Response

from kohera.errors import KoheraError
from kohera.progress import Progress

if TYPE_CHECKING:
    from collection.sources.reddit import Credentials

_ATTEMPTS = 6
_LONGEST_WAIT = 600  # seconds, the length of Reddit's rate-limit window
_REFUSED = "Reddit refused the credentials. Check the client id and secret of your Reddit app."


class _PatientRequestor(Requestor):
    """praw itself never retries a 429."""

    def __init__(self, *, progress: Progress, **settings: Any) -> None:
        super().__init__(**settings)
        self._progress = progress

    def request(self, *args: Any, **kwargs: Any) -> Response:
        for attempt in range(1, _ATTEMPTS + 1):
            response = super().request(*args, **kwargs)
            if response.status_code != 429:
                return response
            if attempt < _ATTEMPTS:
                self._wait(_seconds_to_wait(response, attempt))
        raise KoheraError("Reddit keeps refusing requests as too many. Try again in ten minutes.")

    def _wait(self, seconds: int) -> None:
        self._progress.log(f"Reddit's rate limit was reached. Waiting {seconds} s.")
        for second in range(seconds):  # in steps, so that a job can be cancelled meanwhile
            self._progress.update("Waiting for Reddit's rate limit", second, seconds)
            time.sleep(1)


def _seconds_to_wait(response: Response, attempt: int) -> int:
    asked = response.headers.get("retry-after") or response.headers.get("x-ratelimit-reset", "")
    whole = asked.partition(".")[0]
    return min(int(whole) if whole.isdecimal() else 2**attempt, _LONGEST_WAIT)


@contextmanager
def connect(credentials: "Credentials", progress: Progress) -> Iterator[praw.Reddit]:
    """praw's exceptions hold the request, secret included, so none is passed on or chained."""
    client_id, secret = credentials.client_id.strip(), credentials.client_secret.strip()
    agent = credentials.user_agent.strip()
    if not (client_id and secret):
        raise KoheraError("Reddit needs a client id and a secret. Set both, or collect a dump.")
    if not (client_id + secret).isascii():
        raise KoheraError(_REFUSED)
    if len(agent) < Requestor.MIN_USER_AGENT_LENGTH or not (
        agent.isascii() and agent.isprintable()
    ):
        raise KoheraError(
            "Reddit needs a descriptive user agent in ASCII, such as “kohera:corpus (by /u/NAME)”."
        )
    reddit = praw.Reddit(
        client_id=client_id,
        client_secret=secret,
        user_agent=agent,
        # Given even when they are the defaults, or a stray praw.ini could redirect the secret.
        oauth_url=credentials.endpoint or "https://oauth.reddit.com",
        reddit_url=credentials.endpoint or "https://www.reddit.com",
        check_for_updates=False,
        check_for_async=False,
        requestor_class=_PatientRequestor,
        requestor_kwargs={"progress": progress},
    )
    reddit.read_only = True
    try:
        yield reddit
    except exceptions.PrawcoreException as error:
        raise KoheraError(_explanation(error)) from None


def _explanation(error: exceptions.PrawcoreException) -> str:
    if isinstance(error, exceptions.OAuthException):
        return _REFUSED
    if not isinstance(error, exceptions.ResponseException):
        return "Reddit could not be reached. Check the connection and try again."
    status = error.response.status_code
    if status == 401:
        return _REFUSED
    if status == 403:
        return "Reddit denied this app access to its API. Ask Reddit for it, or collect a dump."
    return f"Reddit gave a reply that could not be used (HTTP {status}). Try again later."
