"""Grabs, tackles and mounts, as their leader plays them. The referee brings the follower along."""

from coney.assets.tables import Grip
from coney.assets.types import SurfaceFlag
from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.body import (
    can_afford_power_move,
    distance_to,
    grip_of,
    has_pad,
    heading_seen,
    is_bulky,
    is_hurt,
    move_of,
    offset_to,
    play,
    spend_power,
    view_of,
)
from coney.sim.collision import MISS, cast_ray
from coney.sim.combat.attacks import is_chain_press, try_tandem
from coney.sim.combat.races import RACING, begin_race, has_won, race_is_over, run_race
from coney.sim.combat.steering import close_in, side_of, slide
from coney.sim.combat.targets import can_target, find_target
from coney.sim.inputs import Command
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.maths import PI, along, draw, length, quadrant, wrap
from coney.sim.mesh import Mesh
from coney.sim.rules import Hold, Rules
from coney.sim.seen import Mark, Seen, State
from coney.sim.state import Human, World

HOLD_LOOPS = (0, int(Anim.FRONT_HOLD), int(Anim.REAR_HOLD), int(Anim.MOUNT))  # by Hold
_LETTING_GO = (0, 94, 106, int(Anim.GET_OFF))
ESCAPES = (0, 100, 112, int(Anim.MOUNT_BREAK))
_STABS = (0, int(Anim.STAB_FRONT), int(Anim.STAB_REAR), int(Anim.STAB_MOUNTED))
_JAGGED = Anim.JAG_REAR - Anim.STAB_REAR
_POWER_STRIKES = (0, int(Anim.HOLD_POWER), 0, int(Anim.MOUNT_POWER))
_RAGE_STRIKES = (0, int(Anim.HOLD_RAGE_POWER), 0, int(Anim.MOUNT_RAGE_POWER))
_STRIKE_AFTER_SPIN, _THROW_AFTER_SPIN = 64, 65  # queued as if commands; a throw's side is added
_WALL_RANGES = (2.25, 1.55, 1.25, 1.55)  # by side
_DRAW_STRIKE = 2


@kernel
def _can_seize(me: Human, other: Seen, reach: float) -> bool:
    taken = other.state == State.FOLLOWING.value or other.state == State.LEADING.value
    if taken or other.state == State.CLIMBING.value or other.marks & Mark.UNGRABBABLE.value:
        return False
    return can_target(me, other) and distance_to(me, other) <= reach and abs(offset_to(me, other)[2]) <= 0.25


@kernel
def _seizing_range(rules: Rules, me: Human, intro: int, command: int) -> float:
    if command == Command.STRONG_GRAB.value:
        return move_of(rules, me.anim_set, Anim.STRONG_GRAB.value).far
    return 1.25 * move_of(rules, me.anim_set, intro).far


@kernel
def seize(world: World, rules: Rules, who: int, command: int) -> None:
    """Begin the intro of a grab, a strong grab or a tackle."""
    me, grip = world.humans[who], grip_of(world, rules, who)
    if command == Command.STRONG_GRAB.value and grip and has_pad(me):
        return
    intro = (Anim.TACKLE_INTRO if command == Command.TACKLE.value else Anim.GRAB_INTRO).value - (not has_pad(me))
    reach = _seizing_range(rules, me, intro, command)
    target = find_target(world, rules, who, reach / 1.1)
    if try_tandem(world, rules, who, target):
        return
    play(world, who, State.SEIZING.value, intro)
    me.queued, me.partner = command, NOBODY
    if is_bulky(grip) or (grip >= Grip.BAT.value and not me.raging):
        me.held = NOBODY
    if NOBODY < target < MAX_HUMANS and _can_seize(me, view_of(world, who).entities[target], reach):
        me.target = me.partner = target


@kernel
def keep_seizing(world: World, rules: Rules, who: int) -> None:
    """Home in on the victim, so as to be in place when the intro ends."""
    me = world.humans[who]
    left = move_of(rules, me.anim_set, me.anim).ticks - 1 - (world.tick - me.anim_start)
    if me.partner != NOBODY and left > 0:
        x, y, _ = offset_to(me, view_of(world, who).entities[me.partner])
        reach = move_of(rules, me.anim_set, (Anim.TACKLE_FRONT if me.anim <= 4 else Anim.GRAB_FRONT).value).place_y
        # He lunges no further than his range, so one who runs can get away.
        close_in(world, me, x, y, max(reach, length(x, y) - 0.6 * left), 0.0, left)


@kernel
def miss(world: World, who: int, tackle: bool) -> None:
    world.humans[who].partner = NOBODY
    if tackle:
        play(world, who, State.ATTACKING.value, Anim.TACKLE_MISS.value)
    else:
        play(world, who, State.BUSY.value, Anim.GRAB_MISS.value)


@kernel
def connect(world: World, rules: Rules, who: int) -> None:
    """The intro is over."""
    me = world.humans[who]
    tackle = me.queued == Command.TACKLE.value
    other = view_of(world, who).entities[max(me.partner, 0)]
    if me.partner == NOBODY or not _can_seize(me, other, 1.9) or other.state == State.FALLING.value:
        miss(world, who, tackle)
        return
    rising = other.state == State.RISING.value
    progress = (view_of(world, who).tick - other.anim_start) / move_of(rules, other.anim_set, other.anim).ticks
    anim = (Anim.TACKLE_FRONT if tackle else Anim.GRAB_FRONT).value
    if me.queued == Command.STRONG_GRAB.value:
        anim = (Anim.RAGE_STRONG_GRAB if me.raging else Anim.STRONG_GRAB).value
    anim += 2 if side_of(other, me) == 2 else 0
    if other.state == State.DOWN.value or (rising and progress < 0.7):
        anim = Anim.MOUNT_LYING.value + (-quadrant(heading_seen(other) - me.heading + PI) & 3)
    play(world, who, State.LEADING.value, anim)


@kernel
def lead(world: World, rules: Rules, who: int, anim: int, cost: float) -> None:
    """Go on to another clip of the pair, if his set has it."""
    me = world.humans[who]
    if move_of(rules, me.anim_set, anim).exists:
        play(world, who, State.LEADING.value, anim)
        spend_power(rules, me, cost)


@kernel
def _throw(world: World, rules: Rules, mesh: Mesh, who: int, stick: float) -> None:
    me = world.humans[who]
    side = quadrant(stick - me.heading)
    axis, anim, flight = me.heading - side * PI / 2, Anim.THROW.value, stick
    for heading in (axis, stick):
        dx, dy = along(heading, 1.0)
        face = cast_ray(mesh, me.x, me.y, me.z + 1.4, dx, dy, 0.0, _WALL_RANGES[side], SurfaceFlag.BRITTLE.value)[1]
        if face != MISS and abs(mesh.triangles[face].nz) < 0.174:
            anim, flight = Anim.WALL_THROW.value, heading
            break
    lead(world, rules, who, anim + 2 * side, rules.tuning.combat_power_cost)
    slide(world, me, 0.0, 0.0, flight - axis, 5)


@kernel
def end_race(world: World, rules: Rules, who: int, won: bool) -> None:
    me = world.humans[who]
    if me.anim == Anim.CUFF_STRUGGLE.value:
        lead(world, rules, who, (Anim.CUFF_START if won else Anim.MOUNT_BREAK).value, 0.0)
    else:
        lead(world, rules, who, (Anim.MUG_DONE if won else Anim.MUG_FAILED).value, 0.0)
        me.queued = Command.COUNTER.value  # back to the front hold


@kernel
def _keep_racing(world: World, rules: Rules, who: int) -> None:
    me, anim = world.humans[who], (Anim.MUG_ON_TARGET if run_race(world, who) else Anim.MUG).value
    if race_is_over(world, who):
        end_race(world, rules, who, has_won(me))
    elif me.anim != anim and me.anim != Anim.CUFF_STRUGGLE.value:
        lead(world, rules, who, anim, 0.0)


@kernel
def _power_strike(world: World, rules: Rules, who: int, hold: int) -> None:
    strike = (_RAGE_STRIKES if world.humans[who].raging else _POWER_STRIKES)[hold]
    lead(world, rules, who, strike, rules.tuning.combat_power_cost)


@kernel
def _stab(world: World, rules: Rules, who: int, hold: int) -> None:
    jagged = rules.objects[view_of(world, who).entities[world.humans[who].held].look].jagged
    lead(world, rules, who, _STABS[hold] + (_JAGGED if jagged else 0), rules.tuning.combat_power_cost)


@kernel
def _power_move(world: World, rules: Rules, mesh: Mesh, who: int, hold: int, command: int) -> None:
    me, cost, stick = world.humans[who], rules.tuning.combat_power_cost, wrap(world.intents[who].heading)
    if not can_afford_power_move(rules, me):
        lead(world, rules, who, _LETTING_GO[hold], 0.0)
    elif hold == Hold.REAR.value:
        throws = command == Command.GRAB.value
        lead(world, rules, who, Anim.SPIN_TO_FRONT.value, 0.0 if throws else cost)
        me.queued = _THROW_AFTER_SPIN + quadrant(stick - me.heading) if throws else _STRIKE_AFTER_SPIN
    elif command == Command.GRAB.value:
        _throw(world, rules, mesh, who, stick)
    else:
        _power_strike(world, rules, who, hold)


@kernel
def _would_escape(world: World, rules: Rules, who: int) -> bool:
    """Of the man whom he holds."""
    other = view_of(world, who).entities[max(world.humans[who].partner, 0)]
    his = rules.characters[other.look]
    return not rules.power_classes[his.power_class if other.player == NOBODY else his.player_power_class].never_escapes


@kernel
def _use_hold(world: World, rules: Rules, mesh: Mesh, who: int, hold: int, command: int) -> None:
    me, intent = world.humans[who], world.intents[who]
    mount, front = hold == Hold.MOUNT.value, hold == Hold.FRONT.value
    strikes = command in (Command.SQUARE.value, Command.CROSS.value)
    stabs = (strikes or command == Command.SPECIAL.value) and grip_of(world, rules, who) == Grip.KNIFE.value
    if me.power <= 0 and (mount or (is_hurt(rules, me) and _would_escape(world, rules, who))):
        lead(world, rules, who, ESCAPES[hold], 0.0)
    elif me.power <= 0 or command == Command.LET_GO.value or (intent.sprint and has_pad(me)):
        lead(world, rules, who, _LETTING_GO[hold], 0.0)
    elif stabs and can_afford_power_move(rules, me):
        _stab(world, rules, who, hold)
    elif command >= _THROW_AFTER_SPIN:
        _throw(world, rules, mesh, who, wrap(me.heading - (command - _THROW_AFTER_SPIN) * PI / 2))
    elif command == _STRIKE_AFTER_SPIN:
        _power_strike(world, rules, who, hold)
    elif command == Command.SPECIAL.value or (command == Command.GRAB.value and intent.stick > 0.25 and not mount):
        _power_move(world, rules, mesh, who, hold, command)
    elif strikes and hold == Hold.REAR.value:
        lead(world, rules, who, Anim.SPIN_TO_FRONT.value, 0.0)
        me.queued = command
    elif strikes:
        which = 2 if command == Command.CROSS.value else int(2 * draw(world.seed, who, world.tick, _DRAW_STRIKE))
        cost = rules.tuning.combat_strike_cost * (1 if has_pad(me) else 2)
        lead(world, rules, who, (Anim.MOUNT_SQUARE if mount else Anim.HOLD_SQUARE).value + 2 * which, cost)
    elif command == Command.GRAB.value:
        lead(world, rules, who, (Anim.LIFT if mount else Anim.TAKE_DOWN if front else Anim.SPIN_TO_FRONT).value, 0.0)
    elif command == Command.COUNTER.value and not mount:
        lead(world, rules, who, (Anim.SPIN_TO_REAR if front else Anim.SPIN_TO_FRONT).value, 0.0)
    elif command == Command.ACTION.value:
        lead(world, rules, who, (Anim.LIFT if mount else Anim.SPIN_TO_REAR if front else Anim.MUG_START).value, 0.0)
        me.queued = command if mount or front else 0
        begin_race(world, rules, who, False)
    elif command == Command.COUNTER.value and me.cuffs > 0:
        contested = has_pad(me) or view_of(world, who).entities[max(me.partner, 0)].player != NOBODY
        lead(world, rules, who, (Anim.CUFF_STRUGGLE if contested else Anim.CUFF_START).value, 0.0)
        begin_race(world, rules, who, True)


@kernel
def keep_leading(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    me, command = world.humans[who], world.intents[who].command
    move, habit, ticks_in = move_of(rules, me.anim_set, me.anim), rules.habits[me.anim], world.tick - me.anim_start
    if me.anim in RACING:
        _keep_racing(world, rules, who)
    elif move.loops:
        command, me.queued = me.queued or command, 0
        _use_hold(world, rules, mesh, who, habit.ends_in, command)
    elif ticks_in >= move.handover and habit.ends_in == Hold.NONE.value:
        me.state, me.partner = State.BUSY.value, NOBODY
    elif habit.after_square and move.window <= ticks_in < move.end and is_chain_press(command):
        lead(world, rules, who, habit.after_square, 0.0)
