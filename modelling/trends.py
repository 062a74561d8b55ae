"""The leaderboard's charts: models against annotators, across releases, and by training size."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log2

from django.utils.safestring import SafeString

from annotation.models import Release
from modelling import plots
from modelling.leaderboard import Entry

MOST_RELEASES = 12
# The least rise in F1, for twice the texts, that is worth the rating.
WORTHWHILE = 0.01
# Below this the folds' luck outweighs the slope.
FEWEST_TO_JUDGE = 150


@dataclass(frozen=True)
class Curve:
    chart: SafeString
    advice: str


def raters(release: Release) -> str:
    return "Model-labelled ratings" if release.manifest["labels"].get("model") else "Annotators"


def against_annotators(release: Release, entries: Sequence[Entry]) -> SafeString | None:
    rows: dict[str, tuple[float, float, float]] = {}
    for entry in entries:
        if entry.report and entry.report["quadratic_kappa"] is not None and len(rows) < 8:
            low, high = entry.report["intervals"]["quadratic_kappa"]
            rows.setdefault(entry.run.recipe, (entry.report["quadratic_kappa"], low, high))
    agreement = release.manifest["agreement"]["quadratic_kappa"]["value"]
    reference = None if agreement is None else (raters(release), agreement)
    return plots.intervals(rows, reference, "Quadratic kappa") if rows else None


def across_releases(release: Release, entries: Sequence[Entry], basis: str) -> SafeString | None:
    """Follows this release's leading recipes, and the majority, through all the releases."""
    leading = list(dict.fromkeys(entry.run.recipe for entry in entries if entry.report))[:3]
    runs = release.project.runs.filter(recipe__in=[*leading, "majority"]).order_by("pk")
    scores: dict[tuple[str, int], float] = {}
    for recipe, version, f1 in runs.values_list("recipe", "release__version", f"{basis}_f1"):
        if f1 is not None:
            scores.setdefault((recipe, version), f1)
    versions = sorted({version for _, version in scores})[-MOST_RELEASES:]
    if len(versions) < 2:
        return None
    series = {
        recipe: [scores.get((recipe, version)) for version in versions]
        for recipe in [*leading, "majority"]
    }
    return plots.lines([f"v{version}" for version in versions], series, "Weighted F1 by release")


def learning_curve(entries: Sequence[Entry]) -> Curve | None:
    runs = [entry.run for entry in entries if len(entry.run.record["curve"]) > 1]
    if not runs:
        return None
    run = max(runs, key=lambda run: run.cv_f1 or 0)
    sizes, scores = zip(
        *((point["texts"], point["f1"]) for point in run.record["curve"]), strict=True
    )
    labels = [f"{size:,} texts" for size in sizes]
    return Curve(plots.lines(labels, {run.title: scores}, "Learning curve"), advice(sizes, scores))


def advice(sizes: Sequence[int], scores: Sequence[float]) -> str:
    if sizes[-1] < FEWEST_TO_JUDGE:
        return "Yes. There are still too few rated texts to see where the curve is going."
    # Two doublings are steadier than the last one alone.
    gain = (scores[-1] - scores[-3]) / log2(sizes[-1] / sizes[-3])
    if gain >= WORTHWHILE:
        return (
            f"Probably. Each of the last two doublings of the texts added about {gain:.2f} to F1."
        )
    return (
        "Probably not for this model: the last two doublings of the texts added less than "
        f"{WORTHWHILE} each to F1. Clearer guidelines or other kinds of text may help more."
    )
