from argparse import Namespace

from kohera import commands
from kohera.server.supervisor import WORKERS, Supervisor


class Command(commands.Command):
    help = "Run jobs without a web server, beside `serve --no-workers`."

    def run(self, options: Namespace) -> None:
        with Supervisor() as supervisor:
            supervisor.start(*WORKERS)
            self.report({"workers": "running"}, "The workers are running. Ctrl-C stops them.")
            self.stdout.flush()
            supervisor.keep_running()
