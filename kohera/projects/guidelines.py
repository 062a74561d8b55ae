"""A project's question, level names and guidelines: the defaults, new versions and display.

The defaults are stored in English and shown in the annotator's language until a curator edits them.
"""

from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext, gettext_noop

from kohera.database import writing
from kohera.errors import KoheraError
from kohera.projects.audit_log import record
from kohera.projects.models import Guidelines, Project

QUESTION = gettext_noop("How coherent is this text?")
LOW = (
    gettext_noop("Low"),
    gettext_noop("Hard to follow. The parts do not add up, and you could not sum it up briefly."),
)
MEDIUM = (
    gettext_noop("Medium"),
    gettext_noop("You can follow it, but it wanders or leaves you to supply the links."),
)
HIGH = (
    gettext_noop("High"),
    gettext_noop("Easy to follow. Every part serves one point that you could state in a sentence."),
)
BODY = gettext_noop(
    "Read the whole text once, then ask yourself:\n\n"
    "- Could I say in one sentence what it is about?\n"
    "- Does each sentence follow from what came before?\n"
    "- Does every detail serve the main point?\n\n"
    "**Judge the text against its own kind.** A forum comment need not read like an "
    "encyclopedia.\n\n"
    "**Ignore** spelling, grammar, and whether you agree with it.\n\n"
    "Names and numbers have been replaced by labels in square brackets. The same label means the "
    "same person throughout a text, and it does not make the text less coherent.\n\n"
    "Flag a text that still identifies someone, is in the wrong language or is not prose."
)
_DEFAULTS = {QUESTION, *LOW, *MEDIUM, *HIGH, BODY}


@dataclass(frozen=True)
class Level:
    value: int
    name: str
    definition: str = ""

    @property
    def key(self) -> int:
        return self.value % 10


@dataclass(frozen=True)
class Wording:
    question: str
    levels: tuple[Level, ...]
    body: str

    @property
    def html(self) -> SafeString:
        from markdown_it import MarkdownIt

        # This preset escapes HTML and refuses script links.
        return mark_safe(MarkdownIt("js-default").disable("image").render(self.body))

    @property
    def names(self) -> dict[int, str]:
        return {level.value: level.name for level in self.levels}


def default_wording(levels: range) -> Wording:
    named = {levels[0]: LOW, levels[-1]: HIGH}
    if len(levels) % 2:
        named[levels[len(levels) // 2]] = MEDIUM
    return Wording(
        QUESTION, tuple(Level(value, *named.get(value, (str(value), ""))) for value in levels), BODY
    )


def stored(guidelines: Guidelines) -> Wording:
    levels = tuple(Level(**level) for level in guidelines.levels)
    return Wording(guidelines.question, levels, guidelines.body)


def shown(guidelines: Guidelines) -> Wording:
    """The wording in the active language, as far as it is still the default."""

    def translate(text: str) -> str:
        return gettext(text) if text in _DEFAULTS else text

    wording = stored(guidelines)
    levels = (Level(x.value, translate(x.name), translate(x.definition)) for x in wording.levels)
    return Wording(translate(wording.question), tuple(levels), translate(wording.body))


def revise(project: Project, wording: Wording, by: Any = None) -> None:
    """Make `wording` the version in force, unless it is already."""
    with writing(project.pk):
        project.refresh_from_db()
        if [level.value for level in wording.levels] != list(project.levels):
            raise KoheraError(
                f"Describe each level from {project.scale_min} to {project.scale_max}."
            )
        if project.guidelines_version and stored(project.guidelines) == wording:
            return
        project.guidelines_version += 1
        project.save(update_fields=["guidelines_version"])
        project.guidelines = Guidelines.objects.create(
            project=project,
            version=project.guidelines_version,
            question=wording.question,
            levels=[vars(level) for level in wording.levels],
            body=wording.body,
        )
        record(project, by, f"saved version {project.guidelines_version} of the guidelines")
