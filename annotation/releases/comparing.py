"""What differs between two releases."""

from dataclasses import dataclass
from typing import Any

from django.utils.module_loading import import_string

from annotation.agreement.figures import MEASURES
from annotation.models import Release
from annotation.releases.files.rows import SPLITS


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
    old, new = _index(before), _index(after)
    changed = [key for key, entry in new.items() if key in old and old[key] != entry]
    scores = [import_string("modelling.summary.scores")(release) for release in (before, after)]
    return Comparison(
        before=before.version,
        after=after.version,
        added=[key for key in new if key not in old],
        removed=[key for key in old if key not in new],
        edited=[key for key in changed if old[key][1] != new[key][1]],
        relabelled=[
            {"id": key, "before": old[key][0], "after": new[key][0]}
            for key in changed
            if old[key][0] != new[key][0]
        ],
        agreement={
            name: [release.manifest["agreement"][name]["value"] for release in (before, after)]
            for name in MEASURES
        },
        scores={recipe: [each.get(recipe) for each in scores] for recipe in scores[0] | scores[1]},
    )


def _index(release: Release) -> dict[str, tuple[int, int]]:
    """Each text's label and a hash of its words."""
    from pyarrow.parquet import ParquetFile

    index: dict[str, tuple[int, int]] = {}
    for split in SPLITS:
        with ParquetFile(release.path / f"{split}.parquet") as file:
            for batch in file.iter_batches(5000, columns=["id", "rating", "text"]):
                hashes = map(hash, batch["text"].cast("binary").to_pylist())
                entries = zip(batch["rating"].to_pylist(), hashes, strict=True)
                index.update(zip(batch["id"].to_pylist(), entries, strict=True))
    return index
