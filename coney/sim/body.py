"""Small questions about a human, and the few changes that every part of the step makes to him."""

import math

from coney.assets.tables import Grip
from coney.assets.types import ANIM_IDS
from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.limits import HISTORY_TICKS, LONE, MAX_EVENTS, MAX_HUMANS, MAX_REWIND_TICKS, NOBODY
from coney.sim.maths import TAU, length, to_box
from coney.sim.rules import MoveRule, Pose, Rules
from coney.sim.seen import HEADING_STEPS, POSITION_STEPS, Frame, Mark, Seen, State
from coney.sim.state import Happening, Human, Trait, World

TICKS_PER_MS = 0.03
FLASH, MONEY, PAINT = 1, 2, 3  # items
MOST_FLASHES, MOST_PAINT = 3, 9
_FLAT_TICKS = 12
_RAGING_TRAITS = int(
    Trait.INVULNERABLE | Trait.UNSTUNNABLE | Trait.UNGRABBABLE | Trait.UNFLOORABLE | Trait.TOUGH | Trait.HEAVY_HITTER
)


@kernel
def move_of(rules: Rules, anim_set: int, anim: int) -> MoveRule:
    return rules.moves[anim_set * ANIM_IDS + anim]


@kernel
def pose_of(rules: Rules, move: MoveRule, ticks_in: int) -> Pose:
    return rules.poses[
        move.first_pose + (ticks_in % move.ticks if move.loops else max(0, min(ticks_in, move.ticks - 1)))
    ]


@kernel
def report(world: World, kind: int, subject: int, other: int, value: int, amount: int) -> None:
    if world.event_count < MAX_EVENTS:
        event = world.events[world.event_count]
        event.kind, event.subject, event.other, event.value, event.amount = kind, subject, other, value, amount
        world.event_count += 1


@kernel
def play(world: World, who: int, state: int, anim: int) -> None:
    """Begin one of his own clips on this tick."""
    me = world.humans[who]
    me.state, me.anim, me.anim_start, me.clip_set = state, anim, world.tick, me.anim_set
    me.slide_until = me.queued = me.chain = 0
    if state != State.FREE.value and state != State.AIRBORNE.value:
        me.vx = me.vy = me.turn_left = 0.0
    report(world, Happening.ANIM_STARTED.value, who, NOBODY, anim, 0)


@kernel
def stand(world: World, who: int) -> None:
    me = world.humans[who]
    me.partner = NOBODY
    me.vx = me.vy = 0.0
    play(world, who, State.FREE.value, Anim.STANCE.value if me.in_stance else Anim.IDLE.value)


@kernel
def has_pad(me: Human) -> bool:
    return me.player != NOBODY and not me.traits & Trait.BRAIN_DRIVEN.value


@kernel
def view_of(world: World, who: int) -> Frame:
    """Everyone, as he was seeing them."""
    latest = world.tick - 1
    tick = max(latest - MAX_REWIND_TICKS, -1, min(world.intents[who].view_tick, latest))
    return world.history.frames[tick % HISTORY_TICKS]


@kernel
def offset_to(me: Human, other: Seen) -> tuple[float, float, float]:
    return other.x / POSITION_STEPS - me.x, other.y / POSITION_STEPS - me.y, other.z / POSITION_STEPS - me.z


@kernel
def distance_to(me: Human, other: Seen) -> float:
    return length(other.x / POSITION_STEPS - me.x, other.y / POSITION_STEPS - me.y)


@kernel
def heading_seen(other: Seen) -> float:
    return other.heading * (TAU / HEADING_STEPS)


@kernel
def offset_to_side(rules: Rules, me: Human, thing: Seen) -> tuple[float, float, float]:
    """To the nearest point of a thing's base."""
    x, y, z = offset_to(me, thing)
    x, y = to_box(x, y, heading_seen(thing), rules.objects[thing.look].half_x, rules.objects[thing.look].half_y)
    return x, y, z


@kernel
def is_flung(me: Human) -> bool:
    thrown = Anim.THROW.value < me.anim < Anim.WALL_THROW.value or Anim.FLUNG.value <= me.anim < Anim.DYING.value
    return thrown and (me.state == State.FALLING.value or me.state == State.DYING.value)


@kernel
def crashes(me: Human) -> bool:
    """Whether he is coming fast enough to go through glass."""
    return is_flung(me) or me.anim == Anim.JUMP.value or (me.state == State.ATTACKING.value and me.anim <= Anim.DIVE)


@kernel
def in_gangs(mask: int, gang: int) -> bool:
    return gang != LONE and (mask >> gang) & 1 != 0


@kernel
def is_friend(me: Human, gang: int) -> bool:
    return (gang == me.gang and gang != LONE) or in_gangs(me.friends, gang)


@kernel
def is_present(other: Seen) -> bool:
    """In the world, and not yet beaten."""
    return other.generation != 0 and other.state < State.DYING.value and not other.marks & Mark.HIDDEN.value


@kernel
def is_flat(state: int, ticks_in: int) -> bool:
    """Lying, or only just beginning to get up."""
    return state == State.DOWN.value or (state == State.RISING.value and ticks_in < _FLAT_TICKS)


@kernel
def is_paired(me: Human) -> bool:
    return me.state == State.LEADING.value or me.state == State.FOLLOWING.value


@kernel
def is_bulky(grip: int) -> bool:
    return grip == Grip.TWO_HANDED.value or grip == Grip.STEREO.value


@kernel
def is_hurt(rules: Rules, me: Human) -> bool:
    return me.health < me.max_health * rules.power_classes[me.power_class].hurt_below


@kernel
def has_room_for(me: Human, item: int) -> bool:
    return not ((item == FLASH and me.flashes >= MOST_FLASHES) or (item == PAINT and me.paint >= MOST_PAINT))


@kernel
def full_power(rules: Rules, me: Human) -> float:
    return rules.power_classes[me.power_class].power


@kernel
def spend_power(rules: Rules, me: Human, share: float) -> None:
    if not me.raging and not me.traits & Trait.TIRELESS.value:
        me.power = max(0.0, me.power - share * full_power(rules, me))


@kernel
def can_afford_power_move(rules: Rules, me: Human) -> bool:
    return me.raging != 0 or me.power > rules.tuning.combat_power_cost * full_power(rules, me)


@kernel
def grip_of(world: World, rules: Rules, who: int) -> int:
    held = world.humans[who].held
    if held < MAX_HUMANS:
        return Grip.NONE.value
    return rules.objects[view_of(world, who).entities[held].look].grip


@kernel
def stored_gait(rules: Rules, me: Human) -> int:
    """0 standing to 5 sprinting: the gait whose speed is nearest to his."""
    speed = length(length(me.vx, me.vy), me.vz) / max(rules.tuning.move_speed_factor, 1e-6)
    if speed < 0.5:
        return 0
    gait = 1
    while gait < 5:
        slower = move_of(rules, me.anim_set, Anim.CREEP.value + gait - 1).speed
        if speed < (slower + move_of(rules, me.anim_set, Anim.CREEP.value + gait).speed) / 2:
            break
        gait += 1
    return gait


@kernel
def down_ticks(rules: Rules, me: Human) -> int:
    profile = rules.power_classes[me.power_class]
    ms = profile.down_ms * (profile.hurt_down_factor if is_hurt(rules, me) else 1.0)
    return math.ceil((ms + (2000 if me.traits & Trait.BOSS.value else 0)) * TICKS_PER_MS - 1e-6)


@kernel
def stun_ticks(rules: Rules, me: Human) -> int:
    profile = rules.power_classes[me.power_class]
    return math.ceil(profile.stun_ms * (profile.hurt_stun_factor if is_hurt(rules, me) else 1.0) * TICKS_PER_MS - 1e-6)


@kernel
def traits_of(me: Human) -> int:
    return me.traits | (_RAGING_TRAITS if me.raging else 0)
