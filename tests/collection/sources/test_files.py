import json

import pytest

from collection.records import Record
from collection.sources.files import read_file
from kohera.languages import LANGUAGES

DANISH = LANGUAGES["da"]


def read(path, content, **options):
    path.write_text(content, encoding="utf-8")
    return list(read_file(path, DANISH, **options))


def test_a_row_keeps_its_provenance_and_an_empty_one_is_counted(tmp_path):
    content = "Id,Tekst,Domæne,Gruppe,URL,Licens\n007,Hej,nyt,a,https://example.org,CC0\n8,,,,,\n"
    record = Record("Hej", "nyt", "file", "007", "a", "https://example.org", "CC0", "markdown")
    assert read(tmp_path / "a.csv", content) == [record, "empty"]


@pytest.mark.parametrize(
    ("option", "domains"), [("", ["Wiki", "Wiki", "general"]), ("bog", ["bog"] * 3)]
)
def test_the_domain_is_the_option_then_the_column_then_general(tmp_path, option, domains):
    records = read(tmp_path / "a.csv", "text,domain\na,Wiki\nb, wiki.\nc,\n", domain=option)
    assert [record.domain for record in records] == domains


def test_a_folder_marks_html_and_counts_what_it_cannot_read(tmp_path):
    for name in ("a.html", "b.txt", "c.pdf"):
        (tmp_path / name).write_text("<p>Hej</p>")
    skipped, *records = read_file(tmp_path, DANISH)
    assert skipped == "not a text file"
    assert [(r.source_id, r.markup) for r in records] == [("a.html", "html"), ("b.txt", "markdown")]


def test_reddit_comments_are_marked_as_reddits_and_deleted_ones_dropped(tmp_path):
    rows = [
        {"id": "c1", "submission_id": "s1", "subreddit": "x", "is_deleted": False, "body": "Hej"},
        {"id": "c2", "submission_id": "s1", "is_deleted": True, "body": "Væk"},
        {"id": "c3", "submission_id": "s1", "_meta": {"was_deleted_later": True}, "body": "Væk"},
    ]
    kept, *dropped = read(tmp_path / "a.jsonl", "\n".join(map(json.dumps, rows)))
    assert kept == Record("Hej", "reddit", "reddit", "c1", "s1", markup="markdown")
    assert dropped == ["deleted", "deleted"]


def test_reddit_comments_are_recognised_in_a_spreadsheet_export(tmp_path):
    [record] = read(tmp_path / "a.csv", "ID;Body;Link_ID;Domain\nt1_c1;Hej;t3_s1;self.x\n")
    assert record == Record("Hej", "reddit", "reddit", "c1", "s1", markup="markdown")


def test_a_link_to_reddit_marks_its_text_as_reddits(tmp_path):
    [record] = read(tmp_path / "a.csv", "text,url\nHej,https://www.reddit.com/r/x/comments/1/\n")
    assert record.source == "reddit"


@pytest.mark.parametrize("header", ["body,author,link_id", "Tekst,Forfatter,Tråd"])
def test_an_author_named_in_an_earlier_row_is_marked_as_an_account(tmp_path, header):
    content = f"{header}\nSpørg kagemand7 om hygge,hygge,a\nJa,kagemand7,a\n"
    assert read(tmp_path / "a.csv", content)[0].text == "Spørg u/kagemand7 om hygge"


def test_an_account_written_with_its_prefix_elsewhere_is_marked_without_authors(tmp_path):
    content = "body,link_id\nKageMand tager fejl,a\nTak u/KageMand,a\n"
    texts = [record.text for record in read(tmp_path / "a.csv", content)]
    assert texts == ["u/KageMand tager fejl", "Tak u/KageMand"]
