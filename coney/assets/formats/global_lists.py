"""The lists in `warriors.glr` that lead from a name to its resources. The sound lists are in `sounds`."""

from typing import Any

from construct import Int32ul, Padding
from numpy.typing import NDArray

from coney.assets.formats.binary import Layout
from coney.assets.formats.chunks import ChunkType, Resource

# Always opened by name: an unnamed twin with the same resource hash has another sound layout.
GLOBAL_FILE = "warriors.glr"

CHARACTER = Layout(
    "character record",
    "hash" / Int32ul,
    "anim_set" / Int32ul,
    "model" / Int32ul,
    "dictionary" / Int32ul,
    Padding(16),
)
OBJECT = Layout(
    "object record",
    "hash" / Int32ul,
    "damaged" / Int32ul,  # another record's hash, not a resource
    "model" / Int32ul,
    "dictionary" / Int32ul,
    "second_dictionary" / Int32ul,
    Padding(16),
)
DEPENDENCY = Layout("dependency record", "resource" / Int32ul, "group" / Int32ul, Padding(4))
CLIP = Layout("clip record", "hash" / Int32ul, "size" / Int32ul)
SPRITE_SHEET = Layout("sprite sheet record", "size" / Int32ul, "hash" / Int32ul)

# Each list's record, and where in its chunk the records start.
LISTS = {
    ChunkType.CHARACTERS: (CHARACTER, 16),
    ChunkType.OBJECTS: (OBJECT, 16),
    ChunkType.DEPENDENCIES: (DEPENDENCY, 16),
    ChunkType.CLIPS: (CLIP, 4),
    ChunkType.SPRITE_SHEETS: (SPRITE_SHEET, 4),
}


def read_list(resource: Resource, which: ChunkType) -> NDArray[Any]:
    layout, offset = LISTS[which]
    return layout.counted_rows(resource.one(which), offset)


def first_rows(rows: NDArray[Any]) -> dict[int, int]:
    """The row for each hash. Where a name occurs twice, the first record wins."""
    hashes = rows["hash"].tolist()
    return dict(zip(reversed(hashes), range(len(hashes) - 1, -1, -1), strict=True))
