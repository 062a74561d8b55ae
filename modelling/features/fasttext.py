"""Averages word vectors from a fastText `.vec` file, which may be far larger than memory."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from kohera.errors import KoheraError
from modelling.features.cache import computed
from modelling.features.parses import pipeline
from modelling.workspace import Workspace


def mean_vectors(
    texts: Sequence[str], language: str, path: Path, workspace: Workspace
) -> np.ndarray:
    if not path.is_file():
        raise KoheraError(f"There is no file {path}. Name a fastText .vec file.")
    version = (path.stat().st_size, path.stat().st_mtime_ns)

    def average(new: list[str]) -> Iterator[bytes]:
        width, offsets = _index(path, version)
        with path.open("rb") as file:

            @cache
            def vector(word: str) -> np.ndarray | None:
                # Some fastText files are cased, and some are all in lower case.
                offset = offsets.get(word.encode()) or offsets.get(word.lower().encode())
                if offset is None:
                    return None
                file.seek(offset)
                return np.array(file.readline().split()[-width:], dtype=np.float32)

            for doc in pipeline(language).tokenizer.pipe(new):
                known = [found for token in doc if (found := vector(token.text)) is not None]
                yield np.mean(known or [np.zeros(width)], axis=0, dtype=np.float32).tobytes()

    found = computed(f"fasttext/{path}/{version}", texts, average, workspace, "Averaging vectors")
    return np.array([np.frombuffer(value, np.float32) for value in found])


@lru_cache(maxsize=1)
def _index(path: Path, _version: tuple[int, int]) -> tuple[int, dict[bytes, int]]:
    """The vectors' width, and where each word's line starts."""
    with path.open("rb") as file:
        header = file.readline(64).split()
        if len(header) != 2 or not all(number.isdigit() for number in header):
            raise KoheraError(
                f"{path.name} is not in fastText's text format. Use the unpacked .vec file."
            )
        offsets, position = {}, file.tell()
        for line in file:
            offsets[line.partition(b" ")[0]] = position
            position += len(line)
    return int(header[1]), offsets
