"""Chunk containers: a resource is a run of chunks, and a pack is a run of resources."""

from dataclasses import dataclass
from enum import IntEnum

from construct import Int32ul

from coney.assets.formats.binary import Data, Layout, require, span

# A pack's and a resource's header begin with a count, and a chunk's with its type.
HEADER = Layout("container header", "first" / Int32ul, "size" / Int32ul, "zero" / Int32ul, "hash" / Int32ul)
PACK_MARK = 0xDE686795


class ChunkType(IntEnum):
    CLIP_KEYS = 0x00
    CLIP = 0x02
    COLLISION = 0x03
    COLLISION_TRIANGLES = 0x04
    COLLISION_GRID = 0x05
    COLLISION_LISTS = 0x06
    COLLISION_VERTICES = 0x07
    CLIP_TABLE = 0x08
    GLOW_WORLD = 0x15
    LEVEL_HEADER = 0x17
    BONE_OFFSETS = 0x28
    SOUNDS = 0x29
    DICTIONARY = 0x2A
    MUSIC = 0x31
    PATH_MAP = 0x40
    SCENES = 0x43
    CHARACTERS = 0x44
    RANGES = 0x45
    OBJECTS = 0x46
    MODEL = 0x47
    SOUND_CLASSES = 0x48
    STEREO_SOUNDS = 0x49
    SPRITES = 0x4C
    SPRITE_SHEETS = 0x4D
    CLIPS = 0x4E
    DEPENDENCIES = 0x4F
    CAPTIONS = 0x51
    COLLISION_SCRATCH = 0x52
    OCCLUDERS = 0x53


@dataclass(frozen=True)
class Resource:
    hash: int
    chunks: tuple[tuple[int, memoryview], ...]  # type and data, in file order
    data: memoryview  # all of it, headers included

    def every(self, chunk_type: ChunkType) -> list[memoryview]:
        return [data for found, data in self.chunks if found == chunk_type]

    def one(self, chunk_type: ChunkType) -> memoryview:
        found = self.every(chunk_type)
        require(found, f"the resource has no chunk of type {chunk_type:#04x}")
        return found[0]


def read_resource(data: Data, offset: int = 0) -> Resource:
    count, _, _, resource_hash = HEADER.values(data, offset)
    chunks, at = [], offset + HEADER.size
    for _ in range(count):
        chunk_type, size, _, _ = HEADER.values(data, at)
        chunks.append((chunk_type, span(data, at + HEADER.size, size, "chunk")))
        at += HEADER.size + size
    return Resource(resource_hash, tuple(chunks), memoryview(data)[offset:at])


def read_pack(data: Data) -> list[Resource]:
    resources, at = [], HEADER.size
    for _ in range(HEADER.values(data)[0]):
        if HEADER.values(data, at)[3] == 0:  # a hash of 0 ends a pack early
            break
        resources.append(read_resource(data, at))
        at += len(resources[-1].data)
    return resources
