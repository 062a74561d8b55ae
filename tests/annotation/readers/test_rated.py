import tracemalloc
import zipfile

import pytest

from annotation.loading.readers import find_labels, read_rated
from collection.records import Vote
from kohera.errors import KoheraError
from kohera.languages import LANGUAGES

DANISH = LANGUAGES["da"]


def rated(path, **options):
    return list(read_rated(path, DANISH, (1, 3), **options))


def votes(path, **options):
    return [[(vote.rater, vote.value) for vote in r.votes] for r in rated(path, **options)]


@pytest.mark.parametrize("typed", ["2", "2,0", "2.0", " 2 ", "2.00E+00", "２", "MIDDEL", "middel."])
def test_a_rating_is_read_however_it_was_typed(saved, typed):
    [record] = rated(saved(f"Tekst;Vurdering\nHej;{typed}\n"), levels={"Middel": 2})
    assert record.votes == (Vote(2),)


@pytest.mark.parametrize("typed", ["", "NA", "n/a", "NaN"])
def test_a_row_with_no_rating_is_an_unrated_text(saved, typed):
    assert votes(saved(f"text,rating\nHej,{typed}\n")) == [[]]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("b;7", "outside the scale 1–3"),
        ("b;2,5", "not a whole number"),
        ("b;god", "“god” is not a number"),
        ("b;inf", "not a number"),
        (";2", "a rating but no text"),
    ],
)
def test_a_bad_rating_is_refused_with_its_row(saved, line, cause):
    with pytest.raises(KoheraError, match=f"rated.csv, row 4: .*{cause}"):
        rated(saved(f"text;rating\na;1\n\n{line}\n"))


def test_identical_texts_with_no_rater_stay_separate_and_unchanged(saved):
    records = rated(saved("text,rating\n  Hej  du ,1\n  Hej  du ,2\n"))
    assert [(r.text, r.votes) for r in records] == [("  Hej  du ", (Vote(v),)) for v in (1, 2)]


def test_two_people_rating_one_text_make_one_record(saved):
    path = saved("id,text,rater,rating\n1,a,Bo,1\n2,b,bo,2\n3,a ,Åse,3\n4,a,Bo,1\n5,b,Åse,\n")
    assert votes(path) == [[("Bo", 1), ("Åse", 3)], [("Bo", 2)]]


def test_one_person_giving_two_ratings_is_refused(saved):
    with pytest.raises(KoheraError, match="row 3: “Bo” rates this text 2"):
        rated(saved("text,rater,rating\na,Bo,1\na,Bo,2\n"))


def test_one_text_in_both_splits_is_refused(saved):
    with pytest.raises(KoheraError, match="row 3: this text is in both train and test"):
        rated(saved("text,rater,rating,split\na,Bo,1,train\na,Ib,2,test\n"))


def test_an_email_address_is_never_a_raters_name(saved):
    path = saved("text,rater,rating\na,bo@example.org,1\na,ib@example.org,2\nb,BO@example.org,3\n")
    [(bo, _), (ib, _)], [(bo_again, _)] = votes(path)
    assert bo == bo_again != ib
    assert bo.startswith("annotator-") and "example" not in bo


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("text,rating_1,rating_2,rating_3\na,1,,3", {}, [("rating_1", 1), ("rating_3", 3)]),
        ("text,Rater A,Rater B\na,1,3", {}, [("Rater A", 1), ("Rater B", 3)]),
        ("text,rater1,rating1,rater2,rating2\na,Bo,1,Ib,3", {}, [("Bo", 1), ("Ib", 3)]),
        ("text,Bo,Ib\na,1,3", {"rating": "bo, ib"}, [("Bo", 1), ("Ib", 3)]),
    ],
)
def test_each_rating_column_is_a_rater(saved, content, options, expected):
    assert votes(saved(content), columns=options) == [expected]


def test_a_plain_rating_beside_numbered_ones_is_the_agreed_label(saved):
    [record] = rated(saved("text,rating_1,rating_2,rating\na,1,3,3\n"))
    assert (len(record.votes), record.adjudicated) == (2, 3)


def test_numbered_ratings_beside_a_rater_need_a_choice(saved):
    with pytest.raises(KoheraError, match="--rating-column"):
        rated(saved("text,rater,rating_1,rating_2\na,Bo,1,3\n"))


def test_ratings_under_an_unknown_name_are_not_silently_lost(saved):
    path = saved("text,words,niveau\na,120,1\nb,250,3\n")
    with pytest.raises(KoheraError, match="seem to be ratings in: niveau"):
        rated(path)
    assert votes(path, columns={"rating": "niveau"}) == [[("", 1)], [("", 3)]]
    assert votes(path, columns={"rating": "none"}) == [[], []]


def test_a_table_of_texts_alone_loads_unrated(saved):
    assert votes(saved("text,words\na,120\n")) == [[]]


def test_reddits_score_is_not_a_rating(saved):
    [record] = rated(saved("body,subreddit,link_id,score\na,x,t3_s1,2\n"))
    assert (record.source, record.thread, record.votes) == ("reddit", "s1", ())


def test_model_labelled_rows_stay_marked(saved):
    [record] = rated(saved([{"text": "a", "rating": 2, "model_labelled": True}]))
    assert record.votes == (Vote(2, by_model=True),)


def test_the_split_is_the_option_or_else_the_column(saved):
    path = saved("text,split\na,Test\nb,dev\nc,\n")
    assert [record.split for record in rated(path)] == ["test", "train", ""]
    assert {record.split for record in rated(path, split="train")} == {"train"}
    with pytest.raises(KoheraError, match="row 2: the split “later”"):
        rated(saved("text,split\na,later\n"))


def test_a_zip_takes_its_splits_from_the_file_names(tmp_path):
    with zipfile.ZipFile(tmp_path / "corpus.zip", "w") as archive:
        archive.writestr("corpus.train.tsv", "text\tdomain\trating\na\treddit\t1\n")
        archive.writestr("corpus.test.tsv", "text\tdomain\trating\na\treddit\t2\n")
    records = rated(tmp_path / "corpus.zip")
    assert [(r.split, r.votes[0].value) for r in records] == [("test", 2), ("train", 1)]


@pytest.mark.parametrize(
    "essay",
    [
        {"id": "1", "text": ["第一段。", "第二段。"], "logicScore": 2.0, "logicGrade": 0},
        {"Id": "1", "Title": "题目", "Text": ["第一段。", "第二段。"], "Logicgrade": 0},
    ],
)
def test_a_chinese_essay_is_its_paragraphs_and_its_grade(saved, essay):
    [record] = read_rated(saved([essay]), LANGUAGES["zh"], (0, 2))
    assert (record.text, record.votes) == ("第一段。\n\n第二段。", (Vote(0),))


def test_the_labels_to_map_are_the_distinct_names(saved):
    path = saved("text,label\na,Høj\nb,2\nc,lav\nd,HØJ\ne,\nf,NA\n")
    assert find_labels(path, DANISH) == ["Høj", "lav"]


@pytest.mark.parametrize(
    ("name", "header", "line"),
    [("a.csv", "text,rating\n", "{},2\n"), ("a.jsonl", "", '{{"text": "{}", "rating": 2}}\n')],
)
def test_a_file_is_streamed_and_not_held(saved, name, header, line):
    path = saved(header + line.format("et ord " * 1500) * 1000, name)
    tracemalloc.start()
    count = sum(1 for _ in read_rated(path, DANISH, (1, 3)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1000
    assert peak < path.stat().st_size / 3
