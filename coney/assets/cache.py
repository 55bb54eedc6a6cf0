"""Keeps what a generator made, so that only the first start pays for it."""

import contextlib
import pickle
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from typing import TypeVar, cast

import numpy as np

from coney.fingerprint import cache_entry, source_fingerprint
from coney.saving import exclusively

T = TypeVar("T")
MOST_BYTES = 256 << 20  # for all the versions of one thing
_UNFINISHED = (FileNotFoundError, EOFError, pickle.UnpicklingError)


def cached(name: str, made_from: list[Path], make: Callable[[], T], key: str = "") -> T:
    """`make()`, run again only when `key`, the text files `made_from` or Coney code that they import change."""
    folder = cache_entry(f"content/{name}", f"{source_fingerprint(*made_from)}-{np.__version__}{key}")
    stored = folder / "made.pickle"
    with contextlib.suppress(*_UNFINISHED):
        return cast(T, _read(stored))
    with exclusively(folder / "lock"):
        with contextlib.suppress(*_UNFINISHED):
            return cast(T, _read(stored))
        made = make()
        stored.write_bytes(pickle.dumps(made, pickle.HIGHEST_PROTOCOL))
        _drop_oldest_versions(stored)
        return made


def _read(stored: Path) -> object:
    with stored.open("rb") as file:
        return pickle.load(file)


def _drop_oldest_versions(newest: Path) -> None:
    """Each export of a map is a new version, and a large one takes 100 MB."""
    with contextlib.suppress(OSError):  # another process is using one, or clearing up too
        versions = sorted(newest.parents[1].glob(f"*/{newest.name}"), key=lambda path: -path.stat().st_mtime_ns)
        totals = accumulate([path.stat().st_size for path in versions])
        for path, total in zip(versions, totals, strict=True):
            if total > MOST_BYTES and path != newest:
                path.unlink()
