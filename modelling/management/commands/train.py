from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.utils import timezone

from kohera import commands
from kohera.errors import KoheraError
from kohera.projects import configuration
from modelling import retraining, serving
from modelling.card import unrated_summary
from modelling.models import Run
from modelling.orders import Order
from modelling.recipes import (
    NEEDS_TRANSFORMERS,
    RECIPES,
    TUNABLE,
    Recipe,
    automatic,
    get_recipe,
    transformers_installed,
)
from modelling.results import as_json


class Command(commands.Command):
    help = "Train models on the latest release."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("slug", help="the project")
        add(
            "--recipe",
            action="append",
            metavar="NAME",
            help=f"may be repeated (default: the probe and the baselines): {', '.join(RECIPES)}",
        )
        add("--seeds", type=commands.parse_count, help="default: 5 for baselines, 1 to fine-tune")
        add("--encoder", default="", help="a hub name or a folder, for the probe and fine-tuning")
        add("--vectors", type=Path, metavar="FILE", help="a fastText .vec file for vectors-*")
        add(
            "--unrated",
            type=Path,
            metavar="FILE",
            help="texts to pretrain on and pseudo-label (default: the project's unrated ones)",
        )
        for name, setting in TUNABLE.items():
            add(_flag(name), type=type(setting.most), metavar="N", help=setting.meaning)
        add("--again", action="store_true", help="repeat runs that have been trained already")

    def run(self, options: Namespace) -> None:
        from modelling.training import train

        project = configuration.get(options.slug)
        release = retraining.latest_release(project)
        encoder = options.encoder
        if encoder and Path(encoder).is_dir():
            encoder = str(Path(encoder).resolve())
        vectors, unrated = (
            str(path.resolve(strict=True)) if path else ""
            for path in (options.vectors, options.unrated)
        )
        tuning = {name: value for name in TUNABLE if (value := vars(options)[name]) is not None}
        names = dict.fromkeys(options.recipe or automatic(*retraining.QUICK))
        orders = [
            Order(name, options.seeds or 0, encoder, vectors, unrated, tuning) for name in names
        ]
        _check_options([*tuning, *(["unrated"] if unrated else [])], [*map(get_recipe, names)])
        if not options.recipe and not transformers_installed():
            self.progress.log(NEEDS_TRANSFORMERS)

        runs = train(release, orders, self.progress, timezone.now() if options.again else None)
        if trained := [run for run in runs if not run.error]:
            served = serving.require_served(project)
            header = ["Recipe", "CV F1", "Test accuracy", "Test F1", "Test F1, 95%"]
            self.report(
                {"release": release.version, "served": served.pk, "runs": [*map(as_json, runs)]},
                commands.aligned([header, *map(_row, trained)]),
                "",
                *dict.fromkeys(line for run in trained for line in _remarks(run)),
                f"Serving {served}.",
            )
        # The whole default set is worth having without a recipe or two. A named one is not.
        if options.recipe or not trained:
            retraining.check(runs)


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _check_options(given: list[str], recipes: list[Recipe]) -> None:
    for name in given:
        users = [
            recipe
            for recipe in RECIPES.values()
            if name in recipe.tunable or (name == "unrated" and recipe.uses_unrated)
        ]
        if not any(recipe in users for recipe in recipes):
            names = ", ".join(recipe.name for recipe in users)
            raise KoheraError(f"{_flag(name)} needs a --recipe that uses it: {names}.")


def _remarks(run: Run) -> list[str]:
    return [*run.record["notes"], *filter(None, [unrated_summary(run.record)])]


def _row(run: Run) -> list[str]:
    cv = "–" if run.cv_f1 is None else f"{run.cv_f1:.3f}"
    if not (test := run.record["test"]):
        return [run.recipe, cv, "–", "–", "–"]
    interval = "{:.2f} to {:.2f}".format(*test["intervals"]["f1"])
    return [run.recipe, cv, f"{test['accuracy']:.3f}", f"{test['f1']:.3f}", interval]
