from argparse import ArgumentParser, Namespace
from pathlib import Path

from annotation.progress import tallies
from annotation.releases import cutting, downloads
from annotation.releases.files import summary
from kohera import commands
from kohera.projects import configuration


class Command(commands.Command):
    help = "Cut the next release and queue its retraining."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the project")
        parser.add_argument("--out", type=Path, metavar="DIR", help="also copy it to this folder")

    def run(self, options: Namespace) -> None:
        project = configuration.get(options.slug)
        if options.out:
            cutting.check_ready(project)
            downloads.check_destination(options.out)
        release, new = cutting.cut(project, self.progress)
        if options.out:
            downloads.copy(release, options.out)
        path = options.out.resolve() if options.out else release.path
        left_out, cautions = tallies(project).total.left_out, summary.cautions(release.manifest)
        result = {
            "version": release.version,
            "path": str(path),
            "checksum": release.checksum,
            "new": new,
        }
        self.report(
            result
            | {name: release.manifest[name] for name in ("train", "test")}
            | {"left_out": left_out, "cautions": cautions},
            f"v{release.version} is in {path}",
            f"Checksum {release.checksum}\n",
            commands.aligned(summary.size_table(release.manifest)),
            "",
            *(f"Left out: {count:,} {reason}." for reason, count in left_out.items()),
            *cautions,
        )
