"""The two packets that travel every tick. docs/networking.md gives their layout."""

from typing import Annotated, NamedTuple, TypeAlias

import numpy as np

from coney.jit.kernels import kernel
from coney.jit.records import I16, I32, U8, Matrix, Record, Rows, Vector, dtype_of
from coney.sim.inputs import YAW_STEPS, Input

U16: TypeAlias = Annotated[int, np.uint16]

EPOCHS = 128  # a packet names its level by the level's serial number, modulo this
KEYFRAME = 0x80  # set in a keyframe's first byte, beside the epoch
LAST_TICK = (1 << 31) - (1 << 16)
NO_TICK = -1

INPUTS_A_PACKET = 8
RING_TICKS = 32  # of inputs, and of a player's own states
LOG_TICKS = 64
MAX_DELTA_BYTES = 1000  # a tick that needs more is sent as a keyframe
MIN_COPIES, MAX_COPIES = 2, 6  # how many snapshots a client may ask to have each delta in

SNAPSHOT_BYTES = 1340
SNAPSHOT_HEADER_BYTES = 5  # the epoch, the tick's low 16 bits, the input margin, the age of the own baseline
NO_MARGIN = -128


class PackedInput(Record):
    buttons: U16
    yaw: U16
    pitch: I16
    left_x: U8
    left_y: U8
    right_x: U8
    right_y: U8
    distance: U8
    rewind: U8  # its tick less its view tick


class InputPacket(Record):
    epoch: U8
    count: U8  # how many inputs are filled, counting back from `last`
    copies: U8 = MIN_COPIES
    gap: U8  # how many deltas after `have` were lost
    ping_ms: I32  # only ever shown
    have: I32 = NO_TICK  # the newest frame that he has decoded
    heard: I32 = NO_TICK  # the newest tick of which he holds his own state
    last: I32 = NO_TICK
    inputs: Annotated[Rows[PackedInput], INPUTS_A_PACKET]  # by tick, modulo the length


INPUT_PACKET = dtype_of(InputPacket)


class Log(NamedTuple):
    """The latest deltas of the frame stream, by tick modulo the length."""

    ticks: Vector[np.int32]
    sizes: Vector[np.int32]  # 0 where a delta was too long
    deltas: Matrix[np.uint8]


def new_log() -> Log:
    deltas = np.zeros((LOG_TICKS, MAX_DELTA_BYTES), np.uint8)
    return Log(np.full(LOG_TICKS, NO_TICK, np.int32), np.zeros(LOG_TICKS, np.int32), deltas)


@kernel
def unpack_input(sent: PackedInput, pad: Input) -> None:
    pad.buttons, pad.distance = sent.buttons, sent.distance
    pad.left_x, pad.left_y, pad.right_x, pad.right_y = sent.left_x, sent.left_y, sent.right_x, sent.right_y
    pad.yaw, pad.pitch = sent.yaw % YAW_STEPS, sent.pitch


@kernel
def write_words(out: Vector[np.uint8], at: int, words: Vector[np.int32], baseline: Vector[np.int32]) -> int:
    """A count, then for each changed word a byte (the words skipped, and a size) and its difference. Gives the end."""
    count_at, count, skipped = at, 0, 0
    at += 1
    for index in range(len(words)):
        if words[index] == baseline[index] and skipped < 63:
            skipped += 1
            continue
        step = np.int64(np.int32(words[index] - baseline[index]))
        folded = (step << 1 ^ step >> 31) & 0xFFFFFFFF
        size = 1 + (folded > 0xFF) + (folded > 0xFFFF) + (folded > 0xFFFFFF)
        out[at] = skipped << 2 | size - 1
        for place in range(4):
            out[at + 1 + place] = folded >> 8 * place & 0xFF
        at, count, skipped = at + 1 + int(size), count + 1, 0
    out[count_at] = count
    return at
