"""Makes the picture: the others between two frames, the own human on his path, and any break in either faded out."""

import math
from enum import IntEnum
from typing import Annotated

from coney.assets.timing import TICK_HZ
from coney.jit.kernels import entry, kernel
from coney.jit.records import F32, F64, I32, Record, Rows
from coney.net.picture import Drawn, Picture
from coney.sim.body import move_of, pose_of
from coney.sim.following import place_follower
from coney.sim.limits import HISTORY_TICKS, MAX_ENTITIES, MAX_HUMANS, NOBODY
from coney.sim.maths import TAU, length, turned, wrap
from coney.sim.mesh import Mesh
from coney.sim.rules import Hold, Rules
from coney.sim.seen import HEADING_STEPS, POSITION_STEPS, History, Seen, State
from coney.sim.state import Human

_FADE_TICKS = 2.5  # in which a break falls to a third
_SNAP_METRES = 4.0  # a longer one is not faded
_LINGERING = 0.5
_SETTLING_TICKS = 3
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


class Held(Record):
    """Whoever the own human leads, on the own human's time."""

    who: I32 = NOBODY
    anim: I32
    anim_start: I32
    anim_set: I32
    plays_on: I32  # after he is let go
    settling: I32  # his place swings about while the own human turns to him, and he is not shown following it
    x: F32
    y: F32
    z: F32
    heading: F32
    time: F64
    last_held: I32  # the tick


class Easel(Record):
    held: Held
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
def _on_path(drawn: Drawn, first: Human, second: Human, time: float, share: float) -> None:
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
def _smooth(drawn: Drawn, trail: Trail, basis: int, revised: bool, elapsed: float) -> None:
    """Where what he is drawn from has changed, go on from where he was heading, and let the difference fade."""
    life = drawn.seen.generation << 8 | drawn.seen.warps & 0xFF
    if revised or (basis >= Basis.PATH) != (trail.basis >= Basis.PATH):
        trail.off_x += trail.x + trail.vx * elapsed / TICK_HZ - drawn.x
        trail.off_y += trail.y + trail.vy * elapsed / TICK_HZ - drawn.y
        trail.off_z += trail.z - drawn.z
        trail.off_heading = wrap(trail.off_heading + trail.heading - drawn.heading)
    off = length(trail.off_x, trail.off_y) + abs(trail.off_z)
    fades = life == trail.life and trail.basis != Basis.NOTHING and off < _SNAP_METRES
    fade = math.exp(-elapsed / _FADE_TICKS) if fades and off + abs(trail.off_heading) > 1e-4 else 0.0
    trail.basis, trail.life, trail.vx, trail.vy = basis, life, drawn.vx, drawn.vy
    trail.x, trail.y, trail.z, trail.heading = drawn.x, drawn.y, drawn.z, drawn.heading
    trail.off_x, trail.off_y, trail.off_z = trail.off_x * fade, trail.off_y * fade, trail.off_z * fade
    trail.off_heading *= fade
    drawn.x, drawn.y, drawn.z = drawn.x + trail.off_x, drawn.y + trail.off_y, drawn.z + trail.off_z
    drawn.heading += trail.off_heading


@kernel
def _own_tick(now: Moment) -> int:
    return min(math.ceil(now.own_time), now.own_tick)


@kernel
def _draw_own(picture: Picture, easel: Easel, history: History, path: Rows[Human]) -> bool:
    """False while someone else moves him: then he is drawn from the frames, in contact with whoever it is."""
    now, drawn = easel.now, picture.entities[easel.now.own]
    if State.FOLLOWING in (path[now.own_tick % len(path)].state, drawn.seen.state):
        easel.held_back, now.own_time = 1, now.shown
        return False
    if easel.held_back:
        slower = max(now.shown, easel.before.own_time + _CATCH_UP * now.elapsed)
        easel.held_back, now.own_time = slower < now.own_time, min(slower, now.own_time)
    tick = _own_tick(now)
    me = path[tick % len(path)]
    if drawn.seen.generation != me.generation:  # he is too new for the time shown
        drawn.seen = history.frames[now.have % HISTORY_TICKS].entities[now.own]
    _on_path(drawn, path[(tick - 1) % len(path)], me, now.own_time, now.own_time - tick + 1)
    _smooth(drawn, easel.trails[now.own], Basis.PATH.value, now.corrections != easel.before.corrections, now.elapsed)
    return True


@kernel
def _hold(easel: Easel, own: Drawn, path: Rows[Human], rules: Rules, mesh: Mesh) -> None:
    """Place the own human's follower by him, as he is drawn."""
    held, tick = easel.held, _own_tick(easel.now)
    me, earlier = path[tick % len(path)], path[(tick - 1) % len(path)]
    x, y, _, heading, held.anim = place_follower(rules, mesh, me, tick)
    x, y, heading = x - me.x, y - me.y, heading - me.heading
    if earlier.state == State.LEADING:
        was_x, was_y, _, was_heading, _ = place_follower(rules, mesh, earlier, tick - 1)
        left = tick - easel.now.own_time
        x, y = x + (was_x - earlier.x - x) * left, y + (was_y - earlier.y - y) * left
        heading += wrap(was_heading - earlier.heading - heading) * left
    x, y = turned(x, y, easel.trails[easel.now.own].off_heading)
    held.x, held.y, held.z, held.heading = own.x + x, own.y + y, own.z, own.heading + heading
    held.who, held.time, held.anim_start, held.anim_set = me.partner, easel.now.own_time, me.anim_start, me.clip_set
    held.settling = rules.habits[me.anim].starts_from == Hold.NONE and tick - me.anim_start < _SETTLING_TICKS
    held.plays_on, held.last_held = not move_of(rules, me.clip_set, me.anim).loops, tick


@kernel
def _let_go(held: Held, seen: Seen, now: Moment, rules: Rules) -> None:
    """He plays the rest of his clip slowly, until the others' time has caught up with him or shows it cut short."""
    held.settling = 0
    later = held.time + _LINGERING * now.elapsed
    if not held.plays_on or later <= now.shown or (now.shown >= held.last_held and seen.anim != held.anim):
        held.who = NOBODY
        return
    move, ticks_in = move_of(rules, held.anim_set, held.anim), math.ceil(later) - held.anim_start
    if ticks_in < move.ticks:
        pose, share = pose_of(rules, move, ticks_in), later - held.time
        dx, dy = turned(pose.step_x * share, pose.step_y * share, held.heading)
        held.x, held.y, held.heading = held.x + dx, held.y + dy, held.heading + pose.turn * share
    held.time = later


@kernel
def _draw_held(drawn: Drawn, held: Held) -> None:
    seen = drawn.seen
    seen.state, seen.anim, seen.anim_start = State.FOLLOWING.value, held.anim, held.anim_start
    seen.anim_set, drawn.anim_ticks = held.anim_set, held.time - held.anim_start
    drawn.x, drawn.y, drawn.z, drawn.heading = held.x, held.y, held.z, held.heading
    drawn.vx = drawn.vy = 0.0


@entry
def draw(picture: Picture, easel: Easel, history: History, path: Rows[Human], rules: Rules, mesh: Mesh) -> None:
    """Draw `easel.now`."""
    now, held, tick = easel.now, easel.held, min(math.ceil(easel.now.shown), easel.now.have)
    first, second = history.frames[(tick - 1) % HISTORY_TICKS], history.frames[tick % HISTORY_TICKS]
    human_end = max(second.human_end, now.own + 1)
    ends = ((0, max(human_end, easel.human_end)), (MAX_HUMANS, max(MAX_HUMANS, second.thing_end, easel.thing_end)))
    picture.tick, picture.own, easel.human_end, easel.thing_end = now.shown, now.own, human_end, second.thing_end
    for start, end in ends:
        for entity in range(start, end):
            was, becomes = first.entities[entity], second.entities[entity]
            _between_frames(picture.entities[entity], was, becomes, now.shown, now.shown - tick + 1)
    on_path = now.own != NOBODY and _draw_own(picture, easel, history, path)
    me = path[_own_tick(now) % len(path)]
    if not on_path:
        held.who = NOBODY
    elif me.state == State.LEADING and NOBODY < me.partner < human_end:
        _hold(easel, picture.entities[now.own], path, rules, mesh)
    elif held.who != NOBODY:
        _let_go(held, picture.entities[held.who].seen, now, rules)
    basis = Basis.GUESS.value if now.shown > now.have else Basis.FRAMES.value
    for start, end in ends:
        for entity in range(start, end):
            drawn, trail = picture.entities[entity], easel.trails[entity]
            if entity == held.who:
                _draw_held(drawn, held)
            if entity != now.own or not on_path:
                revised = trail.basis == Basis.GUESS and now.have != easel.before.have
                revised |= entity == held.who and held.settling != 0
                _smooth(drawn, trail, Basis.PATH.value if entity == held.who else basis, revised, now.elapsed)
    easel.before = now
