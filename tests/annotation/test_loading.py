import json
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.models import Item, Rating
from collection.models import Text
from kohera.projects.models import Project
from tests import make


@pytest.fixture
def table(tmp_path):
    def write(name, header, *rows):
        lines = ["\t".join(map(str, row)) for row in (header.split(), *rows)]
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
        return tmp_path / name

    return write


def test_as_is_keeps_every_row_unchanged(project, table):
    raw = "Ring til Mette  på 20123456 &amp; [læs](x)"
    train = table(
        "a.tsv", "text domain rating", (raw, "reddit", 1), (raw, "reddit", 2), ("NA", "x", 3)
    )
    test = table("b.tsv", "text domain rating", (raw, "reddit", 1))
    assert make.command("load", "corpus", train, "--as-is", "--split", "train")["kept"] == 3
    assert make.command("load", "corpus", test, "--as-is", "--split", "test")["kept"] == 1
    assert [row["text"] for row in make.command("texts", "corpus")] == [raw, raw, "NA", raw]
    again = make.command("load", "corpus", train, "--as-is", "--split", "train")
    assert (again["kept"], again["dropped"], again["merged"]) == (
        0,
        {"already in the project": 3},
        0,
    )


def test_without_as_is_texts_are_masked_and_keep_their_ratings(project, table):
    path = table(
        "a.tsv", "text rating", (f"{make.prose()} Ring på 20 12 34 56.", "2,0"), ("For kort.", 3)
    )
    result = make.command("load", "corpus", path)
    assert (result["kept"], result["dropped"]) == (1, {"too short": 1})
    assert "20 12 34 56" not in Text.objects.get().body
    assert Item.objects.get().imported == 2


@pytest.mark.parametrize("flags", [[], ["--as-is"]])
def test_a_second_annotators_file_adds_ratings_to_the_same_texts(project, table, flags):
    bodies = [make.prose() for _ in range(3)]
    for name in ("anna", "bo", "bo"):
        path = table(f"{name}.tsv", "text rater rating", *((body, name, 2) for body in bodies))
        make.command("load", "corpus", path, "--split", "test", *flags)
    assert (Text.objects.count(), Rating.objects.count()) == (3, 6)
    assert set(Item.objects.values_list("status", flat=True)) == {"ready"}


def test_a_rating_outside_the_scale_is_refused_with_its_row_and_changes_nothing(
    project, table, refusal
):
    rows = [(f"Tekst nummer {number}", 2) for number in range(4500)]
    path = table("a.tsv", "text rating", *rows, ("Den sidste", 7))
    assert "row 4502" in refusal("load", "corpus", path, "--as-is").replace(",", "")
    project.refresh_from_db()
    assert (Text.objects.count(), project.batches.count(), project.revision) == (0, 0, 0)


def test_an_empty_site_needs_no_project_but_a_mistyped_one_is_refused(db, table, refusal):
    assert "row 2" in refusal(
        "load", "first", table("bad.tsv", "text rating", ("En tekst", 9)), "--as-is"
    )
    assert not Project.objects.exists()
    path = table("a.tsv", "text rating", ("En tekst", 2))
    assert make.command("load", "first", path, "--as-is")["kept"] == 1
    assert "Found: first" in refusal("load", "frist", path, "--as-is")


def test_a_zip_loads_by_its_address(project, tmp_path, refusal):
    with zipfile.ZipFile(tmp_path / "set.zip", "w") as archive:
        for split in ("train", "test"):
            archive.writestr(
                f"set.{split}.tsv", f"text\tdomain\trating\n{make.prose()}\treddit\t2\n"
            )
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        make.command("load", "corpus", f"{address}/set.zip", "--as-is")
        assert "could not be downloaded" in refusal("load", "corpus", f"{address}/missing.zip")
        server.shutdown()
    assert sorted(row["split"] for row in make.command("texts", "corpus")) == ["test", "train"]


def test_the_upload_form_asks_what_each_label_means(project, curator):
    export = "\n".join(
        json.dumps({"id": n, "text": make.prose(), "label": [name]})
        for n, name in enumerate(["Messy", "high"])
    )
    client = make.client(curator)
    upload = {"upload": SimpleUploadedFile("all.jsonl", export.encode()), "source": "rated"}
    url = client.post(project.url("collect"), upload).url
    form = client.get(url).context["form"]
    assert (form["label:Messy"].initial, form["label:high"].initial) == (None, 3)
    assert client.post(url, {"label:high": 3}).context["form"].errors.keys() == {"label:Messy"}
    client.post(url, {"label:Messy": 1, "label:high": 3, "as_is": "on"})
    assert make.run_last_job(project).result["kept"] == 2
    assert [
        row["rating"]
        for row in map(json.loads, (make.release(project).path / "train.jsonl").open())
    ] == [1, 3]


def test_the_api_loads_an_upload_with_its_levels(project, curator):
    file = SimpleUploadedFile("a.csv", b"text,rating\nEn tekst,Messy\n")
    reply = make.client(curator).post(
        project.url("api-load"), {"file": file, "as_is": True, "levels.Messy": 1}
    )
    assert reply.status_code == 202
    assert make.run_last_job(project).result["kept"] == 1
    assert Item.objects.get().imported == 1


def test_collecting_a_rated_file_says_that_its_ratings_are_left_behind(project, curator, home):
    (home / "inbox" / "a.csv").write_text("Tekst;Vurdering\nEn tekst.;2\n", encoding="utf-8")
    page = make.client(curator).get(project.url("collect-file"), {"file": "inbox:a.csv"})
    assert "“Vurdering” is left behind" in page.text
    assert f"{project.url('collect-rated')}?file=inbox" in page.text


def test_published_data_keeps_the_split_that_its_name_gives(project, tmp_path):
    path = tmp_path / "corpus.test.tsv"
    path.write_text("text\trating\n" + "".join(f"{make.prose()}\t2\n" for _ in range(5)))
    make.command("load", project.slug, path, "--as-is")
    assert {text["split"] for text in make.command("texts", project.slug)} == {"test"}
