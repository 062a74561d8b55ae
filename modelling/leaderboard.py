"""Ranks a release's runs, and says which differences are within noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import quantiles
from typing import Any

from annotation.models import Release
from modelling.models import Run

BASES = {"cv": "Cross-validation", "test": "Test set"}


@dataclass(frozen=True)
class Gap:
    """A run's weighted F1 less the leader's, by a paired bootstrap."""

    difference: float
    low: float
    high: float
    p: float

    @property
    def within_noise(self) -> bool:
        return self.low <= 0 <= self.high


@dataclass(frozen=True)
class Entry:
    run: Run
    report: dict[str, Any] | None  # None if the run was not measured on this basis
    leads: bool = False
    gap: Gap | None = None


def entries(release: Release, basis: str) -> list[Entry]:
    """The best first, and last those that were not measured on this basis."""
    runs = release.runs.trained().order_by("pk")
    measured = [run for run in runs if run.record[basis]]
    measured.sort(key=lambda run: -run.record[basis]["f1"])
    ranked = [
        Entry(run, run.record[basis], run is measured[0], _gap(run, measured[0], basis))
        for run in measured
    ]
    return ranked + [Entry(run, None) for run in runs if not run.record[basis]]


def majority_keeps_up(ranked: Sequence[Entry]) -> bool:
    return len(ranked) > 1 and any(
        entry.leads or (entry.gap and entry.gap.within_noise)
        for entry in ranked
        if entry.run.recipe == "majority"
    )


def default_basis(release: Release) -> str:
    return "cv" if release.runs.filter(cv_f1__isnull=False).exists() else "test"


def paired(own: Sequence[float], leaders: Sequence[float], difference: float) -> Gap:
    differences = [mine - theirs for mine, theirs in zip(own, leaders, strict=True)]
    low, *_, high = quantiles(differences, n=40, method="inclusive")
    rarer_side = min(sum(d >= 0 for d in differences), sum(d <= 0 for d in differences))
    return Gap(difference, low, high, min(1.0, 2 * (rarer_side + 1) / (len(differences) + 1)))


def _gap(run: Run, leader: Run, basis: str) -> Gap | None:
    # After an erasure, runs from before it were resampled from other texts.
    if run is leader or run.checksum != leader.checksum:
        return None
    own, theirs = run.record[basis], leader.record[basis]
    return paired(own["resampled_f1"], theirs["resampled_f1"], own["f1"] - theirs["f1"])
