"""Collecting into a project, through commands, pages and the API."""

import io
import json
import os
from collections import Counter

import pytest
import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile

from collection import ids, uploads
from collection.models import Batch, Text
from kohera.jobs import control
from tests import make
from tests.fake_reddit import CLIENT_ID, CLIENT_SECRET, FakeReddit, prose

BODIES = [f"{prose(seed, 60)}\n\n{prose(seed + 50, 60)}" for seed in range(3)]


def upload(client, project, name, content, source="file"):
    form = {"upload": SimpleUploadedFile(name, content), "source": source}
    return client.post(project.url("collect"), form, follow=True)


def confirm(client, page, **fields):
    return client.post(page.redirect_chain[-1][0], {"seed": 0} | fields, follow=True)


def stored():
    return list(Text.objects.order_by("pk").values_list("body", flat=True))


def workbook(rows):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return file.getvalue()


def danish_csv(encoding):
    rows = [
        "Mine tekster;",
        ";",
        "Id;Tekst",
        *(f'00{n};"{body}"' for n, body in enumerate(BODIES)),
        ";",
    ]
    return "\r\n".join(rows).encode(encoding)


@pytest.fixture
def client(curator):
    return make.client(curator)


@pytest.fixture
def reddit(monkeypatch):
    threads = {name: [prose(f"{name}{n}") for n in range(5)] for name in "abc"}
    with FakeReddit(threads) as server:
        monkeypatch.setenv("REDDIT_CLIENT_ID", CLIENT_ID)
        monkeypatch.setenv("REDDIT_CLIENT_SECRET", CLIENT_SECRET)
        monkeypatch.setenv("KOHERA_REDDIT_URL", server.url)
        yield server


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("excel.csv", danish_csv("cp1252")),
        ("bom.csv", danish_csv("utf-8-sig")),
        (
            "book.xlsx",
            workbook(
                [
                    ["Mine tekster"],
                    [],
                    ["Id", "Text"],
                    *([f"00{n}", b] for n, b in enumerate(BODIES)),
                ]
            ),
        ),
    ],
    ids=["windows", "bom", "xlsx"],
)
def test_a_file_as_people_save_it_gives_the_same_texts(project, client, home, name, content):
    confirm(client, upload(client, project, name, content))
    assert make.run_last_job(project).state == "done"
    assert stored() == BODIES
    assert [row["source_id"] for row in make.command("texts", "corpus")] == ["000", "001", "002"]
    assert not list((home / "uploads").iterdir()), "raw text is not kept"


def test_the_preview_lets_the_user_pick_the_text_column(project, client):
    page = upload(client, project, "a.csv", f"nr,indhold_da\n1,{prose(1)}\n".encode())
    assert page.context["columns"] == ["nr", "indhold_da"]
    assert confirm(client, page).context["form"].errors.keys() == {"text_column"}
    confirm(client, page, text_column="indhold_da")
    assert make.run_last_job(project).result["kept"] == 1


def test_the_same_file_twice_adds_nothing_and_the_report_says_why(project, client):
    for _ in range(2):
        confirm(client, upload(client, project, "a.csv", danish_csv("utf-8")))
        job = make.run_last_job(project)
    assert len(stored()) == 3
    assert (
        '<th scope="row">already in the project</th><td class="number">3'
        in client.get(job.next_url).text
    )


def test_a_dry_run_previews_and_stores_nothing_until_it_is_confirmed(project, client):
    confirm(
        client, upload(client, project, "a.csv", danish_csv("utf-8")), dry_run="", limit=2, seed=5
    )
    preview = client.get(make.run_last_job(project).next_url).context["samples"]
    assert (len(preview), stored()) == (2, [])
    client.post(project.url("run-batch", Batch.objects.get().pk))
    make.run_last_job(project)
    assert stored() == preview


def test_an_upload_without_a_worker_says_so(project, client):
    assert (
        "No worker is running"
        in confirm(client, upload(client, project, "a.csv", danish_csv("utf-8"))).text
    )


def test_nul_and_half_an_emoji_break_no_later_export(project, tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text(json.dumps({"text": "Før \x00 og \ud83d efter", "rating": 2}))
    make.command("load", "corpus", path, "--as-is")
    assert make.release(project).manifest["train"] == 1


def test_pages_read_only_uploads_and_the_inbox(project, client, home, tmp_path):
    (home / "inbox" / "texts.csv").write_bytes(danish_csv("utf-8"))
    (tmp_path / "private.csv").write_text("text\nhemmeligt\n")
    for handle in (str(tmp_path / "private.csv"), "inbox:../secret-key", "..", ""):
        assert client.get(project.url("collect-file"), {"file": handle}).status_code == 302
    reply = client.post(project.url("api-collect"), {"inbox": "texts.csv"}, "application/json")
    assert (reply.status_code, make.run_last_job(project).result["kept"]) == (202, 3)
    assert (home / "inbox" / "texts.csv").exists()


def test_a_forgotten_upload_is_deleted_within_a_day(project, home):
    handle = uploads.save(
        project, [SimpleUploadedFile("a.txt", b"x"), SimpleUploadedFile("a.txt", b"y")]
    )
    uploads.delete_old()
    assert len(list(uploads.resolve(project, handle).iterdir())) == 2
    os.utime(home / "uploads" / handle, (0, 0))
    uploads.delete_old()
    assert not list((home / "uploads").iterdir())


def test_an_interrupted_reddit_job_resumes_without_duplicates(project, client, reddit):
    reddit.failures = [200, 200, 401, 401, 401]
    client.post(
        project.url("collect-reddit"),
        {"subreddit": "Denmark", "listing": "top", "period": "all", "per_thread": 25, "limit": 12},
    )
    job = make.run_last_job(project)
    assert (job.state, len(stored())) == ("failed", 5)
    assert CLIENT_SECRET not in client.get(job.get_absolute_url()).text
    reddit.failures, reddit.requests = [], []
    control.retry(job)
    assert make.run_job(job).result["kept"] == len(set(stored())) == 12
    assert "/comments/a/" not in reddit.requests


def test_reddit_without_credentials_says_how_to_give_them(project, refusal):
    assert "REDDIT_CLIENT_ID" in refusal("collect", "corpus", "reddit")


def test_saved_credentials_are_never_shown(project, admin_user, home):
    client = make.client(admin_user)
    page = client.post(
        "/reddit/", {"client_id": CLIENT_ID, "client_secret": CLIENT_SECRET}, follow=True
    )
    assert (
        CLIENT_SECRET
        not in page.text + client.post("/reddit/", {"client_secret": CLIENT_SECRET}).text
    )
    assert (home / "reddit.json").stat().st_mode & 0o077 == 0
    assert client.get(project.url("collect")).context["has_credentials"]


def test_no_thread_straddles_the_splits_and_each_domain_is_near_the_test_share(project):
    for _ in range(2):
        threads = [make.record(split="", domain="forum", thread=f"t{n % 25}") for n in range(100)]
        make.store(project, threads + [make.record(split="", domain="wiki") for _ in range(50)])
    forum = Text.objects.filter(domain="forum")
    assert len(set(forum.values_list("thread", "split", "group"))) == 25
    assert Counter(Text.objects.filter(split="test").values_list("domain", flat=True)) == {
        "forum": 40,
        "wiki": 20,
    }


def test_anonymise_prints_spans_in_the_inputs_offsets(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": "Ring på 20123456 i dag."}))
    [row] = make.command("anonymise", tmp_path / "a.jsonl")
    assert row == {
        "text": "Ring på [TELEFON_1] i dag.",
        "spans": [{"start": 8, "end": 16, "kind": "phone"}],
    }


def test_a_public_id_leads_back_to_its_text_in_its_own_project():
    keys = [ids.key(7, number) for number in (1, 2, 10**6, 2**40 - 1)]
    assert [ids.parse(7, ids.public(key)) for key in keys] == keys
    assert ids.parse(7, "t123") == ids.parse(7, "007") == 0
