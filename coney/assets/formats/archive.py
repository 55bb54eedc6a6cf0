"""`WARRIORS.DIR`, the index of `WARRIORS.WAD`, and the hashes that stand in for names."""

import zlib
from typing import NamedTuple

from construct import Int32ul

from coney.assets.formats.binary import Data, Layout

ENTRY = Layout("archive entry", "offset" / Int32ul, "size" / Int32ul, "name_hash" / Int32ul)
ENTRIES_AT = 16


class Entry(NamedTuple):
    number: int
    offset: int  # in bytes, not sectors
    size: int
    name_hash: int


def name_hash(name: str) -> int:
    """The hash of a resource's, model's or sound's name, exactly as it is written."""
    return zlib.crc32(name.encode("latin-1", "replace"))


def entry_hash(file_name: str) -> int:
    return name_hash(f"./ee_files/{file_name.lower()}")


def resource_file(resource_hash: int) -> str:
    """Models, dictionaries, sprite sheets and animation sets are files named by their hash in decimal."""
    return str(resource_hash)


def read_directory(data: Data) -> list[Entry]:
    rows = ENTRY.counted_rows(data, ENTRIES_AT).tolist()
    return [Entry(number, *row) for number, row in enumerate(rows)]
