"""Judges a file that would replace an entry of the disc's archive."""

from coney.assets.formats.binary import require
from coney.assets.formats.chunks import ChunkType, read_resource
from coney.assets.formats.entry_kinds import EntryKind, entry_kind

_SHOW = (
    EntryKind.WORLD_PART,
    EntryKind.WORLD_STREAM,
    EntryKind.FONT_METRICS,
    EntryKind.BITMAP,
    EntryKind.ICON,
    EntryKind.BANK_INDEX,
)
_SHOW_CHUNKS = {ChunkType.DICTIONARY, ChunkType.SPRITES, ChunkType.MODEL}


def check_entry(data: bytes, original: bytes) -> None:
    wanted = entry_kind(original, b"")
    require(wanted != EntryKind.PACK, "Coney reads a pack's contents from their own entries, so replace those")
    require(data, "it is empty")
    # A script may be source, which only compiling it tells from rubbish.
    require(wanted in (EntryKind.UNKNOWN, EntryKind.SCRIPT, entry_kind(data, b"")), f"it is not a whole {wanted}")


def changes_simulation(name: str, data: bytes, original: bytes) -> bool:
    kind = entry_kind(original, b"")
    if kind != EntryKind.RESOURCE:
        return kind not in _SHOW and not name.endswith(".msb")
    played = [
        [(chunk, bytes(body)) for chunk, body in read_resource(version).chunks if chunk not in _SHOW_CHUNKS]
        for version in (data, original)
    ]
    return played[0] != played[1]
