from argparse import ArgumentParser, Namespace

from django.contrib.auth.models import User

from kohera import commands
from kohera.errors import KoheraError
from kohera.projects import invitations
from kohera.projects.audit_log import record


class Command(commands.Command):
    help = "Print a one-use link that sets an account's password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", help="the name that they sign in with")

    def run(self, options: Namespace) -> None:
        user = User.objects.filter(username=options.username).first()
        if user is None:
            raise KoheraError(f"There is no account {options.username!r}.")
        record(None, None, f"issued a password link for account {user.pk}")
        link = invitations.password_link(user)
        self.report({"link": link}, link)
