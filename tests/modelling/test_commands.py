import io

import pytest
from django.core.management import call_command

from modelling.metrics import METRICS
from modelling.models import Run
from tests import make
from tests.modelling import samples


def test_train_reports_six_metrics_for_the_test_set_and_cross_validation(release):
    runs = {run["recipe"]: run for run in make.command("train", "corpus")["runs"]}
    assert runs["majority"]["test"]["accuracy"] == pytest.approx(1 / 3)
    assert set(METRICS) <= runs["probe"]["test"].keys() & runs["probe"]["cv"].keys()
    assert runs["probe"]["cv"]["f1"] > 0.8


def test_train_takes_recipes_and_seeds(release):
    arguments = ["--recipe", "XLMR", "--recipe", "majority", "--seeds", 2]
    tuned, majority = make.command("train", "corpus", *arguments)["runs"]
    assert tuned["cv"] is None
    assert tuned["test"]["f1"] == pytest.approx(sum(s["test_f1"] for s in tuned["seeds"]) / 2)
    assert len(majority["seeds"]) == 1


def test_train_refuses_bad_input_and_trains_nothing(release, refusal):
    mixed = ["--recipe", "majority", "--recipe", "bert"]
    assert "no recipe 'bert'" in refusal("train", "corpus", *mixed)
    assert "1 to 20 seeds" in refusal("train", "corpus", "--seeds", 99)
    assert "nothing.vec" in refusal("train", "corpus", "--vectors", "nothing.vec")
    assert not Run.objects.exists()


def test_a_named_recipe_that_fails_fails_the_command(release, refusal, tmp_path):
    assert "could not be" in refusal("train", "corpus", "--recipe", "probe", "--encoder", tmp_path)


def test_commands_say_what_is_missing(project, refusal):
    assert "no release" in refusal("train", "corpus")
    assert "no trained model" in refusal("score", "corpus", "texts.csv")


def test_one_annotator_and_two_levels_still_give_cross_validated_models(project, anna):
    samples.store(project, samples.rows(40, levels=(2, 3)), rated=False)
    make.rate_all(anna, lambda text: 3 if "fordi" in text.text else 2)
    make.release(project)
    [run] = make.command("train", "corpus", "--recipe", "probe")["runs"]
    assert run["test"] is None and run["cv"]["f1"] > 0.8
    assert "rated 1" in run["notes"][0] and "second annotator" in run["notes"][1]


def test_score_gives_a_line_for_each_row_and_stores_nothing(runs, tmp_path, home):
    rows = samples.rows(3, seed=7)
    lines = ["id;Tekst", *(f"{row['id']};{row['text']}" for row in rows), "4;"]
    (tmp_path / "new.csv").write_text("\n".join(lines), encoding="cp1252")
    before = {path: path.stat().st_mtime_ns for path in (home / "cache").rglob("*")}
    scored = make.command("score", "corpus", tmp_path / "new.csv")
    assert [row["rating"] for row in scored] == [1, 2, 3, None]
    assert scored[0]["score"] < scored[1]["score"] < scored[2]["score"]
    assert len(scored[0]["sentences"]) == 4
    assert {path: path.stat().st_mtime_ns for path in before} == before


def test_table_3_sets_the_papers_figures_beside_the_releases(release):
    output = io.StringIO()
    call_command("table3", "corpus", stdout=output)
    rows = [
        [cell.strip() for cell in line.split("|")[1:]] for line in output.getvalue().split("\n")
    ]
    table = {row[0]: row[1:3] for row in rows if row}
    assert table["Majority"] == ["0.57 / 0.32 / 0.57 / 0.41", "0.33 / 0.11 / 0.33 / 0.17"]
    assert table["daBERT"] == ["0.65 / 0.61 / 0.65 / 0.62", "not measured"]
