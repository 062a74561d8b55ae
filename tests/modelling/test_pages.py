import pytest

from kohera.progress import SILENT
from modelling import leaderboard, retraining, serving, trends
from modelling.orders import Order
from modelling.training import train
from tests import make
from tests.modelling import samples


def get(who, name, *arguments, query=""):
    return make.client(who).get(who.project.url(name, *arguments) + query)


def test_without_a_release_the_pages_say_what_to_do(curator):
    assert "has none yet" in get(curator, "models").text
    assert "No model has been trained" in get(curator, "score").text
    assert "needs a trained model" in get(curator, "suggestions").text


def test_waiting_jobs_show_and_so_does_the_missing_worker(release, researcher):
    page = get(researcher, "models").text
    assert (
        "Train the probe on v1" in page and "No worker is running" in page and "data-live" in page
    )


def test_the_leaderboard_ranks_and_tells_noise_from_a_real_gap(runs, release):
    leader, *rest = leaderboard.entries(release, "cv")
    assert leader.leads and leader.run == serving.served(release.project)
    assert rest[0].gap.within_noise
    assert rest[-1].run.recipe == "majority"
    assert not rest[-1].gap.within_noise and rest[-1].gap.p < 0.01


def test_the_leaderboard_warns_when_no_model_beats_the_majority(runs, release, researcher):
    assert "No model is clearly better" not in get(researcher, "models").text
    release.runs.exclude(recipe="majority").delete()
    train(release, [Order("lix-nb")], SILENT)  # with one feature, it can only learn the prior
    assert "No model is clearly better" in get(researcher, "models").text


def test_the_paired_test_sees_a_steady_gap_that_the_intervals_hide():
    leaders = [0.5 + step / 5000 for step in range(1000)]
    gap = leaderboard.paired([f1 - 0.01 for f1 in leaders], leaders, -0.01)
    assert not gap.within_noise
    assert leaderboard.paired(leaders[::-1], leaders, 0).within_noise


def test_the_models_page_shows_every_release_basis_and_chart(runs, release, researcher):
    train(release, [Order("xlmr")], SILENT)
    samples.store(release.project, samples.rows(6, seed=2))
    retraining.train_now(make.release(release.project), SILENT)
    page = get(researcher, "models").text
    for words in (
        "Leaderboard of v2",
        "Annotators: 1.00",
        "Should we rate more?",
        "Across releases",
    ):
        assert words in page
    assert "Not cross-validated" in get(researcher, "models", query="?release=1").text
    assert "Not cross-validated" not in get(researcher, "models", query="?release=1&on=test").text
    assert get(researcher, "models", query="?release=x").status_code == 404


def test_the_leaderboards_queries_do_not_grow_with_its_runs(
    runs, release, researcher, django_assert_max_num_queries
):
    train(release, [Order(f"lix-{name}") for name in ("nb", "svm", "lr")], SILENT)
    client = make.client(researcher)
    with django_assert_max_num_queries(16):
        assert "lix-svm" in client.get(release.project.url("models") + "?all").text


@pytest.mark.parametrize(
    ("sizes", "scores", "answer"),
    [
        ([10, 20, 40], [0.5, 0.5, 0.5], "Yes."),
        ([80, 160, 320, 640], [0.55, 0.56, 0.6, 0.62], "Probably. Each"),
        ([80, 160, 320, 640], [0.4, 0.6, 0.6, 0.61], "Probably not"),
    ],
)
def test_the_learning_curve_says_whether_to_rate_more(sizes, scores, answer):
    assert trends.advice(sizes, scores).startswith(answer)


def test_a_runs_page_shows_domains_and_confusion_or_the_cause(runs, release, researcher, tmp_path):
    page = get(researcher, "run", runs["probe"].pk).text
    assert page.count("leksikon") == page.count('class="matrix"') == 2
    [failed] = train(release, [Order("probe", encoder=str(tmp_path))], SILENT)
    for page in (get(researcher, "run", failed.pk).text, get(researcher, "models").text):
        assert "could not be downloaded or loaded" in page


def test_a_researcher_retrains_from_the_page_but_names_no_path(release, researcher):
    client, url = make.client(researcher), release.project.url("models")
    asked = retraining.jobs(release).filter(title__startswith="Retrain")
    client.post(url, {"recipe": "probe", "encoder": "/etc"})
    assert not asked.exists()
    for _ in range(2):
        client.post(url, {"recipe": "lix-rf", "seeds": 2})
    assert make.run_job(asked.get()).state == "done"
    assert release.runs.get().seeds == 2


def test_the_scoring_page_marks_sentences_and_keeps_markup_as_text(runs, researcher):
    serving.pin(runs["probe"], True, None)
    text = samples.rows(3)[2]["text"] + "\r\nPludselig <script> quiz jazz!"
    page = make.client(researcher).post(researcher.project.url("score"), {"text": text}).text
    assert "<mark>Pludselig &lt;script&gt; quiz jazz!" in page
    assert "Pludselig <script>" not in page
