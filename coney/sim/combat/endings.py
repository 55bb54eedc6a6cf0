"""The stage that opens a tick: pads are read, and each clip that has run out gives way to the next."""

from coney.jit.kernels import entry, kernel
from coney.sim.anims import Anim
from coney.sim.body import down_ticks, has_pad, move_of, play, stand, stun_ticks
from coney.sim.clip_pace import clip_pace
from coney.sim.combat.holds import HOLD_LOOPS, connect
from coney.sim.limits import NOBODY
from coney.sim.locomotion import gait_speed, show_gait
from coney.sim.maths import along
from coney.sim.mesh import Mesh
from coney.sim.pad import read_pad
from coney.sim.rules import NEVER, Rules
from coney.sim.seen import State
from coney.sim.state import Trait, World
from coney.sim.traversal import finish_climb_clip

_INTO_A_RUN = (int(Anim.CHARGE), int(Anim.RUN_ATTACK), int(Anim.ARMED_RUN_ATTACK))


@kernel
def _finish_pair_clip(world: World, rules: Rules, who: int) -> None:
    me = world.humans[who]
    hold, queued = rules.habits[me.anim].ends_in, me.queued
    if hold:
        play(world, who, State.LEADING.value, rules.habits[me.anim].then or HOLD_LOOPS[hold])
        me.queued = queued
    elif move_of(rules, me.anim_set, me.anim).knockdown != NEVER:
        me.partner, me.down_until = NOBODY, world.tick + down_ticks(rules, me) // 2
        me.stun_until = me.down_until + move_of(rules, me.anim_set, Anim.RISE.value).ticks + stun_ticks(rules, me)
        play(world, who, State.DOWN.value, Anim.LYING.value)
    else:
        stand(world, who)


@kernel
def _finish_clip(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    me, intent = world.humans[who], world.intents[who]
    if me.state == State.FREE.value:
        show_gait(world, rules, who)
    elif me.state == State.CLIMBING.value:
        finish_climb_clip(world, rules, mesh, who)
    elif me.state == State.SEIZING.value:
        connect(world, rules, who)
    elif me.state == State.LEADING.value:
        _finish_pair_clip(world, rules, who)
    elif me.state >= State.DYING.value:
        wounded = (
            me.traits & Trait.WOUNDABLE.value != 0 and me.state == State.DYING.value and me.anim != Anim.CRAWL.value
        )
        play(world, who, (State.DYING if wounded else State.OUT).value, (Anim.CRAWL if wounded else Anim.OUT).value)
    elif me.state >= State.DOWN.value:
        play(world, who, State.DOWN.value, Anim.LYING.value)
    elif me.state == State.BLOCKING.value or (me.state == State.DUCKING.value and intent.block):
        play(world, who, State.BLOCKING.value, Anim.BLOCK.value)
    elif me.anim == Anim.STUN_START.value:
        play(world, who, State.STUNNED.value, Anim.STUNNED.value)
    elif me.stun_until > world.tick:
        play(world, who, State.STUNNED.value, Anim.STUN_START.value)
    elif me.state == State.ATTACKING.value and rules.habits[me.anim].then:
        play(world, who, State.ATTACKING.value, rules.habits[me.anim].then)
    elif me.anim == Anim.UNCUFF.value and me.partner != NOBODY:
        play(world, who, State.BUSY.value, Anim.UNCUFFING.value)
        me.mash, me.target, me.locked = 0.0, NOBODY, 0
    elif me.anim in _INTO_A_RUN and intent.stick > rules.tuning.move_run_stick:
        me.state = State.FREE.value
        me.vx, me.vy = along(me.heading, gait_speed(rules, me, Anim.RUN.value))
        show_gait(world, rules, who)
    else:
        stand(world, who)


@entry
def begin_humans(world: World, rules: Rules, mesh: Mesh, first: int, end: int) -> None:
    # What happened between steps is told with this one.
    world.event_count -= world.events_told
    for index in range(world.event_count):
        world.events[index] = world.events[world.events_told + index]
    world.events_told = 0
    for who in range(first, end):
        me = world.humans[who]
        if not me.generation:
            continue
        me.impact = 0.0
        if has_pad(me):
            read_pad(world, rules, who, world.players[me.player].input)
        else:
            world.intents[who].view_tick = world.tick - 1
        move = move_of(rules, me.clip_set, me.anim)
        if me.traits & Trait.FROZEN.value:
            world.intents[who].command = 0
        ended = not move.loops and (world.tick - me.anim_start) * clip_pace(who, me.anim, me.anim_start) >= move.ticks
        if ended and me.state != State.FOLLOWING.value and me.state != State.AIRBORNE.value:
            _finish_clip(world, rules, mesh, who)
