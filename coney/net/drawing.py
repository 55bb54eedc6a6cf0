"""Makes the picture: the others between two frames, the own human on his path, and any break in either faded out."""

import math
from enum import IntEnum
from typing import Annotated

from coney.assets.timing import TICK_HZ
from coney.jit.kernels import entry, kernel
from coney.jit.records import F32, F64, I32, Record, Rows
from coney.net.picture import Drawn, Picture
from coney.sim.limits import HISTORY_TICKS, MAX_ENTITIES, MAX_HUMANS, NOBODY
from coney.sim.maths import TAU, length, wrap
from coney.sim.seen import HEADING_STEPS, POSITION_STEPS, History, Seen, State
from coney.sim.state import Human

_FADE_TICKS = 2.5  # in which a break falls to a third
_SNAP_METRES = 4.0  # a longer one is not faded
_CATCH_UP = 1.5  # how fast the own human is shown after he was held back


class Basis(IntEnum):
    """What an entity was drawn from."""

    NOTHING = 0
    FRAMES = 1
    GUESS = 2  # beyond the newest frame
    PATH = 3


class Trail(Record):
    """How an entity was last drawn."""

    basis: I32
    life: I32
    x: F32  # without the offset
    y: F32
    z: F32
    heading: F32
    vx: F32
    vy: F32
    off_x: F32
    off_y: F32
    off_z: F32
    off_heading: F32


class Moment(Record):
    """What a picture is to show. Times are in ticks."""

    shown: F64
    own_time: F64
    elapsed: F64
    have: I32  # the newest frame
    own: I32 = NOBODY
    own_tick: I32  # the newest on his path
    corrections: I32


class Easel(Record):
    now: Moment
    before: Moment
    held_back: I32  # the own human is being shown later than he is predicted
    human_end: I32
    thing_end: I32 = MAX_HUMANS
    trails: Annotated[Rows[Trail], MAX_ENTITIES]


@kernel
def _between_frames(drawn: Drawn, first: Seen, second: Seen, time: float, share: float) -> None:
    drawn.seen = second
    travelled = first.generation == second.generation and first.warps == second.warps
    left = (1 - share) * travelled
    dx, dy = (second.x - first.x) / POSITION_STEPS, (second.y - first.y) / POSITION_STEPS
    drawn.x, drawn.y = second.x / POSITION_STEPS - dx * left, second.y / POSITION_STEPS - dy * left
    drawn.z = (second.z - (second.z - first.z) * left) / POSITION_STEPS
    turn = wrap((second.heading - first.heading) * TAU / HEADING_STEPS)
    drawn.heading = second.heading * TAU / HEADING_STEPS - turn * max(left, 0.0)
    drawn.vx, drawn.vy = dx * TICK_HZ * travelled, dy * TICK_HZ * travelled
    drawn.anim_ticks = time - second.anim_start


@kernel
def _on_path(drawn: Drawn, newest: Seen, first: Human, second: Human, time: float, share: float) -> None:
    drawn.seen = newest
    seen = drawn.seen
    seen.generation, seen.warps, seen.state, seen.partner = (
        second.generation,
        second.warps,
        second.state,
        second.partner,
    )
    seen.anim, seen.anim_start, seen.anim_set = second.anim, second.anim_start, second.clip_set
    travelled = first.generation == second.generation and first.warps == second.warps
    left, dx, dy = (1 - share) * travelled, second.x - first.x, second.y - first.y
    drawn.x, drawn.y, drawn.z = second.x - dx * left, second.y - dy * left, second.z - (second.z - first.z) * left
    drawn.heading = second.heading - wrap(second.heading - first.heading) * left
    drawn.vx, drawn.vy = dx * TICK_HZ * travelled, dy * TICK_HZ * travelled
    drawn.anim_ticks = time - second.anim_start


@kernel
def _smooth(drawn: Drawn, trail: Trail, basis: int, revised: bool, elapsed: float, fade: float) -> None:
    """Where what he is drawn from has changed, go on from where he was heading, and let the difference fade."""
    life = drawn.seen.generation << 8 | drawn.seen.warps & 0xFF
    if revised or (basis >= Basis.PATH) != (trail.basis >= Basis.PATH):
        trail.off_x += trail.x + trail.vx * elapsed / TICK_HZ - drawn.x
        trail.off_y += trail.y + trail.vy * elapsed / TICK_HZ - drawn.y
        trail.off_z += trail.z - drawn.z
        trail.off_heading = wrap(trail.off_heading + trail.heading - drawn.heading)
    off = length(trail.off_x, trail.off_y) + abs(trail.off_z)
    if life != trail.life or trail.basis == Basis.NOTHING or not 1e-4 < off + abs(trail.off_heading) < _SNAP_METRES:
        fade = 0.0
    trail.basis, trail.life, trail.vx, trail.vy = basis, life, drawn.vx, drawn.vy
    trail.x, trail.y, trail.z, trail.heading = drawn.x, drawn.y, drawn.z, drawn.heading
    trail.off_x, trail.off_y, trail.off_z = trail.off_x * fade, trail.off_y * fade, trail.off_z * fade
    trail.off_heading *= fade
    drawn.x, drawn.y, drawn.z = drawn.x + trail.off_x, drawn.y + trail.off_y, drawn.z + trail.off_z
    drawn.heading += trail.off_heading


@kernel
def _draw_own(picture: Picture, easel: Easel, history: History, path: Rows[Human], fade: float) -> bool:
    """False while someone else moves him: then he is drawn from the frames, in contact with whoever it is."""
    now, drawn = easel.now, picture.entities[easel.now.own]
    if State.FOLLOWING in (path[now.own_tick % len(path)].state, drawn.seen.state):
        easel.held_back, now.own_time = 1, now.shown
        return False
    if easel.held_back:
        slower = max(now.shown, easel.before.own_time + _CATCH_UP * now.elapsed)
        easel.held_back, now.own_time = slower < now.own_time, min(slower, now.own_time)
    tick = min(math.ceil(now.own_time), now.own_tick)
    newest = history.frames[now.have % HISTORY_TICKS].entities[now.own]
    _on_path(drawn, newest, path[(tick - 1) % len(path)], path[tick % len(path)], now.own_time, now.own_time - tick + 1)
    _smooth(
        drawn, easel.trails[now.own], Basis.PATH.value, now.corrections != easel.before.corrections, now.elapsed, fade
    )
    return True


@entry
def draw(picture: Picture, easel: Easel, history: History, path: Rows[Human]) -> None:
    """Draw `easel.now`."""
    now, fade = easel.now, math.exp(-easel.now.elapsed / _FADE_TICKS)
    tick = min(math.ceil(now.shown), now.have)
    first, second = history.frames[(tick - 1) % HISTORY_TICKS], history.frames[tick % HISTORY_TICKS]
    basis = Basis.GUESS.value if now.shown > now.have else Basis.FRAMES.value
    picture.tick, picture.own = now.shown, now.own
    for things in range(2):
        end = second.thing_end if things else max(second.human_end, now.own + 1)
        for entity in range(MAX_HUMANS * things, max(end, easel.thing_end if things else easel.human_end)):
            drawn, trail = picture.entities[entity], easel.trails[entity]
            _between_frames(drawn, first.entities[entity], second.entities[entity], now.shown, now.shown - tick + 1)
            if entity != now.own or not _draw_own(picture, easel, history, path, fade):
                _smooth(
                    drawn, trail, basis, trail.basis == Basis.GUESS and now.have != easel.before.have, now.elapsed, fade
                )
        if things:
            easel.thing_end = end
        else:
            easel.human_end = end
    easel.before = now
