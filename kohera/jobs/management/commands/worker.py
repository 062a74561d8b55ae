import socket
from argparse import ArgumentParser, Namespace

from kohera import commands
from kohera.errors import KoheraError
from kohera.jobs.control import workers_running
from kohera.server.supervisor import WORKERS, Supervisor


class Command(commands.Command):
    help = "Run jobs without a web server, beside `serve --no-workers`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="fail unless one runs on this machine"
        )

    def run(self, options: Namespace) -> None:
        if options.check:
            if not workers_running(socket.gethostname()):
                raise KoheraError("No worker is running on this machine.")
            return self.report({"workers": "running"}, "The workers are running.")
        with Supervisor() as supervisor:
            supervisor.start(*WORKERS)
            self.report({"workers": "running"}, "The workers are running. Ctrl-C stops them.")
            self.stdout.flush()
            supervisor.keep_running()
