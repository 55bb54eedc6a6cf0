"""A disc's files, whether they lie in a folder or inside an image."""

import hashlib
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coney.assets.formats.binary import FormatError, require
from coney.assets.ps2.release import BOOT_FILE, BOOT_SETTINGS, DIRECTORY, KNOWN_FILES

_LARGEST_READ = 128 << 20  # several times the game's largest entry or track
_BOOT_NAME = r"S[A-Z]{3}_[0-9]{3}\.[0-9]{2}"
FOLDERS = ("IOP", "MODULES", "PSS")
_DISC_NAME = re.compile(rf"({'|'.join(FOLDERS)})/\w+\.\w+|WARRIORS\.(DIR|WAD)|SYSTEM\.CNF|{_BOOT_NAME}", re.ASCII)


def plain_name(name: str) -> str:
    """Copies of a disc differ in letter case, and in whether names keep ISO 9660's version."""
    return name.upper().removesuffix(";1")


def is_disc_name(name: str) -> bool:
    """Whether a plain name could be a file of the game. No other is read or copied, so none is a stray path."""
    return _DISC_NAME.fullmatch(name) is not None


class _Window(io.RawIOBase):
    """A stretch of a file, as a file of its own."""

    def __init__(self, path: Path, start: int, size: int) -> None:
        self._file, self._start, self._size, self._at = path.open("rb", buffering=0), start, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = max((0, self._at, self._size)[whence] + offset, 0)
        return self._at

    def readinto(self, buffer: Any) -> int:
        self._file.seek(self._start + self._at)
        count = self._file.readinto(memoryview(buffer)[: max(self._size - self._at, 0)])
        self._at += count
        return count

    def close(self) -> None:
        if hasattr(self, "_file"):  # not if opening it failed
            self._file.close()
        super().close()


@dataclass(frozen=True)
class DiscFile:
    """It holds no open handle, so any thread may read it."""

    path: Path
    start: int
    size: int

    def open(self) -> io.BufferedReader:
        return io.BufferedReader(_Window(self.path, self.start, self.size))

    def read(self, offset: int = 0, size: int | None = None) -> bytes:
        size = self.size if size is None else size
        require(0 <= size <= min(self.size - offset, _LARGEST_READ), f"no {size} bytes at {offset} in {self.size}")
        with self.open() as file:
            file.seek(offset)
            return file.read(size)

    def sha1(self) -> str:
        with self.open() as file:
            return hashlib.file_digest(file, "sha1").hexdigest()


@dataclass(frozen=True)
class Disc:
    path: Path
    files: Mapping[str, DiscFile]  # by plain name, such as "IOP/BFW.SND"

    def file(self, name: str) -> DiscFile:
        if name not in self.files:
            raise FormatError(f"the disc has no {name}")
        return self.files[name]

    def boot_file(self) -> str | None:
        """The executable's name, which is the release's serial number."""
        settings = self.files.get(BOOT_SETTINGS)
        named = settings.read(0, min(settings.size, 1024)).decode("latin-1").upper() if settings else ""
        found = re.search(_BOOT_NAME, " ".join([named, *self.files]))
        return found[0] if found else None

    def is_known_release(self) -> bool:
        """Whether this is a copy, sound or not, of the disc whose sizes and hashes are known."""
        return any(
            name in self.files and (self.files[name].size, self.files[name].sha1()) == KNOWN_FILES[name]
            for name in (DIRECTORY, BOOT_FILE)
        )

    def missing_files(self) -> list[str]:
        return [name for name in KNOWN_FILES if name not in self.files]

    def misfit_files(self) -> list[str]:
        """Those whose size is not the known one."""
        return [
            name for name, known in KNOWN_FILES.items() if name in self.files and self.files[name].size != known.size
        ]
