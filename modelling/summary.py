"""What the other apps' pages show of the models."""

from annotation.models import Release
from kohera.jobs import control
from kohera.projects.models import Project
from kohera.projects.stages import Stage
from modelling import retraining, serving


def stage(project: Project) -> Stage:
    run = serving.served(project)
    state = "Each new release trains models that rate new texts."
    if run:
        state = f"Serving {run}."
        if run.cv_f1 is not None:
            state = f"Serving {run}, with a cross-validated F1 of {run.cv_f1:.2f}."
    elif failed := project.runs.order_by("pk").last():
        state = f"No model could be trained. {failed.error}"
    if control.active(project).filter(task=retraining.TASK).exists():
        state = f"{state} More are in training." if run else "The first models are in training."
    return Stage("Train", state, run is not None, "See models", project.url("models"))


def scores(release: Release) -> dict[str, float]:
    """Test weighted F1 by recipe. Of several runs of a recipe, the first stands for it."""
    found: dict[str, float] = {}
    for recipe, f1 in release.runs.order_by("pk").values_list("recipe", "test_f1"):
        if f1 is not None:
            found.setdefault(recipe, f1)
    return found
