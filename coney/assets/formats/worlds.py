"""The streamed world: its manifest, its layout, and the part files with its pieces. Also a level's glow world."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from construct import Float32l, Int32sl, Int32ul, Padding
from numpy.typing import NDArray

from coney.assets.formats.binary import Data, Layout, Warn, measures, require, skipping, word
from coney.assets.formats.geometry import RENDER_TO_GAME, Geometry, Strip, read_geometry, read_materials, read_strips
from coney.assets.formats.sections import Children, SectionType, section_at
from coney.assets.formats.textures import Raster, read_dictionary
from coney.assets.types import Floats

MANIFEST = Layout("world manifest", "stream_size" / Int32ul, "heap" / Int32ul, "parts" / Int32ul)
MANIFEST_PART = Layout("manifest part", "size" / Int32ul, "heap" / Int32ul)
WORLD = Layout("world", Padding(36), "flags" / Int32ul, Padding(24))
SECTOR_RECORD = Layout("sector record", "piece" / Int32sl, "part" / Int32ul, "origin" / Float32l[3])
STREAM_DICTIONARY_AT = 4
PART_DICTIONARY_AT = 16  # after what looks like the header of a chunk container, and is not
_MOST_PARTS = 1000


def read_manifest(data: Data) -> NDArray[Any]:
    return MANIFEST_PART.rows(data, MANIFEST.read(data).parts, MANIFEST.size)


def _sectors(world: Children) -> list[Children]:
    """Found by section type alone: the fields of planes and sectors are not documented for this game."""
    sectors: list[Children] = []
    waiting = [world]
    while waiting:
        node = waiting.pop()
        sectors += map(Children, node.every(SectionType.SECTOR))
        waiting += map(Children, node.every(SectionType.PLANE))
    return sectors


@dataclass(frozen=True, eq=False)
class WorldStream:
    parts: int  # files numbered above this are leftovers
    rasters: list[Raster]
    sectors: int
    placements: dict[int, Floats]  # by piece index: from the piece's own space to the game's, for row vectors


def read_stream(data: Data, warn: Warn) -> WorldStream:
    parts = word(data, 0, "part count")
    require(parts <= _MOST_PARTS, f"a world lists {parts} parts")
    rasters = read_dictionary(data, warn, STREAM_DICTIONARY_AT)
    world = section_at(data, section_at(data, STREAM_DICTIONARY_AT).end, SectionType.WORLD)
    sectors = _sectors(Children(world.body))
    placements = {}
    for sector in sectors:
        with skipping("a sector", warn):
            piece, _, origin = SECTOR_RECORD.values(sector.plugins().one(SectionType.SECTOR_RECORD))
            if piece >= 0:
                moved = np.eye(4, dtype=np.float32)
                moved[3, :3] = measures(origin, "a sector's origin")
                placements[piece] = moved @ RENDER_TO_GAME
    return WorldStream(parts, rasters, len(sectors), placements)


def read_pieces(part: Data, warn: Warn) -> list[tuple[int, Geometry]]:
    """Each piece of a part file, with its index."""
    at = section_at(part, PART_DICTIONARY_AT, SectionType.DICTIONARY).end
    count = word(part, at, "piece count")
    pieces, at = [], at + 4
    for _ in range(count):
        index = word(part, at, "piece index")
        _, body, at = section_at(part, at + 4, SectionType.ATOMIC)
        with skipping(f"piece {index}", warn):
            atomic = Children(body)
            pieces.append((index, read_geometry(atomic.one(SectionType.GEOMETRY), atomic)))
    return pieces


def read_glow_world(data: Data) -> list[Strip]:
    """The fixed halos of lamps and windows, in render space. Unlike a streamed world, it holds its own geometry."""
    world = Children(section_at(data, 0, SectionType.WORLD).body)
    (flags,) = WORLD.values(world.one(SectionType.STRUCT))
    materials = read_materials(world.one(SectionType.MATERIAL_LIST))
    return [strip for sector in _sectors(world) for strip in read_strips(sector.plugins(), materials, flags)]
