"""Writes a release's folder. Cutting and redacting both do it this way."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from annotation.agreement.report import compute
from annotation.loading.readers.release import FORMAT_VERSION
from annotation.releases.files import croissant, markdown, summary
from annotation.releases.files.data import Counts, write_data
from annotation.releases.files.rows import SPLITS, About, Entry

# Every other file is derived from these, or holds only the release's name and date.
CONTENT = ("train.jsonl", "test.jsonl", "ratings.jsonl", "guidelines.md", "ATTRIBUTION.md")


@dataclass(frozen=True)
class Draft:
    """A folder with its content, whose checksum is known, but without its descriptions."""

    folder: Path
    counts: Counts
    files: dict[str, str]
    checksum: str


def draft(folder: Path, about: About, entries: Iterable[Entry]) -> Draft:
    counts = write_data(folder, entries)
    _write(folder / "guidelines.md", markdown.guidelines(about))
    _write(folder / "ATTRIBUTION.md", markdown.attribution(about, counts.licences))
    files = _seal(folder.iterdir())
    content = [about.language, about.scale, about.as_is, *(files[name] for name in CONTENT)]
    return Draft(folder, counts, files, hashlib.sha256(json.dumps(content).encode()).hexdigest())


def finish(draft: Draft, about: About) -> dict[str, Any]:
    """Add the descriptions, and return the manifest."""
    folder = draft.folder
    agreement = compute(draft.counts.ratings, (about.scale[0], about.scale[1]))
    manifest = {
        "format": "kohera-release",
        "format_version": FORMAT_VERSION,
        "checksum": draft.checksum,
        **asdict(about),
        **_figures(draft.counts, range(about.scale[0], about.scale[1] + 1)),
        "agreement": agreement["overall"],
    }
    descriptions = {
        "agreement.json": _json(agreement),
        "README.md": markdown.card(manifest, agreement),
        "distribution.svg": summary.distribution_chart(manifest),
        "croissant.json": _json(croissant.describe(manifest, draft.files)),
    }
    written = [_write(folder / name, text) for name, text in descriptions.items()]
    manifest["files"] = dict(sorted((draft.files | _seal(written)).items()))
    _seal([_write(folder / "manifest.json", _json(manifest))])
    return manifest


def read_about(folder: Path) -> About:
    manifest = json.loads((folder / "manifest.json").read_bytes())
    return About(**{field.name: manifest[field.name] for field in fields(About)})


def _figures(counts: Counts, levels: range) -> dict[str, Any]:
    domains = {
        domain: {
            split: [counts.labels[split, domain, level] for level in levels] for split in SPLITS
        }
        for domain in sorted({domain for _, domain, _ in counts.labels})
    }
    labels = Counter[str]()
    for (source, by_model), texts in counts.origins.items():
        labels["model" if by_model else "annotators" if source == "median" else source] += texts
    sizes = {split: sum(sum(each[split]) for each in domains.values()) for split in SPLITS}
    return sizes | {"ratings": len(counts.ratings), "domains": domains, "labels": dict(labels)}


def _seal(paths: Iterable[Path]) -> dict[str, str]:
    """Make sure that each file is on disk, and take its checksum."""

    def seal(path: Path) -> tuple[str, str]:
        with path.open("rb") as file:
            os.fsync(file.fileno())
            return path.name, hashlib.file_digest(file, "sha256").hexdigest()

    with ThreadPoolExecutor(4) as pool:
        return dict(pool.map(seal, paths))


def _write(path: Path, text: str) -> Path:
    path.write_text(text, encoding="utf-8")
    return path


def _json(content: Any) -> str:
    return json.dumps(content, ensure_ascii=False, indent=1, allow_nan=False) + "\n"
