"""The `kohera` entry point: Django's command runner with Kohera's own help."""

import gc
import os
import sys
from importlib import import_module

import django

APPS = ("kohera", "collection", "annotation", "modelling")


def setup(*modules: str) -> None:
    """Start Django, and import these modules."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "kohera.settings"
    gc.disable()  # importing leaves no garbage, and looking for it takes a sixth of the time
    try:
        django.setup()
        for module in modules:
            import_module(module)
    finally:
        gc.freeze()
        gc.enable()


def own_commands() -> dict[str, str]:
    """Kohera's commands and their one-line summaries."""
    from django.core.management import get_commands, load_command_class

    return {
        name: load_command_class(app, name).help.splitlines()[0]
        for name, app in sorted(get_commands().items())
        if str(app).split(".")[0] in APPS
    }


def main() -> None:
    from kohera.errors import KoheraError

    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        from importlib.metadata import version

        print(version("kohera"))
        return
    try:
        setup()
    except KoheraError as error:
        sys.exit(str(error))
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print("usage: kohera COMMAND [options]\n")
        for name, summary in own_commands().items():
            print(f"  {name:<11}{summary}")
        print("\n`kohera COMMAND --help` explains one. Django's own commands work too.")
    else:
        from django.core.management import execute_from_command_line

        execute_from_command_line(["kohera", *arguments])
