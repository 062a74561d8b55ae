"""Fetches a data set by its address. Only the command line uses this."""

import shutil
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from kohera.errors import KoheraError
from kohera.limits import UPLOAD_BYTES


@contextmanager
def local_copy(location: str) -> Iterator[Path]:
    if not location.lower().startswith(("http://", "https://")):
        yield Path(location)
        return
    folder = Path(tempfile.mkdtemp())
    try:
        path = folder / (PurePosixPath(urlsplit(location).path).name.strip(".") or "download")
        _download(location, path)
        yield path
    finally:
        shutil.rmtree(folder)


def _download(url: str, path: Path) -> None:
    try:
        with urllib.request.urlopen(url, timeout=60) as reply, path.open("wb") as file:
            while block := reply.read(2**20):
                file.write(block)
                if file.tell() + (reply.length or 0) > UPLOAD_BYTES:
                    raise KoheraError(f"{url} is over 1 GB. Download it, and load the file.")
            if reply.length:
                raise KoheraError(f"The download of {url} broke off. Try again.")
    except (OSError, HTTPException, ValueError) as error:
        raise KoheraError(
            f"{url} could not be downloaded: {getattr(error, 'reason', error)}"
        ) from error
