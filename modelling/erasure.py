"""Takes an erased or masked text out of the caches, and out of the models that hold its words."""

import shutil
from collections import defaultdict

from kohera.database import writing
from kohera.jobs import control
from kohera.projects.models import Project
from modelling import retraining
from modelling.features import cache
from modelling.models import cache_folder, models_folder
from modelling.neural import adapted
from modelling.orders import Order
from modelling.recipes import RECIPES, Family
from modelling.unrated import snapshot_holds

REMOVED = "This model was removed when a text was erased, and is being trained again."


def forget(project: Project, bodies: list[str]) -> None:
    """`bodies` are the former texts. Hold the lock on the releases, once they are rewritten."""
    clear_cache(project, bodies)
    latest = project.releases.order_by("version").last()
    again = defaultdict(list)
    for run in project.runs.select_related("project", "release").defer("record").order_by("pk"):
        recipe = RECIPES[run.recipe]
        # An encoder that was taught to predict a text's words may give them back.
        memorised = recipe.uses_unrated and (run.error or snapshot_holds(run.path, bodies))
        if not (run.outdated or memorised) or run.error not in ("", REMOVED):
            continue
        if recipe.lexical or memorised:
            project.runs.filter(pk=run.pk).update(error=REMOVED, cv_f1=None, test_f1=None)
        # The served model is chosen among runs on the same folds, which have now changed.
        if recipe.lexical or memorised or (recipe.cross_validated and run.release == latest):
            again[run.release, recipe.family == Family.FINE_TUNED].append(Order.repeating(run))
    # This also takes whatever a killed job left without a run.
    kept = {run.path for run in project.runs.trained().defer("record")}
    for folder in set(models_folder(project).glob("*/*")) - kept:
        shutil.rmtree(folder)
    for (release, slow), orders in again.items():
        key = "slow:erasure" if slow else "quick:erasure"
        with writing(project.pk):
            # An earlier erasure's job may already have passed the runs that this one removed.
            control.cancel(retraining.jobs(release).filter(key__endswith=key))
            title = f"Retrain on v{release.version} after an erasure"
            retraining.enqueue(release, orders, title, key, None)


def clear_cache(project: Project, bodies: list[str]) -> None:
    cache.forget(cache_folder(project), bodies)
    adapted.forget(cache_folder(project), bodies)
