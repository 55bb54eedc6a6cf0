"""Tells what an archive entry is from its bytes. The game knows by the name it asks for, so only tools need this."""

from enum import StrEnum

import numpy as np

from coney.assets.formats.binary import Data, FormatError
from coney.assets.formats.chunks import HEADER, PACK_MARK, ChunkType, read_resource
from coney.assets.formats.sections import OLD_STAMP, STAMP, SectionType

_LUA_SIGNATURE = bytes.fromhex("1b4c756140")


class EntryKind(StrEnum):
    PACK = "pack"
    RESOURCE = "resource"
    SCRIPT = "script"
    WORLD_PART = "world part"
    WORLD_STREAM = "world stream"
    OLD_RENDERWARE = "old renderware"
    SCENE = "scene record"
    WORLD_MANIFEST = "world manifest"
    FONT_METRICS = "font metrics"
    BITMAP = "bitmap"
    ICON = "icon"
    BANK_INDEX = "bank index"
    BANK = "bank"
    OBJECT_LIST = "object list"
    UNKNOWN = "unknown"


def _is_resource(data: Data) -> bool:
    """Strict, because every world part passes a parse that checks neither the sum of the sizes nor the end."""
    try:
        count, size, zero, _ = HEADER.values(data)
        if zero or not count or len(data) != HEADER.size * (count + 1) + size:
            return False
        resource = read_resource(data)
    except FormatError:
        return False
    return len(resource.data) == len(data) and all(found <= max(ChunkType) for found, _ in resource.chunks)


def _is_bank_index(data: Data) -> bool:
    if len(data) % 8 or len(data) < 16 or any(data[-8:]):
        return False
    hashes, offsets = np.frombuffer(data[:-8], "<u4").reshape(-1, 2).T
    return bool(hashes.all() and (offsets[1:] > offsets[:-1]).all())


def _is_name(data: Data) -> bool:
    return bytes(data[:2]).replace(b"_", b"a").rstrip(b"\0").isalnum()


def entry_kind(data: Data, following: Data) -> EntryKind:
    """`following` is the next entry: a manifest gives its size, and a bank is known only by the index after it."""
    head, size = bytes(data[:32]), len(data)
    words = np.frombuffer(head.ljust(32, b"\xff"), "<u4").tolist()
    if words[3] == PACK_MARK and words[1] == size - HEADER.size:
        return EntryKind.PACK
    if _is_resource(data):
        return EntryKind.RESOURCE
    if head.startswith(_LUA_SIGNATURE):
        return EntryKind.SCRIPT
    if words[:3] == [1, 0, 0] and (words[4], words[6]) == (SectionType.DICTIONARY, STAMP):
        return EntryKind.WORLD_PART
    if (words[1], words[3]) == (SectionType.DICTIONARY, STAMP):
        return EntryKind.WORLD_STREAM
    if OLD_STAMP in words[2:4]:
        return EntryKind.OLD_RENDERWARE
    if words[0] == size and (_is_name(head[4:]) or _is_name(head[8:])):
        return EntryKind.SCENE
    if size == 12 + 8 * words[2] and words[0] == len(following):
        return EntryKind.WORLD_MANIFEST
    if _is_bank_index(data):
        return EntryKind.BANK_INDEX
    if _is_bank_index(following):
        return EntryKind.BANK
    for start, kind in (
        (b"METRICS1", EntryKind.FONT_METRICS),
        (b"BM", EntryKind.BITMAP),
        (b"\0\0\1\0", EntryKind.ICON),
    ):
        if head.startswith(start):
            return kind
    return EntryKind.OBJECT_LIST if head.partition(b"\n")[0].strip(b"\r \0").isdigit() else EntryKind.UNKNOWN
