import logging
import traceback
from dataclasses import replace

import pytest

from collection.sources import reddit_client
from collection.sources.reddit import Query, find_deleted, read_threads
from kohera.errors import KoheraError
from tests.fake_reddit import CLIENT_ID, CLIENT_SECRET, FakeReddit, comment


def read(reddit, query=None, **options):
    fits = lambda record: record.text == "lang"  # noqa: E731
    return read_threads(reddit.credentials, query or Query(), fits, **options)


def test_threads_with_five_fitting_comments_come_first():
    threads = {"tiny": ["lang"], "thin": ["lang"] * 4 + ["kort"] * 9, "rich": ["lang"] * 5}
    with FakeReddit(threads) as reddit:
        assert [thread[0].thread for thread in read(reddit)] == ["rich", "thin", "tiny"]


def test_a_thread_is_fetched_only_when_it_is_asked_for():
    with FakeReddit({"a": ["lang"] * 5, "b": ["lang"] * 5}) as reddit:
        next(read(reddit))
        assert reddit.requests == ["/r/Denmark/top", "/comments/a/"]


def test_a_resumed_run_does_not_fetch_collected_threads():
    with FakeReddit({"a": ["lang"], "b": ["lang"]}) as reddit:
        assert [thread[0].source_id for thread in read(reddit, skip={"a"})] == ["bc0"]
        assert "/comments/a/" not in reddit.requests


def test_every_page_of_the_listing_is_read():
    threads = {f"t{n}": ["lang"] for n in range(120)}
    with FakeReddit(threads) as reddit:
        query = Query("https://www.reddit.com/r/Denmark/", "new")
        assert len(list(read(reddit, query, skip=list(threads)[:-2]))) == 2


@pytest.mark.parametrize(("budget", "found"), [(0, 1), (2, 3), (10, 5)])
def test_hidden_comments_are_expanded_within_the_budget(budget, found):
    with FakeReddit({"a": ["lang"] + [comment("lang", hidden=True)] * 4}) as reddit:
        (thread,) = read(reddit, Query(budget=budget))
        assert len(thread) == found
        assert reddit.requests.count("/api/morechildren/") == found - 1


def test_deleted_and_bot_comments_become_reasons():
    comments = [comment("[deleted]", author="[deleted]"), comment("Hej", author="AutoModerator")]
    with FakeReddit({"a": comments}) as reddit:
        assert list(read(reddit)) == [["deleted", "bot"]]


def test_a_thread_that_has_gone_since_the_listing_is_skipped():
    with FakeReddit({"a": ["lang"], "b": ["lang"]}) as reddit:
        reddit.failures = [200, 404]
        assert [thread[0].thread for thread in read(reddit)] == ["b"]


def test_a_rate_limit_is_waited_out_for_as_long_as_reddit_asks(monkeypatch):
    class Limited(FakeReddit):
        def answer(self, path, parameters):
            status, _, body = super().answer(path, parameters)
            return status, {"retry-after": "3"}, body

    slept = []
    monkeypatch.setattr(reddit_client.time, "sleep", slept.append)
    with Limited({"a": ["lang", comment("lang", hidden=True)]}) as reddit:
        reddit.failures = [429, 200, 200, 429]
        assert [len(thread) for thread in read(reddit)] == [2]
    assert sum(slept) == 6


@pytest.mark.parametrize(
    ("subreddit", "failures", "message"),
    [
        ("private", [], "r/private is private"),
        ("banned", [], "r/banned does not exist"),
        ("Danmrak", [], "r/Danmrak does not exist"),
        ("Denmark", [429] * 6, "too many"),
        ("Denmark", [503] * 3, "HTTP 503"),
    ],
)
def test_each_failure_has_its_own_message(monkeypatch, subreddit, failures, message):
    monkeypatch.setattr(reddit_client.time, "sleep", lambda seconds: None)
    with FakeReddit({}) as reddit, pytest.raises(KoheraError, match=message):
        reddit.failures = list(failures)
        list(read(reddit, Query(subreddit)))


def test_refused_credentials_reach_no_log_message_or_traceback(caplog):
    caplog.set_level(logging.DEBUG)
    with FakeReddit({}) as reddit, pytest.raises(KoheraError, match="refused the cred") as raised:
        reddit.credentials = replace(reddit.credentials, client_secret=CLIENT_SECRET + "x")
        list(read(reddit))
    shown = "".join(
        [caplog.text, repr(reddit.credentials), *traceback.format_exception(raised.value)]
    )
    assert CLIENT_SECRET not in shown
    assert CLIENT_ID not in shown


@pytest.mark.parametrize(
    "fields", [{"subreddit": "a/../b"}, {"listing": "best"}, {"period": "ever"}, {"budget": -1}]
)
def test_a_bad_query_is_refused_before_any_request(fields):
    with pytest.raises(KoheraError):
        Query(**fields)


def test_comments_that_are_blanked_or_absent_count_as_deleted():
    with FakeReddit({"a": ["lang"] * 150}) as reddit:
        ids = list(reddit.comments)
        reddit.comments["ac1"]["body"] = "[removed]"
        reddit.comments["ac2"]["author"] = "[deleted]"
        del reddit.comments["ac140"]
        assert find_deleted(reddit.credentials, ids) == {"ac1", "ac140"}
        assert find_deleted(reddit.credentials, []) == set()
