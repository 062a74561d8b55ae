import csv
import errno
import hashlib
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pyarrow.parquet
import pytest
from django.db import connection
from python_calamine import CalamineWorkbook

from annotation import curating, rating
from annotation.models import Release
from annotation.queue.leasing import next_texts
from annotation.releases import cutting, follow_up
from annotation.releases.comparing import compare
from annotation.releases.files import folder
from annotation.releases.files.rows import read_lines
from kohera.errors import KoheraError
from kohera.progress import SILENT
from kohera.projects import configuration, members
from tests import make

AWKWARD = '=HYPERLINK("x")\t<script>alert(1)</script>\n\n"Citat", NA \\ slut'


def lines(release, name):
    return list(read_lines(release.path / f"{name}.jsonl"))


@pytest.fixture
def varied(project):
    """Every kind of label and source."""
    texts = make.store(
        project,
        [
            make.record(AWKWARD, label=1),
            make.record(votes={"Anna Hansen": 3}),
            make.record(
                label=2, domain="reddit", source="reddit", source_id="c0mm3nt", thread="thr3ad"
            ),
            make.record(
                label=2, domain="reddit", source="reddit", source_id="c0mm3nu", thread="thr3ad"
            ),
            make.record(
                label=3,
                source="wikipedia",
                url="https://da.wikipedia.org/?curid=7",
                licence="CC BY-SA 4.0",
            ),
            *(
                make.record(split="test", votes={"Anna Hansen": a, "Bo": b})
                for a, b in [(1, 3), (2, 3), (3, 3), (1, 2)]
            ),
        ],
    )
    curating.adjudicate(project, texts[5].pk, 3, None)
    return texts


def test_every_format_holds_the_same_rows_and_matches_the_manifest(project, varied):
    release = make.release(project)
    for split, size in (("train", 5), ("test", 4)):
        rows = lines(release, split)
        assert len(rows) == size
        assert pyarrow.parquet.read_table(release.path / f"{split}.parquet").to_pylist() == rows
        with (release.path / f"{split}.tsv").open(newline="", encoding="utf-8") as file:
            expected = [
                {"text": r["text"], "domain": r["domain"], "rating": str(r["rating"])} for r in rows
            ]
            assert list(csv.DictReader(file, delimiter="\t")) == expected
    files = {p.name: hashlib.sha256(p.read_bytes()).hexdigest() for p in release.path.iterdir()}
    del files["manifest.json"]
    assert json.loads((release.path / "manifest.json").read_bytes())["files"] == files


def test_a_release_names_no_annotator_and_nothing_that_leads_to_a_reddit_author(project, varied):
    release = make.release(project)
    everything = b"".join(path.read_bytes() for path in release.path.iterdir())
    assert not any(secret in everything for secret in (b"Anna Hansen", b"c0mm3n", b"thr3ad"))
    _, _, first, second, article = lines(release, "train")
    assert (first["licence"], first["group"]) == ("none granted", second["group"])
    assert article["url"].endswith("curid=7")
    configuration.update(project, reddit_permission="Research use, by agreement")
    assert lines(make.release(project), "train")[2]["licence"] == "Research use, by agreement"


def test_datasets_and_croissant_read_every_record(project, varied, tmp_path, monkeypatch):
    import datasets
    import mlcroissant

    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    configuration.update(project, name='Tekster: "æøå" #1')
    release = make.release(project)
    loaded = datasets.load_dataset(str(release.path), cache_dir=str(tmp_path))
    described = mlcroissant.Dataset(release.path / "croissant.json")
    for split in ("train", "test"):
        assert loaded[split].to_list() == lines(release, split)
        texts = [record[f"{split}/text"].decode() for record in described.records(split)]
        assert texts == [row["text"] for row in lines(release, split)]
    assert len(list(described.records("ratings"))) == 9


def test_a_release_loaded_into_a_new_project_releases_the_same_rows(
    project, varied, curator, tmp_path
):
    curating.exclude(project, varied[1].pk, True, None)
    release = make.release(project)
    download = make.client(curator).get(project.url("release-zip", 1))
    (tmp_path / "v1.zip").write_bytes(download.getvalue())
    assert "corpus-v1/README.md" in zipfile.ZipFile(tmp_path / "v1.zip").namelist()
    copy = configuration.create("copy")
    assert make.command("load", "copy", tmp_path / "v1.zip")["kept"] == 8
    again = make.release(copy)
    assert [lines(again, split) for split in ("train", "test")] == [
        lines(release, s) for s in ("train", "test")
    ]
    assert make.command("load", "copy", release.path)["kept"] == 0
    assert len(make.texts(copy, 3)) == 3


def test_the_same_content_gives_the_same_checksum_and_no_new_version(project):
    records = [make.record(split="", label=1 + number % 3) for number in range(10)]
    twin = configuration.create("twin")
    for each in (project, twin):
        make.store(each, records)
    first = make.release(project)
    make.texts(project, 2)
    assert cutting.cut(project, SILENT) == (first, False)
    assert make.release(twin).checksum == first.checksum


def test_nothing_rated_gives_an_explanation_and_no_release(project, refusal, home):
    make.texts(project, 3)
    assert "no text is fully rated (3 unrated)" in refusal("release", "corpus")
    assert not Release.objects.exists()
    assert not list(home.glob("releases/*/*"))


def test_one_annotator_can_release_and_train_without_a_test_set(project, anna):
    make.texts(project, 40, split="")
    make.rate_all(anna, lambda text: 2 + len(text.text) % 2)
    result = make.command("release", "corpus")
    assert (result["train"], result["test"]) == (32, 0)
    assert result["left_out"] == {"short of a second rating": 8}
    assert any("needs a second annotator" in caution for caution in result["cautions"])
    [run] = make.command("train", "corpus", "--recipe", "lemmas-nb")["runs"]
    assert run["cv"]["accuracy"] > 0


def test_two_people_rating_one_text_give_one_text_row_and_two_rating_rows(project, anna, bo):
    make.texts(project, 1, split="test")
    make.rate_all(anna, 1)
    make.rate_all(bo, 3)
    release = make.release(project)
    assert [(row["rating"], row["label_source"]) for row in lines(release, "test")] == [
        (2, "median")
    ]
    assert [(r["annotator"], r["rating"]) for r in lines(release, "ratings")] == [
        ("annotator-1", 1),
        ("annotator-2", 3),
    ]


def test_the_adjudicated_rating_is_the_label(project, varied, tmp_path):
    result = make.command("release", "corpus", "--out", tmp_path / "out")
    row = next(read_lines(tmp_path / "out" / "test.jsonl"))
    assert (result["path"], row["rating"], row["label_source"]) == (
        str(tmp_path / "out"),
        3,
        "adjudicated",
    )


def test_a_folder_in_use_is_not_written_over(project, varied, tmp_path, refusal):
    (tmp_path / "README.md").write_text("mine")
    assert "is in use" in refusal("release", "corpus", "--out", tmp_path)
    assert not Release.objects.exists()


def test_more_texts_change_no_split_and_a_short_test_text_stays_out(project, anna, bo):
    make.texts(project, 10, split="")
    for member in (anna, bo):
        make.rate_all(member)
    first = make.release(project)
    make.texts(project, 10, split="")
    make.rate_all(anna)
    second = make.release(project)
    assert lines(second, "test") == lines(first, "test")
    assert lines(second, "train")[:8] == lines(first, "train")
    assert len(lines(second, "train")) == 16


@pytest.mark.django_db(transaction=True)
def test_a_release_is_one_snapshot_and_nobody_waits_for_it(project, anna, monkeypatch):
    make.texts(project, 6)
    rating.rate(anna, next_texts(anna).texts[0].id, 2)
    write = folder.draft

    def rate_meanwhile():
        make.rate_all(anna)
        connection.close()

    def draft(*arguments):
        with ThreadPoolExecutor() as pool:
            pool.submit(rate_meanwhile).result(timeout=20)
        return write(*arguments)

    monkeypatch.setattr(folder, "draft", draft)
    release = make.release(project)
    assert (len(lines(release, "train")), len(lines(release, "ratings"))) == (1, 1)
    assert anna.ratings.count() == 6


def test_a_full_disk_gives_a_clear_failure_and_no_half_release(
    project, varied, curator, home, monkeypatch
):
    def fill(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr(folder, "finish", fill)
        job = make.run_job(cutting.start(project, curator.user))
    assert (job.state, job.error) == ("failed", "The disk is full. Free some space and try again.")
    assert not list(home.glob("releases/*/*"))
    assert make.release(project).version == 1


def test_a_text_stays_text_in_the_spreadsheet_and_on_pages(project, varied, curator):
    make.release(project)
    client = make.client(curator)
    book = client.get(project.url("release-xlsx", 1)).getvalue()
    assert (
        CalamineWorkbook.from_filelike(io.BytesIO(book))
        .get_sheet_by_name("train", load_merged_cells=False)
        .to_python()[1][1]
        == AWKWARD
    )
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(book)).read("xl/worksheets/sheet1.xml")
    for url in (
        project.url("texts"),
        project.url("text", varied[0].public_id),
        varied[0].batch.get_absolute_url(),
    ):
        assert b"&lt;script&gt;alert" in client.get(url).content


def test_the_page_says_what_goes_in_and_what_is_left_out(project, varied, anna, curator):
    make.texts(project, 1)
    rating.flag(anna, next_texts(anna).texts[0].id, "personal_data")
    make.texts(project, 2)
    make.texts(project, 1, split="test", votes={"Bo": 2})
    page = make.client(curator).get(project.url("releases")).text
    for phrase in (
        "5 train and 4 test",
        "2 unrated",
        "1 short of a second",
        "1 flagged",
        "2 disagreements",
    ):
        assert phrase in page


def test_two_versions_can_be_compared(project, varied, researcher):
    first = make.release(project)
    [added] = make.texts(project, 1, label=2)
    curating.exclude(project, varied[0].pk, True, None)
    curating.adjudicate(project, varied[1].pk, 1, None)
    found = compare(first, make.release(project))
    assert (found.added, found.removed, found.edited) == (
        [added.public_id],
        [varied[0].public_id],
        [],
    )
    assert found.relabelled == [{"id": varied[1].public_id, "before": 3, "after": 1}]
    assert (
        "1 label changed"
        in make.client(researcher).get(project.url("compare"), {"before": 1, "after": 2}).text
    )
    assert make.command("compare", "corpus", "v1", "2")["added"] == found.added


def test_the_card_says_whose_ratings_these_are_and_what_skipped_the_anonymiser(
    project, varied, tmp_path
):
    (tmp_path / "guesses.csv").write_text(f"text,rating\n{make.prose()},2\n", "utf-8")
    make.command("load", "corpus", tmp_path / "guesses.csv", "--as-is", "--model-labelled")
    card = (make.release(project).path / "README.md").read_text("utf-8")
    assert "1 label is model-labelled" in card
    assert "4 labels are the median of annotators' ratings" in card
    assert "not been through the anonymiser" in card


def test_the_project_and_its_ratings_survive_the_account_that_made_it(db, django_user_model):
    founder = django_user_model.objects.create_superuser("founder")
    with pytest.raises(KoheraError, match="only administrator"):
        members.remove_account(founder)
    django_user_model.objects.create_superuser("successor")
    project = configuration.create("corpus", founder)
    make.texts(project, 3)
    make.rate_all(project.members.get())
    members.remove_account(founder)
    assert {row["annotator"] for row in lines(make.release(project), "ratings")} == {"annotator-1"}
    assert project.members.get().name == "annotator-1"


def test_the_sweep_starts_retraining_that_a_crash_missed(project, varied, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(follow_up, "start", lambda *arguments: None)
        make.release(project)
    Release.objects.update(created="2020-01-01T00:00Z")
    assert not project.jobs.exists()
    follow_up.start_missed()
    assert project.jobs.filter(queue="finetune").count() == 1
