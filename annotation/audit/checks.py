"""Finds what would mar a published data set. Findings name texts by id, and never quote them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

from collection.anonymise import find_identifiers
from collection.clean import leftover_markup
from collection.dedupe import near_pairs, signatures, text_hash
from kohera.languages import Language
from kohera.progress import SILENT, Progress

RARE = 20  # on fewer texts, a level's recall is uncertain by more than 0.2 either way
EXAMPLES = 200

CHECKS = {
    "duplicates": "Pairs of duplicates",
    "near_duplicates": "Pairs of near duplicates",
    "across_splits": "Of those pairs, in both train and test",
    "conflicting_labels": "Of those pairs, with different labels",
    "markup": "Texts with leftover markup",
    "identifiers": "Texts with identifiers, such as phone numbers",
    "length": "Texts outside the length range",
    "rare_levels": "Levels too rare to evaluate",
}


@dataclass(frozen=True, slots=True)
class Audited:
    id: str
    text: str
    split: str
    label: int | None


def audit(
    texts: Iterable[Audited],
    language: Language,
    length: tuple[int, int],
    levels: Iterable[int],
    progress: Progress = SILENT,
) -> dict[str, Any]:
    found: dict[str, list[tuple[list[str], str]]] = {name: [] for name in CHECKS}
    seen: list[Audited] = []
    copies: dict[bytes, list[int]] = defaultdict(list)
    distinct: list[int] = []
    sketches: list[bytes] = []
    stream = iter(texts)
    while chunk := list(islice(stream, 1000)):
        progress.update("Auditing texts", len(seen))
        for text, sketch in zip(
            chunk, signatures([each.text for each in chunk], language), strict=True
        ):
            same = copies[text_hash(text.text)]
            if not same:
                distinct.append(len(seen))
                sketches.append(sketch)
            same.append(len(seen))
            seen.append(Audited(text.id, "", text.split, text.label))
            for name, detail in _faults(text.text, language, length).items():
                if detail:
                    found[name].append(([text.id], detail))

    pairs = {
        "duplicates": [pair for same in copies.values() for pair in pairwise(same)],
        "near_duplicates": [(distinct[a], distinct[b]) for a, b in near_pairs(sketches)],
    }
    for name, listed in pairs.items():
        for first, second in ((seen[a], seen[b]) for a, b in listed):
            both = [first.id, second.id]
            found[name].append((both, ""))
            if first.split and second.split and first.split != second.split:
                found["across_splits"].append((both, f"{first.split} and {second.split}"))
            if None not in (first.label, second.label) and first.label != second.label:
                found["conflicting_labels"].append((both, f"{first.label} and {second.label}"))
    found["rare_levels"] = [([], detail) for detail in _rare_levels(seen, levels)]
    return {"texts": len(seen)} | {
        name: {
            "count": len(each),
            "examples": [{"ids": i, "detail": d} for i, d in each[:EXAMPLES]],
        }
        for name, each in found.items()
    }


def _faults(text: str, language: Language, length: tuple[int, int]) -> dict[str, str]:
    size = language.measure(text)
    return {
        "markup": ", ".join(leftover_markup(text)),
        "identifiers": ", ".join(sorted({span.kind for span in find_identifiers(text, language)})),
        "length": "" if length[0] <= size <= length[1] else f"{size:,} {language.length_unit}",
    }


def _rare_levels(texts: list[Audited], levels: Iterable[int]) -> list[str]:
    labelled = [text for text in texts if text.label is not None]
    test = [text for text in labelled if text.split == "test"]
    counts, where = (
        Counter(text.label for text in test or labelled),
        " in the test set" if test else "",
    )
    rare = (level for level in levels if labelled and counts[level] < RARE)
    return [f"level {level} has {counts[level]} texts{where}" for level in rare]
