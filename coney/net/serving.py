"""The server's kernels: they take every client's inputs in one call, and write every client's snapshot in another."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from coney.jit.kernels import entry, kernel
from coney.jit.records import F32, I32, Cube, Matrix, Record, Rows, Vector
from coney.net import packets
from coney.net.packets import INPUTS_A_PACKET, LOG_TICKS, NO_MARGIN, NO_TICK, RING_TICKS, InputPacket, Log, PackedInput
from coney.sim.inputs import STICK_REST
from coney.sim.limits import MAX_REWIND_TICKS, NOBODY
from coney.sim.state import Player

PACKETS_A_TICK, PACKET_BURST = 4, 600
MAX_VIEW_DELAY_TICKS = 4  # how far behind his newest frame a client may say that he draws
_LAG_DRIFT = 0.05  # ticks a packet: a longer round trip is believed slowly, and a shorter one at once
_HOLD_TICKS = 10  # a silent player's pad is held this long, then let go
_KEYFRAME_TICKS = 6  # between two for one client
_SPARE_BYTES = 72  # while a snapshot's deltas take less, it repeats all that are not acknowledged


class Fault(IntEnum):
    NONE = 0
    MALFORMED = 1
    TOO_FAST = 2


class Seat(Record):
    """What the server keeps of one player's link."""

    fault: I32
    allowance: I32 = PACKET_BURST
    heard_at: I32  # the tick on which his last packet came
    ping_ms: I32
    have: I32 = NO_TICK
    heard: I32 = NO_TICK
    gap: I32
    copies: I32 = packets.MIN_COPIES
    first_sent: I32  # the tick of his first snapshot
    keyframe_at: I32 = -_KEYFRAME_TICKS
    lag: F32 = MAX_REWIND_TICKS  # from a snapshot to its acknowledgement
    newest: I32 = NO_TICK  # of his inputs
    margin: I32 = NO_MARGIN  # how early the most urgent of this tick's new inputs came
    view_tick: I32 = NO_TICK
    starved: I32
    pressed: I32  # in his newest input
    owed: I32  # presses that came too late, and count on the next tick instead
    ticks: Annotated[Rows[I32], RING_TICKS] = NO_TICK  # type: ignore[assignment]
    inputs: Annotated[Rows[PackedInput], RING_TICKS]


@kernel
def _take_packet(seat: Seat, packet: InputPacket, tick: int) -> None:
    if max(packet.have, packet.heard) >= tick or min(packet.have, packet.heard) < NO_TICK:
        seat.fault = Fault.MALFORMED
    if packet.count > INPUTS_A_PACKET:
        seat.fault = Fault.MALFORMED
    if seat.fault:
        return
    seat.heard_at, seat.ping_ms = tick, packet.ping_ms
    if packet.have >= seat.have and packet.heard >= seat.heard:  # or it was overtaken
        seat.have, seat.heard, seat.gap, seat.copies = packet.have, packet.heard, packet.gap, packet.copies
        seat.lag = min(seat.lag + _LAG_DRIFT, tick - packet.heard)
    for due in range(max(0, packet.last - packet.count + 1), min(packet.last + 1, tick + RING_TICKS)):
        sent, slot = packet.inputs[due % INPUTS_A_PACKET], due % RING_TICKS
        if due > seat.newest:
            margin = max(due - tick, NO_MARGIN + 1)
            seat.margin = margin if seat.margin == NO_MARGIN else min(seat.margin, margin)
            if tick - _HOLD_TICKS <= due < tick:
                seat.owed |= sent.buttons & ~seat.pressed
            seat.newest, seat.pressed = due, sent.buttons
        if due >= tick and seat.ticks[slot] != due:
            # He made it when he drew no earlier than this, given how long his acknowledgements take.
            earliest = tick - (packet.last - due) - int(seat.lag) - MAX_VIEW_DELAY_TICKS
            seat.ticks[slot] = due
            seat.inputs[slot] = sent
            seat.inputs[slot].rewind = max(1, min(sent.rewind, due - earliest, MAX_REWIND_TICKS))


@entry
def take_packets(
    seats: Rows[Seat],
    player_of: Vector[np.int32],
    senders: Vector[np.int32],
    arrived: Rows[InputPacket],
    count: int,
    epoch: int,
    tick: int,
) -> bool:
    """Buffer the inputs that came before `tick` is stepped. True if a seat is at fault."""
    faulty = False
    for index in range(count):
        player = player_of[senders[index]]
        if player == NOBODY:
            continue
        seat = seats[player]
        seat.allowance -= 1
        if seat.allowance < 0:
            seat.fault = Fault.TOO_FAST
        elif arrived[index].epoch == epoch:
            _take_packet(seat, arrived[index], tick)
        faulty |= seat.fault != Fault.NONE
    return faulty


@entry
def feed_players(seats: Rows[Seat], seated: Vector[np.int32], players: Rows[Player], tick: int) -> None:
    """Give each player exactly one input. Where his is missing, the last is held."""
    for index in range(len(seated)):
        player = int(seated[index])
        seat, pad, slot = seats[player], players[player].input, tick % RING_TICKS
        seat.allowance = min(seat.allowance + PACKETS_A_TICK, PACKET_BURST)
        if seat.ticks[slot] == tick:
            packets.unpack_input(seat.inputs[slot], pad)
            seat.starved, seat.view_tick = 0, max(seat.view_tick, tick - int(seat.inputs[slot].rewind))
            pad.view_tick = seat.view_tick
        else:
            seat.starved += 1
            pad.view_tick = min(max(pad.view_tick + 1, tick - MAX_REWIND_TICKS), tick - 1)
            if seat.newest < tick:
                pad.buttons = seat.pressed
            if seat.starved > _HOLD_TICKS:
                pad.buttons = 0
                pad.left_x = pad.left_y = pad.right_x = pad.right_y = STICK_REST
        pad.buttons |= seat.owed
        seat.owed = 0


@kernel
def _write_delta(out: Vector[np.uint8], at: int, end: int, log: Log, wanted: int, tick: int) -> int:
    """Its age, its size and its bytes. Gives the new end, which is `at` if it is gone or does not fit."""
    slot = wanted % LOG_TICKS
    size = log.sizes[slot]
    if log.ticks[slot] != wanted or size == 0 or at + 2 + size > end:
        return at
    out[at], out[at + 1] = (tick - wanted) << 2 | size >> 8, size & 0xFF
    source, target = log.deltas[slot], out[at + 2 : at + 2 + size]
    for index in range(size):
        target[index] = source[index]
    return int(at + 2 + size)


@kernel
def _write_deltas(out: Vector[np.uint8], at: int, end: int, seat: Seat, log: Log, tick: int) -> tuple[int, bool]:
    """The newest deltas, then those that he has lost. Also gives whether they will do without a keyframe."""
    began, oldest = at, tick + 1
    copies = max(packets.MIN_COPIES, min(seat.copies, packets.MAX_COPIES))
    while oldest - 1 > max(seat.have, tick - LOG_TICKS):
        spare = tick + 1 - oldest >= copies
        after = _write_delta(out, at, min(end, began + _SPARE_BYTES) if spare else end, log, oldest - 1, tick)
        if after == at:
            break
        at, oldest = after, oldest - 1
    enough = oldest <= tick and seat.have != NO_TICK
    repaired = at
    for lost in range(seat.have + 1, min(seat.have + 1 + seat.gap * enough, oldest)):
        after = _write_delta(out, repaired, end, log, lost, tick)
        if after == repaired:
            return at, False
        repaired = after
    return repaired, enough


@entry
def write_snapshots(
    seats: Rows[Seat],
    seated: Vector[np.int32],
    players: Rows[Player],
    humans: Matrix[np.int32],
    owns: Cube[np.int32],
    log: Log,
    epoch: int,
    tick: int,
    out: Vector[np.uint8],
    ends: Vector[np.int32],
) -> bool:
    """Write one snapshot after another, each ending at the next of `ends`. True if a keyframe is due to someone.

    `owns` holds each player's own words by tick, and last a row of zeros for a baseline.
    """
    at, keyframes = 0, False
    for index in range(len(seated)):
        player = seated[index]
        seat, human, own = seats[player], players[player].human, owns[player, tick % RING_TICKS]
        source = owns[player, RING_TICKS] if human == NOBODY else humans[human]
        for word in range(humans.shape[1]):
            own[word] = source[word]
        own[-1] = human + 1
        age = tick - seat.heard if max(seat.first_sent, tick - RING_TICKS + 1) <= seat.heard else 0
        out[at], out[at + 1], out[at + 2] = epoch, tick & 0xFF, tick >> 8 & 0xFF
        out[at + 3], out[at + 4] = seat.margin & 0xFF, age
        seat.margin = NO_MARGIN
        baseline = owns[player, seat.heard % RING_TICKS if age else RING_TICKS]
        after = packets.write_words(out, at + packets.SNAPSHOT_HEADER_BYTES, own, baseline)
        at, enough = _write_deltas(out, after, at + packets.SNAPSHOT_BYTES, seat, log, tick)
        ends[index + 1] = at
        # A client that has gone quiet is not pelted with keyframes.
        asking = tick - seat.keyframe_at >= _KEYFRAME_TICKS and seat.heard_at > seat.keyframe_at
        if not enough and (asking or log.sizes[tick % LOG_TICKS] == 0):
            seat.keyframe_at, keyframes = tick, True
    return keyframes
