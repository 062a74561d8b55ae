"""Finds a transformer by hub name or folder. Importing this loads no heavy library."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from kohera.errors import KoheraError

_MODEL_FILES = (".json", ".safetensors", ".bin", ".model", ".txt")


@dataclass(frozen=True)
class Encoder:
    name: str
    revision: str  # the hub's commit, or a checksum of the folder
    adapted: Path | None = None  # weights from further pretraining, which replace its own

    @property
    def identity(self) -> str:
        return f"{self.revision}/{self.adapted.stem}" if self.adapted else self.revision

    @classmethod
    def find(cls, name: str, revision: str = "") -> Encoder:
        """The encoder as it is now, or at the revision that a saved model was trained on."""
        if not Path(name).is_dir():
            return cls(name, revision or _hub_revision(name))
        files = sorted(path for path in Path(name).iterdir() if path.suffix in _MODEL_FILES)
        found = _checksum(tuple((path, path.stat().st_mtime_ns) for path in files))
        if revision and found != revision:
            raise KoheraError(f"The encoder in {name} has changed since training. Train again.")
        return cls(name, found)

    def load(self, auto_class: str, **options: Any) -> Any:
        """Calls a transformers `Auto` class, which reaches the hub only for files it lacks."""
        loaded = self._original(auto_class, options)
        if self.adapted and auto_class == "AutoModel":
            from safetensors.torch import load_file

            loaded.load_state_dict(load_file(self.adapted), strict=False)
        return loaded

    def _original(self, auto_class: str, options: dict[str, Any]) -> Any:
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        load = getattr(transformers, auto_class).from_pretrained
        options |= {"revision": self.revision, "trust_remote_code": False}
        with _naming_failure(self.name):
            if auto_class != "AutoTokenizer" or Path(self.name).is_dir() or self._has_tokenizer():
                try:
                    return load(self.name, local_files_only=True, **options)
                except OSError:
                    pass
            return load(self.name, **options)

    def _has_tokenizer(self) -> bool:
        # Given a config alone, transformers makes an empty tokenizer and raises nothing.
        return any(
            _cached(self.name, file, self.revision) for file in ("tokenizer.json", "vocab.txt")
        )


def _cached(name: str, file: str, revision: str | None = None) -> str | None:
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(name, file, revision=revision)
    return path if isinstance(path, str) else None


def _hub_revision(name: str) -> str:
    from huggingface_hub import hf_hub_download

    with _naming_failure(name):
        return Path(
            _cached(name, "config.json") or hf_hub_download(name, "config.json")
        ).parent.name


@cache
def _checksum(files: tuple[tuple[Path, int], ...]) -> str:
    digest = hashlib.sha256()
    for path, _modified in files:
        with path.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()[:40]


@contextmanager
def _naming_failure(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:
        # The hub client, transformers and safetensors share no base class for their errors.
        line = str(error.__cause__ or error).strip().partition("\n")[0]
        cause = (
            line.partition(". ")[0].removesuffix(": None.").rstrip(".")[:200]
            or type(error).__name__
        )
        raise KoheraError(
            f"The encoder {name} could not be downloaded or loaded ({cause}). "
            "Check its name and the connection, or name a folder that holds it."
        ) from error
