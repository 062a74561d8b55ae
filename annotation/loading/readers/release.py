"""Reads one of Kohera's own releases, as a folder or a zip."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Any

from annotation.loading.readers.labels import Levels
from annotation.releases.files.rows import SPLITS
from collection.records import Record, Vote
from collection.tables import Row
from collection.tables.json_files import json_lines, parse_json
from collection.tables.objects import flatten
from collection.tables.storage import File, files_in, is_container
from collection.tables.table import too_long
from kohera import limits
from kohera.errors import KoheraError
from kohera.languages import Language

FORMAT_VERSION = 1


def is_release(path: Path) -> bool:
    return _find(path) is not None


def manifest_of(path: Path) -> dict[str, Any] | None:
    found = _find(path)
    return found[0] if found else None


def read_release(
    path: Path, language: Language, scale: tuple[int, int], *, split: str = "", domain: str = ""
) -> Iterator[Record]:
    found = _find(path)
    if found is None:
        raise KoheraError(f"{path.name} is not a Kohera release: it has no manifest.json.")
    manifest, files = found
    _check(path.name, manifest, files, language, scale)
    levels = Levels(scale, None)
    votes: defaultdict[str, list[Vote]] = defaultdict(list)
    for row, cells in _rows(files["ratings.jsonl"]):
        with _complete(row):
            if (value := levels.read(cells["rating"], row)) is not None:
                by_model = cells.get("model_labelled") == "true"
                votes[cells["id"]].append(Vote(value, cells["annotator"], by_model))
    for own_split in SPLITS:
        for row, cells in _rows(files[f"{own_split}.jsonl"]):
            with _complete(row):
                label = levels.read(cells["rating"], row)
                own_votes = votes.pop(cells["id"], [])
                if label is not None and cells["label_source"] == "imported":
                    own_votes.append(Vote(label, by_model=cells.get("model_labelled") == "true"))
                source: Any = cells["source"]
                record = Record(
                    text=cells["text"],
                    domain=domain or cells["domain"],
                    source=source if source in ("reddit", "wikipedia") else "file",
                    source_id=cells["id"],
                    thread=cells.get("group", ""),
                    url=cells.get("url", ""),
                    licence=cells.get("licence", ""),
                    split=split or own_split,
                    votes=tuple(own_votes),
                    adjudicated=label if cells["label_source"] == "adjudicated" else None,
                )
            yield record


def _find(path: Path) -> tuple[dict[str, Any], dict[str, File]] | None:
    """The manifest and the files beside it, at the top or inside one folder."""
    files = files_in(path) if is_container(path) else []
    releases = []
    for file in files:
        name = PurePosixPath(file.name)
        if name.name == "manifest.json" and len(name.parts) <= 2 and file.size < limits.ROW_BYTES:
            with file.open() as stream:
                manifest = parse_json(stream.read(), file.name)
            if isinstance(manifest, dict) and manifest.get("format") == "kohera-release":
                folder = file.name.removesuffix(name.name)
                releases.append((manifest, {f.name.removeprefix(folder): f for f in files}))
    if len(releases) > 1:
        raise KoheraError(f"{path.name} holds several releases. Load one of them.")
    return releases[0] if releases else None


def _check(
    name: str,
    manifest: dict[str, Any],
    files: dict[str, File],
    language: Language,
    scale: tuple[int, int],
) -> None:
    version, checksums = manifest.get("format_version"), manifest.get("files")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise KoheraError(f"{name} was made by a newer Kohera. Upgrade Kohera to load it.")
    if version != FORMAT_VERSION or not isinstance(checksums, dict):
        raise KoheraError(f"The manifest of {name} is damaged. Download the release again.")
    # A 3 on a scale of three is not a 3 on a scale of five.
    if (manifest.get("language"), manifest.get("scale")) != (language.code, list(scale)):
        raise KoheraError(
            f"{name} has the language {manifest.get('language')!r} and the scale "
            f"{manifest.get('scale')!r}, but the project has {language.code!r} and {list(scale)}. "
            "Load it into a project that matches."
        )
    for file_name in (f"{stem}.jsonl" for stem in (*SPLITS, "ratings")):
        if file_name not in files:
            raise KoheraError(f"{name} lacks {file_name}. Download the release again.")
        with files[file_name].open() as stream:
            digest = hashlib.file_digest(stream, "sha256")  # type: ignore[call-overload]
        if digest.hexdigest() != checksums.get(file_name):
            raise KoheraError(
                f"{file_name} in {name} does not match its checksum. Download the release again "
                "or, if you edited the file, load it by itself."
            )


def _rows(file: File) -> Iterator[tuple[Row, dict[str, str]]]:
    place = f"{file.name}, line"
    for number, item in json_lines(file):
        cells = flatten(item, file.name) if isinstance(item, dict) else {}
        if len(cells.get("text", "")) > limits.TEXT_CHARACTERS:
            raise too_long(f"{place} {number}")
        yield Row(number, [], place), {key: cell.replace("\0", "") for key, cell in cells.items()}


@contextmanager
def _complete(row: Row) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise row.error(f"the field {error} is missing. Download the release again.") from None
