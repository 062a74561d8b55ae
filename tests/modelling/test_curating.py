from annotation.models import Item
from annotation.queue.leasing import next_texts
from kohera.progress import SILENT
from modelling import curating, retraining, serving
from tests import make
from tests.modelling import samples


def prioritise(curator, strategy, count):
    data = {"strategy": strategy, "count": count}
    make.client(curator).post(curator.project.url("suggestions"), data)
    return make.run_last_job(curator.project)


def test_the_lowest_train_texts_come_first_and_no_test_text_is_chosen(runs, project, curator, anna):
    samples.store(project, samples.rows(10, levels=[1], seed=3), split="test", rated=False)
    waiting = samples.store(project, samples.rows(21, (1, *[3] * 6), seed=4), rated=False)
    assert prioritise(curator, "lowest", 3).result == {"scored": 21, "moved": 3}
    assert set(make.rate_all(anna)[:3]) == {text.public_id for text in waiting[::7]}


def test_a_text_between_two_levels_is_the_least_sure(runs, project, curator, anna):
    serving.pin(runs["lemmas-nb"], True, None)
    clear = samples.rows(8, levels=(2, 3), seed=3)
    samples.store(project, clear, rated=False)
    [unknown] = make.store(project, [make.record("Vi købte en skov, men der er en bus.")])
    scores = serving.model(runs["lemmas-nb"]).predict([unknown.body, clear[0]["text"]]).scores
    assert abs(scores[0] - round(scores[0])) > abs(scores[1] - round(scores[1]))
    prioritise(curator, "uncertain", 1)
    assert next_texts(anna).texts[0].id == unknown.public_id


def test_with_nothing_waiting_the_job_says_so(runs, curator):
    assert "No unrated train text" in prioritise(curator, "lowest", 5).error


def test_a_wrong_train_label_is_disputed_until_it_is_adjudicated(release, project, curator):
    wrong = [row | {"rating": 1} for row in samples.rows(2, levels=[3], seed=5)]
    [in_train] = samples.store(project, wrong[:1])
    samples.store(project, wrong[1:], split="test")
    retraining.train_now(make.release(project), SILENT)
    [listed] = make.client(curator).get(project.url("api-disputes")).json()
    assert (listed["text"], listed["label"]) == (in_train.public_id, 1)
    assert in_train.public_id in make.client(curator).get(project.url("suggestions")).text
    Item.objects.filter(pk=in_train.pk).update(adjudicated=1)
    assert curating.disputes(project)[1] == []
