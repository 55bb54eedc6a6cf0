"""Which strike or throw a press gives, and how strikes chain."""

from coney.assets.tables import Grip
from coney.jit.kernels import kernel
from coney.sim.anims import SNAPS, Anim
from coney.sim.body import (
    can_afford_power_move,
    distance_to,
    grip_of,
    has_pad,
    move_of,
    offset_to,
    play,
    spend_power,
    stored_gait,
    view_of,
)
from coney.sim.combat.aiming import THROW_RANGES
from coney.sim.combat.steering import bearing_to, side_of, slide, steer
from coney.sim.combat.targets import AIM_CONE, Wanted, aim_of, can_target, find_target, nearest, target_within
from coney.sim.inputs import Command
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.maths import PI, draw, quadrant
from coney.sim.rules import Hold, Rules
from coney.sim.seen import Mark, State
from coney.sim.state import Aiming, World

# By grip: square, cross, and each of them at a low target, at a middling one, and at a man in a front hold.
_STRIKES = (
    (12, 11, 193, 194, 212, 661, 120, 120),
    (45, 47, 48, 48, 49, 49, 50, 50),
    (39, 41, 42, 42, 43, 43, 44, 44),
    (34, 36, 37, 37, 38, 38, 36, 36),
)
# By grip from TWO_HANDED on: the throw standing, walking and running.
_THROWS = ((505, 506, 507), (467, 471, 472), (551, 552, 553))
# By grip: which set of a tandem's clips, where 0 stands for any of the first three; and which stealth kill.
_TANDEMS, _STEALTH_KILLS = (0, 4, 3, 3, 0, 0, 0), (0, 1, 2, 2)
_LOW, _MIDDLING, _HELD = 2, 4, 6
_KICK_ODDS = 1 / 15
_DRAW_KICK, _DRAW_TANDEM = 1, 7


@kernel
def is_chain_press(command: int) -> bool:
    """Cross counts as it goes down here, without the wait to tell a tap from a hold."""
    return command == Command.SQUARE.value or command == Command.CROSS.value or command == Command.CROSS_PRESSED.value


@kernel
def begin_attack(world: World, rules: Rules, who: int, anim: int, target: int, steers: bool) -> None:
    me = world.humans[who]
    if not move_of(rules, me.anim_set, anim).exists:
        return
    play(world, who, State.ATTACKING.value, anim)
    me.chain = 1
    if target != NOBODY and target < MAX_HUMANS:
        me.target = target
    if steers:
        me.in_stance = 1
        steer(world, rules, who, target)


@kernel
def begin_pair(world: World, rules: Rules, who: int, anim: int, partner: int, bearing: float) -> None:
    """A paired move with no intro. Each is a power move."""
    me = world.humans[who]
    play(world, who, State.LEADING.value, anim)
    me.partner = partner
    slide(world, me, 0.0, 0.0, bearing, 2)
    spend_power(rules, me, rules.tuning.combat_power_cost)


@kernel
def _posture(world: World, rules: Rules, who: int, target: int) -> int:
    """The column of `_STRIKES` that a target calls for."""
    if target == NOBODY:
        return 0
    other = view_of(world, who).entities[target]
    below = -offset_to(world.humans[who], other)[2]
    if target >= MAX_HUMANS:
        return _MIDDLING if rules.objects[other.look].height - below < 1.2 else 0
    if other.state >= State.DOWN.value or other.anim == Anim.MOUNTED.value or below > 1.3:
        return _LOW
    if below > 0.7 or (other.state == State.LEADING.value and rules.habits[other.anim].starts_from == Hold.MOUNT.value):
        return _MIDDLING
    return _HELD if other.anim | 1 == Anim.FRONT_HOLD.value + 1 else 0


@kernel
def _try_snap(world: World, rules: Rules, who: int, reach: float) -> bool:
    me, intent = world.humans[who], world.intents[who]
    side = quadrant(intent.heading - me.heading)
    if intent.stick <= rules.tuning.move_run_stick or side == 0 or me.held != NOBODY:
        return False
    target = nearest(world, rules, who, Wanted.SNAP.value, reach, intent.heading, PI / 4)
    if target != NOBODY:
        begin_attack(world, rules, who, SNAPS[side], NOBODY, False)
        steer(world, rules, who, target)
    return target != NOBODY


@kernel
def _try_strafe(world: World, rules: Rules, who: int) -> bool:
    me, intent = world.humans[who], world.intents[who]
    side = quadrant(intent.heading - me.heading)
    if not me.locked or intent.stick <= rules.tuning.move_run_stick or side == 2 or stored_gait(rules, me) < 2:
        return False
    anim = (Anim.STRAFE_FORWARD.value, Anim.STRAFE_RIGHT.value, 0, Anim.STRAFE_LEFT.value)[side]
    if me.held != NOBODY or not target_within(world, who, move_of(rules, me.anim_set, anim).far):
        return False
    begin_attack(world, rules, who, anim, me.target, True)
    return True


@kernel
def try_tandem(world: World, rules: Rules, who: int, target: int) -> bool:
    """Against a man who is held from behind, and faces him."""
    me = world.humans[who]
    if target == NOBODY or target >= MAX_HUMANS or not move_of(rules, me.anim_set, Anim.TANDEM_BLOW.value).exists:
        return False
    other = view_of(world, who).entities[target]
    if other.anim == Anim.REAR_HOLD.value and other.partner != NOBODY:
        target = other.partner  # who stands between him and the holder
        other = view_of(world, who).entities[target]
    if other.anim != Anim.REAR_HOLD.value + 1 or side_of(other, me) != 0 or distance_to(me, other) > 2:
        return False
    if not can_target(me, other):
        return False
    which = _TANDEMS[grip_of(world, rules, who)] or int(3 * draw(world.seed, who, world.tick, _DRAW_TANDEM))
    anim = Anim.TANDEM_BLOW.value + 6 * which
    begin_attack(
        world, rules, who, anim if move_of(rules, me.anim_set, anim).exists else anim - 6 * which, target, True
    )
    me.partner = target
    return True


@kernel
def throw_held(world: World, rules: Rules, who: int, anim: int, reach: float) -> None:
    me = world.humans[who]
    target = find_target(world, rules, who, 0.0) if me.locked or not has_pad(me) else NOBODY
    if target == NOBODY:
        target = nearest(world, rules, who, Wanted.ANYONE.value, reach, aim_of(world, who), AIM_CONE / 2)
    begin_attack(
        world, rules, who, anim if move_of(rules, me.anim_set, anim).exists else Anim.HEAVE.value, NOBODY, False
    )
    if me.aiming == Aiming.AT_PLACE.value:
        me.partner = NOBODY
        return
    me.partner = target
    turn = aim_of(world, who) - me.heading if target == NOBODY else bearing_to(me, view_of(world, who).entities[target])
    slide(world, me, 0.0, 0.0, turn, 5)


@kernel
def _throw_or_smash(world: World, rules: Rules, who: int, grip: int) -> None:
    me = world.humans[who]
    victim = nearest(world, rules, who, Wanted.ANYONE.value, 1.3, me.heading, AIM_CONE)
    standing = victim != NOBODY and view_of(world, who).entities[victim].state <= State.STUNNED.value
    if (
        grip == Grip.SMALL.value
        and standing
        and me.aiming != Aiming.AT_PLACE.value
        and can_afford_power_move(rules, me)
    ):
        other = view_of(world, who).entities[victim]
        anim = (Anim.SMASH_REAR if side_of(other, me) == 2 else Anim.SMASH_FRONT).value
        begin_pair(world, rules, who, anim, victim, bearing_to(me, other))
        return
    throws, reach = _THROWS[grip - Grip.TWO_HANDED.value], THROW_RANGES[grip - Grip.TWO_HANDED.value]
    gait = stored_gait(rules, me)
    throw_held(world, rules, who, throws[0 if gait == 0 or me.in_stance else 1 if gait < 3 else 2], reach)


@kernel
def _try_stealth_kill(world: World, rules: Rules, who: int, grip: int) -> bool:
    """From a shadow, locked on to the back of a man who has not squared up."""
    me = world.humans[who]
    if not (me.in_shadow and me.locked and target_within(world, who, rules.tuning.combat_range)):
        return False
    other = view_of(world, who).entities[me.target]
    unaware = other.state == State.FREE.value and not other.marks & Mark.IN_STANCE.value and side_of(other, me) == 2
    if unaware and can_afford_power_move(rules, me):
        begin_pair(world, rules, who, Anim.STEALTH.value + 2 * _STEALTH_KILLS[grip], me.target, bearing_to(me, other))
    return me.state == State.LEADING.value


@kernel
def attack(world: World, rules: Rules, who: int, cross: bool) -> None:
    """Square or cross, from standing free."""
    me, intent, tuning = world.humans[who], world.intents[who], rules.tuning
    grip = grip_of(world, rules, who)
    if grip >= Grip.TWO_HANDED.value:
        _throw_or_smash(world, rules, who, grip)
        return
    if _try_stealth_kill(world, rules, who, grip):
        return
    keeps = not cross and me.in_stance and target_within(world, who, tuning.combat_face_range)
    target = me.target if keeps else find_target(world, rules, who, 0.0)
    posture, gait = _posture(world, rules, who, target), stored_gait(rules, me)
    runs = not me.in_stance and gait >= 4 and (intent.stick > tuning.move_run_stick or not has_pad(me))
    if runs and (posture != _LOW or (cross and has_pad(me))):
        begin_attack(world, rules, who, (Anim.ARMED_RUN_ATTACK if grip else Anim.RUN_ATTACK).value, NOBODY, False)
        return
    walks = not me.in_stance and 1 <= gait <= 3 and intent.stick >= tuning.move_dead_zone
    if walks and not grip and target < MAX_HUMANS:
        low = posture == _LOW
        begin_attack(
            world, rules, who, (Anim.GROUND_KICK if low else Anim.WALK_ATTACK).value, target if low else NOBODY, low
        )
        return
    if not cross and (_try_strafe(world, rules, who) or _try_snap(world, rules, who, tuning.combat_range)):
        return
    if not try_tandem(world, rules, who, target):
        begin_attack(world, rules, who, _STRIKES[grip][posture + cross], target, True)


@kernel
def rush(world: World, rules: Rules, who: int, dives: bool) -> None:
    """The charge and the dive."""
    me = world.humans[who]
    if stored_gait(rules, me) < 4:
        return
    begin_attack(world, rules, who, int(dives), NOBODY, False)
    far = move_of(rules, me.anim_set, Anim.DIVE.value).far
    target = nearest(world, rules, who, Wanted.DIVE.value, far, me.heading, AIM_CONE)
    if dives and target != NOBODY:
        slide(world, me, 0.0, 0.0, bearing_to(me, view_of(world, who).entities[target]), 3)


@kernel
def special(world: World, rules: Rules, who: int) -> None:
    me, grip = world.humans[who], grip_of(world, rules, who)
    if Grip.NONE.value < grip < Grip.TWO_HANDED.value and not target_within(world, who, 2.0):
        throw_held(world, rules, who, (Anim.BAT_THROW if grip == Grip.BAT.value else Anim.KNIFE_THROW).value, 20.0)
    elif (grip == Grip.NONE.value or not has_pad(me)) and can_afford_power_move(rules, me):
        target = find_target(world, rules, who, 0.0)
        behind = NOBODY < target < MAX_HUMANS and side_of(view_of(world, who).entities[target], me) == 2
        spend_power(rules, me, rules.tuning.combat_power_cost)
        anim = (Anim.RAGE_SPECIAL if me.raging else Anim.SPECIAL).value + (2 if behind else 0)
        begin_attack(world, rules, who, anim, target, True)


@kernel
def continue_attack(world: World, rules: Rules, who: int) -> None:
    """Store a press, and play it once the chain window is open."""
    me, command = world.humans[who], world.intents[who].command
    move, ticks_in = move_of(rules, me.anim_set, me.anim), world.tick - me.anim_start
    if ticks_in >= move.end:
        return
    if is_chain_press(command) and (ticks_in >= move.window or me.chain < 2 or me.anim == Anim.SS2.value):
        me.queued = command
    if not me.queued or ticks_in < move.window:
        return
    square, chain, habit = me.queued == Command.SQUARE.value, me.chain, rules.habits[me.anim]
    me.queued = 0
    if square and _try_snap(world, rules, who, 1.3):
        return
    anim = int(habit.after_square if square else habit.after_cross)
    target = me.target if square and me.target != NOBODY else find_target(world, rules, who, 0.0)
    if anim == 0 or (chain == 1 and _posture(world, rules, who, target) == _LOW):
        return
    if anim == Anim.SSS3.value and draw(world.seed, who, world.tick, _DRAW_KICK) < _KICK_ODDS:
        anim = Anim.SSS3_KICK.value
    begin_attack(world, rules, who, anim, target, True)
    me.chain = chain + 1
