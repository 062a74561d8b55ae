"""Writes a release's texts and ratings in one pass, and counts what its descriptions need."""

from collections import Counter
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field, fields
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import orjson
import pyarrow as pa
import pyarrow.csv
import pyarrow.json
import pyarrow.parquet

from annotation.releases.files.rows import SPLITS, Entry, Row

_TYPES = {str: pa.string(), int: pa.int64(), bool: pa.bool_()}
SCHEMA = pa.schema([(column.name, _TYPES[column.type]) for column in fields(Row)])  # type: ignore[index]
TSV_COLUMNS = ["text", "domain", "rating"]
_CHUNK = 4000


@dataclass
class Counts:
    labels: Counter[tuple[str, str, int]] = field(default_factory=Counter)  # split, domain, level
    origins: Counter[tuple[str, bool]] = field(default_factory=Counter)  # label source, by model
    licences: Counter[tuple[str, str]] = field(default_factory=Counter)  # source, licence
    ratings: list[tuple[str, str, int, str]] = field(
        default_factory=list
    )  # as agreement takes them


class _SplitFiles:
    def __init__(self, folder: Path, split: str, stack: ExitStack) -> None:
        self.jsonl: BinaryIO = stack.enter_context((folder / f"{split}.jsonl").open("wb"))
        self.tsv: BinaryIO = stack.enter_context((folder / f"{split}.tsv").open("wb"))
        self.tsv.write("\t".join(TSV_COLUMNS).encode() + b"\n")
        self.parquet = stack.enter_context(
            # Statistics would copy the first and last text into the footer.
            pyarrow.parquet.ParquetWriter(
                folder / f"{split}.parquet",
                SCHEMA,
                use_dictionary=[name for name in SCHEMA.names if name != "text"],
                write_statistics=False,
            )
        )

    def write(self, lines: bytes) -> None:
        self.jsonl.write(lines)
        table = pyarrow.json.read_json(
            pa.BufferReader(lines),
            pyarrow.json.ReadOptions(use_threads=False, block_size=len(lines)),
            pyarrow.json.ParseOptions(explicit_schema=SCHEMA),
        )
        self.parquet.write_table(table)
        options = pyarrow.csv.WriteOptions(include_header=False, delimiter="\t")
        pyarrow.csv.write_csv(table.select(TSV_COLUMNS), self.tsv, options)


def write_data(folder: Path, entries: Iterable[Entry]) -> Counts:
    counts, stream = Counts(), iter(entries)
    with ExitStack() as stack:
        files = {split: _SplitFiles(folder, split, stack) for split in SPLITS}
        ratings = stack.enter_context((folder / "ratings.jsonl").open("wb"))
        # Arrow releases the interpreter, so a chunk is written while the next one is read.
        writer = stack.enter_context(ThreadPoolExecutor(1))
        writes: list[Future[None]] = []
        while chunk := list(islice(stream, _CHUNK)):
            _count(counts, chunk)
            ratings.write(_lines(rating for entry in chunk for rating in entry.ratings))
            lines = {split: _lines(e.row for e in chunk if e.split == split) for split in SPLITS}
            for write in writes:
                write.result()
            writes = [
                writer.submit(files[split].write, lines[split]) for split in SPLITS if lines[split]
            ]
        for write in writes:
            write.result()
    return counts


def _lines(rows: Iterable[Any]) -> bytes:
    return b"".join([orjson.dumps(row) + b"\n" for row in rows])


def _count(counts: Counts, chunk: list[Entry]) -> None:
    counts.labels.update((e.split, e.row.domain, e.row.rating) for e in chunk)
    counts.origins.update((e.row.label_source, e.row.model_labelled) for e in chunk)
    counts.licences.update((e.row.source, e.row.licence) for e in chunk)
    for entry in chunk:
        for rating in entry.ratings:
            counts.ratings.append((rating.id, rating.annotator, rating.rating, entry.row.domain))
