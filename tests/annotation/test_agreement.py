import csv
import io
import json
import random

import numpy as np
import pandas as pd
import pingouin
import pytest
from sklearn.metrics import cohen_kappa_score

from annotation import curating
from annotation.agreement import coefficients, stored, table
from annotation.agreement.report import compute
from tests import make


def rows(**raters):
    return [
        (text, rater, value, "")
        for rater, values in raters.items()
        for text, value in enumerate(values)
        if value is not None
    ]


def overall(scale=(1, 5), **raters):
    return compute(rows(**raters), scale)["overall"]


def noisy(raters, texts=60):
    generator = random.Random(1)
    truth = [generator.randint(1, 5) for _ in range(texts)]
    return {name: [min(5, max(1, x + generator.randint(-1, 1))) for x in truth] for name in raters}


def test_a_constant_offset_lowers_the_intraclass_correlations():
    figures = overall(a=[1, 2, 3, 4], b=[2, 3, 4, 5])
    assert figures["icc11"]["value"] == pytest.approx(0.7391, abs=1e-4)
    assert figures["icc1k"]["value"] == pytest.approx(0.85)


def test_kappa_remembers_unused_levels():
    assert overall(a=[1, 2, 5, 5], b=[2, 1, 5, 5])["quadratic_kappa"]["value"] == pytest.approx(
        0.9216, abs=1e-4
    )


def test_constant_ratings_are_undefined_with_a_reason():
    figures = json.loads(json.dumps(overall(a=[3, 3, 3], b=[3, 3, 3]), allow_nan=False))
    for name in ("icc1k", "icc11", "quadratic_kappa", "ordinal_alpha"):
        assert figures[name]["value"] is None
        assert "same" in figures[name]["reason"]
    assert figures["exact"]["value"] == 1


def test_one_stray_rating_gives_alpha_zero_beside_high_exact_agreement():
    figures = overall(a=[3] * 5, b=[3, 3, 3, 3, 1])
    assert figures["ordinal_alpha"]["value"] == pytest.approx(0)
    assert figures["exact"]["value"] == pytest.approx(0.8)


def test_rotating_pairs_use_every_text_and_pair_ratings_by_text():
    x, y = noisy("xy", 30).values()
    gap = [None] * 10
    given = rows(a=x[:10] + gap + x[20:], b=y[:10] + x[10:20] + gap, c=gap + y[10:])
    report = compute(random.Random(0).sample(given, len(given)), (1, 5))
    figures = report["overall"]
    assert figures["icc1k"] == overall(first=x, second=y)["icc1k"]
    each = [
        cohen_kappa_score(x[n : n + 10], y[n : n + 10], labels=range(1, 6), weights="quadratic")
        for n in (0, 10, 20)
    ]
    assert figures["quadratic_kappa"]["value"] == pytest.approx(np.mean(each))
    assert (figures["quadratic_kappa"]["texts"], len(report["pairs"])) == (30, 3)


@pytest.mark.parametrize(("second", "shared"), [([None, None, 1], 0), ([None, 2, 1], 1)])
def test_too_few_shared_texts_are_undefined_with_their_count(second, shared):
    figure = overall(a=[1, 2, None], b=second)["icc1k"]
    assert (figure["value"], figure["texts"]) == (None, shared)
    assert figure["reason"].endswith(f"{shared}.")


@pytest.mark.parametrize("raters", ["ab", "abcd"])
def test_the_intraclass_correlations_are_pingouins_on_balanced_data(raters):
    given = noisy(raters)
    frame = pd.DataFrame(rows(**given), columns=["text", "rater", "rating", "domain"])
    expected = pingouin.intraclass_corr(frame, "text", "rater", "rating").set_index("Type")
    for name, kind in (("icc11", "ICC(1,1)"), ("icc1k", "ICC(1,k)")):
        figure = overall(**given)[name]
        assert figure["value"] == pytest.approx(expected.ICC[kind])
        assert [figure["low"], figure["high"]] == pytest.approx(
            list(expected.CI95[kind]), abs=0.0051
        )


def test_the_kappa_that_is_resampled_is_scikit_learns():
    x, y = noisy("xy").values()
    statistic = coefficients._kappa_of_samples([np.array([range(60), x, y]).T], 60)
    assert statistic(np.ones((1, 60)))[0] == pytest.approx(
        cohen_kappa_score(x, y, weights="quadratic")
    )


def test_uneven_ratings_all_count_and_single_ones_are_reported():
    given = noisy("abc")
    given["c"][20:] = [None] * 40
    given["b"][50:] = [None] * 10
    report = compute(rows(**given), (1, 5))
    for figure in table.rows(report)[0].figures.values():
        if isinstance(figure, dict):
            assert figure["texts"] == 50
            assert figure["low"] < figure["value"] < figure["high"]
    assert any("There are 10" in note for note in table.notes(report))


@pytest.mark.parametrize("ratings", [([1, 2, 3], [1, 2, 3]), ([1, 3], [3, 1]), ([1, 1], [2, 2])])
def test_extreme_agreement_is_still_valid_json(ratings):
    assert json.dumps(overall(a=ratings[0], b=ratings[1]), allow_nan=False)


def test_names_stay_text_in_csv_and_latex():
    report = compute([(t, r, v, "=1+1 & 5%") for t, r, v, _ in rows(**noisy("ab"))], (1, 5))
    assert "'=1+1 & 5%" in {row[1] for row in csv.reader(io.StringIO(table.as_csv(report)))}
    assert r"=1+1 \& 5\%" in table.as_latex(report)


def test_the_command_reads_a_file_by_domain(tmp_path):
    path = tmp_path / "ratings.csv"
    lines = [f"{t};{r};{v};{'ab'[t % 2]}" for t, r, v, _ in rows(**noisy("ab"))]
    path.write_text("\n".join(["Item;Rater;Rating;Domain", *lines]))
    report = make.command("agreement", path, "--scale", "1-5")
    assert (report["overall"]["texts"], report["domains"]["a"]["texts"]) == (60, 30)


def test_a_project_counts_its_annotators_own_ratings_alone(project):
    pairs = [(1, 1), (2, 3), (3, 3), (1, 3), (2, 2)]
    texts = make.store(
        project, [make.record(split="test", votes={"a": a, "b": b}) for a, b in pairs]
    )
    make.texts(project, 3, label=2)
    curating.adjudicate(project, texts[1].pk, 1, None)
    curating.set_purpose(project, texts[3].pk, "gold", 1, "", None)
    figures = make.command("agreement", "--project", "corpus")["overall"]
    assert figures == overall((1, 3), a=[1, 2, 3, 2], b=[1, 3, 3, 2])


def test_the_page_refreshes_the_report_once_when_ratings_change(project, researcher, anna, bo):
    client, url = make.client(researcher), project.url("agreement")
    assert client.get(url).context["job"] is None
    make.texts(project, 6, split="test")
    for member in (anna, bo):
        make.rate_all(member, lambda text: 1 + len(text.text) % 3)
    assert client.get(url).context["job"] == client.get(url).context["job"]
    make.run_last_job(project)
    page = client.get(url)
    assert (page.context["job"], page.context["shared"]) == (None, 6)
    assert b"anna and bo" in client.get(project.url("agreement-csv")).content


def test_the_sweep_refreshes_a_report_when_rating_has_paused(project, monkeypatch):
    make.texts(project, 2, votes={"a": 1})
    monkeypatch.setattr(stored, "_last_change", {})
    stored.refresh_settled()
    stored.refresh_settled()
    assert not project.jobs.exists()
    monkeypatch.setattr(stored, "SETTLE_SECONDS", -1)
    stored.refresh_settled()
    assert make.run_last_job(project).state == "done"
