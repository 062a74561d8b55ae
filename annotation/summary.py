"""The rate, agree and release steps on a project's home page."""

from typing import Any

from django.db.models import Q

from annotation.agreement import stored
from annotation.models import Item
from annotation.progress import WAITING, tallies
from kohera.projects.models import Project
from kohera.projects.stages import Stage


def rating_stage(project: Project) -> Stage:
    total = tallies(project).total
    state = f"{total.ready:,} of {total.texts:,} texts are fully rated."
    if not total.texts:
        state = "Annotators rate each text in the browser, and test texts twice."
    if total.ratings_left and not project.members.filter(role="annotator", removed=False).exists():
        state += " Rate some yourself, or invite annotators under People."
    done = bool(total.texts) and not total.ratings_left
    action, page = ("See progress", "progress") if done else ("Rate texts", "rate")
    return Stage("Rate", state, done, action, project.url(page), for_curators=True)


def agreement_stage(project: Project) -> Stage:
    report = stored.latest(project)
    overall: dict[str, Any] = report.content["overall"] if report else {"texts": 0}
    state, done = "Shows how far annotators agree, once two have rated the same texts.", False
    if overall["texts"] and (kappa := overall["quadratic_kappa"]["value"]) is not None:
        state, done = f"Quadratic kappa is {kappa:z.2f} on {overall['texts']:,} texts.", True
    elif overall["texts"]:
        state, done = f"Kappa is undefined. {overall['quadratic_kappa']['reason']}", True
    elif (
        project.revision
        and not Item.of(project).filter(Q(count__gt=1) | Q(status__in=WAITING)).exists()
    ):
        state, done = "No text has two individual ratings, so there is nothing to measure.", True
    return Stage("Agree", state, done, "See agreement", project.url("agreement"))


def release_stage(project: Project) -> Stage:
    release = project.releases.order_by("version").last()
    state = "A release freezes the rated texts as train and test files that can be cited."
    if release:
        sizes = release.manifest
        state = f"v{release.version} has {sizes['train']:,} train and {sizes['test']:,} test texts."
    return Stage("Release", state, release is not None, "See releases", project.url("releases"))
