"""Follows each entity from picture to picture: which clips show and how far in, and what has just been heard or hit.

The server names only the nearest gait. The blend, its phase, the lean and every cross-fade are made here.
"""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from coney.assets.timing import TICK_HZ
from coney.assets.types import ANIM_IDS
from coney.jit.kernels import entry, kernel
from coney.jit.records import F32, F64, I32, Matrix, Record, Rows
from coney.net.picture import Drawn, Picture
from coney.sim.clip_pace import clip_pace
from coney.sim.limits import MAX_ENTITIES, MAX_HUMANS, NOBODY
from coney.sim.maths import DEGREE, TAU, clamp, length, wrap
from coney.sim.seen import BLOW_KINDS, HEADING_STEPS, Mark, State, ThingState

IDLE = 388
LONG_AGO = -1e6
_WALK, _SPRINT = 408, 411
_STANCE_WALK, _LAST_STANCE_WALK = 372, 387  # two sets of eight, clockwise from forward
_MOST_LEAN = (2 * DEGREE, 3 * DEGREE, 5 * DEGREE, 7 * DEGREE)
_LEAN_RATES = (1.0 * DEGREE, 1.2 * DEGREE, 1.3 * DEGREE, 1.8 * DEGREE)  # a tick
_SLOWEST_GAIT = 0.5  # of its own pace, or a man who walks into a wall would freeze in mid-stride
_STRIKING_RANGE = 2.5


class CueKind(IntEnum):
    STEP = 0
    RUNNING_STEP = 1
    LANDING = 2
    WHOOSH = 3
    BODY_FALL = 4
    CLIP_SOUND = 5  # `value` is the clip event's
    BLOW = 6  # `value` is a Blow; `other` is whoever seems to have struck it
    BREAK = 7  # of a thing, as are the rest; `other` is whoever was holding it
    DROP = 8
    THROW = 9
    PICK_UP = 10


class Cue(Record):
    kind: I32
    value: I32
    entity: I32
    other: I32


class ClipInfo(Record):
    first_row: I32  # of its poses
    frames: I32
    rate: F32
    stride: F32  # metres in one play
    loops: I32
    first_sound: I32
    sound_end: I32


class ClipSound(Record):
    frame: F32
    kind: I32
    value: I32


class Clips(NamedTuple):
    by_anim: Matrix[np.int32]  # for each set and anim id, a row of `infos`
    infos: Rows[ClipInfo]
    sounds: Rows[ClipSound]


class Track(Record):
    born: F64
    hit_at: F64
    generation: I32
    warps: I32
    blows: I32
    state: I32
    family: I32  # the anim id, or the first of the ids that blend with it
    anim_start: I32
    main_clip: I32
    frame: F32
    next_clip: I32
    next_frame: F32
    next_share: F32
    phase: F32  # of a blend, in cycles
    gait: F32  # 0 walk to 3 sprint, or 0 to 8 around the stance walks
    speed: F32
    heading: F32
    lean: F32
    fade_begins: I32
    fade_seconds: F32
    fade_left: F32
    pitch: F32
    roll: F32
    holder: I32


class Followed(Record):
    seconds: F64 = LONG_AGO
    dt: F32
    cue_count: I32


class Tracks(NamedTuple):
    now: Followed
    entities: Rows[Track]
    cues: Rows[Cue]


@kernel
def _cue(tracks: Tracks, kind: int, value: int, entity: int, other: int) -> None:
    if tracks.now.cue_count < len(tracks.cues):
        cue = tracks.cues[tracks.now.cue_count]
        cue.kind, cue.value, cue.entity, cue.other = kind, value, entity, other
        tracks.now.cue_count += 1


@kernel
def _sound_clip(tracks: Tracks, clips: Clips, entity: int, clip: int, before: float, now: float) -> None:
    """Cue the clip's sounds after the frame `before` up to `now`, which may have wrapped."""
    info = clips.infos[clip]
    wrapped = info.loops != 0 and now < before - info.frames / 2
    for row in range(info.first_sound, info.sound_end):
        sound = clips.sounds[row]
        if (sound.frame > before or sound.frame <= now) if wrapped else before < sound.frame <= now:
            _cue(tracks, sound.kind, sound.value, entity, NOBODY)


@kernel
def _gait_for(clips: Clips, anim_set: int, speed: float) -> float:
    slower = 0.0
    for gait in range(4):
        info = clips.infos[clips.by_anim[anim_set, _WALK + gait]]
        pace = info.stride * info.rate * TICK_HZ / info.frames
        if speed <= pace:
            return 0.0 if gait == 0 else gait - (pace - speed) / max(pace - slower, 1e-3)
        slower = pace
    return 3.0


@kernel
def _blend_gaits(track: Track, drawn: Drawn, clips: Clips, anim_set: int, begins: bool, dt: float) -> None:
    if track.family == _WALK:
        wanted = _gait_for(clips, anim_set, track.speed)
        track.gait = wanted if begins else track.gait + clamp(wanted - track.gait, -10 * dt, 10 * dt)
        lower = min(int(track.gait), 2)
        upper = lower + 1
    else:
        wanted = float(drawn.seen.anim - track.family)
        if length(drawn.vx, drawn.vy) > 0.5:
            wanted = (drawn.heading - math.atan2(-drawn.vx, drawn.vy)) * 8 / TAU
        turn = wrap((wanted - track.gait) * TAU / 8) * 8 / TAU
        track.gait = (track.gait + (turn if begins else turn * min(1.0, 14 * dt))) % 8
        lower = int(track.gait) % 8
        upper = (lower + 1) % 8
    track.main_clip = clips.by_anim[anim_set, track.family + lower]
    track.next_clip = clips.by_anim[anim_set, track.family + upper]
    track.next_share = min((track.gait - lower) % 8, 1.0)
    first, second = clips.infos[track.main_clip], clips.infos[track.next_clip]
    # The phase follows the ground covered, so that feet stay planted at speeds between two gaits.
    stride = first.stride + (second.stride - first.stride) * track.next_share
    own_pace = first.rate * TICK_HZ / first.frames
    cycles = max(track.speed / stride, _SLOWEST_GAIT * own_pace) if stride > 0.1 else own_pace
    track.phase = 0.0 if begins else (track.phase + cycles * dt) % 1.0
    track.frame, track.next_frame = track.phase * first.frames, track.phase * second.frames


@kernel
def _lean(track: Track, drawn: Drawn, dt: float) -> None:
    goal, ticks, gait = 0.0, dt * TICK_HZ, int(track.gait + 0.5) if track.family == _WALK else 0
    if track.family == _WALK and dt > 0:
        turn, most = wrap(drawn.heading - track.heading) / ticks, _MOST_LEAN[gait]
        goal = clamp(turn * (0.4 if gait else 8.0) * track.speed, -most, most)
    fastest = _LEAN_RATES[gait] * ticks
    track.lean += clamp((goal - track.lean) * (1 - 0.375**ticks), -fastest, fastest)
    track.heading = drawn.heading


@kernel
def _fade_seconds(before: int, state: int, family: int) -> float:
    if state == State.REELING and (before == State.LEADING or before >= State.RISING):
        return 0.25  # the reactions are made standing, and he may be on the ground or his knees
    if state == State.REELING or state == State.FALLING or state == State.DYING:
        return 0.05
    if state == State.FREE:
        return 0.1 if family == _WALK else 0.17
    return 0.07 if state == State.ATTACKING else 0.1


@kernel
def _follow_human(tracks: Tracks, clips: Clips, entity: int, drawn: Drawn, cut: bool, dt: float) -> None:
    track, seen = tracks.entities[entity], drawn.seen
    anim_set = seen.anim_set if 0 <= seen.anim_set < len(clips.by_anim) else 0
    family = seen.anim if 0 <= seen.anim < ANIM_IDS else IDLE
    if _WALK <= family <= _SPRINT:
        family = _WALK
    elif _STANCE_WALK <= family <= _LAST_STANCE_WALK:
        family -= (family - _STANCE_WALK) % 8
    blends = family == _WALK or _STANCE_WALK <= family <= _LAST_STANCE_WALK
    # A corrected prediction moves a clip's start by a tick or two; only a later start plays it again.
    begins = cut or family != track.family or (not blends and seen.anim_start > track.anim_start + 2)
    track.family, track.anim_start = family, seen.anim_start
    track.fade_begins = begins and not cut
    track.fade_left = max(0.0, track.fade_left - dt)
    if begins:
        track.fade_seconds = _fade_seconds(track.state, seen.state, family)
        track.fade_left = 0.0 if cut else max(0.0, track.fade_seconds - dt)
    # Others' speeds come from rounded positions, and would make the gait flicker.
    track.speed += (length(drawn.vx, drawn.vy) - track.speed) * (1.0 if cut else 1 - math.exp(-14 * dt))
    if blends:
        before = track.phase
        _blend_gaits(track, drawn, clips, anim_set, begins, dt)
        leader = track.main_clip if track.next_share < 0.5 else track.next_clip
        frames = clips.infos[leader].frames
        _sound_clip(tracks, clips, entity, leader, (0.0 if begins else before) * frames, track.phase * frames)
    else:
        before = -1.0 if begins else track.frame
        track.main_clip, track.next_share = clips.by_anim[anim_set, family], 0.0
        info = clips.infos[track.main_clip]
        frame = max(0.0, drawn.anim_ticks * info.rate * clip_pace(entity, family, seen.anim_start))
        track.frame = frame % info.frames if info.loops else min(frame, info.frames)
        if not cut:
            _sound_clip(tracks, clips, entity, track.main_clip, before, track.frame)
    _lean(track, drawn, 0.0 if cut else dt)


@kernel
def _striker(picture: Picture, victim: int) -> int:
    """The wire does not say who struck a blow, so take the nearest who could have."""
    nearest, found = _STRIKING_RANGE, NOBODY
    for entity in range(MAX_HUMANS):
        drawn = picture.entities[entity]
        state = drawn.seen.state
        if drawn.seen.generation and entity != victim and (state == State.ATTACKING or state == State.LEADING):
            distance = length(drawn.x - picture.entities[victim].x, drawn.y - picture.entities[victim].y)
            if distance < nearest:
                nearest, found = distance, entity
    return found


@kernel
def _follow_thing(tracks: Tracks, entity: int, drawn: Drawn, cut: bool, dt: float) -> None:
    track, seen = tracks.entities[entity], drawn.seen
    share = 1.0 if cut else 1 - math.exp(-40 * dt)
    track.pitch += wrap(seen.tilt % HEADING_STEPS * TAU / HEADING_STEPS - track.pitch) * share
    track.roll += wrap(seen.tilt // HEADING_STEPS * TAU / HEADING_STEPS - track.roll) * share
    holder, track.holder = track.holder, seen.partner if seen.state == ThingState.HELD else NOBODY
    if seen.state == track.state:
        return
    if seen.state == ThingState.BROKEN:
        _cue(tracks, CueKind.BREAK, seen.look, entity, holder)
    elif seen.state == ThingState.RESTING:
        _cue(tracks, CueKind.DROP, seen.look, entity, NOBODY)
    elif seen.state == ThingState.FLYING:
        _cue(tracks, CueKind.THROW, seen.look, entity, NOBODY)
    else:
        _cue(tracks, CueKind.PICK_UP, seen.look, entity, NOBODY)


@kernel
def is_present(drawn: Drawn) -> bool:
    return drawn.seen.generation != 0 and drawn.seen.marks & Mark.HIDDEN == 0


@entry
def follow(picture: Picture, tracks: Tracks, clips: Clips, seconds: float) -> None:
    first_picture = tracks.now.seconds == LONG_AGO
    dt = clamp(seconds - tracks.now.seconds, 0.0, 0.25)
    tracks.now.seconds, tracks.now.dt, tracks.now.cue_count = seconds, dt, 0
    for entity in range(MAX_ENTITIES):
        drawn, track = picture.entities[entity], tracks.entities[entity]
        seen = drawn.seen
        if not is_present(drawn):
            track.generation = 0
            continue
        new = seen.generation != track.generation
        if new:
            track.born, track.hit_at = LONG_AGO if first_picture else seconds, LONG_AGO
            track.generation, track.blows, track.state, track.lean = seen.generation, seen.blows, seen.state, 0.0
        if entity < MAX_HUMANS:
            _follow_human(tracks, clips, entity, drawn, new or seen.warps != track.warps, dt)
        else:
            _follow_thing(tracks, entity, drawn, new, dt)
        if seen.blows != track.blows and seen.warps == track.warps:
            track.hit_at = seconds
            _cue(tracks, CueKind.BLOW, seen.blows % BLOW_KINDS, entity, _striker(picture, entity))
        track.warps, track.blows, track.state = seen.warps, seen.blows, seen.state
