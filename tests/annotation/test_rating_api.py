import pytest

from annotation import curating
from annotation.models import Flag, Item, Rating
from collection.orders import Order
from collection.storing import storing
from kohera.progress import SILENT
from kohera.projects import guidelines, tokens
from tests import make


def post(client, path, **body):
    return client.post(f"/api/projects/corpus/{path}/", body, "application/json")


@pytest.fixture
def client(anna):
    return make.client(anna)


def first_id(client):
    return post(client, "next").json()["texts"][0]["id"]


def test_a_token_rates_and_gets_the_next_texts(project, anna):
    from django.test import Client

    stored = {text.public_id: text.body for text in make.texts(project, 5)}
    client = Client(headers={"Authorization": f"Token {tokens.issue(anna.user, 'test')[1]}"})
    first, *ahead = post(client, "next").json()["texts"]
    assert first == {"id": first["id"], "text": stored[first["id"]]}
    assert post(client, "ratings", text=first["id"], rating=2).json()["texts"][:2] == ahead
    assert Rating.objects.get().value == 2


def test_no_reply_or_page_holds_the_first_rating_or_the_split(project, client, bo):
    [text] = make.texts(project, 1, split="test")
    make.rate_all(bo, 3)
    assert post(client, "next").json() == {
        "texts": [{"id": text.public_id, "text": text.body}],
        "state": "rating",
        "guidelines": 1,
    }
    assert (
        client.get(project.url("rate"), {"text": text.public_id}).context["setup"]["history"] == []
    )
    assert client.get(project.url("api-own-ratings")).json()["results"] == []
    assert client.get(project.url("api-ratings")).status_code == 403


def test_the_same_rating_twice_during_an_import_is_one_row(project, client):
    from annotation.loading.load import store_rated

    make.texts(project, 2)
    text, replies = first_id(client), []

    def records():
        yield from (make.record(f"Tekst nummer {number}") for number in range(4500))
        replies.extend(post(client, "ratings", text=text, rating=2) for _ in range(2))

    with storing(project.batches.create(title="large"), SILENT) as store:
        store_rated(store, Order("file", as_is=True), records())
    assert [reply.status_code for reply in replies] == [200, 200]
    assert replies[0].json() == replies[1].json()
    assert len(replies[0].json()["texts"]) == 1, "the import's texts were still hidden"
    assert (Rating.objects.count(), Rating.objects.get().history.count()) == (1, 0)


@pytest.mark.parametrize("value", [7, 0, -1, 2.5, "high", None, True, [2], 10**30])
def test_a_rating_outside_the_scale_is_refused(project, client, value):
    make.texts(project, 1)
    assert post(client, "ratings", text=first_id(client), rating=value).status_code == 400
    assert not Rating.objects.exists()


@pytest.mark.parametrize("path", ["ratings", "skips", "flags"])
def test_a_text_that_was_never_assigned_is_refused(project, client, path):
    [text] = make.texts(project, 1)
    reply = post(client, path, text=text.public_id, rating=2, reason="not_prose")
    assert (reply.status_code, "not given to you" in reply.json()["detail"]) == (400, True)


def test_a_page_left_open_by_someone_else_cannot_rate_in_my_name(project, client, bo):
    reply = client.post(project.url("api-next"), headers={"Kohera-Member": bo.pk})
    assert reply.status_code == 401


def test_a_rating_records_the_guidelines_in_force_and_whether_it_was_hasty(project, client):
    from dataclasses import replace

    make.texts(project, 2)
    post(client, "ratings", text=first_id(client), rating=2, seconds=0.8)
    guidelines.revise(project, replace(guidelines.stored(project.guidelines), body="Read twice."))
    assert (
        post(client, "ratings", text=first_id(client), rating=2, seconds=40).json()["guidelines"]
        == 2
    )
    assert list(Rating.objects.order_by("pk").values_list("guidelines", "hasty")) == [
        (1, True),
        (2, False),
    ]


def test_a_flag_for_personal_data_withholds_the_text_until_it_is_cleared(project, client, bo):
    [text] = make.texts(project, 1, split="test")
    other = make.client(bo)
    assert first_id(other) == first_id(client)
    for _ in range(2):
        post(client, "flags", text=text.public_id, reason="personal_data", note="Line two")
    assert (Flag.objects.get().note, Item.objects.get().status) == ("Line two", "flagged")
    assert post(other, "next").json()["texts"] == []
    curating.clear_flags(project, text.pk, None)
    assert first_id(other) == text.public_id


def test_another_flag_leaves_the_text_to_others(project, client, bo):
    [text] = make.texts(project, 1)
    assert post(client, "flags", text=first_id(client), reason="not_prose").json()["texts"] == []
    assert make.rate_all(bo) == [text.public_id]


def test_practice_comes_first_with_feedback_and_never_counts(project, client):
    practice = make.texts(project, 6)[3]
    curating.set_purpose(project, practice.pk, "practice", 1, "It drifts.", None)
    first, *others = post(client, "next").json()["texts"]
    assert (first["id"], first["practice"]) == (practice.public_id, True)
    assert all("practice" not in text for text in others)
    reply = post(client, "ratings", text=first["id"], rating=3).json()
    assert reply["feedback"] == {"answer": 1, "explanation": "It drifts."}
    assert not Rating.objects.get().counts


def test_gold_is_mixed_in_and_looks_like_any_other_text(project, client):
    gold = make.texts(project, 40)[0]
    curating.set_purpose(project, gold.pk, "gold", 1, "", None)
    seen, reply = [], post(client, "next").json()
    while reply["texts"]:
        assert reply.keys() == {"texts", "state", "guidelines"}
        assert reply["texts"][0].keys() == {"id", "text"}
        seen.append(reply["texts"][0]["id"])
        reply = post(client, "ratings", text=seen[-1], rating=1).json()
    assert len(set(seen)) == len(seen) == 40
    assert 5 < seen.index(gold.public_id) < 25
    assert Rating.objects.filter(counts=True).count() == 39
