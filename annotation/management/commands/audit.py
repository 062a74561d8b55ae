from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from annotation.audit.checks import CHECKS, Audited, audit
from annotation.audit.projects import audit_job
from annotation.labels import label
from annotation.loading.readers import read_rated
from annotation.loading.readers.rated import split_in_name
from annotation.loading.readers.release import manifest_of
from collection.arguments import add_columns
from collection.dedupe import text_hash
from collection.orders import chosen_columns
from kohera import commands
from kohera.errors import KoheraError
from kohera.languages import LANGUAGES, Language, get_language
from kohera.projects import configuration
from kohera.projects.guidelines import default_wording
from kohera.projects.models import Project


class Command(commands.Command):
    help = "Check a project or files for duplicates, markup, identifiers and rare levels."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add(
            "targets",
            nargs="*",
            metavar="SLUG|FILE",
            help="a project, or files audited as one data set",
        )
        add("--project", metavar="SLUG", help="the project, where a file has the same name")
        add("--language", default="da", choices=LANGUAGES, help="of the files (default: da)")
        add("--scale", type=commands.parse_range, help="of the files (default: the language's)")
        add("--length", type=commands.parse_range, help="of the files (default: the language's)")
        add_columns(parser, ["text", "rating", "id", "split"])

    def run(self, options: Namespace) -> None:
        targets = options.targets
        if (
            not options.project
            and len(targets) == 1
            and Project.objects.filter(slug=targets[0]).exists()
        ):
            options.project = targets[0]
        if options.project:
            findings = audit_job(self.progress, configuration.get(options.project).pk, None)
        elif targets:
            findings = self.of_files([Path(target) for target in targets], options)
        else:
            raise KoheraError("Name a project, or one or more files.")
        lines = [f"{findings['texts']:,} texts"]
        for name, title in CHECKS.items():
            lines.append(f"{findings[name]['count']:>7,}  {title}")
            for example in findings[name]["examples"][:10]:
                lines.append(
                    " " * 11
                    + "  ".join(filter(None, [" = ".join(example["ids"]), example["detail"]]))
                )
        self.report(findings, *lines)

    def of_files(self, paths: list[Path], options: Namespace) -> dict[str, Any]:
        if missing := [path for path in paths if not path.exists()]:
            raise KoheraError(f"There is no project or file {missing[0]}.")
        release = manifest_of(paths[0]) or {}
        language = get_language(release.get("language", options.language))
        low, high = options.scale or release.get("scale", language.scale)
        shortest, longest = options.length or release.get("length", language.length)
        columns = chosen_columns(vars(options))
        texts = (text for path in paths for text in _read(path, language, (low, high), columns))
        return audit(texts, language, (shortest, longest), range(low, high + 1), self.progress)


def _read(
    path: Path, language: Language, scale: tuple[int, int], columns: dict[str, str]
) -> Iterator[Audited]:
    levels = {
        level.name: level.value for level in default_wording(range(scale[0], scale[1] + 1)).levels
    }
    numbers: dict[str, int] = {}
    for record in read_rated(path, language, scale, levels=levels, columns=columns):
        split = record.split or split_in_name(path.name)
        numbers[split] = numbers.get(split, 0) + 1
        imported = next((vote.value for vote in record.votes if not vote.rater), None)
        values = [vote.value for vote in record.votes]
        found = label(record.adjudicated, imported, values, text_hash(record.text))
        name = record.source_id or f"{split or path.name} text {numbers[split]}"
        yield Audited(name, record.text, split, found.value if found else None)
