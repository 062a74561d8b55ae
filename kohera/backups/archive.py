"""A backup: one zip with the database, as SQLite, and the data folder's lasting files."""

import json
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.utils import timezone

from kohera.backups import automatic, databases
from kohera.database import refresh_statistics
from kohera.errors import KoheraError
from kohera.jobs import control
from kohera.jobs.models import Job, Worker
from kohera.locks import lock
from kohera.progress import Progress
from kohera.projects.models import Project

FORMAT_VERSION = 1
LASTING = ("releases", "models", "secret-key", "reddit.json")


def is_empty() -> bool:
    return not (Project.objects.exists() or User.objects.exists())


def back_up(path: Path, progress: Progress) -> None:
    if path.exists():
        raise KoheraError(f"{path} exists already. Choose another name.")
    if not path.parent.is_dir():
        raise KoheraError(f"There is no folder {path.parent}.")
    partial = path.with_name(f"{path.name}.partial")
    partial.touch(mode=0o600)
    try:
        with ExitStack() as stack:
            # No release is cut or redacted meanwhile. Rating goes on.
            for project_id in Project.objects.order_by("pk").values_list("pk", flat=True):
                stack.enter_context(lock(f"releases-{project_id}"))
            scratch = stack.enter_context(_scratch())
            archive = stack.enter_context(
                zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
            )
            progress.update("Copying the database")
            databases.export(scratch / "database.sqlite3")
            archive.write(scratch / "database.sqlite3", "database.sqlite3")
            files = list(_lasting_files())
            for done, file in enumerate(files):
                progress.update("Copying files", done, len(files))
                packed = file.suffix in (".parquet", ".safetensors", ".skops")
                archive.write(
                    file,
                    f"files/{file.relative_to(settings.HOME)}",
                    zipfile.ZIP_STORED if packed else None,
                )
            about = {"format": "kohera-backup", "format_version": FORMAT_VERSION}
            archive.writestr(
                "backup.json", json.dumps(about | {"created": timezone.now().isoformat()})
            )
        partial.rename(path)
    finally:
        partial.unlink(missing_ok=True)


def restore(path: Path, progress: Progress, keep: Callable[[], None]) -> None:
    """Replace the whole site. An automatic backup, being a bare database, leaves the files.

    `keep` writes back, in the same transaction, whatever must outlive the restore.
    """
    with _scratch() as scratch:
        progress.update("Unpacking")
        bare = path.suffix == ".sqlite3"
        if bare:
            shutil.copyfile(path, scratch / "database.sqlite3")
        else:
            _unpack(path, scratch)
        progress.update("Restoring the database")
        with databases.importing(scratch / "database.sqlite3"):
            keep()
            Worker.objects.all().delete()
            control.cancel(
                Job.objects.filter(arguments__has_key="batch_id")
            )  # uploads are not kept
            for name in () if bare else LASTING:
                current, restored = settings.HOME / name, scratch / "files" / name
                if current.exists():
                    current.rename(scratch / name)
                if restored.exists():
                    restored.chmod(0o700 if restored.is_dir() else 0o600)
                    restored.rename(current)
    # No erasure could reach what these hold of texts that the restore has dropped.
    shutil.rmtree(settings.HOME / "cache", ignore_errors=True)
    automatic.retire_sqlite()
    refresh_statistics()


def _unpack(path: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            if json.loads(archive.read("backup.json"))["format_version"] > FORMAT_VERSION:
                raise KoheraError("This backup was made by a newer Kohera. Upgrade Kohera first.")
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError) as error:
        raise KoheraError(f"{path} is not a whole Kohera backup. Nothing was changed.") from error


def _lasting_files() -> Iterator[Path]:
    for name in LASTING:
        top = settings.HOME / name
        for path in [top, *sorted(top.rglob("*"))]:
            hidden = any(part.startswith(".") for part in path.relative_to(settings.HOME).parts)
            if path.is_file() and not hidden:
                yield path


@contextmanager
def _scratch() -> Iterator[Path]:
    # Among the uploads it is on the same disk, and is cleared away if this process is killed.
    with tempfile.TemporaryDirectory(dir=settings.HOME / "uploads", prefix="backup-") as folder:
        yield Path(folder)
