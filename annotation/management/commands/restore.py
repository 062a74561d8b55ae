from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.template.defaultfilters import pluralize

from annotation.erasure import restoring
from kohera import commands
from kohera.backups import archive
from kohera.database import purge_deleted
from kohera.errors import KoheraError
from kohera.locks import lock
from kohera.projects.audit_log import record
from kohera.projects.models import Project


class Command(commands.Command):
    help = "Replace the site with a backup, and apply again the erasures made since."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a backup, or one of the automatic copies")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace a site that is in use"
        )

    def run(self, options: Namespace) -> None:
        if not options.file.is_file():
            raise KoheraError(f"There is no file {options.file}.")
        with lock("running", refusal="Kohera is running. Stop it before you restore."):
            self.restore(options)

    def restore(self, options: Namespace) -> None:
        if not (archive.is_empty() or options.overwrite):
            commands.confirm("This replaces every project and account on the site.", "--overwrite")
        known = restoring.remember()
        archive.restore(options.file, self.progress, keep=lambda: restoring.carry_over(known))
        reapplied = restoring.reapply(self.progress)
        purge_deleted()
        record(None, None, "restored a backup")
        projects = Project.objects.count()
        self.report(
            {"projects": projects, "redactions_reapplied": reapplied},
            f"Restored {projects} project{pluralize(projects)}, "
            f"and erased or masked {reapplied} text{pluralize(reapplied)} again.",
        )
