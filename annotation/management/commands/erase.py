from argparse import ArgumentParser, Namespace

from django.template.defaultfilters import pluralize

from annotation.erasure import erasing, masks, recheck
from collection.anonymise import KINDS
from collection.models import Text
from kohera import commands
from kohera.errors import KoheraError
from kohera.projects import configuration


class Command(commands.Command):
    help = "Erase texts, or mask words in one, in the database, releases, models and caches."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("slug", help="the project")
        add("ids", nargs="*", metavar="ID", help="a text's id, or its id at the source")
        add(
            "--deleted-on-reddit",
            action="store_true",
            help="ask Reddit, and erase what is gone there",
        )
        add("--yes", action="store_true", help="erase what is gone from Reddit without asking")
        add("--mask", metavar="WORDS", help="keep the text, and mask these words in it")
        add("--kind", choices=KINDS, default="name", help="what the words are (default: name)")

    def run(self, options: Namespace) -> None:
        project, names = configuration.get(options.slug), options.ids
        if options.mask is not None:
            if len(names) != 1 or options.deleted_on_reddit:
                raise KoheraError("--mask takes the id of one text.")
            text = Text.objects.get(pk=erasing.find(project, names)[0])
            planned = masks.plan(text.body, options.mask, options.kind, project.language)
            result = erasing.mask(self.progress, project.pk, text.pk, planned)
            places = len(planned["spans"])
            return self.report(result, f"Masked {places} place{pluralize(places)} in {text}.")
        if options.deleted_on_reddit:
            deleted = recheck.recheck(self.progress, project.pk)["deleted"]
            if deleted and not options.yes:
                commands.confirm(f"This erases {len(deleted):,} texts for good.", "--yes")
            names += deleted
        elif not names:
            raise KoheraError("Give the id or source id of each text to erase.")
        result = erasing.erase(self.progress, project.pk, erasing.find(project, names))
        self.report(result, f"Erased {len(result['erased'])} text{pluralize(result['erased'])}.")
