"""Kernels that cull what is out of view and sort the rest into one list of index ranges for each batch."""

import math
from typing import Annotated, NamedTuple

import numpy as np

from coney.jit.kernels import entry, kernel
from coney.jit.records import F32, F64, I32, Record, Rows, Vector

NO_BATCH = -1
BANDS = 12  # of distance, which order a batch's ranges


class Direction(Record):
    x: F32
    y: F32
    z: F32


class Sight(Record):
    """What the camera sees."""

    seconds: F64
    eye: Direction
    right: Direction
    up: Direction
    ahead: Direction
    sides: Annotated[Rows[Direction], 4]  # the inward normals of four planes through the eye
    focus: F32  # the distance to what it looks at
    far: F32
    reach: F32  # the player's multiple of every draw distance
    margin: F32  # keeps those whose shadows may fall into view
    follows: F32  # 1 for the follow camera


class Range(Record):
    """Some indices, and the batches that draw their solid and their faint pixels."""

    first_index: I32
    index_count: I32
    batch: I32
    faint_batch: I32


class Chunk(Record):
    """A box of scenery."""

    indices: Range
    centre: Direction
    half: Direction
    backdrop: I32  # never culled


class Item(Record):
    key: I32
    first_index: I32
    index_count: I32
    base_vertex: I32


class Queue(NamedTuple):
    items: Rows[Item]
    used: Vector[np.int32]  # one number
    starts: Vector[np.int32]  # by key, into the three arrays that the driver reads
    index_counts: Vector[np.int32]
    byte_offsets: Vector[np.uintp]
    base_vertices: Vector[np.int32]


@kernel
def distance_to(sight: Sight, x: float, y: float, z: float) -> float:
    return math.sqrt((x - sight.eye.x) ** 2 + (y - sight.eye.y) ** 2 + (z - sight.eye.z) ** 2)


@kernel
def along(sight: Sight, axis: Direction, x: float, y: float, z: float) -> float:
    return (x - sight.eye.x) * axis.x + (y - sight.eye.y) * axis.y + (z - sight.eye.z) * axis.z


@kernel
def in_view(sight: Sight, x: float, y: float, z: float, radius: float) -> bool:
    inside = along(sight, sight.ahead, x, y, z) < sight.far + radius
    for side in range(4):
        inside = inside and along(sight, sight.sides[side], x, y, z) > -radius
    return inside


@kernel
def _add(queue: Queue, key: int, indices: Range, base_vertex: int) -> None:
    if key >= 0 and queue.used[0] < len(queue.items):
        item = queue.items[queue.used[0]]
        item.key, item.base_vertex = key, base_vertex
        item.first_index, item.index_count = indices.first_index, indices.index_count
        queue.used[0] += 1


@kernel
def enqueue(queue: Queue, indices: Range, base_vertex: int, distance: float, faint: bool) -> None:
    """Solid pixels go near to far, so that hidden ones cost nothing, and faint ones far to near, so that they blend."""
    band = int(max(0.0, min(math.sqrt(distance), BANDS - 1.0)))
    _add(queue, indices.batch * BANDS + band, indices, base_vertex)
    if faint:
        _add(queue, indices.faint_batch * BANDS + BANDS - 1 - band, indices, base_vertex)


@kernel
def _extent(half: Direction, axis: Direction) -> float:
    return half.x * abs(axis.x) + half.y * abs(axis.y) + half.z * abs(axis.z)


@entry
def queue_scenery(queue: Queue, chunks: Rows[Chunk], sight: Sight) -> None:
    """Start a frame's queue."""
    queue.used[0] = 0
    for number in range(len(chunks)):
        chunk = chunks[number]
        x, y, z = chunk.centre.x, chunk.centre.y, chunk.centre.z
        seen = along(sight, sight.ahead, x, y, z) - _extent(chunk.half, sight.ahead) < sight.far
        for side in range(4):
            seen = seen and along(sight, sight.sides[side], x, y, z) + _extent(chunk.half, sight.sides[side]) > 0
        if seen or chunk.backdrop:
            enqueue(queue, chunk.indices, 0, 0.0 if chunk.backdrop else distance_to(sight, x, y, z), True)


@entry
def sort_queue(queue: Queue) -> None:
    """A stable counting sort. Batch b is left from `starts[b * BANDS]` up to the next batch's start."""
    starts = queue.starts
    for key in range(len(starts)):
        starts[key] = 0
    for number in range(queue.used[0]):
        starts[queue.items[number].key] += 1
    for key in range(1, len(starts)):
        starts[key] += starts[key - 1]
    for number in range(queue.used[0] - 1, -1, -1):
        item = queue.items[number]
        starts[item.key] -= 1
        place = starts[item.key]
        queue.index_counts[place], queue.byte_offsets[place] = item.index_count, 4 * item.first_index
        queue.base_vertices[place] = item.base_vertex
