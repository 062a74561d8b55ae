"""A release as one zip, a spreadsheet or a copy. None is stored, so none can outlive an erasure."""

import io
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import fields
from pathlib import Path
from typing import IO, Any

from django.http import FileResponse, StreamingHttpResponse

from annotation.loading.readers import is_release
from annotation.models import Release
from annotation.releases.files.rows import RatingRow, Row, read_lines
from kohera.errors import KoheraError

CELL_CHARACTERS = 32_767
SHEET_ROWS = 1_048_575


def as_zip(release: Release) -> StreamingHttpResponse:
    disposition = f'attachment; filename="{release.name}.zip"'
    return StreamingHttpResponse(
        _zip(release), content_type="application/zip", headers={"Content-Disposition": disposition}
    )


def as_spreadsheet(release: Release) -> FileResponse:
    import xlsxwriter

    if max(release.manifest[name] for name in ("train", "test", "ratings")) > SHEET_ROWS:
        raise KoheraError("This release has more rows than a spreadsheet holds. Download the zip.")
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        for name, shape in (("train", Row), ("test", Row), ("ratings", RatingRow)):
            sheet, columns = book.add_worksheet(name), [field.name for field in fields(shape)]
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, len(columns), 14)
            sheet.set_column(1, 1, 100 if shape is Row else 14)
            sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
            for number, line in enumerate(read_lines(release.path / f"{name}.jsonl"), 1):
                _write_row(sheet, number, [line[column] for column in columns])
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{release.name}.xlsx")


def check_destination(folder: Path) -> None:
    if folder.exists() and not (
        folder.is_dir() and (not any(folder.iterdir()) or is_release(folder))
    ):
        raise KoheraError(f"{folder} is in use. Give --out a new or empty folder.")
    folder.mkdir(parents=True, exist_ok=True)


def copy(release: Release, folder: Path) -> None:
    if folder.resolve() != release.path:
        shutil.copytree(release.path, folder, dirs_exist_ok=True)


def _write_row(sheet: Any, number: int, values: list[Any]) -> None:
    overflow = len(values)
    for column, value in enumerate(values):
        if not isinstance(value, str):
            sheet.write(number, column, value)
            continue
        # Written as strings, so that nothing is taken for a formula, a number or a link.
        sheet.write_string(number, column, value[:CELL_CHARACTERS])
        for start in range(CELL_CHARACTERS, len(value), CELL_CHARACTERS):
            sheet.write_string(number, overflow, value[start : start + CELL_CHARACTERS])
            overflow += 1


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self.blocks: list[bytes] = []

    def write(self, block: Any) -> int:
        self.blocks.append(bytes(block))
        return len(block)

    def drain(self) -> bytes:
        written, self.blocks = b"".join(self.blocks), []
        return written


def _zip(release: Release) -> Iterator[bytes]:
    pipe = _Pipe()
    with ExitStack() as stack:
        # All are opened first, so that a redaction meanwhile cannot mix two states.
        files: dict[Path, IO[bytes]] = {
            path: stack.enter_context(path.open("rb")) for path in sorted(release.path.iterdir())
        }
        with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for path, file in files.items():
                large = path.stat().st_size > 2**30
                with archive.open(f"{release.name}/{path.name}", "w", force_zip64=large) as member:
                    while block := file.read(2**20):
                        member.write(block)
                        yield pipe.drain()
    yield pipe.drain()
