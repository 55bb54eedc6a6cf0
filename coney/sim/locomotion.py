"""How a free human's intent becomes a heading, a velocity and a gait."""

from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.body import distance_to, grip_of, has_pad, is_bulky, move_of, offset_to, play, stored_gait, view_of
from coney.sim.inputs import Button, Intent
from coney.sim.limits import NOBODY
from coney.sim.maths import DEGREE, PI, along, clamp, cos, heading_of, length, wrap
from coney.sim.rules import Rules
from coney.sim.seen import State
from coney.sim.state import Human, Trait, World

IDLE_FADE_TICKS = 5
_AI_TURNS = (12.0, 12.0, 12.0, 6.0, 4.0, 2.5)  # degrees a tick, by gait; twice that when he runs at someone
_SKID_ANGLE = 120 * DEGREE
_LEAST_TURN = 15 * DEGREE  # that a brain's human takes steps for
_WHEEL_PUSH, _WHEEL_DRAG, _WHEEL_BRAKE = 0.5, 0.04, 0.5  # m/s a tick
_WHEEL_TURN_AT_REST, _WHEEL_TURN_FLAT_OUT = 0.08, 0.03  # radians a tick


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
def _sneaks(rules: Rules, me: Human) -> bool:
    return me.in_shadow != 0 and move_of(rules, me.anim_set, Anim.SNEAK.value).exists != 0


@kernel
def show_gait(world: World, rules: Rules, who: int) -> None:
    """Play the loop that suits his speed. Whoever draws him blends between them."""
    me = world.humans[who]
    gait = stored_gait(rules, me)
    moving = length(me.vx, me.vy) >= gait_speed(rules, me, Anim.CREEP.value) / 4
    if is_laden(world, rules, who) and move_of(rules, me.anim_set, Anim.CARRY_WALK.value).exists:
        _show(world, who, Anim.CARRY_WALK.value if moving else Anim.CARRY.value)
    elif gait < 3 and _sneaks(rules, me):
        walk, wait = (Anim.SNEAK_READY, Anim.LURK_READY) if me.locked else (Anim.SNEAK, Anim.LURK)
        _show(world, who, walk.value if moving else wait.value)
    elif moving:
        _show(world, who, Anim.CREEP.value + max(gait, 2) - 1)
    else:
        _show(world, who, Anim.STANCE.value if me.in_stance else Anim.IDLE.value)


@kernel
def _turn_on_the_spot(world: World, rules: Rules, who: int, wanted: float, first: int) -> bool:
    """With one of four clips from `first`. False if the turn is too slight for one."""
    me = world.humans[who]
    error = wrap(wanted - me.heading)
    if not first <= me.anim < first + 4:
        anim = first + (error > 0) + 2 * (abs(error) > PI / 2)
        if abs(error) <= _LEAST_TURN or not move_of(rules, me.anim_set, anim).exists or is_laden(world, rules, who):
            return False
        play(world, who, State.FREE.value, anim)
    left = move_of(rules, me.anim_set, me.anim).ticks - (world.tick - me.anim_start)
    turn_toward(me, wanted, min(abs(error) / DEGREE / max(left, 1), rules.tuning.move_stance_turn))
    me.vx = me.vy = 0.0
    return True


@kernel
def _stance_walk(world: World, rules: Rules, who: int, facing: float) -> None:
    me, intent = world.humans[who], world.intents[who]
    if not has_pad(me) and intent.speed == 0 and _turn_on_the_spot(world, rules, who, facing, Anim.STANCE_TURN.value):
        return
    turn_toward(me, facing, rules.tuning.move_stance_turn)
    fastest = gait_speed(rules, me, Anim.STANCE_WALK.value)
    speed = min(intent.speed, fastest)
    if has_pad(me):
        speed = fastest if intent.stick > rules.tuning.move_dead_zone and world.tick >= me.still_until else 0.0
    me.vx, me.vy = along(intent.heading, speed)
    me.last_turn = me.turn_left = 0.0
    first = Anim.STANCE_WALK.value if speed > 0.75 * fastest else Anim.SLOW_STANCE_WALK.value
    octant = int(wrap(me.heading - intent.heading) / (PI / 4) + 8.5) & 7
    _show(world, who, first + octant if speed > 0 else Anim.STANCE.value)


@kernel
def _is_early(world: World, rules: Rules, me: Human) -> bool:
    return 2 * (world.tick - me.anim_start) < move_of(rules, me.anim_set, me.anim).ticks


@kernel
def _sets_off(world: World, rules: Rules, who: int, wanted: float) -> bool:
    """Whether a brain's human is in a start clip, which he leaves as soon as he wants another pace."""
    me = world.humans[who]
    walks = 0 < wanted <= gait_speed(rules, me, Anim.WALK.value) + 0.01
    if me.anim == Anim.WALK_START.value and wanted > 0 and not walks and _is_early(world, rules, me):
        me.anim = Anim.RUN_START.value
    if me.anim == Anim.WALK_START.value or me.anim == Anim.RUN_START.value:
        return wanted > 0 and walks == (me.anim == Anim.WALK_START.value)
    runs = wanted >= gait_speed(rules, me, Anim.RUN.value) - 0.01
    anim = (Anim.WALK_START if walks else Anim.RUN_START).value
    at_rest = me.anim == Anim.IDLE.value or me.anim == Anim.STANCE.value or 0 <= me.anim - Anim.TURN.value < 4
    if at_rest and (walks or runs) and move_of(rules, me.anim_set, anim).exists:
        play(world, who, State.FREE.value, anim)
    return me.anim == anim


@kernel
def _brain_walk(world: World, rules: Rules, who: int) -> bool:
    me, intent = world.humans[who], world.intents[who]
    speed, wanted = length(me.vx, me.vy), intent.speed * rules.tuning.move_speed_factor
    turns = intent.face and speed == 0 and wanted == 0
    if turns and _turn_on_the_spot(world, rules, who, intent.heading, Anim.TURN.value):
        return False
    if wanted > 0 or intent.face:
        turn_toward(me, intent.heading, _AI_TURNS[stored_gait(rules, me)] * (1 + (me.target != NOBODY)))
    if _sets_off(world, rules, who, wanted):
        return True
    if speed == 0:
        speed = min(wanted, 2.0)
    elif speed < wanted:
        speed = min(wanted, speed + (1.067 if wanted - speed > 2 else 0.267))
    else:
        speed = max(wanted, speed - 1.067)
    me.vx, me.vy = along(me.heading, speed)
    show_gait(world, rules, who)
    return False


@kernel
def _wheel(world: World, rules: Rules, who: int) -> None:
    """Both wheels drive him on, one turns him, and cross brakes."""
    me = world.humans[who]
    left, right = me.buttons & Button.L1.value != 0, me.buttons & Button.R1.value != 0
    speed, fastest = length(me.vx, me.vy), gait_speed(rules, me, Anim.SPRINT.value)
    if left != right:
        turn = _WHEEL_TURN_AT_REST + (_WHEEL_TURN_FLAT_OUT - _WHEEL_TURN_AT_REST) * min(speed / max(fastest, 1e-3), 1.0)
        me.heading = wrap(me.heading + (turn if left else -turn))
    speed = min(speed + _WHEEL_PUSH, fastest) if left and right else speed - _WHEEL_DRAG
    if me.buttons & Button.CROSS.value:
        speed -= _WHEEL_BRAKE if left or right else _WHEEL_BRAKE - _WHEEL_DRAG
    me.vx, me.vy = along(me.heading, 0.0 if me.traits & Trait.MOVEMENT_LOCKED.value else max(speed, 0.0))
    show_gait(world, rules, who)


@kernel
def _face_the_mark(world: World, rules: Rules, who: int) -> None:
    me = world.humans[who]
    turn_toward(me, heading_of(me.aim_x - me.x, me.aim_y - me.y), rules.tuning.move_stance_turn)
    me.vx = me.vy = me.last_turn = 0.0
    if is_laden(world, rules, who) or not move_of(rules, me.anim_set, Anim.AIM.value).exists:
        show_gait(world, rules, who)
    else:
        _show(world, who, Anim.AIM.value)


@kernel
def _asked_gait(world: World, rules: Rules, who: int) -> int:
    me, intent, tuning = world.humans[who], world.intents[who], rules.tuning
    if intent.stick <= tuning.move_run_stick:
        walk = Anim.SNEAK if _sneaks(rules, me) else Anim.WALK
        return walk.value if intent.stick > tuning.move_dead_zone else Anim.IDLE.value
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
    limit = tuning.move_sprint_turn if gait == 5 else tuning.move_run_turn if gait >= 3 else tuning.move_walk_turn
    if asked != Anim.IDLE.value:
        ease_turn(me, intent.heading, limit)
        me.turn_left = wrap(intent.heading - me.heading)
    elif me.turn_left and (gait or world.tick < me.still_until):  # he finishes his turn as he comes to rest
        me.turn_left -= ease_turn(me, me.heading + me.turn_left, limit)
    else:
        me.last_turn = me.turn_left = 0.0

    starting = me.anim == Anim.WALK_START.value or me.anim == Anim.RUN_START.value
    if me.anim == Anim.RUNNING_LAND.value or (starting and asked != Anim.IDLE.value):
        if me.anim == Anim.WALK_START.value and intent.stick > tuning.move_run_stick and _is_early(world, rules, me):
            me.anim = Anim.RUN_START.value
        return True
    if me.anim == Anim.IDLE.value and asked not in (Anim.IDLE.value, Anim.JOG.value, Anim.SNEAK.value):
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
    if has_pad(me) and me.traits & Trait.WHEELCHAIR.value:
        _wheel(world, rules, who)
        return False
    if me.aiming:
        _face_the_mark(world, rules, who)
        return False
    if me.in_stance and me.target != NOBODY and not (me.in_shadow and has_pad(me)):
        target = view_of(world, who).entities[me.target]
        x, y, _ = offset_to(me, target)
        facing = heading_of(x, y)
        if not me.locked and distance_to(me, target) > rules.tuning.combat_face_range:
            facing = world.intents[who].heading
        _stance_walk(world, rules, who, facing)
        return False
    return _pad_walk(world, rules, who) if has_pad(me) else _brain_walk(world, rules, who)
