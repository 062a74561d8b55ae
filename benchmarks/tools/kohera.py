"""Drives Kohera through its commands, and through the API as the rating page does."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from benchmarks.tools.client import Client
from benchmarks.tools.texts import write_jsonl
from benchmarks.tools.tool import Annotator, Tool

SLUG = "benchmark"
API = f"/api/projects/{SLUG}/"


@dataclass(frozen=True)
class Finished:
    """A command's JSON output, and what the whole process took."""

    result: Any
    seconds: float
    megabytes: float


class KoheraAnnotator(Annotator):
    def current(self) -> str:
        self.hand = self.client.post(API + "next/", {})["texts"]
        return self.advance()

    def rate(self, text: str, rating: int) -> None:
        data = {"text": text, "rating": rating, "seconds": 30}
        self.hand = self.client.post(API + "ratings/", data)["texts"]

    def advance(self) -> str:
        return self.hand[0]["id"]


class Kohera(Tool):
    name = "Kohera"
    login_page = "/login/"
    rating_page = f"/projects/{SLUG}/rate/"
    text_selector = "#text"

    def __init__(self, home: Path) -> None:
        super().__init__(Path(sys.executable).with_name("kohera"), home)
        self.environment["KOHERA_HOME"] = str(home / "site")

    def server_arguments(self) -> list[str]:
        return ["serve", "--port", str(self.port)]

    def run(self, *arguments: str | Path) -> Finished:
        command = [self.executable, *arguments, "--json"]
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as log:
            began = time.perf_counter()
            process = subprocess.Popen(command, env=self.environment, stdout=output, stderr=log)
            _, process.returncode, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - began
            output.seek(0)
            log.seek(0)
            if process.returncode:
                raise SystemExit(f"kohera {arguments[0]} failed:\n{log.read().decode()[-2000:]}")
            return Finished(json.load(output), seconds, usage.ru_maxrss * 1024 / 1e6)

    def set_up(self, texts: Iterable[str]) -> float:
        with self.serve() as seconds:
            pass
        file = write_jsonl(self.home / "texts.jsonl", ({"text": text} for text in texts))
        self.run("project", SLUG)
        self.run("load", SLUG, file, "--as-is")
        file.unlink()
        return seconds

    def sign_up(self, name: str, role: str = "annotator") -> Annotator:
        invitation = urlsplit(self.run("member", SLUG, name, "--role", role).result["link"]).path
        client, password = Client(self.port), secrets.token_urlsafe()
        client.get(invitation)
        client.submit(invitation, {"username": name, "password1": password, "password2": password})
        return KoheraAnnotator(name, client)

    @cached_property
    def curator(self) -> Client:
        return self.sign_up(f"curator{secrets.token_hex(4)}", "curator").client

    def stored(self) -> list[tuple[str, str]]:
        ratings, address = [], API + "ratings/?page_size=1000"
        while address:
            page = json.loads(self.curator.get(address[address.index(API) :]))
            ratings += [(rating["annotator"], rating["text"]) for rating in page["results"]]
            address = page["next"]
        return ratings

    def wanted(self, text: str) -> int:
        return 2 if json.loads(self.curator.get(f"{API}texts/{text}/"))["split"] == "test" else 1
