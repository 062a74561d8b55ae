"""Takes an erased or masked text out of the caches, and out of the models that list its words."""

import shutil
from collections import defaultdict

from kohera.database import writing
from kohera.jobs import control
from kohera.projects.models import Project
from modelling import retraining
from modelling.features import cache
from modelling.models import cache_folder, models_folder
from modelling.orders import Order
from modelling.recipes import RECIPES

REMOVED = "This model was removed when a text was erased, and is being trained again."


def forget(project: Project, bodies: list[str]) -> None:
    """`bodies` are the former texts. Hold the lock on the releases, once they are rewritten."""
    cache.forget(cache_folder(project), bodies)
    latest = project.releases.order_by("version").last()
    again = defaultdict(list)
    for run in project.runs.select_related("project", "release").defer("record").order_by("pk"):
        recipe = RECIPES[run.recipe]
        if not run.outdated or run.error not in ("", REMOVED):
            continue
        if recipe.lexical:
            project.runs.filter(pk=run.pk).update(error=REMOVED, cv_f1=None, test_f1=None)
        # The served model is chosen among runs on the same folds, which have now changed.
        if recipe.lexical or (recipe.cross_validated and run.release == latest):
            again[run.release].append(Order.repeating(run))
    # This also takes whatever a killed job left without a run.
    kept = {run.path for run in project.runs.trained().defer("record")}
    for folder in set(models_folder(project).glob("*/*")) - kept:
        shutil.rmtree(folder)
    for release, orders in again.items():
        with writing(project.pk):
            # An earlier erasure's job may already have passed the runs that this one removed.
            control.cancel(retraining.jobs(release).filter(key__endswith=":erasure"))
            title = f"Retrain on v{release.version} after an erasure"
            retraining.enqueue(release, orders, title, "erasure", None)
