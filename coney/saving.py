"""Writes what a player keeps, so that a crash or a full disk leaves the old file whole."""

import contextlib
import os
import re
import secrets
from pathlib import Path

_UNSAFE = re.compile(r"[^\w.+~ -]|^[. ]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))", re.ASCII | re.IGNORECASE)
_LONGEST_NAME = 120


def safe_path(name: str) -> str:
    """A relative path that means the same on every system."""
    return "/".join(_UNSAFE.sub("_", part[-_LONGEST_NAME:]) or "_" for part in name.split("/"))


def save_atomically(path: Path, content: bytes) -> None:
    path = path.resolve()  # a link keeps pointing at the file
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def exclusively(lock: Path) -> contextlib.AbstractContextManager[object]:
    """Makes other processes that ask for the same lock wait."""
    from filelock import FileLock  # slow to import, and a warm start writes nothing

    return FileLock(lock)
