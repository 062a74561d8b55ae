"""Files on disk, in folders and in zips, opened as bytes or as text."""

import codecs
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from charset_normalizer import from_bytes

from kohera import limits
from kohera.errors import KoheraError
from kohera.languages import Language

_SAMPLE_BYTES = 64 * 1024
_LFS_POINTER = b"version https://git-lfs"
# What UTF-8's commonest letters, punctuation and emoji become in Windows-1252 and GB18030.
_MISREAD = re.compile("Ã[¦¸¥†˜…©¤¶¼]|Â[\xa0§°«»½´]|â€|ðŸ|ï»¿|鐨|銆|锛[^子]")

# Half an emoji becomes U+FFFD. Any other undecodable byte is still an error.
_HALF_EMOJI = "kohera-half-emoji"
codecs.register_error(
    _HALF_EMOJI, lambda error: ("\ufffd", codecs.lookup_error("surrogatepass")(error)[1])
)


@dataclass(frozen=True)
class File:
    name: str  # within its folder or zip, if it is in one
    size: int
    opener: Callable[[], IO[bytes]]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with _reading(self.name), self.opener() as stream:
            if stream.read(len(_LFS_POINTER)) == _LFS_POINTER:
                raise KoheraError(
                    f"{self.name} is a Git LFS pointer, not the data. Run git lfs pull."
                )
            stream.seek(0)
            yield stream

    @contextmanager
    def open_text(self, encoding: str) -> Iterator[IO[str]]:
        with self.open() as stream, io.TextIOWrapper(stream, encoding, _HALF_EMOJI) as text:
            yield text

    def encoding(self, language: Language) -> str:
        with self.open() as stream:
            blocks = iter(partial(stream.read, _SAMPLE_BYTES), b"")
            sample = next((block for block in blocks if not block.isascii()), b"")
        if len(sample) == _SAMPLE_BYTES:
            # A sample must not end inside a character.
            ends = (end for end in range(len(sample), 0, -2) if sample[end - 1] < ord("0"))
            sample = sample[: next(ends, None)]
        # Half an emoji must not count against UTF-8. This makes it a whole character.
        sample = re.sub(rb"\xed(?=[\xa0-\xbf])", b"\xee", sample)
        candidates = ["utf_8", "utf_16", language.legacy_encoding]
        match = from_bytes(sample, cp_isolation=candidates, preemptive_behaviour=False).best()
        if match is None:
            raise _not_text(self.name)
        if not match.encoding.startswith("utf"):
            self._refuse_misread(match.encoding)
        return "utf_8_sig" if match.encoding == "utf_8" else match.encoding

    def _refuse_misread(self, encoding: str) -> None:
        """A legacy encoding accepts nearly any bytes, so a damaged UTF-8 file passes for one."""
        with self.open_text(encoding) as text:
            for number, line in enumerate(iter(partial(text.readline, limits.ROW_BYTES), ""), 1):
                if garbled := _MISREAD.search(line):
                    raise KoheraError(
                        f"{self.name} mixes UTF-8 with bytes of another encoding, so line {number} "
                        f"would show “{garbled[0]}”. Open it as UTF-8, mend each � and save it."
                    )


def file_at(path: Path, name: str = "") -> File:
    # A name from disk can hold bytes that no database or page will take.
    name = os.fsencode(name or path.name).decode(errors="replace")
    with _reading(name):
        return File(name, path.stat().st_size, lambda: path.open("rb"))


def is_container(path: Path) -> bool:
    return path.suffix.lower() == ".zip" or path.is_dir()


def files_in(path: Path) -> list[File]:
    """The files of a folder or zip by name, less hidden ones and links, which may lead anywhere."""
    if path.is_dir():
        files = [
            file_at(child, child.relative_to(path).as_posix())
            for child in path.rglob("*")
            if child.is_file() and not child.is_symlink()
        ]
    else:
        with _reading(path.name):
            files = unzip(path.name, path, limits.UNPACKED_BYTES)
    return sorted((file for file in files if not _is_hidden(file.name)), key=lambda f: f.name)


def unzip(name: str, source: Path | IO[bytes], most: int) -> list[File]:
    archive = zipfile.ZipFile(source)
    members = [member for member in archive.infolist() if not member.is_dir()]
    if any(member.flag_bits & 1 for member in members):
        raise KoheraError(f"{name} is protected by a password. Save it without one.")
    # zipfile stops at a member's declared size, so a false declaration gains nothing.
    size = sum(member.file_size for member in members)
    packed = sum(member.compress_size for member in members)
    if size > most:
        raise too_large(name, most)
    if size > max(limits.ROW_BYTES, packed * limits.UNPACKED_RATIO):
        raise KoheraError(
            f"{name} unpacks to more than the limit of {limits.UNPACKED_RATIO} times its size. "
            "Send its contents unpacked."
        )
    return [
        File(member.filename.replace("\\", "/"), member.file_size, partial(archive.open, member))
        for member in members
    ]


def too_large(name: str, most: int) -> KoheraError:
    return KoheraError(
        f"{name} holds more than the limit of {most // 1024**2:,} MiB when unpacked. "
        "Split it, or save it as CSV or JSONL."
    )


def _is_hidden(name: str) -> bool:
    # Besides dot files: what macOS adds to a zip, Office's lock files and Windows' folder settings.
    return any(
        part.lower().startswith((".", "__macosx", "~$", "thumbs.db", "desktop.ini"))
        for part in PurePosixPath(name).parts
    )


def _not_text(name: str) -> KoheraError:
    return KoheraError(
        f"{name} mixes two encodings, or is not text in one that Kohera knows. Save it as UTF-8."
    )


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise KoheraError(f"{name} does not exist. Check the path.") from None
    except UnicodeError:
        raise _not_text(name) from None
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError):
        raise damaged(name) from None
    except OSError as error:
        if error.strerror is None:
            raise damaged(name) from None
        raise KoheraError(f"{name} cannot be read: {error.strerror}.") from None


def damaged(name: str) -> KoheraError:
    return KoheraError(
        f"{name} is damaged, has a password or is not what its name says. Save it again."
    )


def empty(name: str) -> KoheraError:
    return KoheraError(f"{name} is empty. Export it again.")
