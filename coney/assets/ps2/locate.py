"""From the path that a player gives to the disc that they mean."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from coney.assets.ps2.files import FOLDERS, Disc, DiscFile, is_disc_name, plain_name
from coney.assets.ps2.release import ARCHIVE, BOOT_FILE, DIRECTORY
from coney.errors import ConeyError

_DEEPEST_SEARCH = 2  # as from a data folder to game/ps2
_MOST_FOLDERS_SEARCHED = 500
_IMAGE_SUFFIXES = (".iso", ".chd", ".bin", ".cue", ".zip", ".7z", ".rar", ".cso", ".zso")


def _listing(folder: Path) -> dict[str, Path]:
    with contextlib.suppress(PermissionError):
        return {plain_name(path.name): path for path in sorted(folder.iterdir())}
    return {}


def _folder_disc(folder: Path) -> Disc:
    found = _listing(folder)
    for inner in FOLDERS:
        if inner in found and found[inner].is_dir():
            found |= {f"{inner}/{name}": path for name, path in _listing(found[inner]).items()}
    paths = {name: path for name, path in found.items() if is_disc_name(name) and path.is_file()}
    return Disc(folder, {name: DiscFile(path, 0, path.stat().st_size) for name, path in paths.items()})


def _image_disc(path: Path) -> Disc:
    from coney.assets.ps2.image import image_files  # an install starts without pycdlib

    files = image_files(path)
    # A rebuilt image may have the game one folder down.
    prefix = min((name.removesuffix(ARCHIVE) for name in files if name.split("/")[-1] == ARCHIVE), key=len, default="")
    inside = {name.removeprefix(prefix): file for name, file in files.items() if name.startswith(prefix)}
    return Disc(path, {name: file for name, file in inside.items() if is_disc_name(name)})


def _holds_archive(folder: Path) -> bool:
    return not _listing(folder).keys().isdisjoint((ARCHIVE, DIRECTORY))


def _folders_below(top: Path) -> Iterator[Path]:
    folders = [top]
    for _ in range(_DEEPEST_SEARCH):
        folders = [path for folder in folders for path in _listing(folder).values() if os.path.isdir(path)]  # noqa: PTH112
        del folders[_MOST_FOLDERS_SEARCHED:]
        yield from folders


def _near_folder(folder: Path) -> Disc:
    if _holds_archive(folder):
        return _folder_disc(folder)
    below = [inner for inner in _folders_below(folder) if _holds_archive(inner)]
    if not below and _holds_archive(folder.resolve().parent):
        return _folder_disc(folder.resolve().parent)
    images = [path for path in _listing(folder).values() if path.suffix.lower() in _IMAGE_SUFFIXES and path.is_file()]
    found = below or [path for path in images if path.suffix.lower() == ".iso"] or images[:1]
    if len(found) > 1:
        raise ConeyError(
            f"{folder} holds more than one disc, such as {found[0].name} and {found[1].name}; give the one"
        )
    if below:
        return _folder_disc(below[0])
    here = _folder_disc(folder)
    return _image_disc(found[0]) if found and not here.boot_file() else here


def find_disc(path: Path) -> Disc:
    """Any release of the game: an image, a drive, its folder, one of its files, or a folder above or below."""
    path = path.expanduser()
    if not path.exists():
        raise ConeyError(f"there is no {path}; give an .iso of the game, or the folder with {ARCHIVE}")
    if path.is_dir():
        disc = _near_folder(path)
    elif is_disc_name(plain_name(path.name)):
        disc = _folder_disc(path.parent)
    else:
        disc = _image_disc(path)
    if ARCHIVE in disc.files or DIRECTORY in disc.files or disc.boot_file() == BOOT_FILE:
        return disc
    if boot := disc.boot_file():
        raise ConeyError(f"{disc.path} is another PS2 game ({boot}); Coney needs The Warriors ({BOOT_FILE})")
    raise ConeyError(
        f"{disc.path} is not The Warriors: it has no {ARCHIVE}; give an .iso of the PS2 game, or its folder"
    )


def require_playable(disc: Disc) -> None:
    """Refuse another region's disc, or one without its archive."""
    boot = disc.boot_file()
    if boot not in (BOOT_FILE, None):
        raise ConeyError(
            f"{disc.path} is another region's release of The Warriors ({boot}), whose formats are not documented\n"
            f"Coney needs the North American disc (NTSC-U, {BOOT_FILE})"
        )
    for name in (DIRECTORY, ARCHIVE):
        if name not in disc.files:
            raise ConeyError(f"{disc.path} is an incomplete copy: it has no {name}; copy the whole disc again")
