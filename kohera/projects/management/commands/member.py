from argparse import ArgumentParser, Namespace

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from kohera import commands
from kohera.errors import KoheraError
from kohera.projects import configuration, invitations, members, tokens
from kohera.projects.models import Member, Role


class Command(commands.Command):
    help = "Add a member, and print an invitation link or an API token."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the project")
        parser.add_argument("name", help="the member's name")
        parser.add_argument("--role", choices=Role.values, help="default for a new one: annotator")
        parser.add_argument("--token", action="store_true", help="print an API token")
        parser.add_argument(
            "--remove", action="store_true", help="remove them, keeping their ratings"
        )

    def run(self, options: Namespace) -> None:
        with configuration.get_or_first(options.slug) as project, transaction.atomic():
            known = project.members.filter(name=options.name, removed=False).first()
            if options.remove:
                if known is None:
                    raise KoheraError(f"{project.slug} has no member {options.name!r}.")
                members.remove(known)
                return self.report(
                    {"pseudonym": known.name}, f"Their ratings stay, as {known.name}."
                )
            role = options.role or (known.role if known else Role.ANNOTATOR)
            member = members.add(project, options.name, role)
            token = tokens.issue(_account(member), "command line")[1] if options.token else None
            link = None if token else _link(member)
        if link and (warning := invitations.reach_warning()):
            self.progress.log(warning)
        result = {"name": member.name, "role": member.role, "token": token, "link": link}
        self.report(result, token or link or "")


def _account(member: Member) -> User:
    if member.user is None:
        user = User.objects.filter(username=member.name).first()
        if user and member.project.members.filter(user=user).exists():
            raise KoheraError(f"The account {member.name} is in this project under another name.")
        member.user = user or User.objects.create_user(member.name)
        member.save(update_fields=["user"])
        member.invitations.all().delete()
    return member.user


def _link(member: Member) -> str:
    if member.user is None:
        return invitations.join_link(member)
    if not member.user.has_usable_password():
        return invitations.password_link(member.user)
    return settings.SITE_URL + member.project.get_absolute_url()
