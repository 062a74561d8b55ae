from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from annotation.releases.comparing import compare
from kohera import commands
from kohera.errors import KoheraError
from kohera.projects import configuration


class Command(commands.Command):
    help = "Show what differs between two releases."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the project")
        parser.add_argument("versions", nargs=2, metavar="VERSION", help="such as v1 v2")

    def run(self, options: Namespace) -> None:
        releases = {str(r.version): r for r in configuration.get(options.slug).releases.all()}
        versions = [version.lower().removeprefix("v") for version in options.versions]
        if missing := [version for version in versions if version not in releases]:
            raise KoheraError(
                f"{options.slug} has no release v{missing[0]}. It has {len(releases)}."
            )
        found = compare(releases[versions[0]], releases[versions[1]])
        figures = [
            [name, *("-" if value is None else f"{value:.3f}" for value in values)]
            for name, values in (found.agreement | found.scores).items()
        ]
        self.report(
            asdict(found),
            f"{len(found.added):,} texts added, {len(found.removed):,} removed, "
            f"{len(found.edited):,} edited, and {len(found.relabelled):,} labels changed.\n",
            commands.aligned([["", f"v{found.before}", f"v{found.after}"], *figures]),
        )
