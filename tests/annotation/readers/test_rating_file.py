import pytest

from annotation.agreement.rating_file import read_ratings
from kohera.errors import KoheraError
from kohera.languages import LANGUAGES


def ratings(path, scale=None, **columns):
    return read_ratings(path, LANGUAGES["da"], scale=scale, columns=columns)


def test_each_rating_is_read_once_and_an_empty_one_is_none(saved):
    path = saved("Item;Bedømmer;Rating;Domain\n007;Bo;2,0;wiki\n007;Ib;9;\n7;bo;;\n007;BO;2;Wiki\n")
    assert ratings(path) == [("007", "Bo", 2, "wiki"), ("007", "Ib", 9, "wiki")]


def test_the_text_names_the_item_where_ids_number_the_ratings(saved):
    path = saved("id,text,rater,rating\n1,a,Bo,1\n2,a,Ib,2\n")
    assert ratings(path) == [("a", "Bo", 1, ""), ("a", "Ib", 2, "")]


def test_a_column_for_each_rater_makes_each_row_an_item(saved):
    path = saved("rater1,rater2\n1,2\n3,\n")
    assert ratings(path) == [("1", "rater1", 1, ""), ("1", "rater2", 2, ""), ("2", "rater1", 3, "")]


def test_columns_named_after_raters_can_be_listed(saved):
    path = saved("item,Bo,Ib\na,1,2\n")
    with pytest.raises(KoheraError, match="Bo, Ib hold numbers"):
        ratings(path)
    assert ratings(path, rating="Bo,Ib") == [("a", "Bo", 1, ""), ("a", "Ib", 2, "")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("item,rater,rating\na,Bo,1\na,Bo,2", "row 3: “Bo” rates “a” 2, but rated it 1 in row 2"),
        ("item,rater,rating\na,Bo,6", "row 2: the rating “6” is outside the scale 1–5"),
        ("item,rater,rating\na,,1", "row 2: the rating has no rater"),
        ("item,rater,rating\n,Bo,1", "row 2: the rating has no item"),
        ("item,rater,rating,domain\na,Bo,1,x\na,Ib,1,y", "row 3: item “a” is in both"),
        ("item,rater1,rater2\na,1,1\nb,2,1\nTotal,3,2", "row 4: “Total” looks like a summary"),
        ("item,rating\na,1", "no rater column. Found: item, rating"),
        ("rater,rating\nBo,1", "no item column"),
    ],
)
def test_an_ambiguous_file_is_refused_with_its_cause(saved, content, cause):
    with pytest.raises(KoheraError, match=cause):
        ratings(saved(content), scale=(1, 5))
