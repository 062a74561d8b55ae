"""Computes agreement overall, by domain and by pair. Pages, releases and commands all use it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import asdict
from itertools import combinations
from typing import Any

from annotation.agreement.figures import MEASURES, Figure, Profile

MOST_PAIRS = 28


def compute(
    ratings: Iterable[tuple[Hashable, str, int, str]], scale: tuple[int, int]
) -> dict[str, Any]:
    """The report for rows of (text, annotator, rating, domain), ready to store as JSON."""
    levels = scale[1] - scale[0] + 1
    by_text: dict[Hashable, list[tuple[str, int]]] = defaultdict(list)
    domain_of: dict[Hashable, str] = {}
    distributions: dict[str, list[int]] = defaultdict(lambda: [0] * levels)
    for text, annotator, rating, domain in ratings:
        by_text[text].append((annotator, rating - scale[0]))
        domain_of[text] = domain
        distributions[annotator][rating - scale[0]] += 1
    names = sorted(distributions)
    number = {name: index for index, name in enumerate(names)}

    domains: dict[str, list[Profile]] = defaultdict(list)
    pairs: dict[tuple[int, int], Counter[Profile]] = defaultdict(Counter)
    for text, given in by_text.items():
        domains[domain_of[text]].append(
            tuple(sorted((number[name], level) for name, level in given))
        )
    profiles = [profile for each in domains.values() for profile in each]
    confusion = [[0] * levels for _ in range(levels)]
    for profile, texts in Counter(profiles).items():
        for first, second in combinations(profile, 2):
            pairs[first[0], second[0]][first, second] += texts
            confusion[first[1]][second[1]] += texts
    busiest = sorted(pairs, key=lambda pair: (-pairs[pair].total(), pair))[:MOST_PAIRS]

    return {
        "scale": list(scale),
        "overall": _measure(profiles, levels),
        "domains": {name: _measure(domains[name], levels) for name in sorted(domains) if name},
        "pairs": [
            {"annotators": [names[index] for index in pair]}
            | _measure(list(pairs[pair].elements()), levels)
            for pair in busiest
        ],
        "pair_count": len(pairs),
        "confusion": confusion,
        "distributions": {name: distributions[name] for name in names},
    }


def _measure(profiles: Sequence[Profile], levels: int) -> dict[str, Any]:
    # Sorted, so that the order of the rows cannot move an interval.
    shared = sorted(profile for profile in profiles if len(profile) > 1)
    figures = _figures(shared, levels)
    counts = {"texts": len(shared), "rated_once": len(profiles) - len(shared)}
    return counts | {name: asdict(figures[name]) for name in MEASURES}


def _figures(shared: Sequence[Profile], levels: int) -> dict[str, Figure]:
    if len(shared) < 2:
        reason = f"It takes at least 2 texts with two or more ratings. There are {len(shared)}."
        return dict.fromkeys(MEASURES, Figure(len(shared), reason=reason.replace("are 1", "is 1")))

    # These take seconds to import.
    from annotation.agreement import coefficients
    from annotation.agreement.icc import intraclass

    counts = coefficients.level_counts(shared, levels)
    figures = {"exact": coefficients.exact(counts)}
    if counts.any(axis=0).sum() == 1:
        reason = "Every rating is the same, so agreement cannot be told from chance."
        return dict.fromkeys(MEASURES, Figure(len(shared), reason=reason)) | figures
    figures["icc1k"], figures["icc11"] = intraclass(counts)
    figures["quadratic_kappa"] = coefficients.quadratic_kappa(shared, levels)
    figures["ordinal_alpha"] = coefficients.ordinal_alpha(counts)
    return figures
