"""The kernels that follow a mesh's DMA chain and its VIF codes to a strip of vertices, and the strip to triangles."""

from enum import IntEnum

import numpy as np

from coney.jit.kernels import entry, kernel
from coney.jit.records import Cube, Matrix, ReadOnly, Vector

SLOTS = 5  # position, UV, colour, normal, weights


class ChainFault(IntEnum):
    TAG_OUTSIDE_THE_CHAIN = -1
    UNKNOWN_TAG = -2
    UNKNOWN_CODE = -3
    DATA_OUTSIDE_THE_STREAM = -4
    BATCH_LONGER_THAN_ITS_DATA = -5
    MORE_VERTICES_THAN_LISTED = -6


@kernel
def _number(data: ReadOnly[Vector[np.uint8]], at: int, width: int) -> int:
    value = 0
    for byte in range(width):
        value |= int(np.int64(data[at + byte])) << (8 * byte)
    return value


@entry
def follow_tags(chain: ReadOnly[Vector[np.uint8]], stream: Vector[np.uint8]) -> int:
    """Write each tag's two codes and then its data. Returns the stream's length, or a fault."""
    at = length = 0
    while at + 16 <= len(chain):
        size, kind = 16 * _number(chain, at, 2), (_number(chain, at, 4) >> 28) & 7
        data = 16 * _number(chain, at + 4, 4) if kind == 3 else at + 16
        if kind != 3 and kind != 1 and kind != 6:
            return ChainFault.UNKNOWN_TAG.value
        # A chain's length need not be whole quadwords, so its last one may be short of its padding.
        if data + size >= len(chain) + 16 or length + 8 + size > len(stream):
            break
        for byte in range(8):
            stream[length + byte] = chain[at + 8 + byte]
        for byte in range(size):
            stream[length + 8 + byte] = chain[data + byte] if data + byte < len(chain) else 0
        length += 8 + size
        if kind == 6:
            return length
        at += 16 if kind == 3 else 16 + size
    return ChainFault.TAG_OUTSIDE_THE_CHAIN.value


@kernel
def _copy_vectors(
    stream: Vector[np.uint8], at: int, code: int, first: int, last: int, out: Matrix[np.int32], row: int
) -> None:
    components, width = ((code >> 26) & 3) + 1, 4 >> ((code >> 24) & 3)
    sign = 0 if width < 4 and code & 0x4000 else 1 << (8 * width - 1)
    at += first * components * width
    for vector in range(last - first):
        for component in range(components):
            out[row + vector, component] = (_number(stream, at, width) ^ sign) - sign
            at += width


@entry
def unpack_batches(stream: Vector[np.uint8], overlap: int, unpacks: Matrix[np.int64], out: Cube[np.int32]) -> int:
    """Join the batches in `out[slot, vertex]`, floats as their bits. Returns the number of vertices, or a fault.

    `unpacks[slot]` is left holding the slot's last code, 0 if it never came, and where that code's data lay.
    """
    at = vertices = in_batch = 0
    while at + 4 <= len(stream):
        code = _number(stream, at, 4)
        command = (code >> 24) & 0x7F
        at += 4
        if command >= 0x60 and command & 3 != 3:
            if code & 0x3FF < SLOTS:
                unpacks[code & 0x3FF, 0] = code
                unpacks[code & 0x3FF, 1] = at
            count = (((code >> 16) - 1) & 0xFF) + 1
            at += (count * (((command >> 2) & 3) + 1) * (4 >> (command & 3)) + 3) & ~3
            if at > len(stream):
                return ChainFault.DATA_OUTSIDE_THE_STREAM.value
        elif command == 0x04:
            in_batch = code & 0x3FF
        elif command == 0x14 or command == 0x15 or command == 0x17:
            first = min(overlap if vertices else 0, in_batch)
            if vertices + in_batch - first > out.shape[1]:
                return ChainFault.MORE_VERTICES_THAN_LISTED.value
            for slot in range(SLOTS):
                if unpacks[slot, 0]:
                    if in_batch > (((unpacks[slot, 0] >> 16) - 1) & 0xFF) + 1:
                        return ChainFault.BATCH_LONGER_THAN_ITS_DATA.value
                    _copy_vectors(stream, unpacks[slot, 1], unpacks[slot, 0], first, in_batch, out[slot], vertices)
            vertices += in_batch - first
        elif command == 0x20:
            at += 4
        elif command == 0x30 or command == 0x31:
            at += 16
        elif command > 0x13:
            return ChainFault.UNKNOWN_CODE.value
    return vertices


@kernel
def _differ(positions: Matrix[np.int32], a: int, b: int) -> bool:
    same = positions[a, 0] == positions[b, 0] and positions[a, 1] == positions[b, 1]
    return not (same and positions[a, 2] == positions[b, 2])


@entry
def list_triangles(positions: Matrix[np.int32], is_strip: bool, out: Matrix[np.uint32]) -> int:
    """Anticlockwise triangles, without those that only join two runs of a strip. Returns how many."""
    count = 0
    for first in range(0, len(positions) - 2, 1 if is_strip else 3):
        odd = first & 1 if is_strip else 0
        second, third = first + 1 + odd, first + 2 - odd
        if _differ(positions, first, second) and _differ(positions, second, third) and _differ(positions, first, third):
            out[count, 0], out[count, 1], out[count, 2] = first, second, third
            count += 1
    return count
