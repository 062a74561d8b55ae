import io
import zipfile
from pathlib import Path

import pyarrow.parquet
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from annotation import rating
from annotation.erasure import masks
from annotation.models import Release
from annotation.queue.leasing import next_texts
from annotation.releases import cutting
from annotation.releases.files.rows import read_lines
from collection import credentials, uploads
from collection.models import Text
from kohera.backups.automatic import back_up_database
from kohera.errors import KoheraError
from kohera.languages import LANGUAGES
from kohera.progress import SILENT
from kohera.projects.models import AuditEntry
from tests import make
from tests.fake_reddit import CLIENT_ID, CLIENT_SECRET, FakeReddit, prose

pytestmark = pytest.mark.django_db(transaction=True)
WORD = "zyxkvabbelur"


def holders(home):
    """Every file that holds the word, zipped and in Parquet too."""
    paths = [path for path in home.rglob("*") if path.is_file()]
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        paths += database.parent.glob(f"{database.name}*")
    found = []
    for path in paths:
        content = raw = path.read_bytes()
        if path.suffix == ".parquet":
            content += str(pyarrow.parquet.read_table(path).to_pylist()).encode()
        elif raw.startswith(b"PK\x03\x04"):
            archive = zipfile.ZipFile(io.BytesIO(raw))
            content += b"".join(map(archive.read, archive.namelist()))
        if any(WORD.encode(encoding) in content for encoding in ("utf-8", "utf-32-le")):
            found.append(path.name)
    return found


@pytest.fixture
def secret(project, anna):
    """A text with the word, in two releases, a model, a flag's note, an upload and a backup."""
    body = f"{make.prose()} Her bor {WORD} og {WORD}s kat. {make.prose(11)}"
    [text] = make.store(project, [make.record(body, source_id="007")])
    rating.rate(anna, next_texts(anna).texts[0].id, 1)
    rating.flag(anna, text.public_id, "not_prose", f"It says {WORD}")
    for value in (2, 3):
        make.texts(project, 12, label=value)
        make.release(project)
    make.command("train", "corpus", "--recipe", "lemmas-nb")
    uploads.save(project, [SimpleUploadedFile("raw.txt", body.encode())])
    if connection.vendor == "sqlite":
        back_up_database()
    return text


def test_erasing_leaves_the_words_nowhere(project, secret, home):
    before = {release.version: release.checksum for release in Release.objects.all()}
    assert {"train.parquet", "train.tsv", "raw.txt"} <= set(holders(home))
    assert make.command("erase", "corpus", "007") == {
        "erased": [secret.public_id],
        "redacted_releases": [1, 2],
    }
    assert holders(home) == []
    for release in Release.objects.all():
        [note] = release.manifest["redactions"]
        assert (note["before"], note["after"]) == (before[release.version], release.checksum)
        assert release.manifest["train"] == 12 * release.version
        assert "redacted" in (release.path / "README.md").read_text("utf-8")
    assert AuditEntry.objects.latest("pk").action == f"erased text {secret.public_id}"
    assert cutting.cut(project, SILENT)[1] is False


@pytest.mark.parametrize("command", [["collect", "corpus", "file"], ["load", "corpus", "--as-is"]])
def test_an_erased_text_is_never_collected_again(project, tmp_path, command):
    [text] = make.texts(project, 1)
    make.command("erase", "corpus", text.public_id)
    (tmp_path / "again.csv").write_text(f"text\n{text.body}\n{text.body} Og lidt mere.\n", "utf-8")
    assert make.command(*command, tmp_path / "again.csv")["dropped"] == {"erased earlier": 2}


def test_a_redacted_release_is_what_a_new_cut_would_be(project):
    splits = ("test", "train", "train", "test", "train")
    texts = make.store(project, [make.record(split=s, votes={"a": 1, "b": 2}) for s in splits])
    make.release(project)
    make.command("erase", project.slug, texts[1].public_id)
    assert make.command("release", project.slug)["new"] is False


def test_masking_from_the_page_reaches_earlier_releases(project, secret, curator, home):
    action = {"action": "mask", "words": WORD.upper(), "kind": "name"}
    make.client(curator).post(project.url("change-text", secret.public_id), action)
    assert make.run_last_job(project).result == {"redacted_releases": [1, 2]}
    assert holders(home) == []
    first = next(read_lines(Release.objects.get(version=1).path / "train.jsonl"))
    assert "Her bor [NAVN_1] og [NAVN_1]s kat." in first["text"]
    assert (first["id"], first["text"]) == (secret.public_id, Text.objects.get(pk=secret.pk).body)


@pytest.mark.parametrize("change", [[], ["--mask", WORD]])
def test_restore_applies_the_erasures_made_since_the_backup(
    project, secret, home, tmp_path, change
):
    make.command("backup", tmp_path / "before.zip")
    make.command("erase", "corpus", secret.public_id, *change)
    assert (
        make.command("restore", tmp_path / "before.zip", "--overwrite")["redactions_reapplied"] == 1
    )
    assert holders(home) == []
    assert Text.objects.count() == 24 + bool(change)


def test_an_erasure_that_was_interrupted_is_completed_by_the_next_attempt(
    project, secret, home, monkeypatch
):
    replace = Path.replace

    def crash(path, target):
        if path.name == "train.jsonl":
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patched, pytest.raises(SystemExit):
        patched.setattr(Path, "replace", crash)
        make.command("erase", "corpus", secret.public_id)
    make.command("erase", "corpus", secret.public_id)
    assert holders(home) == []
    assert len(Release.objects.get(version=1).manifest["redactions"]) == 1


def test_an_unknown_or_shared_id_erases_nothing(project, refusal):
    make.texts(project, 2, source_id="1")
    assert "Choose by id" in refusal("erase", "corpus", "1")
    assert "No text" in refusal("erase", "corpus", Text.objects.first().public_id, "2")
    assert Text.objects.count() == 2


def test_the_recheck_offers_to_erase_what_is_deleted_on_reddit(project, curator, monkeypatch):
    client, url = make.client(curator), project.url("erasure")
    credentials.save(CLIENT_ID, CLIENT_SECRET)
    with FakeReddit({"a": [prose(number) for number in range(3)]}) as reddit:
        monkeypatch.setenv("KOHERA_REDDIT_URL", reddit.url)
        make.command("collect", "corpus", "reddit")
        reddit.comments["ac0"]["body"] = "[deleted]"
        del reddit.comments["ac1"]
        client.post(url, {"recheck": ""})
        make.run_last_job(project)
    assert (len(client.get(url).context["deleted"]), Text.objects.count()) == (2, 3)
    client.post(url, {"deleted": ""})
    make.run_last_job(project)
    assert Text.objects.get().source_id == "ac2"


def test_a_mask_covers_whole_words_and_spares_placeholders():
    text = "Bo og [NAVN_1] så Bos bolig. Hans navn er BO."
    masked = masks.apply(text, masks.plan(text, "bo", "name", LANGUAGES["da"]))
    assert masked == "[NAVN_2] og [NAVN_1] så [NAVN_2]s bolig. Hans navn er [NAVN_2]."
    for phrase in ("Mette", " ", "NAVN_1"):
        with pytest.raises(KoheraError):
            masks.plan(text, phrase, "name", LANGUAGES["da"])
