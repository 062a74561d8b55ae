"""Rewrites the releases that hold an erased or masked text. Nothing else may alter a release."""

import json
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import replace

from django.utils import timezone

from annotation.audit.projects import start_audit
from annotation.models import Release
from annotation.releases.cutting import scratch_folder
from annotation.releases.files.rows import SPLITS, Entry, read_entries, read_lines
from kohera.progress import Progress
from kohera.projects.models import Project

Edits = Mapping[str, str | None]  # the new text by id, or None to erase it


def redact(project: Project, edits: Edits, progress: Progress) -> list[int]:
    """Returns the versions that changed. Hold the lock on the project's releases."""
    releases = list(project.releases.order_by("version"))
    whole = {release.path for release in releases}
    for leftover in set(Release(project=project).path.parent.glob("*")) - whole:
        shutil.rmtree(leftover)  # of a cut that crashed
    changed = []
    for release in releases:
        progress.update(f"Checking release v{release.version}")
        if _holds(release, edits):
            _rewrite(release, edits)
        manifest = json.loads((release.path / "manifest.json").read_bytes())
        if manifest["checksum"] != release.checksum:
            release.manifest, release.checksum, release.audit = manifest, manifest["checksum"], None
            release.save(update_fields=["manifest", "checksum", "audit"])
            start_audit(project, release)
            changed.append(release.version)
    return changed


def _holds(release: Release, edits: Edits) -> bool:
    lines = (line for split in SPLITS for line in read_lines(release.path / f"{split}.jsonl"))
    return any(edits.get(line["id"], line["text"]) != line["text"] for line in lines)


def _edited(release: Release, edits: Edits) -> Iterator[Entry]:
    for entry in read_entries(release.path):
        if (text := edits.get(entry.row.id, entry.row.text)) is not None:
            entry.row.text = text
            yield entry


def _rewrite(release: Release, edits: Edits) -> None:
    from annotation.releases.files import folder

    about = folder.read_about(release.path)
    with scratch_folder(release) as scratch:
        draft = folder.draft(scratch, about, _edited(release, edits))
        if draft.checksum not in (redaction["after"] for redaction in about.redactions):
            now = timezone.now().isoformat(timespec="seconds")
            note = {"time": now, "before": release.checksum, "after": draft.checksum}
            about = replace(about, redactions=[*about.redactions, note])
        folder.finish(draft, about)
        # The texts' JSONL goes last, so that after a crash `_holds` still finds the work undone.
        for path in sorted(
            scratch.iterdir(), key=lambda path: path.stem in SPLITS and path.suffix == ".jsonl"
        ):
            path.replace(release.path / path.name)
