"""Bakes every sheet into the anim set: poses, root motion, events and range data."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from coney.assets.builtin.people import body, rig
from coney.assets.builtin.people.sheets import Sheet, read_library
from coney.assets.builtin.people.staging import Actor, stage
from coney.assets.skeleton import Array, Bone
from coney.assets.timing import TICK_HZ
from coney.assets.types import BLOW_SOUND, AnimSet, Clip, ClipEvent, ClipEventType, Floats, Move
from coney.errors import ConeyError

STRIKING_PARTS = {
    "left hand": (Bone.LEFT_HAND,),
    "right hand": (Bone.RIGHT_HAND,),
    "hands": (Bone.LEFT_HAND, Bone.RIGHT_HAND),
    "left arm": (Bone.LEFT_FOREARM, Bone.LEFT_HAND),
    "right arm": (Bone.RIGHT_FOREARM, Bone.RIGHT_HAND),
    "left leg": (Bone.LEFT_SHIN, Bone.LEFT_FOOT),
    "right leg": (Bone.RIGHT_SHIN, Bone.RIGHT_FOOT),
    "right foot": (Bone.RIGHT_FOOT,),
}
_FOOTSTEP, _RUNNING_FOOTSTEP, _LANDING = 1, 3, 37
_RUNNING_SPEED = 3.5
_STEPS = 1 << 20  # results are rounded to these, so that every system's sines give the same clips


def _rounded(values: Array) -> Floats:
    return (np.round(values * _STEPS) / _STEPS + 0.0).astype(np.float32)


def _leader_events(sheet: Sheet) -> Iterator[ClipEvent]:
    if sheet.partner_keys:
        yield ClipEvent(0, ClipEventType.PLACE, round(sheet.place[2]), (sheet.place[0], sheet.place[1], 0.0))
    if sheet.climb_reach:
        yield ClipEvent(0, ClipEventType.PLACE, 0, (0.0, sheet.climb_reach, 0.0))
    if sheet.part == "all":
        yield ClipEvent(sheet.live[0], ClipEventType.ALL_STRIKES_ON)
        yield ClipEvent(sheet.live[1], ClipEventType.ALL_STRIKES_OFF)
    elif sheet.live:
        if sheet.part not in STRIKING_PARTS:
            raise ConeyError(f"{sheet.name}: part must be all or one of {', '.join(STRIKING_PARTS)}")
        for bone in STRIKING_PARTS[sheet.part]:
            yield ClipEvent(sheet.live[0], ClipEventType.STRIKE_ON, int(bone))
            yield ClipEvent(sheet.live[1], ClipEventType.STRIKE_OFF, int(bone))
    for tick, opens in zip(sheet.counter, (1, 0), strict=False):
        yield ClipEvent(tick, ClipEventType.COUNTER_WINDOW, opens)
    if sheet.thud is not None:
        yield ClipEvent(sheet.thud, ClipEventType.SOUND, _LANDING)
    ticks = {
        ClipEventType.CHAIN_WINDOW: sheet.window,
        ClipEventType.CHAIN_END: sheet.end,
        ClipEventType.RECOVERY: sheet.recovery,
        ClipEventType.DUCK_WARNING: sheet.duck,
        ClipEventType.BLOCK_WARNING: sheet.warn,
        ClipEventType.OBJECT: sheet.object,
        ClipEventType.USE: sheet.use,
        ClipEventType.KNOCKDOWN: sheet.knockdown,
    }
    yield from (ClipEvent(tick, kind) for kind, tick in ticks.items() if tick is not None)


def _footsteps(actor: Actor, speed: float) -> Iterator[ClipEvent]:
    for name in ("lf", "rf"):
        foot = actor.channels[name][: actor.frames]
        down = (np.abs(foot[:, 2]) < 0.004) & (foot[:, 5] < 0.5)
        lands = down & ~np.roll(down, 1)
        lands[0] &= actor.sheet.loop
        sound = _RUNNING_FOOTSTEP if speed > _RUNNING_SPEED else _FOOTSTEP
        yield from (ClipEvent(int(tick), ClipEventType.SOUND, sound) for tick in np.flatnonzero(lands))


def _move(actor: Actor, leads: bool, rotations: Array) -> Move:
    sheet, frames = actor.sheet, actor.frames
    path = actor.channels["root"][: frames + 1]
    # On each tick after the first the body moves in the frame that it had, then turns.
    steps = np.zeros((frames + 1, 3))
    steps[1:frames] = body.apply(body.about(2, -path[: frames - 1, 2]), np.diff(path[:frames], axis=0))
    x, y, _ = body.about(2, -path[0, 2]) @ (path[frames - 1] - path[0])
    if sheet.travel:
        x, y, _ = body.about(2, sheet.course)[:, 1] * sheet.travel

    events = list(_footsteps(actor, math.hypot(x, y) * TICK_HZ / frames))
    events += (
        ClipEvent(tick, ClipEventType.SOUND, BLOW_SOUND) for tick in (sheet.blows_taken if leads else sheet.blows)
    )
    if leads:
        events += _leader_events(sheet)
    elif sheet.partner_knockdown is not None:
        events.append(ClipEvent(sheet.partner_knockdown, ClipEventType.KNOCKDOWN))
    clip = Clip(
        name=sheet.name if leads else f"{sheet.name}, taken",
        rotations=_rounded(rotations[: frames + 1]),
        body_positions=_rounded(actor.channels["hips"][: frames + 1]),
        root_velocities=_rounded(steps[:, :2] * TICK_HZ),
        root_turns=_rounded(np.radians(steps[:, 2])),
        travel=(round(float(x), 6) + 0.0, round(float(y), 6) + 0.0),
        events=tuple(sorted(events, key=lambda event: event.frame)),
        strikes_low=sheet.low,
    )
    if not leads:
        return Move(clip, rate=1.0)
    across, ahead = sheet.direction
    reach = sheet.reach
    if sheet.partner_keys:
        reach = math.sqrt(sheet.place[0] ** 2 + sheet.place[1] ** 2)
        across, ahead = sheet.place[0] / reach, sheet.place[1] / reach
    return Move(clip, 1.0, (across, ahead), reach, sheet.far, sheet.damage, sheet.code, sheet.stuns)


def make_anim_set(folder: Path) -> AnimSet:
    library = read_library(folder)
    cast: dict[int, tuple[Actor, bool]] = {}
    for anim, sheet in library.sheets.items():
        try:
            leader, *partners = stage(sheet, library)
        except ConeyError as error:
            raise ConeyError(f"clip {anim}: {error}") from error
        cast[anim] = leader, True
        for partner in partners:
            cast.setdefault(sheet.partner or anim + 1, (partner, False))

    actors = [actor for actor, _ in cast.values()]
    together = {name: np.concatenate([actor.channels[name] for actor in actors]) for name in actors[0].channels}
    solved = np.split(rig.solve(together), np.cumsum([actor.rows for actor in actors])[:-1])
    moves = {anim: _move(*cast[anim], rotations) for anim, rotations in zip(cast, solved, strict=True)}
    return AnimSet(dict(sorted(moves.items())), _rounded(body.OFFSETS))
