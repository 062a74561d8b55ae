"""Creating a project and changing its settings, for pages, the API and the command line."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.module_loading import import_string

from kohera.database import writing
from kohera.errors import KoheraError
from kohera.languages import get_language
from kohera.projects import guidelines
from kohera.projects.audit_log import record
from kohera.projects.members import join_as_curator
from kohera.projects.models import Project

SETTINGS = [
    "name",
    "language_code",
    "scale_min",
    "scale_max",
    "min_length",
    "max_length",
    "test_share",
    "test_ratings",
    "train_ratings",
    "lease_minutes",
    "gold_every",
    "keep_wikipedia_names",
    "licence",
    "reddit_permission",
]


def get(slug: str) -> Project:
    if project := Project.objects.filter(slug=slug).first():
        return project
    known = ", ".join(Project.objects.order_by("slug").values_list("slug", flat=True)[:20])
    found = f" Found: {known}." if known else ""
    raise KoheraError(
        f"There is no project {slug!r}.{found} Create it with `kohera project {slug}`."
    )


@contextmanager
def get_or_first(slug: str) -> Iterator[Project]:
    """The project, created if the site has none: there, a name cannot be a mistyped one."""
    if Project.objects.exists():
        yield get(slug)
        return
    project = create(slug)
    try:
        yield project
    except BaseException:
        project.refresh_from_db()
        if not project.last_text:
            project.delete()
        raise


def create(slug: str, by: Any = None, **settings: Any) -> Project:
    defaults = {"name": slug} | _language_defaults(settings.get("language_code", "da"))
    project = Project(slug=slug, **defaults | settings)
    with writing(0):
        _validate(project)
        project.save()
        record(project, by, "created the project")
        guidelines.revise(project, guidelines.default_wording(project.levels), by)
        if by:
            join_as_curator(project, by)
    return project


def update(project: Project, by: Any = None, **settings: Any) -> None:
    with writing(project.pk):
        project.refresh_from_db()
        changes = {
            name: value for name, value in settings.items() if getattr(project, name) != value
        }
        if "language_code" in changes:
            if project.last_text:
                raise KoheraError("The language cannot change once the project has texts.")
            # What still stands at the old language's default follows the language.
            old = _language_defaults(project.language_code)
            new = _language_defaults(changes["language_code"])
            follows = [
                n for n in new if getattr(project, n) == old[n] != new[n] and n not in settings
            ]
            changes |= {name: new[name] for name in follows}
        rescaled = bool(changes.keys() & {"scale_min", "scale_max"})
        if rescaled and project.revision:
            raise KoheraError("The scale cannot change once texts are rated. Start a new project.")
        if not changes:
            return
        for name, value in changes.items():
            setattr(project, name, value)
        _validate(project)
        project.save(update_fields=list(changes))
        record(project, by, f"changed the settings: {', '.join(changes)}")
        if rescaled:
            levels = guidelines.default_wording(project.levels).levels
            wording = replace(guidelines.stored(project.guidelines), levels=levels)
            guidelines.revise(project, wording, by)
    if changes.keys() & {"test_ratings", "train_ratings"}:
        import_string("annotation.queue.seats.recount_project")(project)


def _language_defaults(code: str) -> dict[str, Any]:
    language = get_language(code)
    names = ("scale_min", "scale_max", "min_length", "max_length")
    return dict(zip(names, language.scale + language.length, strict=True))


def _validate(project: Project) -> None:
    if math.isnan(project.test_share):
        raise KoheraError("The test share is a number from 0 to 1.")
    try:
        project.full_clean()
    except ValidationError as error:
        field, (problem, *_) = next(iter(error.message_dict.items()))
        raise KoheraError(problem if field == "__all__" else f"{field}: {problem}") from error
