"""The world's frames as one lossless stream, coded once a tick for every client.

Each delta is coded against where the frame before would have led, with odds that both ends learn as they go. A
keyframe is the whole state of the stream, for a client that joins or has missed too much.
"""

import zlib
from typing import Annotated, NamedTuple

import numpy as np

from coney.jit.kernels import entry, kernel
from coney.jit.records import I32, Matrix, Record, Rows, Vector, dtype_of
from coney.net import fields
from coney.net.fields import BITS, CODING, COLUMN, DISCRETE, GIVEN, HIGH, LOW, MOVING, WORDS, WRAPS, Coding
from coney.net.packets import LAST_TICK, LOG_TICKS, MAX_DELTA_BYTES, Log
from coney.net.range_coder import EVEN_ODDS, NUMBER_ODDS, Coder, begin, code_bit, code_number, finish
from coney.sim.limits import HISTORY_TICKS, MAX_ENTITIES, MAX_HUMANS

_AXES = len(MOVING)
_GENERATION, _WARPS, _ANIM = COLUMN["generation"], COLUMN["warps"], COLUMN["anim"]
_FIRST = fields.FIRST_ENTITY_WORD
_MISSES, _SPEEDS = 5, 4

# Where each kind of context starts among the odds.
_ENDS = 0
_ACTIVE = _ENDS + NUMBER_ODDS
_EVENTFUL = _ACTIVE + 6
_CHANGED = _EVENTFUL + 8
_VALUE = _CHANGED + WORDS * 4
_MOTION = _VALUE + WORDS * NUMBER_ODDS
_SYMBOL = _MOTION + _AXES * _MISSES * _SPEEDS * 2 * NUMBER_ODDS
_SYMBOL_BITS = 11
_ODDS = _SYMBOL + (1 << _SYMBOL_BITS)


class Track(Record):
    """What both ends remember of an entity."""

    values: Annotated[Rows[I32], WORDS]
    speeds: Annotated[Rows[I32], _AXES]
    misses: Annotated[Rows[I32], _AXES]  # of the last prediction, from -2 to 2
    activity: I32  # on the last tick: 0 nothing, 1 movement, 2 any other change


class Head(Record):
    tick: I32 = -1  # the newest in the stream
    human_end: I32
    thing_end: I32 = MAX_HUMANS


class Stream(NamedTuple):
    head: Head
    tracks: Rows[Track]
    odds: Vector[np.uint16]
    coder: Coder


def new_stream() -> Stream:
    return Stream(Head.new(), Track.rows(MAX_ENTITIES), np.full(_ODDS, EVEN_ODDS, np.uint16), Coder.new())


@kernel
def _code_symbol(
    coder: Coder, data: Vector[np.uint8], odds: Vector[np.uint16], column: int, given: int, value: int
) -> int:
    context = _VALUE + column * NUMBER_ODDS
    if not code_bit(coder, data, odds, context, 0 <= value < 1 << BITS[column]):
        return code_number(coder, data, odds, _ENDS, value)
    node = 1
    for place in range(BITS[column] - 1, -1, -1):
        key = ((given & 0xFFF) * WORDS + column) << 12 | node
        slot = (int(key) * 0x9E3779B1 & 0xFFFFFFFF) >> (32 - _SYMBOL_BITS)
        node = node * 2 + code_bit(coder, data, odds, _SYMBOL + slot, value >> place & 1 == 1)
    return node - (1 << int(BITS[column]))


@kernel
def _code_discrete(
    coder: Coder, data: Vector[np.uint8], odds: Vector[np.uint16], track: Track, row: Vector[np.int32], tick: int
) -> bool:
    """All but the motion. True if he is somebody new, or was moved without travelling."""
    values = track.values
    new_anim = changed = jumped = False
    for index in range(len(DISCRETE)):
        column = int(DISCRETE[index])
        context = _CHANGED + column * 4 + new_anim * 2 + changed
        changed = code_bit(coder, data, odds, context, row[column] != values[column])
        if not changed:
            continue
        if CODING[column] == Coding.SYMBOL:
            values[column] = _code_symbol(coder, data, odds, column, values[GIVEN[column]], row[column])
        else:
            base = tick if CODING[column] == Coding.TICK else values[column]
            values[column] = base + code_number(coder, data, odds, _VALUE + column * NUMBER_ODDS, row[column] - base)
        new_anim |= column == _ANIM
        jumped |= column in (_GENERATION, _WARPS)
    return jumped


@kernel
def _nearest_turn(steps: int, wraps: int) -> int:
    return ((steps + wraps // 2) & (wraps - 1)) - wraps // 2 if wraps else steps


@kernel
def _code_entity(
    coder: Coder, data: Vector[np.uint8], odds: Vector[np.uint16], track: Track, row: Vector[np.int32], tick: int
) -> None:
    values = track.values
    moved = changed = 0
    if not coder.decoding:
        for column in range(WORDS):
            if CODING[column] == Coding.MOTION:
                moved |= row[column] ^ values[column]
            else:
                changed |= row[column] ^ values[column]
    activity = min(track.activity & 3, 2)
    if not code_bit(coder, data, odds, _ACTIVE + activity * 2 + (values[_GENERATION] == 0), moved | changed != 0):
        for axis in range(_AXES * (activity > 0)):
            track.speeds[axis] = track.misses[axis] = 0
        track.activity = 0
        return
    eventful = code_bit(coder, data, odds, _EVENTFUL + activity, changed != 0)
    jumped = eventful and _code_discrete(coder, data, odds, track, row, tick)
    track.activity = 1 + eventful
    stirred = eventful
    for axis in range(_AXES):
        column, speed = MOVING[axis], track.speeds[axis]
        pace = (speed != 0) + (abs(speed) > 2) + (abs(speed) > 8)
        last_miss = max(-2, min(track.misses[axis], 2)) + 2
        context = _MOTION + (((axis * _MISSES + last_miss) * _SPEEDS + pace) * 2 + stirred) * NUMBER_ODDS
        miss = code_number(
            coder, data, odds, context, _nearest_turn(row[column] - values[column] - speed, WRAPS[column])
        )
        reached = values[column] + speed + miss
        values[column] = reached & (WRAPS[column] - 1) if WRAPS[column] else reached
        track.speeds[axis] = 0 if jumped else _nearest_turn(speed + miss, WRAPS[column])
        track.misses[axis] = max(-2, min(miss, 2))
        stirred |= abs(miss) > 2


@kernel
def _code_frame(stream: Stream, data: Vector[np.uint8], frame: Vector[np.int32], tick: int) -> None:
    """A frame's rows are only read, and only when encoding. The result is left in the tracks."""
    head, tracks, odds, coder = stream
    for things in range(2):
        first, limit = (MAX_HUMANS, MAX_ENTITIES) if things else (0, MAX_HUMANS)
        was = head.thing_end if things else head.human_end
        wanted = max(first, frame[fields.THING_END_WORD if things else fields.HUMAN_END_WORD])
        end = max(first, min(was + code_number(coder, data, odds, _ENDS, wanted - was), limit))
        for entity in range(first, end):
            at = _FIRST + entity * WORDS
            _code_entity(coder, data, odds, tracks[entity], frame[at : at + WORDS], tick)
        if things:
            head.thing_end = end
        else:
            head.human_end = end
    head.tick = tick


@entry
def encode_frame(stream: Stream, log: Log, frames: Matrix[np.int32], tick: int) -> None:
    slot = tick % LOG_TICKS
    begin(stream.coder, log.deltas[slot], MAX_DELTA_BYTES, False)
    _code_frame(stream, log.deltas[slot], frames[tick % HISTORY_TICKS], tick)
    size = finish(stream.coder, log.deltas[slot])
    log.ticks[slot], log.sizes[slot] = tick, size if size <= MAX_DELTA_BYTES else 0


@entry
def publish_frame(stream: Stream, frames: Matrix[np.int32], tick: int) -> bool:
    """Write the stream's state into the history as that tick's frame. False if a value is out of its range."""
    head, frame, sound = stream.head, frames[tick % HISTORY_TICKS], True
    for things in range(2):
        word = fields.THING_END_WORD if things else fields.HUMAN_END_WORD
        end = head.thing_end if things else head.human_end
        for entity in range(MAX_HUMANS * things, end):
            values = stream.tracks[entity].values
            for column in range(WORDS):
                frame[_FIRST + entity * WORDS + column] = values[column]
                sound &= (LOW[column] <= values[column]) & (values[column] <= HIGH[column])
        for entity in range(end, frame[word]):
            frame[_FIRST + entity * WORDS + _GENERATION] = 0
        frame[word] = end
    frame[fields.TICK_WORD] = tick
    return sound


@entry
def decode_next(stream: Stream, log: Log, frames: Matrix[np.int32]) -> bool:
    """Move the stream on by a tick, if the log holds the delta."""
    tick = stream.head.tick + 1
    slot = tick % LOG_TICKS
    if tick == 0 or log.ticks[slot] != tick:
        return False
    begin(stream.coder, log.deltas[slot], log.sizes[slot], True)
    _code_frame(stream, log.deltas[slot], frames[0], tick)
    return True


def _parts(stream: Stream) -> list[Matrix[np.uint8]]:
    """The stream's memory with like bytes in rows, which compresses far better."""
    head, tracks = np.asarray(stream.head).reshape(1), np.asarray(stream.tracks)
    return [part.view(np.uint8).reshape(len(part), -1).T for part in (head, tracks, stream.odds)]


def pack_keyframe(stream: Stream) -> bytes:
    return zlib.compress(b"".join(part.tobytes() for part in _parts(stream)), 4)


def unpack_keyframe(data: bytes) -> Stream | None:
    """None if the bytes are not a keyframe."""
    stream, size = new_stream(), dtype_of(Head).itemsize + dtype_of(Track).itemsize * MAX_ENTITIES + 2 * _ODDS
    inflater = zlib.decompressobj()
    try:
        plain = np.frombuffer(inflater.decompress(data, size + 1), np.uint8)
    except zlib.error:
        return None
    if len(plain) != size or not inflater.eof or inflater.unused_data:
        return None
    for part in _parts(stream):
        part[:], plain = plain[: part.size].reshape(part.shape), plain[part.size :]
    head = stream.head
    sound = 0 <= head.tick <= LAST_TICK and 0 <= head.human_end <= MAX_HUMANS <= head.thing_end <= MAX_ENTITIES
    return stream if sound else None
