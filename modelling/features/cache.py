"""Keeps what was computed from a text under the text's hash, so that it is computed once."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path

from modelling.workspace import Workspace

FILE = "features.sqlite3"
# Work is stored this often, so that an interrupted job loses little.
BATCH = 128


def computed(
    kind: str,
    texts: Sequence[str],
    compute: Callable[[list[str]], Iterable[bytes]],
    workspace: Workspace,
    stage: str,
) -> Iterator[bytes]:
    """A value for each text. `compute` is called for the new texts, and not at all without any.

    `kind` names the computation with everything that affects it.
    """
    keys = [_key(text) for text in texts]
    with closing(_open(workspace.cache)) as database:
        query = "SELECT value FROM features WHERE kind = ? AND text = ?"
        is_known = query.replace("value", "1")
        new = {
            key: text
            for key, text in zip(keys, texts, strict=True)
            if not database.execute(is_known, (kind, key)).fetchone()
        }
        if new:
            workspace.progress.update(stage, 0, len(new))
            workspace.progress.log(f"{stage}: {len(new)} new of {len(keys)}.")
            pairs = zip(new, compute(list(new.values())), strict=True)
            done = 0
            while batch := [(kind, key, value) for key, value in islice(pairs, BATCH)]:
                with database:
                    database.executemany("INSERT OR IGNORE INTO features VALUES (?, ?, ?)", batch)
                done += len(batch)
                workspace.progress.update(stage, done, len(new))
        for key, text in zip(keys, texts, strict=True):
            found = database.execute(query, (kind, key)).fetchone()
            # An erasure may have taken it since it was stored.
            yield found[0] if found else next(iter(compute([text])))


def forget(folder: Path, texts: Iterable[str]) -> None:
    """Overwrites everything that was computed from these texts."""
    if not (folder / FILE).exists():
        return
    with closing(_open(folder)) as database, database:
        database.execute("PRAGMA secure_delete = ON")
        database.executemany("DELETE FROM features WHERE text = ?", ([_key(t)] for t in texts))


def _key(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()


def _open(folder: Path | None) -> sqlite3.Connection:
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(folder / FILE if folder else ":memory:", timeout=60)
    database.execute(
        "CREATE TABLE IF NOT EXISTS features (kind TEXT, text BLOB, value BLOB, UNIQUE(text, kind))"
    )
    return database
