from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import IntegrityError, connection
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation import curating, rating
from annotation.models import Item, Lease, Rating
from annotation.queue.leasing import next_texts
from annotation.queue.priority import prioritise
from collection import ids
from kohera.errors import KoheraError
from kohera.projects import configuration
from tests import make


def offered(member):
    return [text.id for text in next_texts(member).texts]


def lapse():
    Lease.objects.update(expires=0)


def in_threads(work, members):
    start = Barrier(len(members))

    def run(member):
        start.wait()
        try:
            return work(member)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(members)) as pool:
        return list(pool.map(run, members))


@pytest.mark.django_db(transaction=True)
def test_two_annotators_asking_at_once_get_different_texts(project, anna, bo):
    make.texts(project, 2)
    first, second = in_threads(offered, [anna, bo])
    assert len(first) == len(second) == 1
    assert first != second


@pytest.mark.django_db(transaction=True)
def test_eight_annotators_leave_exactly_the_wanted_ratings(project):
    make.texts(project, 60, split="")
    in_threads(make.rate_all, [make.member(project, f"a{n}") for n in range(8)])
    counts = Counter((item.split, item.ratings.count()) for item in Item.objects.all())
    assert counts == {("train", 1): 48, ("test", 2): 12}


def test_a_test_text_goes_to_a_second_annotator_first(project, anna, bo):
    [text] = make.texts(project, 1, split="test")
    assert make.rate_all(anna) == [text.public_id]
    make.texts(project, 30)
    assert offered(bo)[0] == text.public_id


def test_a_text_goes_to_another_once_its_lease_ends(project, anna, bo):
    make.texts(project, 1)
    taken = offered(anna)
    assert offered(bo) == []
    lapse()
    assert offered(bo) == taken


def test_the_last_text_held_by_another_means_check_back_later(project, anna, bo):
    make.texts(project, 1)
    offered(anna)
    assert next_texts(bo).state == "waiting"
    make.rate_all(anna)
    assert next_texts(bo).state == "finished"


def test_asking_again_gives_the_same_texts_and_renews_their_leases(project, anna, bo):
    make.texts(project, 10)
    hand = offered(anna)
    lapse()
    assert offered(anna) == hand
    assert not set(offered(bo)) & set(hand)


def test_a_rating_that_arrives_after_its_lease_is_kept(project, anna, bo):
    make.texts(project, 1)
    [text] = offered(anna)
    lapse()
    make.rate_all(bo, 1)
    rating.rate(anna, text, 3)
    assert sorted(Rating.objects.values_list("value", flat=True)) == [1, 3]


def test_rate_skip_and_change_leaves_one_rating_with_its_history(project, anna, bo):
    make.texts(project, 4)
    first, second, *_ = offered(anna)
    rating.rate(anna, first, 1)
    rating.skip(anna, second)
    rating.rate(anna, first, 3)
    rating.rate(anna, first, 3)
    only = Rating.objects.get()
    assert (only.value, [earlier.value for earlier in only.history.all()]) == (3, [1])
    assert second not in make.rate_all(anna)
    assert offered(bo) == [second]
    with pytest.raises(KoheraError, match="someone else"):
        rating.rate(anna, second, 2)


def test_texts_collected_later_reach_an_annotator_who_had_finished(project, anna):
    make.texts(project, 5)
    make.rate_all(anna)
    make.texts(project, 5)
    assert len(make.rate_all(anna)) == 5


def test_domains_collected_one_after_another_are_mixed(project, anna):
    first = {text.public_id for text in make.texts(project, 30, domain="a")}
    make.texts(project, 30, domain="b")
    assert 3 < len(first & set(make.rate_all(anna)[:20])) < 17


def test_an_imported_label_is_never_queued(project, anna):
    make.texts(project, 3, split="test", label=2)
    assert next_texts(anna).state == "finished"


def test_a_loaded_rater_with_a_members_name_is_not_asked_again(project, anna, bo):
    make.texts(project, 1, split="test", votes={"anna": 2})
    assert (len(offered(anna)), len(offered(bo))) == (0, 1)


def test_asking_for_more_ratings_reopens_rated_texts(project, anna, bo):
    make.texts(project, 4)
    make.rate_all(anna)
    configuration.update(project, train_ratings=2)
    assert (len(make.rate_all(anna)), len(make.rate_all(bo))) == (0, 4)


def test_only_train_texts_can_be_moved_to_the_front(project, anna):
    train, test = make.texts(project, 30), make.texts(project, 1, split="test")
    front = [train[7].public_id, train[20].public_id]
    assert prioritise(project, [test[0].public_id, *front]) == 2
    assert offered(anna)[:2] == front


def test_the_database_refuses_an_over_assigned_text(project):
    make.texts(project, 1)
    with pytest.raises(IntegrityError):
        Item.objects.update(seats=-1)


STEPS = st.lists(
    st.tuples(
        st.sampled_from(["rate", "rate", "rate", "look", "skip", "lapse", "add", "aside"]),
        st.integers(0, 2),
    ),
    max_size=40,
)


@settings(
    max_examples=25,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(STEPS)
def test_whatever_happens_every_text_ends_with_its_wanted_ratings(db, steps):
    project = configuration.create(f"p{Item.objects.count()}", gold_every=3)
    people = [make.member(project, f"a{n}") for n in range(5)]
    gold = make.texts(project, 8, split="")[0]
    curating.set_purpose(project, gold.pk, "gold", 2, "", None)
    for step, who in steps:
        member = people[who]
        hand = offered(member)
        if step == "lapse":
            lapse()
        elif step == "add":
            make.texts(project, 3, split="")
        elif step == "aside" and not member.set_aside:
            curating.set_aside(member, True, None)
        elif step == "rate" and hand:
            rating.rate(member, hand[0], 2)
        elif step == "skip" and hand:
            rating.skip(member, hand[0])
    lapse()
    for member in people[3:]:
        make.rate_all(member)
    for item in Item.of(project).exclude(pk=gold.pk):
        assert item.ratings.filter(counts=True).count() == (2 if item.split == "test" else 1), (
            ids.public(item.pk)
        )


def test_practice_comes_first_for_someone_who_has_only_opened_the_page(project, curator, anna):
    texts = make.texts(project, 20)
    held = {text.id for text in next_texts(anna).texts}
    practice = next(text for text in texts if text.public_id not in held)
    curating.set_purpose(project, practice.pk, "practice", 2, "", curator.user)
    assert next_texts(anna).texts[0].id == practice.public_id
