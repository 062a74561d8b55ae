import os
import socket
import time
from argparse import ArgumentParser, Namespace
from http.client import HTTPConnection, HTTPException

from django.conf import settings

from kohera import commands
from kohera.errors import KoheraError
from kohera.home import write_private
from kohera.locks import lock
from kohera.projects.invitations import setup_link
from kohera.schema import migrate
from kohera.server.supervisor import WORKERS, Supervisor

LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1", "localhost": "127.0.0.1"}


class Command(commands.Command):
    help = "Start the web server and the workers."
    uses_database = False  # not until the web server is on its way

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add(
            "--host", default="127.0.0.1", help="0.0.0.0 admits other computers (default: this one)"
        )
        add("--port", type=commands.parse_count, default=8000, help="default: 8000")
        add("--processes", type=commands.parse_count, default=1, help="web processes (default: 1)")
        add("--no-workers", action="store_true", help="leave jobs to `kohera worker`")

    def run(self, options: Namespace) -> None:
        host = "127.0.0.1" if options.host == "localhost" else options.host
        local = LOOPBACK_FOR.get(host, host)
        _check_free(host, options.port)
        if not os.environ.get("KOHERA_URL"):
            settings.SITE_URL = f"http://{f'[{local}]' if ':' in local else local}:{options.port}"
            if local != host:
                self.progress.log("Set KOHERA_URL to the address that other computers will use.")
        write_private(settings.HOME / "url", settings.SITE_URL)
        with Supervisor() as supervisor:
            with lock("starting"):  # the web server loads meanwhile, and then waits for this
                supervisor.start(("web", host, str(options.port), str(options.processes)))
                migrate()
            link = setup_link()
            while not supervisor.stopping and not _answers(local, options.port):
                supervisor.check()
                time.sleep(0.02)
            if not options.no_workers:
                supervisor.start(*WORKERS)
            self.report(
                {"url": settings.SITE_URL, "setup": link},
                f"Kohera is running at {settings.SITE_URL} with its data in {settings.HOME}",
                *([f"Create the first administrator at {link}"] if link else []),
                "Ctrl-C stops it.",
            )
            self.stdout.flush()
            supervisor.keep_running()


def _check_free(host: str, port: int) -> None:
    # The web server shares its port with whoever else offers to, so it would not notice.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise KoheraError(
            f"Cannot listen on {host}:{port}: {cause}. Try another --port."
        ) from error


def _answers(host: str, port: int) -> bool:
    connection = HTTPConnection(host, port, timeout=5)
    try:
        connection.request("GET", "/health/", headers={"Host": "localhost"})
        connection.getresponse()
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()
    return True
