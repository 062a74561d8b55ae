"""A real site in processes of its own: the `kohera` command, its web server and Celery workers."""

import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg
import requests

KOHERA = str(Path(sys.executable).with_name("kohera"))
POSTGRES = os.environ.get("KOHERA_TEST_DATABASE_URL")
REDIS = os.environ.get("KOHERA_TEST_REDIS_SERVER")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
    return result


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Site:
    def __init__(self, home, **environment):
        self.home, self.port, self.started = home, free_port(), []
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = os.environ | {"KOHERA_HOME": str(home), "DATABASE_URL": ""} | environment
        del self.environment["DJANGO_ALLOW_ASYNC_UNSAFE"]

    def run(self, *arguments):
        done = subprocess.run(
            [KOHERA, *map(str, arguments), "--json"],
            env=self.environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        lines = [json.loads(line) for line in done.stdout.split("\n") if line]
        return lines if arguments[0] == "texts" else lines[0]

    def start(self, *arguments):
        """Start `serve` or `worker`, and return the process and what it announced."""
        address = (
            ["--host", "127.0.0.1", "--port", str(self.port)] if arguments[0] == "serve" else []
        )
        process = psutil.Popen(
            [KOHERA, *arguments, *address, "--json"], env=self.environment, stdout=subprocess.PIPE
        )
        self.started.append(process)
        return process, json.loads(process.stdout.readline())

    def start_redis(self):
        port = str(urlsplit(self.environment["REDIS_URL"]).port)
        self.redis = psutil.Popen(
            [REDIS, "--bind", "127.0.0.1", "--port", port, "--save", ""], stdout=subprocess.DEVNULL
        )
        self.started.insert(0, self.redis)

    def stop(self):
        for process in filter(alive, reversed(self.started)):
            process.send_signal(signal.SIGINT)
            process.wait(30)

    def processes(self, *kind):
        """The site's processes of one kind, such as "web", or "job" and its id."""
        found = []
        for process in (child for p in filter(alive, self.started) for child in p.children(True)):
            with suppress(psutil.Error):
                if tuple(process.cmdline()[4:][: len(kind)]) == kind:
                    found.append(process)
        return found

    def load(self, rows, *options):
        path = self.home / "inbox" / f"{secrets.token_hex(4)}.jsonl"
        path.write_text("\n".join(map(json.dumps, rows)))
        return self.run("load", "corpus", path, "--as-is", *options)

    def api(self, name, role="annotator"):
        return Api(self, self.run("member", "corpus", name, "--role", role, "--token")["token"])


class Api:
    def __init__(self, site, token):
        self.base, self.session = f"{site.url}/api/projects/corpus/", requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Token {token}"

    def call(self, method, path, **options):
        reply = self.session.request(method, self.base + path, timeout=60, **options)
        reply.raise_for_status()
        return reply.json()

    def get(self, path, **parameters):
        return self.call("GET", path, params=parameters)

    def post(self, path, **body):
        return self.call("POST", path, json=body)

    def job_when(self, job, condition):
        return wait_for(lambda: condition(now := self.get(f"jobs/{job['id']}/")) and now)

    def finished(self, job):
        return self.job_when(job, lambda now: now["state"] not in ("queued", "running"))


@contextmanager
def new_site(home, *, services=True, **environment):
    """With a PostgreSQL database and a Redis server of its own, where the tests are given those."""
    site = Site(home, **environment)
    database = f"kohera_{secrets.token_hex(6)}" if services and POSTGRES else None
    if database:
        _administer(f"CREATE DATABASE {database}")
        site.environment["DATABASE_URL"] = urlsplit(POSTGRES)._replace(path=database).geturl()
    if services and REDIS:
        site.environment["REDIS_URL"] = f"redis://127.0.0.1:{free_port()}"
        site.start_redis()
    try:
        yield site
    finally:
        site.stop()
        if database:
            _administer(f"DROP DATABASE {database} WITH (FORCE)")


def _administer(statement):
    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(statement)
