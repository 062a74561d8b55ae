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
_TOKENS = """
from kohera.projects import configuration, tokens
from tests.make import member
team = [member(configuration.get("{slug}"), f"a{{n}}", password=None) for n in range({size})]
print(json.dumps({{each.name: tokens.issue(each.user, "benchmark")[1] for each in team}}))
"""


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

    def __init__(self, home: Path, *, workers: bool = True) -> None:
        super().__init__(Path(sys.executable).with_name("kohera"), home)
        self.site, self.workers = home / "site", workers
        self.environment["KOHERA_HOME"] = str(self.site)

    def server_arguments(self) -> list[str]:
        return ["serve", "--port", str(self.port), *([] if self.workers else ["--no-workers"])]

    def python(self, code: str) -> Any:
        """Run code inside the site, and return the JSON that it prints."""
        command = [sys.executable, "-c", f"import json, kohera.cli; kohera.cli.setup()\n{code}"]
        return json.loads(subprocess.check_output(command, env=self.environment) or "null")

    def cancel_jobs(self) -> None:
        self.python("from kohera.jobs.control import *; cancel(Job.objects.all())")

    def team(self, size: int) -> list[Annotator]:
        """Annotators with tokens, since hashing so many passwords would take a minute."""
        team: list[Annotator] = []
        for name, token in self.python(_TOKENS.format(size=size, slug=SLUG)).items():
            client = Client(self.port)
            client.headers["Authorization"] = f"Token {token}"
            team.append(KoheraAnnotator(name, client))
        return team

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
            return Finished(json.loads(output.readline()), seconds, usage.ru_maxrss * 1024 / 1e6)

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
