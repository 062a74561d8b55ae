"""What holds for any request, whichever page or endpoint it is for."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from kohera.limits import UPLOAD_FILES
from kohera.middleware import client_address
from kohera.projects import tokens
from tests import make


def test_a_token_may_upload_more_than_a_stranger(project, curator):
    def upload(url, **headers):
        content = json.dumps({"text": "ord " * 20_000}).encode() + b"\n"
        file = SimpleUploadedFile("a.jsonl", content * 40)
        return Client().post(url, {"file": file}, headers=headers).status_code

    token = tokens.issue(curator.user, "test")[1]
    assert upload(project.url("api-collect"), Authorization=f"Token {token}") == 202
    assert upload(project.url("api-collect")) == 401
    assert upload("/login/") == 413


def test_too_many_files_at_once_are_refused_with_the_remedy(project, curator):
    def upload(count):
        files = [SimpleUploadedFile(f"{n}.txt", b"Tekst.") for n in range(count)]
        return make.client(curator).post(
            project.url("collect"), {"upload": files, "source": "file"}
        )

    assert upload(UPLOAD_FILES).status_code == 302
    assert b"Put them in a zip file" in upload(UPLOAD_FILES + 1).content


def test_the_api_answers_a_wrong_address_usefully(project, anna):
    client = make.client(anna)
    assert "no such endpoint" in client.get("/api/nothing/").json()["detail"]
    assert client.post(project.url("api-next").rstrip("/"), follow=True).json()["texts"] == []


def test_only_the_address_that_the_proxy_saw_is_believed(rf, settings):
    request = rf.get("/", headers={"X-Forwarded-For": "192.0.2.1, 198.51.100.7"})
    assert client_address(request) == "127.0.0.1"
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    assert client_address(request) == "198.51.100.7"
