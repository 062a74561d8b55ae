"""Comments from a Pushshift or Arctic Shift dump: a JSON object a line, plain or in zstd."""

import io
import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any

import zstandard

from collection.records import Record
from collection.sources.reddit_comments import Participants, comment_record, subreddit_name
from collection.tables.roles import fold
from collection.tables.storage import File, file_at
from kohera.errors import KoheraError
from kohera.languages import get_language
from kohera.limits import ROW_BYTES
from kohera.progress import SILENT, Progress

_ZSTD_START = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")  # a frame, or padding
_SUBREDDIT = re.compile(r'"subreddit": ?"(\w+)"', re.ASCII)


def read_dump(
    path: Path, *, subreddit: str = "", progress: Progress = SILENT
) -> Iterator[Record | str]:
    """A record or a reason for each comment. An empty `subreddit` takes them all."""
    file = file_at(Path(path))
    wanted = fold(subreddit_name(subreddit))
    participants = Participants()
    is_empty = True
    for number, line in _lines(file, progress):
        is_empty = False
        # Nearly all of a monthly dump is other subreddits, which need no parsing. A line that
        # was cut off must reach the parser, to be reported.
        named = _SUBREDDIT.search(line) if wanted and line.endswith("}\n") else None
        if named and named[1].lower() != wanted:
            yield "other subreddit"
            continue
        row = _comment(line, f"{file.name}, line {number}")
        if wanted and fold(str(row.get("subreddit") or wanted)) != wanted:
            yield "other subreddit"
        else:
            participants.note(row)
            yield participants.marked(comment_record(row))
    if is_empty:
        raise KoheraError(f"{file.name} is empty. Download it again.")


def _lines(file: File, progress: Progress) -> Iterator[tuple[int, str]]:
    with file.open() as stream:
        is_packed = _ZSTD_START.match(stream.read(4))
        stream.seek(0)
        text: IO[str]
        if is_packed:
            unpacked = io.BufferedReader(_Unpacked(stream, file.name), 1024**2)
            text = io.TextIOWrapper(unpacked, "utf_8_sig")
        else:
            text = io.TextIOWrapper(stream, file.encoding(get_language("da")))
        for number, line in enumerate(iter(partial(text.readline, ROW_BYTES), ""), 1):
            if number % 2000 == 1:
                progress.update("Reading the dump", stream.tell(), file.size)
            if len(line) == ROW_BYTES:
                raise _not_a_dump(f"{file.name}, line {number}")
            if not line.isspace():
                yield number, line


def _comment(line: str, place: str) -> dict[str, Any]:
    line = line.strip().strip("\0")  # some Pushshift files are padded with NULs
    try:
        row = json.loads(line)  # orjson would refuse half an emoji
    except (ValueError, RecursionError):
        if line.startswith('{"'):
            raise KoheraError(f"{place} is cut off or damaged. Download the file again.") from None
        raise _not_a_dump(place) from None
    if not isinstance(row, dict):
        raise _not_a_dump(place)
    if "body" not in row:
        row = {key.strip().lower(): value for key, value in row.items()}
    if row.keys().isdisjoint(("body", "parent_id")):
        raise KoheraError(
            f"{place} has no body, so it is not a Reddit comment. "
            "Use a dump of comments (RC_… or …_comments), not of submissions."
        )
    return row


def _not_a_dump(place: str) -> KoheraError:
    return KoheraError(
        f"{place} is not a JSON object, as each line of a Reddit dump is. "
        "Collect other formats as a file."
    )


class _Unpacked(io.RawIOBase):
    """zstandard's own stream reader takes a truncated file for a complete one."""

    def __init__(self, stream: IO[bytes], name: str) -> None:
        self._blocks = self._unpack(stream, name)
        self._block = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._block:
            self._block = memoryview(next(filter(None, self._blocks), b""))
        size = min(len(buffer), len(self._block))
        buffer[:size], self._block = self._block[:size], self._block[size:]
        return size

    @staticmethod
    def _unpack(stream: IO[bytes], name: str) -> Iterator[bytes]:
        decompressor = zstandard.ZstdDecompressor(max_window_size=2**31)
        frame = decompressor.decompressobj()
        rest = b""
        # Small reads bound what one call can unpack to.
        while packed := rest or stream.read(4096):
            if frame.eof:
                frame = decompressor.decompressobj()
            try:
                yield frame.decompress(packed)
            except zstandard.ZstdError:
                raise KoheraError(f"{name} is damaged. Download it again.") from None
            rest = frame.unused_data
        if not frame.eof:
            raise KoheraError(f"{name} is cut off before its end. Download it again.")
