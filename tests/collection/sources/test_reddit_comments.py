import pytest

from collection.records import Record
from collection.sources.reddit_comments import Participants, comment_record

ROW = {"id": "t1_abc", "link_id": "t3_xyz", "author": "Talbot", "body": "Hej"}


@pytest.mark.parametrize(
    "row", [ROW, {"id": "abc", "submission_id": "xyz", "body": "Hej", "is_deleted": "False"}]
)
def test_a_comment_keeps_bare_ids_and_no_author(row):
    assert comment_record(row) == Record("Hej", "reddit", "reddit", "abc", "xyz", markup="markdown")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"body": "[deleted]"}, "deleted"),
        ({"body": "[ Removed by Reddit ]"}, "removed"),
        ({"body": None}, "empty"),
        ({"is_deleted": "TRUE"}, "deleted"),
        ({"_meta": {"was_deleted_later": True}}, "deleted"),
        ({"_meta": '{"was_deleted_later": true}'}, "deleted"),
        ({"body": "hest ost\n\n*This post was mass deleted and anonymized with X*"}, "deleted"),
        ({"author": "AutoModerator"}, "bot"),
        ({"author": "oversaetter_bot"}, "bot"),
        ({"body": "Resumé.\n\n^(I am a bot)"}, "bot"),
    ],
)
def test_deleted_and_bot_comments_are_dropped(fields, reason):
    assert comment_record(ROW | fields) == reason


def test_talk_of_bots_is_kept():
    assert comment_record(ROW | {"body": "Tror du, at jeg er en bot?"}).source_id == "abc"


def test_only_an_escaped_body_is_unescaped():
    assert comment_record(ROW | {"body": "&gt; a &amp;amp; b"}).text == "> a &amp; b"
    assert comment_record(ROW | {"body": "> a &lt; b"}).text == "> a &lt; b"


def test_bare_names_of_a_threads_participants_are_marked_as_accounts():
    participants = Participants()
    for author in ("kage_mand", "GrimmeTrold", "Hygge"):
        participants.note(ROW | {"author": author})
    row = ROW | {"body": "Hygge, grimmetrold! Og kage\\_mand, altså u/kage_mand."}
    marked = participants.marked(comment_record(row)).text
    assert marked == "Hygge, u/grimmetrold! Og u/kage\\_mand, altså u/kage_mand."
    assert participants.marked(comment_record(row | {"link_id": "other"})).text == row["body"]
