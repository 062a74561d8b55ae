"""The files that pages may read: a project's uploads, and the operator's inbox.

A page names one by a handle, which is looked up among those that exist and is never a path.
"""

import secrets
import shutil
import time
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from collection.models import Batch
from kohera.errors import KoheraError
from kohera.projects.models import Project

LIFETIME = timedelta(hours=23)


def save(project: Project, files: Sequence[UploadedFile]) -> str:
    """Keep an upload, and return its handle. Several files become a folder."""
    handle = f"{project.pk}-{secrets.token_hex(12)}"
    folder = settings.HOME / "uploads" / handle / ("" if len(files) == 1 else f"{len(files)} files")
    folder.mkdir(parents=True)
    for number, file in enumerate(files):
        name = Path(file.name or "upload").name.encode()[-200:].decode(errors="ignore")
        with (folder / (f"{number}-{name}" if (folder / name).exists() else name)).open(
            "wb"
        ) as copy:
            copy.writelines(file.chunks())
    return handle


def inbox() -> dict[str, Path]:
    paths = sorted((settings.HOME / "inbox").iterdir())
    return {f"inbox:{path.name}": path for path in paths if not path.name.startswith(".")}


def resolve(project: Project, handle: str) -> Path:
    uploaded = {folder.name: path for folder in _folders(project) for path in folder.iterdir()}
    if path := (inbox() | uploaded).get(handle):
        return path
    raise KoheraError("The file is no longer on the server. Upload it again.")


def delete(project: Project, path: Path | None = None) -> None:
    """Delete the upload at `path`, if it is one, or all of the project's."""
    for folder in _folders(project):
        if path is None or path.parent == folder:
            shutil.rmtree(folder, ignore_errors=True)


def delete_old() -> None:
    for path in (settings.HOME / "uploads").iterdir():
        if path.stat().st_mtime < time.time() - LIFETIME.total_seconds():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    previews = Batch.objects.filter(dry_run=True, created__lt=timezone.now() - LIFETIME)
    if previews.exists():
        previews.delete()


def _folders(project: Project) -> list[Path]:
    return list((settings.HOME / "uploads").glob(f"{project.pk}-*"))
