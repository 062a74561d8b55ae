"""What a model may use while it works, none of which changes its results."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kohera.progress import SILENT, Progress


@dataclass(frozen=True)
class Workspace:
    cache: Path | None = None  # a folder for parses and encodings; None keeps nothing
    checkpoints: Path | None = None  # a folder that lets interrupted training resume
    progress: Progress = SILENT
    memory: dict[object, Any] | None = None  # lets fits share what fixed layers make of a text


NOWHERE = Workspace()
