"""Closes a tick: writes everyone into the history at the precision of the wire."""

import math

from coney.jit.kernels import entry, kernel
from coney.sim.body import has_pad, is_hurt, traits_of
from coney.sim.limits import HISTORY_TICKS, MAX_HUMANS, NOBODY
from coney.sim.maths import TAU
from coney.sim.rules import Rules
from coney.sim.seen import BLOW_COUNTS, BLOW_KINDS, HEADING_STEPS, POSITION_STEPS, Blow, Mark, Seen, ThingState
from coney.sim.state import Human, Thing, Trait, World


@kernel
def _angle_steps(angle: float) -> int:
    return math.floor(angle * (HEADING_STEPS / TAU) + 0.5) % HEADING_STEPS


@kernel
def _put(seen: Seen, x: float, y: float, z: float, heading: float) -> None:
    seen.x, seen.y = math.floor(x * POSITION_STEPS + 0.5), math.floor(y * POSITION_STEPS + 0.5)
    seen.z, seen.heading = math.floor(z * POSITION_STEPS + 0.5), _angle_steps(heading)


@kernel
def _show_human(rules: Rules, seen: Seen, me: Human) -> None:
    _put(seen, me.x, me.y, me.z, me.heading)
    seen.generation, seen.anim, seen.anim_start, seen.state = me.generation, me.anim, me.anim_start, me.state
    seen.health = max(0, min(100, -(-100 * me.health // max(1, me.max_health))))
    traits = traits_of(me)
    seen.marks = (
        Mark.HURT.value * is_hurt(rules, me)
        | Mark.RAGING.value * (me.raging != 0)
        | Mark.IN_STANCE.value * (me.in_stance != 0)
        | Mark.HIDDEN.value * (traits & Trait.HIDDEN.value != 0)
        | Mark.UNTARGETABLE.value * (traits & Trait.UNTARGETABLE.value != 0)
        | Mark.UNGRABBABLE.value * (traits & Trait.UNGRABBABLE.value != 0)
        | Mark.CUFFED.value * (traits & Trait.CUFFED.value != 0)
    )
    seen.partner, seen.held, seen.anim_set, seen.look = me.partner, me.held, me.clip_set, me.character
    seen.gang, seen.player, seen.warps = me.gang, me.player, me.warps & 3


@kernel
def _show_thing(seen: Seen, thing: Thing) -> None:
    # One that is held is drawn in the hand, so its own place would only cost bytes.
    if thing.state != ThingState.HELD.value:
        _put(seen, thing.x, thing.y, thing.z, thing.heading)
    seen.generation, seen.state, seen.anim_start, seen.look = (
        thing.generation,
        thing.state,
        thing.state_start,
        thing.type,
    )
    seen.partner, seen.held, seen.player, seen.warps = thing.holder, NOBODY, NOBODY, thing.warps & 3
    seen.tilt = _angle_steps(thing.pitch) + _angle_steps(thing.roll) * HEADING_STEPS
    seen.blows = thing.blows % BLOW_COUNTS * BLOW_KINDS + (Blow.WEAPON.value if thing.blows else 0)


@entry
def publish(world: World, rules: Rules, tick: int) -> None:
    """Write the frame of `tick`, and get ready for the next one."""
    frame, before = world.history.frames[tick % HISTORY_TICKS], world.history.frames[(tick - 1) % HISTORY_TICKS]
    for who in range(world.human_end):
        me, seen = world.humans[who], frame.entities[who]
        seen.generation = 0
        if me.generation:
            _show_human(rules, seen, me)
            seen.blows = world.ledgers[who].blows
        if not has_pad(me):
            intent = world.intents[who]
            intent.command = intent.block = intent.sprint = intent.lock = intent.face = intent.hides = 0
            intent.stick, intent.speed, intent.drop, intent.target, intent.loots_for = 0.0, 0.0, 0.0, NOBODY, NOBODY
    for index in range(MAX_HUMANS, MAX_HUMANS + world.thing_end):
        frame.entities[index] = before.entities[index]
        _show_thing(frame.entities[index], world.things[index - MAX_HUMANS])
    frame.tick, frame.human_end, frame.thing_end = tick, world.human_end, MAX_HUMANS + world.thing_end
    world.tick, world.events_told = tick + 1, world.event_count if tick >= 0 else 0
