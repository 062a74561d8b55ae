"""A run as the commands and the API give it, and as a download."""

import tempfile
import zipfile
from typing import Any

from django.http import FileResponse

from kohera.errors import KoheraError
from modelling.models import Run


def as_json(run: Run) -> dict[str, Any]:
    record = {} if run.error else run.record
    return {
        "id": run.pk,
        "recipe": run.recipe,
        "release": run.release.version,
        "release_checksum": run.checksum,
        "error": run.error or None,
        "pinned": run.pinned,
        "finished": run.finished.isoformat(),
        "seconds": round(run.seconds, 2),
        "test": _without_resamples(record.get("test")),
        "cv": _without_resamples(record.get("cv")),
        "settings": record.get("settings", run.settings),
        "versions": record.get("versions", {}),
        **{name: record.get(name) for name in ("unrated", "pretraining")},
        **{name: record.get(name, []) for name in ("seeds", "curve", "notes")},
    }


def as_zip(run: Run) -> FileResponse:
    """Packed on request and never stored, so that no copy outlives an erasure."""
    if run.error or not run.path.exists():
        raise KoheraError("This run has no model to download. Train it again.")
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with zipfile.ZipFile(file, "w") as archive:
        for path in sorted(run.path.iterdir()):
            archive.write(path, f"{run.name}/{path.name}")
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{run.name}.zip")


def _without_resamples(report: dict[str, Any] | None) -> dict[str, Any] | None:
    return report and {name: value for name, value in report.items() if name != "resampled_f1"}
