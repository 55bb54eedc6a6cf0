"""Names a cache entry after the code that made it, so that no edit or upgrade leaves it stale."""

import contextlib
import functools
import hashlib
import re
import shutil
import time
from pathlib import Path

from coney.folders import cache_folder

_ROOT = Path(__file__).parent.parent
# It begins with plain letters, which are found many times faster than the start of a line.
_IMPORT = re.compile(r"(coney(?:(?<=from coney)|(?<=import coney))[\w.]*)(?: import (\([^)]*\)|.*))?")
_KEEP_SECONDS = 30 * 24 * 3600


@functools.cache
def module_file(module: str) -> Path | None:
    stem = _ROOT.joinpath(*module.split("."))
    return next((path for path in (stem / "__init__.py", stem.with_suffix(".py")) if path.is_file()), None)


@functools.cache
def _read(path: Path) -> tuple[str, frozenset[Path]]:
    """A file's text, and the files of this package that it imports."""
    text = path.read_text(encoding="utf-8")
    modules = set()
    for package, names in _IMPORT.findall(text):
        modules.add(package)
        if (found := module_file(package)) and found.name == "__init__.py":
            modules.update(f"{package}.{name}" for name in re.findall(r"\w+", names))
    return text, frozenset(found for module in modules if (found := module_file(module)))


@functools.cache
def source_fingerprint(*files: Path) -> str:
    """A hash of text files and of all that they import from Coney, directly or not."""
    reached, waiting = set(files), list(files)
    while waiting:
        imported = _read(waiting.pop())[1] - reached
        reached |= imported
        waiting += imported
    return hashlib.sha256("\0".join(sorted(_read(path)[0] for path in reached)).encode()).hexdigest()[:20]


def cache_entry(name: str, fingerprint: str) -> Path:
    """The folder for one version of a cached thing. Making a new version clears out those over a month old."""
    folder = cache_folder() / name / fingerprint
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        for other in folder.parent.iterdir():
            with contextlib.suppress(FileNotFoundError):  # another process got there first
                if other.stat().st_mtime < time.time() - _KEEP_SECONDS:
                    shutil.rmtree(other, ignore_errors=True)
    return folder
