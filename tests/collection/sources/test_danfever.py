import csv
import sqlite3
from contextlib import closing

import pytest

from collection.clean import clean
from collection.sources.danfever import read_danfever
from kohera.errors import KoheraError

HEADER = ["id", "text", "title", "url"]
LINK = "https://da.wikipedia.org/wiki?curid=7"
ARTICLES = [
    [7, 'Å & sø\n\nEn <a href="å">å</a> er "lille".\nEn sø er stille.', "Å &amp; sø", LINK],
    ["dsd_8", "Hav\n\nEt hav er stort.", "Hav", ""],
    [9, "Bæk\n\nEn bæk er smal.", "Bæk", "https://denstoredanske.lex.dk/bæk"],
]


def tsv(tmp_path, rows):
    path = tmp_path / "da_wikipedia.tsv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t").writerows(rows)
    return path


def database(tmp_path, rows):
    path = tmp_path / "da wikipedia?.db"
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("CREATE TABLE notes (text)")
        for table in ("dsd", '"the articles"'):
            connection.execute(f"CREATE TABLE {table} ({', '.join(rows[0])})")
        connection.executemany('INSERT INTO "the articles" VALUES (?, ?, ?, ?)', rows[1:])
    return path


@pytest.mark.parametrize("save", [tsv, database])
def test_articles_come_with_link_and_licence_and_never_from_den_store_danske(tmp_path, save):
    article, *others = read_danfever(save(tmp_path, [HEADER, *ARTICLES]))
    assert clean(article.text, article.markup) == 'En å er "lille".\n\nEn sø er stille.'
    assert (article.source, article.source_id, article.thread) == ("wikipedia", "7", "7")
    assert (article.url, article.licence) == (LINK, "CC BY-SA 4.0")
    assert others == ["Den Store Danske"] * 2


def test_columns_are_found_by_name_in_any_order(tmp_path):
    rows = [["", "Title", "TEXT", "Id"], [0, "Å", "Å er et bogstav.\n\nDet er sidst.", "wiki_7"]]
    (article,) = read_danfever(tsv(tmp_path, rows))
    assert (article.text, article.url) == (rows[1][2], LINK)


@pytest.mark.parametrize("save", [tsv, database])
def test_unknown_columns_are_listed_and_can_be_chosen(tmp_path, save):
    path = save(tmp_path, [["id", "artikel", "title", "url"], ARTICLES[0]])
    with pytest.raises(KoheraError, match="Found: id, artikel, title, url"):
        list(read_danfever(path))
    assert next(read_danfever(path, columns={"text": "artikel"})).text.startswith("En <a")


def test_a_very_long_article_does_not_stop_the_file(tmp_path):
    rows = [HEADER, [1, "Lang\n\n" + "ord " * 50_000, "Lang", ""], ARTICLES[0]]
    assert [article.source_id for article in read_danfever(tsv(tmp_path, rows))] == ["1", "7"]


def test_of_the_claims_file_only_evidence_from_wikipedia_is_read(tmp_path):
    rows = [["id", "claim", "evidence", "evidence_extract"], [1, "Påstand", "wiki_7", "Uddrag"]]
    rows += [[2, "Påstand", "wiki_7,dsd_3", "Blandet"], [3, "Påstand", "", ""]]
    extract, *others = read_danfever(tsv(tmp_path, rows))
    assert (extract.text, extract.url) == ("Uddrag", LINK)
    assert others == ["Den Store Danske", "not from one article"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        ("a.db", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        ("a.db", "ikke en database" * 20, "not an SQLite database"),
        ("a.tsv", 'id\ttext\ttitle\n1\t"Å\n\nEn å er', "never closed"),
    ],
)
def test_a_file_that_is_not_the_data_is_named_as_such(tmp_path, name, content, message):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(KoheraError, match=message):
        list(read_danfever(tmp_path / name))
