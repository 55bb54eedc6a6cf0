"""Tests live strike shapes against the bodies and things that their owner was seeing."""

import math

from coney.assets.tables import Grip
from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.body import (
    heading_seen,
    is_flung,
    is_present,
    move_of,
    offset_to,
    offset_to_side,
    pose_of,
    report,
    view_of,
)
from coney.sim.collision import is_clear
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.maths import DT, clamp, length, turned
from coney.sim.mesh import Mesh
from coney.sim.referee.damage import deal, held_grip, move_damage
from coney.sim.referee.things import batter, is_jolted
from coney.sim.rules import NEVER, Capsule, Rules
from coney.sim.seen import POSITION_STEPS, Seen, State, ThingState
from coney.sim.state import STRUCK_AT_ONCE, Happening, Human, Jolt, Ledger, World

Segment = tuple[float, float, float, float, float, float]

_LONGEST_REACH = 3.0
_EXTENSION_TICKS = 3
_STANDING_RADIUS = 0.27
_RAMMING_SPEED, _RAMMING_RANGE = 4.5, 1.1
_HARD_STEP = 0.05  # metres a tick
_FLUNG_DAMAGE, _FLUNG_CODE, _THROWN_CODE = 20, 0x2A, 0x3A


@kernel
def _gap(first: Segment, second: Segment) -> float:
    """The least distance between two segments."""
    ax, ay, az, bx, by, bz = first
    cx, cy, cz, dx, dy, dz = second
    ux, uy, uz, vx, vy, vz, wx, wy, wz = bx - ax, by - ay, bz - az, dx - cx, dy - cy, dz - cz, ax - cx, ay - cy, az - cz
    uu, vv, uv = ux * ux + uy * uy + uz * uz + 1e-9, vx * vx + vy * vy + vz * vz + 1e-9, ux * vx + uy * vy + uz * vz
    uw, vw = ux * wx + uy * wy + uz * wz, vx * wx + vy * wy + vz * wz
    s = clamp((uv * vw - uw * vv) / max(uu * vv - uv * uv, 1e-18), 0.0, 1.0)
    t = clamp((uv * s + vw) / vv, 0.0, 1.0)
    s = clamp((uv * t - uw) / uu, 0.0, 1.0)
    x, y, z = wx + ux * s - vx * t, wy + uy * s - vy * t, wz + uz * s - vz * t
    return math.sqrt(x * x + y * y + z * z)


@kernel
def _scaled(shape: Capsule, scale: float, share: float) -> Segment:
    """The first `share` of a capsule's axis."""
    x, y, z = shape.ax * scale, shape.ay * scale, shape.az * scale
    return (
        x,
        y,
        z,
        x + (shape.bx - shape.ax) * share,
        y + (shape.by - shape.ay) * share,
        z + (shape.bz - shape.az) * share,
    )


@kernel
def _placed(axis: Segment, x: float, y: float, z: float, heading: float) -> Segment:
    ax, ay = turned(axis[0], axis[1], heading)
    bx, by = turned(axis[3], axis[4], heading)
    return x + ax, y + ay, z + axis[2], x + bx, y + by, z + axis[5]


@kernel
def _reaches(world: World, rules: Rules, me: Human, weapon: float, target: Segment, radius: float) -> bool:
    """Whether a live shape touches a capsule that is given in his own frame. `weapon` is a length, or 0."""
    move, ticks_in = move_of(rules, me.clip_set, me.anim), world.tick - me.anim_start
    pose = pose_of(rules, move, ticks_in)
    for index in range(pose.first_shape, pose.first_shape + pose.shape_count):
        shape = rules.shapes[index]
        if _gap(_scaled(shape, me.scale, me.scale), target) <= shape.radius * me.scale + radius:
            return True
    earlier = pose_of(rules, move, ticks_in - 1)
    for share in (weapon, weapon / 2):
        now, before = _scaled(pose.weapon, me.scale, share), _scaled(earlier.weapon, me.scale, share)
        swept = (before[3], before[4], before[5], now[3], now[4], now[5]) if earlier.shape_count else now
        if weapon and min(_gap(now, target), _gap(swept, target)) <= pose.weapon.radius + radius:
            return True
    return False


@kernel
def _touches_human(world: World, rules: Rules, who: int, victim: int, weapon: float) -> bool:
    me, view, scale = world.humans[who], view_of(world, who), world.humans[victim].scale
    other = view.entities[victim]
    dx, dy, z = offset_to(me, other)
    x, y = turned(dx, dy, -me.heading)
    pose = pose_of(rules, move_of(rules, other.anim_set, other.anim), view.tick - other.anim_start)
    move = move_of(rules, me.clip_set, me.anim)
    # A guard stands out from the body, on every side.
    if move.strikes_low or other.state == State.BLOCKING.value:
        return _reaches(world, rules, me, weapon, (x, y, z + 0.35, x, y, z + max(0.35, pose.head.az - 0.15)), 0.35)
    # A man does not dodge by flinching or slumping: once a blow is fully out, it also meets him where he stands.
    upright = other.state in (State.FREE.value, State.BUSY.value, State.REELING.value, State.STUNNED.value)
    fully_out = world.tick - me.anim_start >= move.steering + _EXTENSION_TICKS
    if upright and fully_out and _reaches(world, rules, me, weapon, (x, y, z + 0.9, x, y, z + 1.55), _STANDING_RADIUS):
        return True
    heading = heading_seen(other) - me.heading
    spine, head = _placed(_scaled(pose.spine, scale, scale), x, y, z, heading), _scaled(pose.head, scale, scale)
    return _reaches(world, rules, me, weapon, spine, pose.spine.radius * scale) or _reaches(
        world, rules, me, weapon, _placed(head, x, y, z, heading), pose.head.radius * scale
    )


@kernel
def _touches_thing(world: World, rules: Rules, me: Human, thing: Seen, weapon: float) -> bool:
    """It counts as an upright post at its nearest point."""
    dx, dy, z = offset_to_side(rules, me, thing)
    x, y = turned(dx, dy, -me.heading)
    return _reaches(world, rules, me, weapon, (x, y, z, x, y, z + rules.objects[thing.look].height), 0.3)


@kernel
def _first_meeting(me: Human, ledger: Ledger, entity: int) -> bool:
    """Each is struck once by a move."""
    if ledger.struck_start != me.anim_start:
        ledger.struck_start, ledger.struck_count = me.anim_start, 0
    for index in range(ledger.struck_count):
        if ledger.struck[index] == entity:
            return False
    if ledger.struck_count == STRUCK_AT_ONCE:
        return False
    ledger.struck[ledger.struck_count] = entity
    ledger.struck_count += 1
    return True


@kernel
def strike(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    """For an attacker whose pose has live shapes."""
    me, ledger, view = world.humans[who], world.ledgers[who], view_of(world, who)
    move, weapon, damage = move_of(rules, me.clip_set, me.anim), 0.0, move_damage(rules, me, me.clip_set, me.anim)
    swings = Anim.BAT_SQUARE.value <= me.anim <= 50 or me.anim == Anim.ARMED_RUN_ATTACK.value
    if swings and Grip.NONE.value < held_grip(world, rules, me) < Grip.TWO_HANDED.value:
        kind = rules.objects[world.things[me.held - MAX_HUMANS].type]
        weapon, damage = kind.length, int(kind.damage * rules.power_classes[me.power_class].weapon_factor + 0.5)

    x, y, box = int(me.x * POSITION_STEPS), int(me.y * POSITION_STEPS), int(_LONGEST_REACH * POSITION_STEPS)
    for index in range(view.human_end):
        other = view.entities[index]
        if abs(other.x - x) > box or abs(other.y - y) > box or index == who or not is_present(other):
            continue
        victim = world.humans[index]
        if victim.generation != other.generation or victim.warps & 3 != other.warps:
            continue
        if victim.state == State.DUCKING.value and move.duck_warning != NEVER:
            continue
        if _touches_human(world, rules, who, index, weapon):
            dx, dy, dz = offset_to(me, other)
            clear = is_clear(mesh, me.x, me.y, me.z + 1.2, me.x + dx, me.y + dy, me.z + dz + 1.2, 0)
            if clear and _first_meeting(me, ledger, index) and deal(world, index, who, me.anim, damage, move.hit_code):
                world.ledgers[index].stuns, world.ledgers[index].armed = move.stuns, weapon > 0
    for index in range(MAX_HUMANS, view.thing_end):
        other = view.entities[index]
        breakable = (
            other.generation and other.state == ThingState.RESTING.value and rules.objects[other.look].hit_points
        )
        near = breakable and abs(other.x - x) <= 2 * box and abs(other.y - y) <= 2 * box
        if not (near and _touches_thing(world, rules, me, other, weapon) and _first_meeting(me, ledger, index)):
            continue
        if rules.objects[other.look].fixed:
            rushes = me.anim <= Anim.DIVE.value or me.anim in (Anim.RUN_ATTACK.value, Anim.ARMED_RUN_ATTACK.value)
            jolt = Jolt.LEAP.value if me.air_ticks else Jolt.RUSH.value if rushes else Jolt.BLOW.value
            report(world, Happening.JOLTED.value, index, who, jolt, me.held if weapon else NOBODY)
        else:
            batter(world, index - MAX_HUMANS, who, damage * (4 if me.anim <= Anim.DIVE.value else 1))


@kernel
def crash(world: World, rules: Rules, who: int) -> None:
    """A man who `crashes` breaks the glass ahead of him. If he was flung, he hits doors and cars too."""
    me, ledger = world.humans[who], world.ledgers[who]
    flung, pose = is_flung(me), pose_of(rules, move_of(rules, me.clip_set, me.anim), world.tick - me.anim_start)
    dx, dy = turned(pose.step_x, pose.step_y, me.heading)
    if me.air_ticks:
        dx, dy = me.vx * DT, me.vy * DT
    step = length(dx, dy)
    if step < 1e-4:
        return
    x, y = me.x + dx * (1 + 0.3 / step), me.y + dy * (1 + 0.3 / step)
    for index in range(world.thing_end):
        thing, entity = world.things[index], MAX_HUMANS + index
        meets = rules.objects[thing.type].brittle or (flung and step > _HARD_STEP)
        if meets and is_jolted(rules, thing, x, y, me.z + 0.9, 0.35) and _first_meeting(me, ledger, entity):
            by, jolt = int(ledger.last_attacker) if flung else who, Jolt.BODY.value if flung else Jolt.RUSH.value
            report(world, Happening.JOLTED.value, entity, by, jolt, who)


@kernel
def bowl_over(world: World, rules: Rules, who: int) -> None:
    """A flung or thrown body floors whoever it meets, but not the man who sent it, unless he charges on into it."""
    me, ledger = world.humans[who], world.ledgers[who]
    thrown = Anim.THROW.value < me.anim < Anim.WALL_THROW.value
    if not is_flung(me) or world.tick - me.anim_start >= move_of(rules, me.clip_set, me.anim).knockdown:
        return
    sender = ledger.last_attacker
    if sender != NOBODY and not world.humans[sender].generation:
        sender = NOBODY
    for index in range(world.human_end):
        other = world.humans[index]
        reach = 1.0 if index == sender else 0.7  # his legs trail toward the sender
        near = length(other.x - me.x, other.y - me.y) < reach and abs(other.z - me.z) < 1.0
        if near and other.generation and other.state < State.DOWN.value:
            if index == sender and (other.anim != Anim.CHARGE.value or thrown):
                continue
            by = who if index == sender else sender
            damage, code = (0, _THROWN_CODE) if thrown else (_FLUNG_DAMAGE, _FLUNG_CODE)
            if _first_meeting(me, ledger, index) and deal(world, index, by, me.anim, damage, code):
                world.ledgers[index].from_x, world.ledgers[index].from_y = me.x - me.vx, me.y - me.vy


@kernel
def ram(world: World, who: int) -> None:
    """A wheelchair at speed strikes whoever is in its way, as a flung body does."""
    me = world.humans[who]
    for index in range(world.human_end if length(me.vx, me.vy) > _RAMMING_SPEED else 0):
        other = world.humans[index]
        aside, ahead = turned(other.x - me.x, other.y - me.y, -me.heading)
        met = abs(aside) < 0.6 and 0 < ahead < _RAMMING_RANGE and abs(other.z - me.z) < 1.0
        if (
            met
            and other.generation
            and other.state < State.REELING.value
            and _first_meeting(me, world.ledgers[who], index)
        ):
            deal(world, index, who, me.anim, _FLUNG_DAMAGE, _FLUNG_CODE)
