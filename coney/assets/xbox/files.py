"""Finds the Xbox disc's files in a full image, an XISO or a folder."""

import re
from collections.abc import Iterator
from pathlib import Path

from construct import Bytes, Int8ul, Int16ul, Int32ul

from coney.assets.formats.binary import FormatError, Layout, require, span, text
from coney.assets.ps2.files import Disc, DiscFile
from coney.errors import ConeyError

INDEX = "XBOXWAD.IDX"
MAGIC = b"MICROSOFT*XBOX*MEDIA"
SECTOR = 2048
VOLUME_AT = 32 * SECTOR
VOLUME = Layout("volume descriptor", "magic" / Bytes(20), "sector" / Int32ul, "size" / Int32ul)
ENTRY = Layout(
    "directory entry",
    *("left" / Int16ul, "right" / Int16ul, "sector" / Int32ul, "size" / Int32ul),
    *("attributes" / Int8ul, "name_length" / Int8ul),
)
FOLDER = 0x10
_BASES = (0, 0x18300000)  # where the game's partition starts in an XISO, and in a full image
_NO_LINK = (0, 0xFFFF)
_LONGEST_TABLE = 4 * 0xFFFF + 512  # as far as a link reaches
_WANTED = re.compile(r"XBOXWAD\.IDX|\w+\.WAD\d+|BIK/\w+_HD\.BIK", re.ASCII)


def is_wanted(name: str) -> bool:
    """No other file is read or copied, so no name is a stray path."""
    return _WANTED.fullmatch(name) is not None


def _entries(table: bytes) -> Iterator[tuple[str, int, int, bool]]:
    """A table is a binary tree, with gaps between its entries."""
    waiting, seen = [0] if table.strip(b"\xff") else [], set()
    while waiting:
        if (link := waiting.pop()) not in seen:
            seen.add(link)
            left, right, sector, size, attributes, name_length = ENTRY.values(table, 4 * link)
            name = text(span(table, 4 * link + ENTRY.size, name_length, "a name"))
            yield name.upper(), sector, size, bool(attributes & FOLDER)
            waiting += [child for child in (left, right) if child not in _NO_LINK]


def _image_files(path: Path) -> dict[str, DiscFile]:
    with path.open("rb") as file:
        image = DiscFile(path, 0, file.seek(0, 2))
    fits = (base for base in _BASES if base + VOLUME_AT + SECTOR <= image.size)
    if (base := next((base for base in fits if image.read(base + VOLUME_AT, len(MAGIC)) == MAGIC), None)) is None:
        raise ConeyError(f"{path} is not an Xbox disc image; give an unpacked .iso or XISO, or the folder with {INDEX}")

    def folder(sector: int, size: int, prefix: str = "") -> Iterator[tuple[str, DiscFile]]:
        for name, start, length, is_folder in _entries(image.read(base + SECTOR * sector, min(size, _LONGEST_TABLE))):
            if is_folder and prefix + name == "BIK":
                yield from folder(start, length, "BIK/")
            elif not is_folder and is_wanted(prefix + name):
                require(base + SECTOR * start + length <= image.size, f"{name} runs past its end")
                yield prefix + name, DiscFile(path, base + SECTOR * start, length)

    try:
        return dict(folder(*VOLUME.values(image.read(base + VOLUME_AT, SECTOR))[1:]))
    except FormatError as error:
        raise ConeyError(f"{path} is cut off or damaged ({error}); copy or dump the disc again") from None


def folder_files(folder: Path) -> dict[str, DiscFile]:
    paths = (*folder.glob("*"), *folder.glob("[Bb][Ii][Kk]/*"))
    named = {path.relative_to(folder).as_posix().upper(): path for path in paths}
    return {name: DiscFile(path, 0, path.stat().st_size) for name, path in named.items() if is_wanted(name)}


def find_xbox_disc(path: Path) -> Disc:
    """From an image, the disc's folder, the folder above that, or one of the disc's files."""
    path = path.expanduser()
    if not path.exists():
        raise ConeyError(f"there is no {path}; give an image of the Xbox disc, or the folder with {INDEX}")
    if path.is_dir():
        near = (folder_files(folder) for folder in (path, *sorted(path.glob("*/"))))
        files = next((files for files in near if INDEX in files), {})
    else:
        is_part = is_wanted(path.name.upper()) or path.suffix.lower() == ".xbe"
        files = folder_files(path.parent) if is_part else _image_files(path)
    if INDEX not in files:
        raise ConeyError(f"{path} is not the Xbox disc of The Warriors: it has no {INDEX}")
    return Disc(path, files)
