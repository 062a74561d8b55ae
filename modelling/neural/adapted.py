"""The cache of pretrained weights: a folder for each encoder and set of texts. Needs no torch."""

import shutil
from collections.abc import Collection
from pathlib import Path
from typing import Any

import orjson
from safetensors import safe_open

from modelling.unrated import SNAPSHOT, snapshot_holds

FOLDER = "adapted"
# Each takes over 100 MB, and a run keeps a copy of its own.
MOST_KEPT = 4


def reserve(cache: Path, key: str) -> Path:
    """Where these weights belong. The name alone identifies them, wherever they are copied."""
    folder = cache / FOLDER / key
    folder.mkdir(parents=True, exist_ok=True)
    folder.touch()
    by_use = sorted(folder.parent.iterdir(), key=lambda each: each.stat().st_mtime_ns)
    for unused in by_use[:-MOST_KEPT]:
        shutil.rmtree(unused, ignore_errors=True)
    return folder / f"adapted-{key}.safetensors"


def report(path: Path) -> dict[str, Any]:
    """The held-out masked-word loss before and after, and the file's name."""
    with safe_open(path, "np") as file:
        return {"file": path.name, **orjson.loads(file.metadata()["report"])}


def forget(cache: Path, texts: Collection[str]) -> None:
    """Deletes the weights that have learnt from any of these texts, or may have."""
    for folder in (cache / FOLDER).glob("*"):
        if not (folder / SNAPSHOT).exists() or snapshot_holds(folder, texts):
            shutil.rmtree(folder, ignore_errors=True)
