"""The five steps on a project's home page. Each app describes its own."""

from dataclasses import dataclass

from django.conf import settings
from django.utils.module_loading import import_string

from kohera.projects.models import Project


@dataclass(frozen=True)
class Stage:
    name: str
    state: str  # a sentence on where this step stands
    done: bool
    action: str  # the words on its button
    url: str
    for_curators: bool = False


def stages(project: Project) -> list[Stage]:
    return [import_string(name)(project) for name in settings.PROJECT_STAGES]
