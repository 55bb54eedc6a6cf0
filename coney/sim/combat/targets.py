"""Whom a human aims at, and when he takes up the fight stance."""

from enum import IntEnum

from coney.assets.tables import BrainType, Grip
from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.body import (
    distance_to,
    grip_of,
    has_pad,
    in_gangs,
    is_friend,
    is_present,
    move_of,
    offset_to,
    offset_to_side,
    stored_gait,
    view_of,
)
from coney.sim.inputs import Command
from coney.sim.limits import LONE, MAX_HUMANS, NOBODY
from coney.sim.maths import DEGREE, PI, heading_of, length, wrap
from coney.sim.rules import Rules
from coney.sim.seen import POSITION_STEPS, Mark, Seen, State, ThingState
from coney.sim.state import Human, Trait, World

AIM_CONE = 54 * DEGREE  # to each side
_HIGHEST = 2.0
_DOWN_PENALTY = 1000.0
_WARY_RANGE, _WARY_CONE = 20.0, 60 * DEGREE
_HUNTED_RANGE = 8.0  # nobody hides this near an enemy who has squared up
_NO_AUTO_LOCK = Trait.NO_AUTO_LOCK | Trait.WHEELCHAIR
_FIXED_REACH, _LONGEST_HALF = 1.2, 4 * POSITION_STEPS  # a car or a pane is aimed at by its side


class Wanted(IntEnum):
    ANYONE = 0  # standing men before those who are down
    THREAT = 1
    SNAP = 2  # standing, unheld, and not the current target
    SEIZER = 3  # about to grab or tackle the searcher
    FALLEN_FRIEND = 4
    CUFFED_FRIEND = 5
    ALERT = 6  # a threat who has squared up
    DIVE = 7  # not so near that a dive would be on him before it could turn
    BREAKABLE = 8
    LOOSE = 9  # a thing that can be picked up
    USABLE = 10  # a door


@kernel
def can_target(me: Human, other: Seen) -> bool:
    if not is_present(other) or other.marks & Mark.UNTARGETABLE.value or other.state == State.AIRBORNE.value:
        return False
    return not is_friend(me, other.gang) and abs(other.z / POSITION_STEPS - me.z) <= _HIGHEST


@kernel
def _suits(rules: Rules, me: Human, who: int, index: int, other: Seen, wanted: int) -> bool:
    level = abs(other.z / POSITION_STEPS - me.z) <= _HIGHEST
    if wanted >= Wanted.BREAKABLE.value:
        kind = rules.objects[other.look]
        useful = kind.hit_points > 0 if wanted == Wanted.BREAKABLE.value else kind.grip != Grip.NONE.value
        useful = kind.usable != 0 if wanted == Wanted.USABLE.value else useful
        return useful and level and other.state == ThingState.RESTING.value
    if wanted == Wanted.FALLEN_FRIEND.value:
        return level and other.state == State.OUT.value and is_friend(me, other.gang)
    if wanted == Wanted.CUFFED_FRIEND.value:
        waits = other.marks & Mark.CUFFED.value != 0 and other.state == State.FREE.value
        return level and waits and is_friend(me, other.gang)
    if not can_target(me, other):
        return False
    if wanted == Wanted.SEIZER.value:
        return other.state == State.SEIZING.value and other.partner == who and not other.marks & Mark.RAGING.value
    if wanted == Wanted.DIVE.value:
        return bool(distance_to(me, other) >= move_of(rules, me.anim_set, Anim.DIVE.value).reach)
    standing = other.state < State.DOWN.value
    if wanted == Wanted.SNAP.value:
        return standing and other.state != State.FOLLOWING.value and index != me.target
    if wanted == Wanted.THREAT.value or wanted == Wanted.ALERT.value:
        if wanted == Wanted.ALERT.value and not other.marks & Mark.IN_STANCE.value:
            return False
        hostile = LONE in (me.gang, other.gang) or in_gangs(me.enemies, other.gang) or other.player != NOBODY
        return standing and hostile and rules.characters[other.look].brain < BrainType.CIVILIAN.value
    return True


@kernel
def nearest(world: World, rules: Rules, who: int, wanted: int, reach: float, aim: float, cone: float) -> int:
    me, view = world.humans[who], view_of(world, who)
    x, y, box = int(me.x * POSITION_STEPS), int(me.y * POSITION_STEPS), int(reach * POSITION_STEPS) + 2
    best, found = 2 * _DOWN_PENALTY, NOBODY
    things = wanted >= Wanted.BREAKABLE.value
    box += _LONGEST_HALF * (wanted == Wanted.BREAKABLE.value)
    for index in range(MAX_HUMANS if things else 0, view.thing_end if things else view.human_end):
        other = view.entities[index]
        if abs(other.x - x) > box or abs(other.y - y) > box or index == who or other.generation == 0:
            continue
        dx, dy, _ = offset_to(me, other)
        if wanted == Wanted.BREAKABLE.value and rules.objects[other.look].fixed:
            dx, dy, _ = offset_to_side(rules, me, other)
            if not 0.05 < length(dx, dy) < _FIXED_REACH:
                continue
        distance = length(dx, dy)
        rank = distance + (_DOWN_PENALTY if not things and other.state >= State.DOWN.value else 0.0)
        closer = distance <= reach and rank < best and _suits(rules, me, who, index, other, wanted)
        if closer and (cone >= PI or abs(wrap(heading_of(dx, dy) - aim)) <= cone):
            best, found = rank, index
    return found


@kernel
def aim_of(world: World, who: int) -> float:
    intent = world.intents[who]
    return intent.heading if intent.stick > 0.01 else world.humans[who].heading


@kernel
def target_within(world: World, who: int, reach: float) -> bool:
    me = world.humans[who]
    return me.target != NOBODY and distance_to(me, view_of(world, who).entities[me.target]) <= reach


@kernel
def find_target(world: World, rules: Rules, who: int, reach: float) -> int:
    """The human or breakable thing that an attack is meant for. A `reach` of 0 is the usual one."""
    me, aim = world.humans[who], aim_of(world, who)
    if not has_pad(me) and world.intents[who].target != NOBODY:
        return world.intents[who].target
    if reach == 0:
        armed = grip_of(world, rules, who) != Grip.NONE.value
        reach = rules.tuning.combat_armed_range if armed else rules.tuning.combat_range
    if me.locked and target_within(world, who, rules.tuning.combat_lock_range):
        return me.target
    for wanted, share, cone in (
        (Wanted.ANYONE.value, 1.1, AIM_CONE),
        (Wanted.BREAKABLE.value, 1.0, AIM_CONE),
        (Wanted.ANYONE.value, 0.9 if me.target == NOBODY else 0.0, PI),
        (Wanted.BREAKABLE.value, 0.8, 135 * DEGREE),
        (Wanted.ANYONE.value, 0.7, PI),
    ):
        found = nearest(world, rules, who, wanted, reach * share, aim, cone)
        if found != NOBODY:
            return found
    return me.target if target_within(world, who, reach) else NOBODY


@kernel
def update_stance(world: World, rules: Rules, who: int) -> None:
    me, intent, tuning, view = world.humans[who], world.intents[who], rules.tuning, view_of(world, who)
    if not has_pad(me):
        me.target = intent.target if intent.target < MAX_HUMANS else NOBODY
        me.in_stance = me.locked = intent.lock != 0 and me.target != NOBODY
        return
    if me.target != NOBODY and not can_target(me, view.entities[me.target]):
        me.target = NOBODY
    if me.in_shadow and (intent.sprint or nearest(world, rules, who, Wanted.ALERT.value, _HUNTED_RANGE, 0.0, PI) >= 0):
        me.in_shadow = 0
    free = me.state == State.FREE.value
    if intent.sprint or (free and not intent.lock and stored_gait(rules, me) >= 4):
        me.in_stance, me.locked, me.target = 0, 0, NOBODY
    elif intent.lock:
        if not target_within(world, who, tuning.combat_lock_range) or intent.command == Command.LOCK.value:
            aim = aim_of(world, who)
            me.target = nearest(world, rules, who, Wanted.ANYONE.value, tuning.combat_lock_range, aim, AIM_CONE)
            if me.target == NOBODY:
                me.target = nearest(world, rules, who, Wanted.ANYONE.value, tuning.combat_lock_range, aim, PI)
        me.in_stance, me.locked = 1, me.target != NOBODY
    elif free:
        me.locked = 0
        kept = target_within(world, who, tuning.combat_face_range) and view.entities[me.target].state < State.DOWN.value
        if not kept and not me.traits & _NO_AUTO_LOCK and not me.in_shadow:
            threat = nearest(world, rules, who, Wanted.THREAT.value, tuning.combat_stance_range, 0.0, PI)
            if threat != NOBODY:
                me.in_stance, me.target = 1, threat
        if not target_within(world, who, tuning.combat_drop_range):
            me.in_stance, me.target = me.in_stance and intent.stick <= tuning.move_dead_zone, NOBODY
            if me.in_stance and nearest(world, rules, who, Wanted.ALERT.value, _WARY_RANGE, me.heading, _WARY_CONE) < 0:
                me.in_stance = 0
