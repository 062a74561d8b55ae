from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from kohera import commands
from kohera.languages import LANGUAGES
from kohera.projects import configuration
from kohera.projects.models import Project


class Command(commands.Command):
    help = "Create a project, or change its settings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("slug", help="the project's short name")
        add("--name", help="the name shown on pages")
        add(
            "--language",
            dest="language_code",
            type=str.lower,
            choices=LANGUAGES,
            help="default: da",
        )
        add("--scale", type=commands.parse_range, help="default: 1-3, and 0-2 for Chinese")
        add(
            "--length",
            type=commands.parse_range,
            help="default: 100-300 words, and 300-2000 characters for Chinese",
        )
        add("--test-share", type=float, help="default: 0.2")
        add("--test-ratings", type=int, help="ratings per test text (default: 2)")
        add("--train-ratings", type=int, help="ratings per train text (default: 1)")
        add(
            "--lease-minutes",
            type=int,
            help="how long a text waits for its annotator (default: 30)",
        )
        add("--keep-wikipedia-names", action=BooleanOptionalAction, help="default: mask them")
        add("--licence", help="the licence of the ratings (default: CC BY 4.0)")
        add("--reddit-permission", help="what Reddit has allowed, for releases")

    def run(self, options: Namespace) -> None:
        options.scale_min, options.scale_max = options.scale or (None, None)
        options.min_length, options.max_length = options.length or (None, None)
        given = {name: getattr(options, name, None) for name in configuration.SETTINGS}
        settings = {name: value for name, value in given.items() if value is not None}
        if project := Project.objects.filter(slug=options.slug).first():
            configuration.update(project, **settings)
        else:
            project = configuration.create(options.slug, **settings)
        self.report(
            {"slug": project.slug}
            | {name: getattr(project, name) for name in configuration.SETTINGS},
            f"{project.slug}: {project.language.name}, "
            f"scale {project.scale_min}-{project.scale_max}, "
            f"{project.min_length}-{project.max_length} {project.language.length_unit}, "
            f"{project.test_share:.0%} test.",
        )
