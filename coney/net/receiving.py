"""A client's kernels: they read a snapshot, trusting none of it, and pack inputs."""

from typing import Annotated

import numpy as np

from coney.jit.kernels import entry, kernel
from coney.jit.records import I32, Matrix, ReadOnly, Record, Rows, Vector
from coney.net import packets
from coney.net.packets import INPUTS_A_PACKET, LOG_TICKS, NO_MARGIN, NO_TICK, RING_TICKS, InputPacket, Log
from coney.sim.inputs import YAW_STEPS, Input
from coney.sim.limits import MAX_REWIND_TICKS

MALFORMED, STALE = -2, -1  # in place of a snapshot's tick


class Ear(Record):
    """What has been heard from the server."""

    newest: I32  # the newest snapshot's tick, or before any the tick on which he was seated
    heard: I32 = NO_TICK  # the newest tick with his own state
    ticks: Annotated[Rows[I32], RING_TICKS] = NO_TICK  # type: ignore[assignment]


@kernel
def _read_words(data: ReadOnly[Vector[np.uint8]], at: int, words: Vector[np.int32]) -> int:
    """Add what `write_words` wrote. Gives the end, or MALFORMED."""
    count, index = data[at], -1
    at += 1
    for _ in range(count):
        if at >= len(data):
            return MALFORMED
        index, size = index + 1 + int(data[at] >> 2), int(data[at] & 3) + 1
        if index >= len(words) or at + size >= len(data):
            return MALFORMED
        folded = 0
        for place in range(size):
            folded |= int(data[at + 1 + place]) << 8 * place
        words[index] += folded >> 1 ^ -(folded & 1)
        at += 1 + size
    return at


@kernel
def _read_deltas(data: ReadOnly[Vector[np.uint8]], at: int, log: Log, tick: int) -> bool:
    while at < len(data):
        if at + 2 > len(data):
            return False
        its_tick, size = tick - int(data[at] >> 2), int(data[at] & 3) << 8 | int(data[at + 1])
        at += 2
        if its_tick < 0 or not 0 < size <= min(packets.MAX_DELTA_BYTES, len(data) - at):
            return False
        slot = its_tick % LOG_TICKS
        if its_tick > log.ticks[slot]:
            log.ticks[slot], log.sizes[slot] = its_tick, size
            for index in range(size):
                log.deltas[slot, index] = data[at + index]
        at += size
    return True


@entry
def read_snapshot(data: ReadOnly[Vector[np.uint8]], ear: Ear, owns: Matrix[np.int32], log: Log) -> tuple[int, int]:
    """File its own state and its deltas. Gives its tick, STALE or MALFORMED; and its input margin.

    `owns` holds the own words by tick, and last a row to work in.
    """
    if len(data) <= packets.SNAPSHOT_HEADER_BYTES:
        return MALFORMED, NO_MARGIN
    tick = ear.newest + int(np.int16((int(data[1]) | int(data[2]) << 8) - ear.newest))
    margin, age = int(np.int8(data[3])), int(data[4])
    if not 0 <= tick <= packets.LAST_TICK or age >= RING_TICKS:
        return MALFORMED, NO_MARGIN
    if tick <= ear.newest - RING_TICKS or ear.ticks[tick % RING_TICKS] == tick:
        return STALE, NO_MARGIN
    words, baseline = owns[RING_TICKS], (tick - age) % RING_TICKS
    for index in range(len(words)):
        words[index] = owns[baseline, index] if age else 0
    at = _read_words(data, packets.SNAPSHOT_HEADER_BYTES, words)
    if at == MALFORMED or not _read_deltas(data, at, log, tick):
        return MALFORMED, NO_MARGIN
    ear.newest = max(ear.newest, tick)
    if age == 0 or ear.ticks[baseline] == tick - age:
        ear.ticks[tick % RING_TICKS], ear.heard = tick, max(ear.heard, tick)
        for index in range(len(words)):
            owns[tick % RING_TICKS, index] = words[index]
    return tick, margin


@entry
def within(words: Vector[np.int32], low: Vector[np.int32], high: Vector[np.int32], masks: Vector[np.int32]) -> bool:
    """Whether each word, less the bits outside its mask, is in its range."""
    sound = True
    for index in range(len(words)):
        sound &= low[index] <= words[index] & masks[index] <= high[index]
    return sound


@entry
def pack_input(packet: InputPacket, pad: Input, tick: int, view_tick: int) -> None:
    """Add a tick's input, and leave `pad` as the server will read it."""
    packet.count = min(packet.count + 1, INPUTS_A_PACKET) if tick == packet.last + 1 else 1
    packet.last = tick
    sent = packet.inputs[tick % INPUTS_A_PACKET]
    sent.buttons, sent.yaw, sent.pitch = pad.buttons, pad.yaw % YAW_STEPS, pad.pitch
    sent.left_x, sent.left_y, sent.right_x, sent.right_y = pad.left_x, pad.left_y, pad.right_x, pad.right_y
    sent.distance = max(0, min(pad.distance, 0xFF))
    sent.rewind = max(1, min(tick - view_tick, MAX_REWIND_TICKS))
    packets.unpack_input(sent, pad)
    pad.view_tick = tick - int(sent.rewind)


@entry
def acknowledge(packet: InputPacket, ear: Ear, log: Log, have: int, copies: int, ping_ms: int) -> None:
    gap = 0
    while have + 1 + gap <= ear.newest and gap < 0xFF and log.ticks[(have + 1 + gap) % LOG_TICKS] != have + 1 + gap:
        gap += 1
    packet.have, packet.heard, packet.gap, packet.copies, packet.ping_ms = have, ear.heard, gap, copies, ping_ms
