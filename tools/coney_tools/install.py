"""`coney-tools install`: copies a disc into a data folder, so that Coney plays without it.

A file is copied under another name and renamed once its hash is right, and the record that marks the install as
finished comes last. So the command can be stopped at any moment, and goes on from there when it is run again.
"""

import argparse
import hashlib
import json
import os
import shutil
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout

from coney.assets.ps2.files import Disc, DiscFile
from coney.assets.ps2.installed import RECORD, RECORD_FORMAT
from coney.assets.ps2.locate import find_disc, require_playable
from coney.assets.ps2.release import ARCHIVE, DIRECTORY, KNOWN_FILES
from coney.assets.ps2.source import Ps2Source
from coney.assets.ps2.wad import Wad
from coney.assets.xbox.source import XboxSource, movie_file
from coney.errors import ConeyError, warn
from coney.folders import GAME_FOLDER, XBOX_FOLDER, XBOX_RECORD, data_folder
from coney.saving import save_atomically
from coney_tools.disc.opening import add_disc_argument, some_of
from coney_tools.disc.xbox import add_xbox_argument, matched, open_xbox
from coney_tools.output import refuse_checkout
from coney_tools.progress import progress

_BLOCK = 4 << 20
_BLOCKS_A_FLUSH = 16
_SPARE_BYTES = 1 << 20
_CURE = "dump the disc again, or install it as it is with --as-is"


def configure(parser: argparse.ArgumentParser) -> None:
    add_disc_argument(parser)
    parser.add_argument("--to", "--data", metavar="DIR", type=Path, help="the data folder; by default the per-user one")
    add_xbox_argument(parser)
    parser.add_argument("--as-is", action="store_true", help="accept a modified, incomplete or damaged copy")


def _partial(path: Path) -> Path:
    return path.with_name(f"{path.name}.partial")


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def _expected_hashes(disc: Disc, as_is: bool) -> dict[str, str]:
    if not disc.is_known_release():
        warn("this is not the printing whose SHA-1s are known, so its files cannot be checked and parts may not work")
        end = max((entry.offset + entry.size for entry in Wad(disc).entries), default=0)
        if end > disc.files[ARCHIVE].size and not as_is:
            raise ConeyError(f"{ARCHIVE} is cut off, at {disc.files[ARCHIVE].size:,} of {end:,} bytes; {_CURE}")
        return {}
    if as_is:
        return {}
    for names, fault in ((disc.missing_files(), "it lacks"), (disc.misfit_files(), "the size is wrong for")):
        if names:
            raise ConeyError(f"{disc.path} is a damaged copy: {fault} {some_of(names)}; {_CURE}")
    return {name: known.sha1 for name, known in KNOWN_FILES.items()}


def _require_room(disc: Disc, game: Path) -> None:
    needed = sum(
        max(file.size - max(_size(game / name), _size(_partial(game / name))), 0) for name, file in disc.files.items()
    )
    free = shutil.disk_usage(next(folder for folder in (game, *game.absolute().parents) if folder.exists())).free
    if needed + _SPARE_BYTES > free:
        raise ConeyError(
            f"the game needs {needed / 1e9:.2f} GB more in {game}, and {free / 1e9:.2f} GB is free; "
            "make room, or choose another place with --to"
        )


def _require_same_disc(disc: Disc, data: Path) -> None:
    installed = data / GAME_FOLDER / DIRECTORY
    if (data / RECORD).exists() and installed.is_file() and installed.read_bytes() != disc.files[DIRECTORY].read():
        raise ConeyError(
            f"{data} holds an install of a different disc; remove {data / RECORD} to replace it, or use --to"
        )


class _Copier:
    """Hashes on one thread while a second writes and a third flushes to the disk."""

    def __init__(self, workers: ThreadPoolExecutor, advance: Callable[[float], None]) -> None:
        self._workers, self._advance = workers, advance

    def _append(self, source: BinaryIO, target: BinaryIO, digest: Any) -> None:
        flushes: list[Future[None]] = []
        for number, block in enumerate(iter(lambda: source.read(_BLOCK), b""), start=1):
            writing = self._workers.submit(target.write, block)
            digest.update(block)
            writing.result()
            if number % _BLOCKS_A_FLUSH == 0 and all(flush.done() for flush in flushes):
                flushes.append(self._workers.submit(os.fsync, target.fileno()))
            self._advance(len(block))
        for flush in flushes:
            flush.result()
        target.flush()
        os.fsync(target.fileno())

    def _finish(self, file: DiscFile, partial: Path) -> str:
        with file.open() as source, partial.open("a+b") as target:
            target.seek(0)
            digest = hashlib.file_digest(target, "sha1")
            self._advance(source.seek(target.tell()))
            self._append(source, target, digest)
        return digest.hexdigest()

    def copy(self, file: DiscFile, path: Path, expected: str | None) -> str:
        """Returns the SHA-1 of what is now at `path`."""
        partial = _partial(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        resumed = path.is_file() or partial.is_file()
        if resumed:
            expected = expected or file.sha1()  # what is there may be from another disc, or torn by a power cut
        if path.is_file() and DiscFile(path, 0, _size(path)).sha1() == expected:
            self._advance(file.size)
            partial.unlink(missing_ok=True)
            return str(expected)
        found = self._finish(file, partial)
        if resumed and found != expected:
            partial.unlink()
            self._advance(-file.size)
            found = self._finish(file, partial)
        if _size(partial) != file.size or found != (expected or found):
            partial.unlink()
            raise ConeyError(f"{path.name} is damaged or modified on the disc: its SHA-1 is not the known one; {_CURE}")
        partial.replace(path)
        return found


def _install(disc: Disc, data: Path, expected: dict[str, str]) -> None:
    total = sum(file.size for file in disc.files.values())
    files = {}
    with ThreadPoolExecutor(2) as workers, progress("Installing", total) as advance:
        for name, file in sorted(disc.files.items(), key=lambda item: item[1].start):  # a drive seeks slowly
            sha1 = _Copier(workers, advance).copy(file, data / GAME_FOLDER / name, expected.get(name))
            files[name] = {"size": file.size, "sha1": sha1}
    record = {"format": RECORD_FORMAT, "release": disc.boot_file(), "checked": bool(expected), "files": files}
    with _partial(data / RECORD).open("w", encoding="utf-8") as file_out:
        json.dump(record, file_out, indent=1, sort_keys=True)
        file_out.flush()
        os.fsync(file_out.fileno())
    _partial(data / RECORD).replace(data / RECORD)
    checked = ", each with the known SHA-1" if expected else ""
    print(f"installed {len(files)} files ({total / 1e9:.2f} GB) in {data / GAME_FOLDER}{checked}")


def _install_xbox(xbox: XboxSource, data: Path) -> None:
    movies = set(map(movie_file, xbox.matches.movies))
    files = {name: file for name, file in xbox.disc.files.items() if name in movies or not name.startswith("BIK/")}
    _require_room(Disc(xbox.disc.path, files), data / XBOX_FOLDER)
    (data / XBOX_RECORD).unlink(missing_ok=True)
    total = sum(file.size for file in files.values())
    with ThreadPoolExecutor(2) as workers, progress("Installing the Xbox's files", total) as advance:
        for name, file in files.items():
            _Copier(workers, advance).copy(file, data / XBOX_FOLDER / name, None)
    save_atomically(data / XBOX_RECORD, xbox.matches.stored())
    print(f"installed {len(files)} files ({total / 1e9:.2f} GB) in {data / XBOX_FOLDER}")


def run(options: argparse.Namespace) -> None:
    data = data_folder(options.to)
    refuse_checkout(data)
    disc = find_disc(options.disc)
    require_playable(disc)
    xbox = open_xbox(options.xbox)
    expected = _expected_hashes(disc, options.as_is)
    _require_same_disc(disc, data)
    _require_room(disc, data / GAME_FOLDER)
    (data / RECORD).parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock((data / RECORD).with_suffix(".lock"), blocking=False):
            _install(disc, data, expected)
            if xbox:
                _install_xbox(matched(Ps2Source(find_disc(data / GAME_FOLDER), warn), xbox), data)
    except Timeout:
        raise ConeyError(f"another install into {data} is running; wait for it to end") from None
    print(f"play with: coney play{f' --data {data}' if options.to else ''} --level level102")
