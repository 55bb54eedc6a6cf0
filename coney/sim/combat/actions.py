"""The stage of the step that carries out commands, once bodies have moved."""

from coney.jit.kernels import entry, kernel
from coney.sim.anims import Anim
from coney.sim.body import (
    down_ticks,
    grip_of,
    has_pad,
    is_bulky,
    move_of,
    offset_to,
    play,
    report,
    stored_gait,
    view_of,
)
from coney.sim.combat.aiming import keep_aiming
from coney.sim.combat.attacks import attack, begin_attack, continue_attack, rush, special
from coney.sim.combat.freeing import is_freeing, keep_freeing
from coney.sim.combat.guard import keep_blocking, try_counter, try_rising_counter
from coney.sim.combat.holds import keep_leading, keep_seizing, seize
from coney.sim.combat.meters import run_meters, try_heal, try_rage, use_flash
from coney.sim.combat.races import resist
from coney.sim.combat.steering import close_in
from coney.sim.combat.targets import Wanted, find_target, nearest, update_stance
from coney.sim.inputs import Command
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.maths import PI, draw, length
from coney.sim.mesh import Mesh
from coney.sim.rules import Rules
from coney.sim.seen import State
from coney.sim.state import Happening, Jolt, Trait, World
from coney.sim.traversal import try_climb, try_jump

ARMS_LENGTH = 1.3
_DRAW_MASH = 4


@kernel
def _reach_for(world: World, rules: Rules, who: int, wanted: int, anim: int) -> bool:
    """Stoop to a loose thing or a fallen friend. The referee settles who gets there first."""
    me, found = world.humans[who], world.intents[who].target
    if has_pad(me) or found < MAX_HUMANS or wanted != Wanted.LOOSE.value:
        found = nearest(world, rules, who, wanted, ARMS_LENGTH + (wanted != Wanted.LOOSE.value), 0.0, PI)
    if found == NOBODY:
        return False
    play(world, who, State.BUSY.value, anim)
    me.partner = found
    x, y, _ = offset_to(me, view_of(world, who).entities[found])
    close_in(world, me, x, y, min(max(0.6, length(x, y) - 1.5), length(x, y)), 0.0, 6)
    return True


@kernel
def _use_surroundings(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    me, intent = world.humans[who], world.intents[who]
    if intent.stick > rules.tuning.move_dead_zone and try_climb(world, rules, mesh, who):
        if me.state == State.CLIMBING.value and is_bulky(grip_of(world, rules, who)):
            me.held = NOBODY
        return
    means_to = has_pad(me) or (intent.stick == 0 and NOBODY < intent.target < MAX_HUMANS)
    frees = means_to and move_of(rules, me.anim_set, Anim.UNCUFFING.value).exists
    if frees and _reach_for(world, rules, who, Wanted.CUFFED_FRIEND.value, Anim.UNCUFF.value):
        return
    stoops = me.held == NOBODY and not intent.sprint and (has_pad(me) or intent.stick == 0)
    if stoops and _reach_for(world, rules, who, Wanted.LOOSE.value, Anim.PICK_UP.value):
        return
    door = nearest(world, rules, who, Wanted.USABLE.value, ARMS_LENGTH, 0.0, PI) if has_pad(me) else NOBODY
    if door != NOBODY:
        report(world, Happening.JOLTED.value, door, who, Jolt.HAND.value, NOBODY)
    elif not try_jump(world, rules, mesh, who) and not intent.sprint and (has_pad(me) or intent.stick == 0):
        me.held = NOBODY


@kernel
def _act_freely(world: World, rules: Rules, mesh: Mesh, who: int, command: int) -> None:
    me = world.humans[who]
    strikes = command == Command.SQUARE.value or command == Command.CROSS.value
    counters = (strikes or command == Command.CROSS_PRESSED.value) if has_pad(me) else command == Command.COUNTER.value
    if counters and try_counter(world, rules, who):
        return
    if strikes:
        attack(world, rules, who, command == Command.CROSS.value)
    elif command in (Command.GRAB.value, Command.TACKLE.value, Command.STRONG_GRAB.value):
        seize(world, rules, who, command)
    elif command == Command.CHARGE.value or command == Command.DIVE.value:
        rush(world, rules, who, command == Command.DIVE.value)
    elif command == Command.SPECIAL.value:
        special(world, rules, who)
    elif command == Command.ACTION.value:
        _use_surroundings(world, rules, mesh, who)
    elif command == Command.REVIVE.value and me.flashes > 0:
        _reach_for(world, rules, who, Wanted.FALLEN_FRIEND.value, Anim.HELP_UP.value)
    elif command == Command.PUSH.value:
        begin_attack(world, rules, who, Anim.PUSH.value, find_target(world, rules, who, 0.0), True)
    elif command == Command.JEER.value and move_of(rules, me.anim_set, Anim.CHEER.value).exists:
        play(world, who, State.BUSY.value, (Anim.TAUNT if me.in_stance else Anim.CHEER).value)
    elif command == Command.SPRAY.value and me.paint > 0 and me.held == NOBODY:
        me.paint -= 1
        begin_attack(world, rules, who, Anim.SPRAY.value, find_target(world, rules, who, 0.0), True)


@kernel
def _lie(world: World, rules: Rules, who: int) -> None:
    me = world.humans[who]
    if world.intents[who].command:
        me.down_until -= down_ticks(rules, me) // (1 + int(3 * draw(world.seed, who, world.tick, _DRAW_MASH)))
    if world.tick >= me.down_until and not me.air_ticks:
        play(world, who, State.RISING.value, Anim.RISE.value)


@kernel
def _act(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    me, intent = world.humans[who], world.intents[who]
    move, ticks_in = move_of(rules, me.clip_set, me.anim), world.tick - me.anim_start
    if is_freeing(me):  # before all else, since L1 and R1 mean nothing more to him
        keep_freeing(world, rules, who)
        return
    update_stance(world, rules, who)
    if me.aiming or (intent.lock and has_pad(me)):
        keep_aiming(world, rules, mesh, who)
    if intent.command == Command.RAGE.value and try_rage(world, rules, who):
        return
    if intent.command == Command.HEAL.value:
        try_heal(world, rules, who)
    can_block = (me.state == State.FREE.value and stored_gait(rules, me) < 4) or (
        me.state == State.ATTACKING.value and move.end <= ticks_in < move.recovery
    )
    can_block = can_block or (me.state == State.REELING.value and not has_pad(me) and me.stun_until <= world.tick)
    floats = me.traits & (Trait.FLYING.value | Trait.NOCLIP.value)
    if me.state == State.BLOCKING.value or (intent.block and can_block and not floats):
        keep_blocking(world, rules, who)
    if me.state == State.FREE.value and intent.command:
        _act_freely(world, rules, mesh, who, intent.command)
    elif me.state == State.ATTACKING.value:
        continue_attack(world, rules, who)
    elif me.state == State.LEADING.value:
        keep_leading(world, rules, mesh, who)
    elif me.state == State.FOLLOWING.value and has_pad(me):
        resist(world, rules, who)
    elif me.state == State.DUCKING.value or (me.state == State.RISING.value and has_pad(me)):
        try_rising_counter(world, rules, who)
    elif me.anim == Anim.LYING.value and me.state == State.DOWN.value:
        _lie(world, rules, who)
    elif me.anim == Anim.STUNNED.value and me.state == State.STUNNED.value and world.tick >= me.stun_until:
        play(world, who, State.STUNNED.value, Anim.STUN_END.value)
    elif me.anim == Anim.HEAL.value and world.tick - me.anim_start == move.use:
        use_flash(rules, me)
    if me.state == State.SEIZING.value:
        keep_seizing(world, rules, who)


@entry
def act_humans(world: World, rules: Rules, mesh: Mesh, first: int, end: int) -> None:
    for who in range(first, end):
        me = world.humans[who]
        if me.generation and me.state < State.DYING.value:
            run_meters(world, rules, who)
            if not me.traits & Trait.FROZEN.value:
                _act(world, rules, mesh, who)
