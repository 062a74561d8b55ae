import json

import pytest
import zstandard

from collection.sources.dump import read_dump
from kohera.errors import KoheraError


def line(number, subreddit="Denmark", **fields):
    row = {"id": f"c{number}", "link_id": "t3_a", "subreddit": subreddit, "body": f"Blå {number}"}
    return json.dumps(row | fields, ensure_ascii=False) + "\n"


def read(tmp_path, content, **options):
    path = tmp_path / "dump"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return [getattr(row, "text", row) for row in read_dump(path, **options)]


def packed(content):
    settings = zstandard.ZstdCompressionParameters(window_log=31, hash_log=10, chain_log=10)
    stream = zstandard.ZstdCompressor(compression_params=settings).compressobj()
    return stream.compress(content) + stream.flush()


LINES = line(1) + line(2, "norge", body='"subreddit": "Denmark"') + "\n" + line(3, "denmark")


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        LINES.rstrip().replace("\n", "\r\n"),
        LINES.encode("utf_8_sig"),
        LINES.encode("utf_16"),
        packed(LINES.encode()),
        packed(LINES.encode()[:50]) + packed(LINES.encode()[50:]),
    ],
    ids=["plain", "windows", "bom", "utf-16", "zstd", "two frames"],
)
def test_a_dump_is_filtered_by_subreddit(tmp_path, content):
    assert read(tmp_path, content, subreddit="r/Denmark") == ["Blå 1", "other subreddit", "Blå 3"]


def test_no_subreddit_takes_them_all(tmp_path):
    assert "other subreddit" not in read(tmp_path, LINES)


def test_half_an_emoji_does_not_stop_the_dump(tmp_path):
    assert read(tmp_path, '{"body": "Hej \\ud83d"}') == ["Hej \ud83d"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (packed(LINES.encode())[:-5], "cut off before its end"),
        (packed(LINES.encode()) + b"trailing rubbish", "damaged"),
        (line(1) + line(2, "norge")[:-5], "line 2 is cut off"),
        ("", "is empty"),
        ("id,body\n1,Hej\n", "not a JSON object"),
        ('{"subreddit": "Denmark", "selftext": "Hej"}\n', "not of submissions"),
    ],
    ids=["truncated", "damaged", "cut line", "empty", "csv", "submissions"],
)
def test_a_broken_or_wrong_file_is_an_error(tmp_path, content, message):
    with pytest.raises(KoheraError, match=message):
        read(tmp_path, content, subreddit="Denmark")


def test_an_earlier_author_named_in_a_reply_is_marked_as_an_account(tmp_path):
    content = line(1, author="kagemand77") + line(2, body="Nej, kagemand77.")
    assert read(tmp_path, content)[1] == "Nej, u/kagemand77."
