import shutil
import zipfile

import pytest

from collection.tables import open_table, read_texts
from kohera import limits
from kohera.errors import KoheraError
from kohera.languages import LANGUAGES

DANISH = LANGUAGES["da"]


@pytest.fixture(params=["folder", "zip"])
def packed(request, tmp_path):
    def pack(files):
        folder = tmp_path / "texts"
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        if request.param == "folder":
            return folder
        shutil.make_archive(folder, "zip", folder)
        return folder.with_suffix(".zip")

    return pack


def test_each_text_file_is_one_text_in_its_own_encoding(packed):
    files = {
        "b/to.md": "Så er det forår på øen.\r\n".encode("cp1252"),
        "a.TXT": "Første afsnit.\n\nAndet afsnit.",
        "README.md": "Om mappen",
        ".DS_Store": b"\0\1",
        "__MACOSX/._a.TXT": b"\0\1",
        "foto.png": b"\x89PNG",
    }
    path = packed(files)
    texts = ["Første afsnit.\n\nAndet afsnit.", "Så er det forår på øen."]
    assert list(read_texts(path, DANISH)) == texts
    assert open_table(path, DANISH).skipped == 1


def test_tables_are_lined_up_by_role(packed):
    path = packed({"a.csv": "text,rating\nen,1\n", "b.jsonl": '{"Label": 2, "Tekst": "to"}\n'})
    assert open_table(path, DANISH).preview(5) == [["en", "1", "a.csv"], ["to", "2", "b.jsonl"]]


def test_a_table_without_texts_among_others_is_named(packed):
    path = packed({"a.csv": "text\nen\n", "b.csv": "navn,alder\nBo,40\n"})
    with pytest.raises(KoheraError, match=r"b\.csv has no text column"):
        list(read_texts(path, DANISH))


def test_tables_beside_text_files_are_refused(packed):
    with pytest.raises(KoheraError, match="both tables"):
        open_table(packed({"a.csv": "text\nen\n", "b.txt": "to"}), DANISH)


def test_a_text_file_past_the_limit_is_named(packed):
    with pytest.raises(KoheraError, match=r"long\.txt: a text is longer"):
        list(read_texts(packed({"long.txt": "a" * (limits.TEXT_CHARACTERS + 1)}), DANISH))


def test_links_out_of_a_folder_are_not_followed(tmp_path):
    for name in ("inbox", "private"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "text.txt").write_text(name)
    (tmp_path / "inbox/link.txt").symlink_to(tmp_path / "private/text.txt")
    (tmp_path / "inbox/folder").symlink_to(tmp_path / "private")
    assert list(read_texts(tmp_path / "inbox", DANISH)) == ["inbox"]


@pytest.mark.parametrize("name", ["bomb.zip", "bomb.xlsx"])
def test_a_zip_bomb_is_refused_unread(tmp_path, name):
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.csv", b"\n" * (limits.ROW_BYTES + 1))
    with pytest.raises(KoheraError, match="200 times its size"):
        open_table(tmp_path / name, DANISH)


def test_a_zip_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10)
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.txt", "elleve tegn")
    with pytest.raises(KoheraError, match="when unpacked"):
        open_table(tmp_path / "a.zip", DANISH)


def test_a_git_lfs_pointer_is_named_inside_a_zip_too(tmp_path):
    with zipfile.ZipFile(tmp_path / "clone.zip", "w") as archive:
        archive.writestr("texts.tsv", "version https://git-lfs.github.com/spec/v1\nsize 5\n")
    with pytest.raises(KoheraError, match="is a Git LFS pointer"):
        open_table(tmp_path / "clone.zip", DANISH)
