"""What differs between two releases."""

import zlib
from dataclasses import dataclass
from typing import Any

import orjson
from django.conf import settings
from django.utils.module_loading import import_string

from annotation.agreement.figures import MEASURES
from annotation.models import Release
from annotation.releases.files.rows import SPLITS, read_lines
from kohera.home import write_private

_LEVELS = 16


@dataclass(frozen=True)
class Comparison:
    before: int
    after: int
    added: list[str]
    removed: list[str]
    edited: list[str]
    relabelled: list[dict[str, Any]]
    agreement: dict[str, list[float | None]]  # before and after, by measure
    scores: dict[str, list[float | None]]  # test weighted F1 before and after, by recipe


def compare(before: Release, after: Release) -> Comparison:
    old, new = index(before), index(after)
    changed = {
        key: (divmod(old[key], _LEVELS), divmod(entry, _LEVELS))
        for key, entry in new.items()
        if old.get(key, entry) != entry
    }
    scores = [import_string("modelling.summary.scores")(release) for release in (before, after)]
    return Comparison(
        before=before.version,
        after=after.version,
        added=[key for key in new if key not in old],
        removed=[key for key in old if key not in new],
        edited=[key for key, (was, now) in changed.items() if was[0] != now[0]],
        relabelled=[
            {"id": key, "before": was[1], "after": now[1]}
            for key, (was, now) in changed.items()
            if was[1] != now[1]
        ],
        agreement={
            name: [release.manifest["agreement"][name]["value"] for release in (before, after)]
            for name in MEASURES
        },
        scores={recipe: [each.get(recipe) for each in scores] for recipe in scores[0] | scores[1]},
    )


def index(release: Release) -> dict[str, int]:
    """For each text, a checksum of its words times `_LEVELS`, plus its label. It is cached."""
    path = settings.HOME / "cache" / release.project.slug / "releases" / release.checksum
    if path.exists():
        return orjson.loads(path.read_bytes())
    found = {
        row["id"]: zlib.crc32(row["text"].encode()) * _LEVELS + row["rating"]
        for split in SPLITS
        for row in read_lines(release.path / f"{split}.jsonl")
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    write_private(path, orjson.dumps(found).decode())
    return found
