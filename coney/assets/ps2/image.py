"""Finds the files in a disc image, or says what the file is instead."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import pycdlib

from coney.assets.ps2.files import DiscFile, plain_name
from coney.errors import ConeyError

_SECTOR = 2048
_VOLUME_AT = 16 * _SECTOR
_VOLUME_SECTORS_AT = _VOLUME_AT + 80
_UNPACK = "unpack it and give the .iso inside"
_TO_ISO = "convert it to an .iso (`bchunk game.bin game.cue game`), or dump the DVD again as one"
_NOT_IMAGES = (
    (0, b"MComprHD", "a compressed CHD image; convert it with `chdman extractdvd -i game.chd -o game.iso`"),
    (0, b"PK\x03\x04", f"a ZIP archive; {_UNPACK}"),
    (0, b"7z\xbc\xaf", f"a 7z archive; {_UNPACK}"),
    (0, b"Rar!", f"a RAR archive; {_UNPACK}"),
    (0, b"\x1f\x8b", f"compressed with gzip; {_UNPACK}"),
    (0, b"CISO", "a compressed CSO image; convert it with `maxcso --decompress`"),
    (0, b"ZISO", "a compressed ZSO image; convert it with `maxcso --decompress`"),
    (0, b"\0" + b"\xff" * 10 + b"\0", f"a raw BIN/CUE image; {_TO_ISO}"),
    *((at, b"MICROSOFT*XBOX*MEDIA", "an Xbox disc; Coney plays the PS2 one") for at in (0x10000, 0x18310000)),
)


class _Iso9660(pycdlib.PyCdlib):  # type: ignore[misc]
    """Reads only the side of the disc that the console does. pycdlib refuses the UDF side of many console discs."""

    def _parse_udf_descriptors(self) -> None:
        pass

    def _walk_udf_directories(self, *_inodes: Any) -> None:
        pass


def _bytes_at(file: BinaryIO, offset: int, size: int) -> bytes:
    file.seek(offset)
    return file.read(size)


def _files(image: Any, path: Path) -> Iterator[tuple[str, DiscFile]]:
    waiting = [("", image.pvd.root_directory_record())]
    while waiting:
        prefix, folder = waiting.pop()
        for record in folder.children:
            name = prefix + plain_name(record.file_identifier().decode("latin-1"))
            if record.is_file():
                yield name, DiscFile(path, record.extent_location() * _SECTOR, record.get_data_length())
            elif not record.is_dot() and not record.is_dotdot():
                waiting.append((f"{name}/", record))


def image_files(path: Path) -> dict[str, DiscFile]:
    """Every file of an ISO 9660 image or a drive, by its plain path."""
    with path.open("rb") as file:
        size = file.seek(0, io.SEEK_END)
        for offset, start, what in _NOT_IMAGES:
            if offset < size and _bytes_at(file, offset, len(start)) == start:
                raise ConeyError(f"{path} is {what}")
        if path.suffix.lower() == ".cue":
            raise ConeyError(f"{path} is the index of a BIN/CUE image; {_TO_ISO}")
        if _bytes_at(file, _VOLUME_AT, 6) != b"\x01CD001":
            raise ConeyError(f"{path} is not a disc image; give an .iso of the game, or the folder with WARRIORS.WAD")
        whole = int.from_bytes(_bytes_at(file, _VOLUME_SECTORS_AT, 4), "little") * _SECTOR
        cut_off = ConeyError(f"{path} is cut off, at {size:,} of {whole:,} bytes; copy or dump the disc again")
        image = _Iso9660()
        try:
            image.open_fp(file)
        except Exception as error:  # pycdlib meets damage with struct's, index and key errors as well as its own
            unreadable = ConeyError(
                f"{path} is a damaged image ({error}); dump it again, or mount it and give that folder"
            )
            raise (cut_off if size < whole else unreadable) from None
        files = dict(_files(image, path))
    # An image may lack its trailing padding and no more. pycdlib shortens a file that runs past the end.
    if size < whole and any(found.start + found.size >= size for found in files.values()):
        raise cut_off
    return files
