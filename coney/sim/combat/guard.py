"""Blocking, ducking, and the counters that come out of a duck, a rise or someone else's grab."""

from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.body import distance_to, move_of, play, stand, view_of
from coney.sim.combat.attacks import begin_attack, begin_pair, is_chain_press
from coney.sim.combat.steering import bearing_to, side_of
from coney.sim.combat.targets import Wanted, nearest
from coney.sim.inputs import Command
from coney.sim.limits import NOBODY
from coney.sim.locomotion import IDLE_FADE_TICKS
from coney.sim.maths import PI, quadrant
from coney.sim.rules import Rules
from coney.sim.seen import State
from coney.sim.state import World

_HIGH = 2


@kernel
def blocked_anim(hit_code: int, side: int) -> int:
    return (Anim.BLOCKED_HIGH if (hit_code >> 2) & 3 >= _HIGH else Anim.BLOCKED_LOW).value + side


@kernel
def _heed_warnings(world: World, rules: Rules, who: int) -> None:
    """Duck under, or brace for, a swing whose clip announces it."""
    me, view = world.humans[who], view_of(world, who)
    for index in range(view.human_end):
        other = view.entities[index]
        if other.state != State.ATTACKING.value or other.generation == 0 or index == who:
            continue
        move, ticks_in = move_of(rules, other.anim_set, other.anim), view.tick - other.anim_start
        # A view may skip a tick, so a warning lasts for two.
        ducks, braces = 0 <= ticks_in - move.duck_warning <= 1, ticks_in == move.block_warning
        if (ducks or braces) and distance_to(me, other) <= 2 * move.reach and side_of(other, me) == 0:
            if ducks:
                play(world, who, State.DUCKING.value, Anim.DUCK.value)
                return
            if me.anim < Anim.BLOCKED_HIGH.value:
                play(world, who, State.BLOCKING.value, blocked_anim(move.hit_code, quadrant(bearing_to(me, other))))


@kernel
def keep_blocking(world: World, rules: Rules, who: int) -> None:
    me, intent = world.humans[who], world.intents[who]
    if not intent.block:
        stand(world, who)
        me.still_until = world.tick + IDLE_FADE_TICKS
        return
    anim = (Anim.BLOCK_TURN if intent.stick > rules.tuning.move_dead_zone else Anim.BLOCK).value
    if me.state != State.BLOCKING.value or (me.anim < Anim.BLOCKED_HIGH.value and me.anim != anim):
        play(world, who, State.BLOCKING.value, anim)
    _heed_warnings(world, rules, who)


@kernel
def try_rising_counter(world: World, rules: Rules, who: int) -> None:
    """Out of a duck, or while getting up."""
    me, command = world.humans[who], world.intents[who].command
    move = move_of(rules, me.anim_set, me.anim)
    if not move.counter_from <= world.tick - me.anim_start < move.counter_until:
        return
    held = command in (Command.SQUARE_HELD.value, Command.CROSS_HELD.value) and me.state == State.DUCKING.value
    if held or is_chain_press(command):
        far = 1.25 * move_of(rules, me.anim_set, Anim.DUCK_COUNTER.value).far
        target = nearest(world, rules, who, Wanted.ANYONE.value, far, 0.0, PI)
        if target != NOBODY:
            side = quadrant(bearing_to(me, view_of(world, who).entities[target]))
            begin_attack(world, rules, who, Anim.DUCK_COUNTER.value + side, target, True)


@kernel
def begin_counter(world: World, rules: Rules, who: int, seizer: int, tackled: bool, bearing: float) -> None:
    begin_pair(world, rules, who, (Anim.TACKLE_COUNTER if tackled else Anim.GRAB_COUNTER).value, seizer, bearing)


@kernel
def try_counter(world: World, rules: Rules, who: int) -> bool:
    """Against someone who is seen reaching for him."""
    seizer = nearest(world, rules, who, Wanted.SEIZER.value, 4.0, 0.0, PI)
    if seizer != NOBODY:
        other = view_of(world, who).entities[seizer]
        tackled = other.anim <= Anim.TACKLE_INTRO.value
        begin_counter(world, rules, who, seizer, tackled, bearing_to(world.humans[who], other))
    return seizer != NOBODY
