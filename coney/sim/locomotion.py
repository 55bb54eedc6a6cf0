"""How a free human's intent becomes a heading, a velocity and a gait."""

from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.body import distance_to, grip_of, has_pad, is_bulky, move_of, offset_to, play, stored_gait, view_of
from coney.sim.inputs import Intent
from coney.sim.limits import NOBODY
from coney.sim.maths import DEGREE, PI, along, clamp, cos, heading_of, length, wrap
from coney.sim.rules import Rules
from coney.sim.seen import State
from coney.sim.state import Human, World

IDLE_FADE_TICKS = 5
_AI_TURNS = (12.0, 12.0, 12.0, 6.0, 4.0, 2.5)  # degrees a tick, by gait
_SKID_ANGLE = 120 * DEGREE


@kernel
def ease_turn(me: Human, wanted: float, limit_degrees: float) -> float:
    """Turn as a player does, gathering pace. Gives the change of heading."""
    error, limit = wrap(wanted - me.heading), limit_degrees * DEGREE
    carried = abs(me.last_turn) * (0.8 if error * me.last_turn >= 0 else -0.5)
    turn = clamp(limit * (1 - cos(PI * min(abs(error), 2.0) / 2)) / 2 + carried, 0.0, limit)
    me.last_turn = clamp(error, -turn, turn)
    me.heading = wrap(me.heading + me.last_turn)
    return me.last_turn


@kernel
def turn_toward(me: Human, wanted: float, limit_degrees: float) -> None:
    limit = limit_degrees * DEGREE
    me.heading = wrap(me.heading + clamp(wrap(wanted - me.heading), -limit, limit))


@kernel
def gait_speed(rules: Rules, me: Human, anim: int) -> float:
    return move_of(rules, me.anim_set, anim).speed * rules.tuning.move_speed_factor


@kernel
def is_laden(world: World, rules: Rules, who: int) -> bool:
    return is_bulky(grip_of(world, rules, who))


@kernel
def _show(world: World, who: int, anim: int) -> None:
    if world.humans[who].anim != anim:
        play(world, who, State.FREE.value, anim)


@kernel
def show_gait(world: World, rules: Rules, who: int) -> None:
    """Play the loop that suits his speed. Whoever draws him blends between them."""
    me = world.humans[who]
    gait = stored_gait(rules, me)
    moving = length(me.vx, me.vy) >= gait_speed(rules, me, Anim.CREEP.value) / 4
    if is_laden(world, rules, who) and move_of(rules, me.anim_set, Anim.CARRY_WALK.value).exists:
        _show(world, who, Anim.CARRY_WALK.value if moving else Anim.CARRY.value)
    elif moving:
        _show(world, who, Anim.CREEP.value + max(gait, 2) - 1)
    else:
        _show(world, who, Anim.STANCE.value if me.in_stance else Anim.IDLE.value)


@kernel
def _stance_walk(world: World, rules: Rules, who: int, facing: float) -> None:
    me, intent = world.humans[who], world.intents[who]
    turn_toward(me, facing, rules.tuning.move_stance_turn)
    fastest = gait_speed(rules, me, Anim.STANCE_WALK.value)
    speed = min(intent.speed, fastest)
    if has_pad(me):
        speed = fastest if intent.stick > rules.tuning.move_dead_zone and world.tick >= me.still_until else 0.0
    me.vx, me.vy = along(intent.heading, speed)
    me.last_turn = 0.0
    first = Anim.STANCE_WALK.value if speed > 0.75 * fastest else Anim.SLOW_STANCE_WALK.value
    octant = int(wrap(me.heading - intent.heading) / (PI / 4) + 8.5) & 7
    _show(world, who, first + octant if speed > 0 else Anim.STANCE.value)


@kernel
def _brain_walk(world: World, rules: Rules, who: int) -> None:
    me, intent = world.humans[who], world.intents[who]
    speed, wanted = length(me.vx, me.vy), intent.speed * rules.tuning.move_speed_factor
    if wanted > 0 or intent.face:
        turn_toward(me, intent.heading, _AI_TURNS[stored_gait(rules, me)])
    if speed == 0:
        speed = min(wanted, 2.0)
    elif speed < wanted:
        speed = min(wanted, speed + (1.067 if wanted - speed > 2 else 0.267))
    else:
        speed = max(wanted, speed - 1.067)
    me.vx, me.vy = along(me.heading, speed)
    show_gait(world, rules, who)


@kernel
def _asked_gait(world: World, rules: Rules, who: int) -> int:
    me, intent, tuning = world.humans[who], world.intents[who], rules.tuning
    if intent.stick <= tuning.move_run_stick:
        return Anim.WALK.value if intent.stick > tuning.move_dead_zone else Anim.IDLE.value
    if is_laden(world, rules, who):
        return Anim.JOG.value
    return Anim.SPRINT.value if intent.sprint and me.stamina > 0 else Anim.RUN.value


@kernel
def _skids(rules: Rules, me: Human, intent: Intent) -> bool:
    # The original's steady run skids only when rounding puts it over its own speed. Here it never does.
    fast = length(me.vx, me.vy) > gait_speed(rules, me, Anim.RUN.value) + 0.01
    reversed_stick = abs(wrap(intent.heading - me.heading)) > _SKID_ANGLE
    return fast and me.last_stick > rules.tuning.move_run_stick and (intent.stick < 0.2 or reversed_stick)


@kernel
def _pad_walk(world: World, rules: Rules, who: int) -> bool:
    me, intent, tuning = world.humans[who], world.intents[who], rules.tuning
    asked, gait = _asked_gait(world, rules, who), stored_gait(rules, me)
    if _skids(rules, me, intent):
        play(world, who, State.BUSY.value, Anim.RUN_STOP.value)
        return False
    if asked == Anim.IDLE.value:
        me.last_turn = 0.0
    else:
        limit = tuning.move_sprint_turn if gait == 5 else tuning.move_run_turn if gait >= 3 else tuning.move_walk_turn
        ease_turn(me, intent.heading, limit)

    starting = me.anim == Anim.WALK_START.value or me.anim == Anim.RUN_START.value
    if me.anim == Anim.RUNNING_LAND.value or (starting and asked != Anim.IDLE.value):
        early = 2 * (world.tick - me.anim_start) < move_of(rules, me.anim_set, me.anim).ticks
        if me.anim == Anim.WALK_START.value and asked != Anim.WALK.value and early:
            me.anim = Anim.RUN_START.value
        return True
    if me.anim == Anim.IDLE.value and asked != Anim.IDLE.value and asked != Anim.JOG.value:
        if world.tick >= me.still_until:
            _show(world, who, Anim.WALK_START.value if asked == Anim.WALK.value else Anim.RUN_START.value)
        return False
    wanted = 0.0 if asked == Anim.IDLE.value or world.tick < me.still_until else gait_speed(rules, me, asked)
    speed = length(me.vx, me.vy)
    if speed > 0 and wanted == 0:
        me.still_until = world.tick + IDLE_FADE_TICKS
    me.vx, me.vy = along(me.heading, min(wanted, speed + tuning.move_gain))
    show_gait(world, rules, who)
    return False


@kernel
def control(world: World, rules: Rules, who: int) -> bool:
    """Set a free human's heading and velocity. True when a start or landing clip is to move him instead."""
    me = world.humans[who]
    if me.in_stance and me.target != NOBODY:
        target = view_of(world, who).entities[me.target]
        x, y, _ = offset_to(me, target)
        facing = heading_of(x, y)
        if not me.locked and distance_to(me, target) > rules.tuning.combat_face_range:
            facing = world.intents[who].heading
        _stance_walk(world, rules, who, facing)
        return False
    if has_pad(me):
        return _pad_walk(world, rules, who)
    _brain_walk(world, rules, who)
    return False
