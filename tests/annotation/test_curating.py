import pytest

from annotation import curating, quality
from annotation.labels import label
from annotation.models import Item
from annotation.progress import tallies
from annotation.queue.leasing import next_texts
from collection.dedupe import text_hash
from kohera.errors import KoheraError
from kohera.projects import configuration
from tests import make


def test_setting_an_annotator_aside_requeues_their_texts_and_can_be_undone(project, anna, bo):
    make.texts(project, 5)
    make.rate_all(anna)
    curating.set_aside(anna, True, None)
    assert next_texts(anna).state == "paused"
    assert tallies(project).total.ratings_left == 5
    assert next_texts(bo).texts
    curating.set_aside(anna, False, None)
    assert tallies(project).total.ready == 5


def test_the_adjudication_queue_puts_the_widest_disagreement_first(project, curator):
    votes = [(2, 3), (2, 2), (1, 3)]
    near, _, wide = make.store(
        project, [make.record(split="test", votes={"a": a, "b": b}) for a, b in votes]
    )
    client, url = make.client(curator), project.url("adjudicate")
    assert client.get(url).context["item"].pk == wide.pk
    assert client.get(url, {"page": 2}).context["item"].pk == near.pk
    after = client.post(url, {"text": wide.public_id, "rating": 1}, follow=True)
    assert (after.context["item"].pk, Item.objects.get(pk=wide.pk).adjudicated) == (near.pk, 1)


def test_quality_shows_harshness_and_accuracy_on_gold(project, anna, bo):
    configuration.update(project, gold_every=2)
    gold = make.texts(project, 7, split="test")[0]
    curating.set_purpose(project, gold.pk, "gold", 3, "", None)
    make.rate_all(anna, 1)
    make.rate_all(bo, 3)
    harsh, mild = quality.qualities(project)
    assert (harsh.offset, harsh.shared, harsh.gold, harsh.gold_right) == (-2, 6, 1, 0)
    assert (mild.offset, mild.ratings, mild.gold_right) == (2, 7, 1)
    curating.set_aside(anna, True, None)
    assert [each.offset for each in quality.qualities(project)] == [-2, None]


def test_progress_counts_by_split_and_domain_and_estimates_the_time_left(project, anna, curator):
    from annotation import rating

    make.texts(project, 10, domain="a")
    make.texts(project, 5, domain="b", split="test")
    rating.rate(anna, next_texts(anna).texts[0].id, 2, seconds=60)
    context = make.client(curator).get(project.url("progress")).context
    assert (context["tallies"].domains["a"].texts, context["tallies"].splits["test"].texts) == (
        10,
        5,
    )
    assert (context["tallies"].total.ratings_left, context["minutes"]) == (19, 19)


def test_an_excluded_text_leaves_the_hand_that_holds_it(project, anna, curator):
    [text] = make.texts(project, 1)
    next_texts(anna)
    client, url = make.client(curator), project.url("change-text", text.public_id)
    client.post(url, {"action": "exclude"})
    assert next_texts(anna).state == "finished"
    client.post(url, {"action": "include"})
    assert next_texts(anna).texts


def test_the_scale_cannot_change_under_ratings(project, anna):
    configuration.update(project, scale_max=5)
    assert [level["value"] for level in project.guidelines.levels] == [1, 2, 3, 4, 5]
    make.texts(project, 1)
    make.rate_all(anna)
    with pytest.raises(KoheraError, match="scale cannot change"):
        configuration.update(project, scale_max=3)


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("ÆBLE", [0]),
        ("æblegrød", [0]),
        ("100%", [1]),
        ("%", [1]),
        ("å*", [2]),
        ("[Å", [2]),
        ("007", [1]),
        ("'; --", []),
    ],
)
def test_search_takes_words_as_typed_in_any_case(project, curator, search, found):
    bodies = ["Æblegrød er godt", "Det er 100% sikkert", "En [å* løber"]
    texts = make.store(
        project, [make.record(body, source_id=f"00{6 + n}") for n, body in enumerate(bodies)]
    )
    listed = make.client(curator).get(project.url("texts"), {"search": search}).context["texts"]
    assert listed == [texts[number] for number in found]


def test_the_api_changes_a_text_as_the_page_does(project, curator):
    [text] = make.texts(project, 1)
    client, url = make.client(curator), project.url("api-text", text.public_id)
    assert client.patch(url, {"adjudicated": 3}, "application/json").json()["status"] == "ready"
    assert (
        client.patch(url, {"excluded": True, "purpose": "gold"}, "application/json").status_code
        == 400
    )
    assert client.get(url).json()["excluded"] is False


def test_a_label_is_the_adjudicated_rating_else_the_median():
    assert label(1, 2, [3, 3], b"x").value == 1
    assert label(None, None, [1, 3], b"x").value == 2
    assert label(None, None, [1, 1, 3], b"x").value == 1
    assert label(None, None, [], b"x") is None


def test_a_median_between_levels_favours_neither_direction_nor_annotator():
    hashes = [text_hash(str(number)) for number in range(1000)]
    labels = [label(None, None, [2, 3], digest).value for digest in hashes]
    assert labels == [label(None, None, [3, 2], digest).value for digest in hashes]
    assert 450 < labels.count(3) < 550
