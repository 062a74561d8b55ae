"""Finds, downloads and loads a language's spaCy pipeline."""

from __future__ import annotations

import asyncio
import os
import tempfile
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from kohera.errors import KoheraError
from kohera.languages import Language

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline

VERSION = "3.8.0"


def _setting(language: Language) -> str:
    return f"KOHERA_SPACY_{language.code.upper()}"


@cache
def load_pipeline(language: Language, exclude: tuple[str, ...] = ()) -> Pipeline:
    """The language's pipeline without the components in `exclude`, downloaded on first use."""
    import spacy

    location = os.environ.get(_setting(language)) or _downloaded(language)
    try:
        return spacy.load(location, exclude=exclude)
    except OSError as error:
        raise KoheraError(
            f"The {language.name} language model could not be loaded from {location}. "
            f"Set {_setting(language)} to the folder or package of {language.pipeline}."
        ) from error


def _downloaded(language: Language) -> Path:
    folder = user_cache_path("kohera", ensure_exists=True) / f"{language.pipeline}-{VERSION}"
    if not folder.exists():
        _download(language, folder)
    return folder


def _download(language: Language, folder: Path) -> None:
    # spaCy's pipelines are not on PyPI; conda-forge has them.
    from filelock import FileLock
    from rattler import Channel, Client
    from rattler.package_streaming import download_and_extract

    package = f"spacy-model-{language.pipeline}-{VERSION}-pyhd8ed1ab_0.conda"
    url = f"{Channel('conda-forge').base_url}noarch/{package}"
    checksum = bytes.fromhex(language.pipeline_sha256)
    with FileLock(f"{folder}.lock"), tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        if folder.exists():
            return
        try:
            received, _ = asyncio.run(download_and_extract(Client(), url, Path(scratch), checksum))
            if received != checksum:
                raise ValueError("its checksum is wrong")
        except Exception as error:
            raise KoheraError(
                f"The {language.name} language model could not be downloaded ({error}). Check the "
                f"connection, or set {_setting(language)} to a folder with {language.pipeline}."
            ) from error
        Path(scratch, "site-packages", language.pipeline, folder.name).rename(folder)
