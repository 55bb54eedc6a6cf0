"""Keeps what a generator made, so that only the first start pays for it."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

import numpy as np
from filelock import FileLock

from coney.fingerprint import cache_entry, source_fingerprint

T = TypeVar("T")


def cached(name: str, made_from: list[Path], make: Callable[[], T], key: str = "") -> T:
    """`make()`, run again only when `key`, the text files `made_from` or Coney code that they import change."""
    folder = cache_entry(f"content/{name}", f"{source_fingerprint(*made_from)}-{np.__version__}{key}")
    stored = folder / "made.pickle"
    with FileLock(folder / "lock"):
        try:
            return cast(T, pickle.loads(stored.read_bytes()))
        except (FileNotFoundError, EOFError, pickle.UnpicklingError):
            made = make()
            stored.write_bytes(pickle.dumps(made, pickle.HIGHEST_PROTOCOL))
            return made
