"""The data folder, which holds all of a site's state."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

from kohera.errors import KoheraError


def open_home() -> Path:
    home = Path(os.environ.get("KOHERA_HOME") or user_data_path("kohera")).expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name in ("inbox", "uploads", "locks"):
            (home / name).mkdir(exist_ok=True)
    except OSError as error:
        raise KoheraError(
            f"The data folder {home} cannot be used: {error.strerror}. Set KOHERA_HOME to another."
        ) from error
    return home


def write_private(path: Path, content: str, *, replace: bool = True) -> None:
    """Write a file that only this user can read, all at once."""
    draft = path.with_name(f".{secrets.token_hex(8)}")
    draft.touch(mode=0o600)
    draft.write_text(content)
    if replace:
        draft.replace(path)
        return
    try:
        # Linking fails if another process got there first, and then its content stands.
        os.link(draft, path)
    except FileExistsError:
        pass
    finally:
        draft.unlink()


def secret_key(home: Path) -> str:
    path = home / "secret-key"
    if not path.exists():
        write_private(path, secrets.token_urlsafe(50), replace=False)
    return path.read_text()


def site_url(home: Path) -> str:
    """KOHERA_URL, or else the address that `serve` last used."""
    last_served = home / "url"
    fallback = last_served.read_text() if last_served.exists() else "http://127.0.0.1:8000"
    url = (os.environ.get("KOHERA_URL") or fallback).rstrip("/")
    if not url.startswith(("http://", "https://")) or url.count("/") != 2:
        raise KoheraError(f"KOHERA_URL must look like https://kohera.example.org, not {url}.")
    return url
