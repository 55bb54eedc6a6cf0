"""Clips, and the animation sets that give each anim id a clip and a range record."""

import dataclasses
import functools
from collections.abc import Mapping
from typing import Any

import numpy as np
from construct import Bytes, Float32l, Int16sl, Int16ul, Int32sl, Int32ul, Padding
from numpy.typing import NDArray

from coney.assets.formats.binary import Data, Layout, Warn, measures, numbers, require, skipping, text
from coney.assets.formats.chunks import ChunkType, Resource
from coney.assets.formats.keys import sample_channels
from coney.assets.skeleton import REFERENCE_ROTATIONS
from coney.assets.timing import TICK_HZ
from coney.assets.types import ANIM_IDS, BONES, Clip, ClipEvent, ClipEventType, Floats, Move

DESCRIPTOR = Layout(
    "clip descriptor",
    Padding(4),
    "travel" / Float32l[2],
    "seconds" / Float32l,
    "velocity_bytes" / Int16ul,
    "position_bytes" / Int16ul,
    "rotation_bytes" / Int32ul,
    "channels" / Int16ul,
    "events" / Int16ul,
    "keys_at" / Int32ul,  # a stale pointer, except perhaps in a scene
    "mask" / Bytes(5),
    "name" / Bytes(30),
    Padding(1),
    "flags" / Int32ul,
    Padding(8),
)
EVENT = Layout(
    "clip event",
    "frame" / Int16ul,
    "type" / Int16ul,
    "value" / Int16sl,
    "second_value" / Int16ul,
    "position" / Int16sl[3],
    Padding(10),
)
CLIP_TABLE = Layout("clip table", Padding(4), "height" / Float32l, "clips" / Int32sl[ANIM_IDS], Padding(16))
RANGE = Layout(
    "range record",
    "x" / Int16sl,
    "y" / Int16sl,
    "reach" / Float32l,
    "far" / Int16sl,
    "damage" / Int16sl,
    "hit_code" / Int16ul,
    "flags" / Int16ul,
)
KEY_BYTES = 8
POSITION_UNITS = (1023, 1023, 2047)  # to the metre
STRIKING_BONES = (3, 6, 18, 19, 24, 25, 29, 30, 32, 33)
_FILLER = "missing_anim_filler"  # what an unused id points at
_MOST_FRAMES = 4096
_STRIKES_WITH_THE_BODY = 0x10000
_STUNS = 0x400
_RATES = ((0x800, 0.8), (0x1000, 1.0), (0x2000, 0.9))
_PLAIN_RATE = 0.75
_PLACED_EVENTS = (8, 9, 10, 0x22)

# How a paired move's victim starts out turned from the attacker, in degrees. In all others he faces him.
_PARTNER_HEADINGS = {238: -90, 240: 90} | dict.fromkeys(
    {7, 74, 80, 84, 88, 92, 239, 475, 484, 492, 647, 651, 655, 659}  # from the rear
    | {*range(106, 118), *range(123, 133), *range(163, 193, 3), *range(338, 348), *range(637, 643)}
    | {*range(437, 461)},  # climbs, where the place is a reach
    0,
)


def _sampled(keys: Data, offset: int, size: int, channels: list[int], rotations: bool, out: Floats) -> Floats:
    rows = numbers(keys, "<i2", size // KEY_BYTES * 4, offset, "keys").reshape(-1, 4).copy()
    found = sample_channels(rows, np.array(channels, np.int64), rotations, out)
    require(found == len(channels) or not rotations, f"a clip has {found} of its {len(channels)} channels")
    return out


def _vectors(keys: Data, offset: int, size: int, frames: int) -> Floats:
    sampled = _sampled(keys, offset, size, [0], False, np.zeros((frames + 1, 1, 4), np.float32))
    return np.divide(sampled[:, 0, :3], POSITION_UNITS, dtype=np.float32)


def _turns(quaternions: Floats) -> Floats:
    """Radians about z. Rounded, since the last bit of an arc cosine differs between machines that play together."""
    angles = 2 * np.arccos(np.minimum(np.abs(quaternions[:, 3]).astype(np.float64), 1)) * np.sign(quaternions[:, 2])
    return np.array(np.round(angles, 5), np.float32)


def _event(frame: int, kind: int, value: int, second_value: int, position: list[int]) -> ClipEvent:
    if kind in (ClipEventType.STRIKE_ON, ClipEventType.STRIKE_OFF):
        # The research does not say which of the two values is the bone.
        return ClipEvent(frame, kind, value if value in STRIKING_BONES else second_value)
    if kind not in _PLACED_EVENTS:
        return ClipEvent(frame, kind, value)
    x, y, z = (stored / unit for stored, unit in zip(position, POSITION_UNITS, strict=True))
    return ClipEvent(frame, kind, value, (x, y, z))


def read_velocities(descriptor: Data, keys: Data, frames: int) -> Floats:
    return _vectors(keys, 0, DESCRIPTOR.read(descriptor).velocity_bytes, frames)


def read_clip(descriptor: Data, keys: Data) -> Clip:
    header = DESCRIPTOR.read(descriptor)
    dx, dy, seconds = measures([*header.travel, header.seconds], "a clip").tolist()
    frames = max(round(seconds * TICK_HZ), 1)
    require(frames <= _MOST_FRAMES, f"a clip has {frames} frames")
    positions_at = header.velocity_bytes
    rotations_at = positions_at + header.position_bytes
    mask = int.from_bytes(header.mask, "little")
    # A bone that the clip leaves out takes the reference rotation, never the model's bind rotation.
    rotations = np.tile(REFERENCE_ROTATIONS.astype(np.float32), (frames + 1, 1, 1))
    _sampled(
        keys, rotations_at, header.rotation_bytes, [bone for bone in range(BONES) if mask >> bone & 1], True, rotations
    )
    turns = _turns(rotations[:, 0])
    rotations[:, 0] = REFERENCE_ROTATIONS[0]
    events = EVENT.rows(keys, header.events, rotations_at + header.rotation_bytes)
    columns = (events[name].tolist() for name in EVENT.dtype.names or ())
    return Clip(
        text(header.name),
        rotations,
        _vectors(keys, positions_at, header.position_bytes, frames),
        _vectors(keys, 0, header.velocity_bytes, frames)[:, :2].copy(),
        turns,
        (dx, dy),
        tuple(map(_event, *columns)),
        strikes_low=bool(header.flags & _STRIKES_WITH_THE_BODY),
    )


def read_clips(resource: Resource, warn: Warn) -> list[Clip | None]:
    """A resource's clips in file order, with None for one that is damaged."""
    clips: list[Clip | None] = []
    for descriptor, keys in zip(resource.every(ChunkType.CLIP), resource.every(ChunkType.CLIP_KEYS), strict=False):
        clips.append(None)
        with skipping(f"clip {len(clips) - 1}", warn):
            clips[-1] = read_clip(descriptor, keys)
    return clips


def read_clip_table(anim_set: Resource, warn: Warn) -> dict[int, Clip]:
    """The set's own clips, by anim id. The default set supplies the other ids."""
    last_first = dict(enumerate(reversed(read_clips(anim_set, warn))))
    indices = CLIP_TABLE.values(anim_set.one(ChunkType.CLIP_TABLE))[1].tolist()
    return {anim: clip for anim, index in enumerate(indices) if (clip := last_first.get(index)) is not None}


@functools.lru_cache(1024)
def _with_partner_heading(clip: Clip, anim: int) -> Clip:
    """Kept, so that the sets that share a clip go on sharing it."""
    if not any(event.type == ClipEventType.PLACE for event in clip.events):
        return clip
    heading = _PARTNER_HEADINGS.get(anim, 180)
    events = (
        dataclasses.replace(event, value=heading) if event.type == ClipEventType.PLACE else event
        for event in clip.events
    )
    return dataclasses.replace(clip, events=tuple(events))


def read_ranges(anim_set: Resource) -> NDArray[Any]:
    records = RANGE.counted_rows(anim_set.one(ChunkType.RANGES))
    measures(records["reach"], "a range record")
    return records


def read_moves(anim_set: Resource, clips: Mapping[int, Clip]) -> dict[int, Move]:
    """A range record, and so a playback rate, always comes from the character's own set, wherever the clip is from."""
    moves = {}
    for anim, (x, y, reach, far, damage, hit_code, flags) in enumerate(read_ranges(anim_set).tolist()):
        if anim in clips and not clips[anim].name.lower().startswith(_FILLER):
            moves[anim] = Move(
                _with_partner_heading(clips[anim], anim),
                rate=next((rate for flag, rate in _RATES if flags & flag), _PLAIN_RATE),
                direction=(x / 1000, y / 1000),
                reach=reach,
                far=far / 1000 if far / 1000 > reach else reach * 1.25,
                damage=damage,
                hit_code=hit_code & 0x3F,
                stuns=bool(flags & _STUNS),
            )
    return moves
