import hashlib
import json
import shutil

import pytest

from annotation.loading.readers import find_labels, is_release, read_rated
from collection.records import Record, Vote
from collection.tables import read_texts
from kohera.errors import KoheraError
from kohera.languages import LANGUAGES

DANISH = LANGUAGES["da"]


def text(name, rating, label_source, **fields):
    row = {"id": name, "text": f"Tekst {name}", "domain": "d", "rating": rating, "group": "g"}
    rest = {"model_labelled": False, "source": "file", "url": "", "licence": "CC0"}
    return row | rest | {"label_source": label_source} | fields


def make_release(folder, **manifest):
    files = {
        "train.jsonl": [
            text("a", 2, "median", source="wikipedia", url="https://example.org/a"),
            text("b", 3, "imported", model_labelled=True),
        ],
        "test.jsonl": [text("c", 3, "adjudicated", source="reddit")],
        "ratings.jsonl": [
            {"id": "a", "annotator": "A1", "rating": 2, "model_labelled": False},
            {"id": "c", "annotator": "A1", "rating": 1, "model_labelled": False},
            {"id": "c", "annotator": "M1", "rating": 3, "model_labelled": True},
        ],
    }
    folder.mkdir()
    for name, rows in files.items():
        (folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    (folder / "train.tsv").write_text("text\nTekst a\nTekst b\n")
    sums = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in files}
    usual = {"format": "kohera-release", "format_version": 1, "language": "da", "scale": [1, 3]}
    (folder / "manifest.json").write_text(json.dumps(usual | {"files": sums} | manifest))
    return folder


@pytest.mark.parametrize("zipped", [False, True])
def test_a_release_gives_back_its_texts_ratings_and_provenance(tmp_path, zipped):
    path = make_release(tmp_path / "v1")
    if zipped:
        shutil.make_archive(path, "zip", tmp_path, "v1")
        path = path.with_suffix(".zip")
    first, second, third = read_rated(path, DANISH, (1, 3))
    where = ("wikipedia", "a", "g", "https://example.org/a", "CC0")
    assert first == Record("Tekst a", "d", *where, split="train", votes=(Vote(2, "A1"),))
    assert second.votes == (Vote(3, by_model=True),)
    assert (third.source, third.split, third.adjudicated) == ("reddit", "test", 3)
    assert third.votes == (Vote(1, "A1"), Vote(3, "M1", by_model=True))
    assert is_release(path)
    assert find_labels(path, DANISH) == []
    assert list(read_texts(path, DANISH)) == ["Tekst a", "Tekst b", "Tekst c"]


@pytest.mark.parametrize("name", ["test.jsonl", "ratings.jsonl"])
def test_an_edited_file_is_refused_before_any_text_is_given(tmp_path, name):
    file = make_release(tmp_path / "v1") / name
    file.write_text(file.read_text().replace("3", "1"))
    with pytest.raises(KoheraError, match=f"{name} in v1 does not match its checksum"):
        next(read_rated(file.parent, DANISH, (1, 3)))


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        ({"format_version": 2}, "newer Kohera"),
        ({"files": None}, "damaged"),
        ({"scale": [1, 5]}, "a project that matches"),
        ({"language": "zh"}, "a project that matches"),
    ],
)
def test_a_release_that_does_not_fit_is_refused(tmp_path, manifest, cause):
    with pytest.raises(KoheraError, match=cause):
        next(read_rated(make_release(tmp_path / "v1", **manifest), DANISH, (1, 3)))


def test_other_files_and_folders_are_not_releases(tmp_path):
    folder = make_release(tmp_path / "v1", format="something else")
    assert not is_release(folder)
    assert not is_release(folder / "train.jsonl")
