"""What everyone can know of an entity, at the precision of the wire, and its recent history.

A human's step reads others only from here, so a client that holds the same history predicts the same step.
"""

from enum import IntEnum
from typing import Annotated

from coney.jit.records import I32, Record, Rows
from coney.sim.limits import HISTORY_TICKS, MAX_ENTITIES

POSITION_STEPS = 64  # in a metre
HEADING_STEPS = 256  # in a full turn


class State(IntEnum):
    """What a human is doing. Those from DOWN on are off their feet."""

    FREE = 0  # standing or moving as he likes
    BUSY = 1  # a clip that has to finish: a run stop, a pick-up, a taunt
    ATTACKING = 2
    BLOCKING = 3
    DUCKING = 4
    SEIZING = 5  # the intro of a grab or a tackle
    LEADING = 6  # in a paired move; `partner` follows
    FOLLOWING = 7
    REELING = 8
    STUNNED = 9
    AIRBORNE = 10
    CLIMBING = 11
    RISING = 12
    DOWN = 13
    FALLING = 14  # being knocked down
    DYING = 15
    OUT = 16


class ThingState(IntEnum):
    RESTING = 0
    HELD = 1  # by `partner`
    FLYING = 2
    BROKEN = 3


class Mark(IntEnum):
    HURT = 1 << 0
    RAGING = 1 << 1
    IN_STANCE = 1 << 2
    HIDDEN = 1 << 3  # neither drawn nor met
    UNTARGETABLE = 1 << 4
    UNGRABBABLE = 1 << 5
    CUFFED = 1 << 6


class Blow(IntEnum):
    """The low bits of `Seen.blows`: what the latest blow was. The bits above count blows, and wrap."""

    LIGHT = 0
    MEDIUM = 1
    HEAVY = 2
    CRUSHING = 3
    BLOCKED = 4
    WEAPON = 5


BLOW_KINDS = 8
BLOW_COUNTS = 8


class Seen(Record):
    """All whole numbers, so that a frame is also a plain matrix."""

    generation: I32  # 0 when the id is free; otherwise 1 to 255, and new for each entity that has the id
    x: I32
    y: I32
    z: I32
    heading: I32
    anim: I32
    anim_start: I32  # the tick on which the clip, or a thing's state, began
    state: I32
    health: I32  # per cent, rounded up
    blows: I32
    marks: I32
    partner: I32
    held: I32  # the entity in his hand, or NOBODY
    anim_set: I32  # index into `Simulation.anim_sets`; a follower plays his leader's
    look: I32  # the character type, or for a thing an index into `Simulation.object_names`
    gang: I32
    player: I32  # the player who has him, or NOBODY
    warps: I32  # changes when he is moved without travelling; wraps at 4
    tilt: I32  # things: pitch, and roll times HEADING_STEPS


class Frame(Record):
    """Everyone as a tick left them."""

    tick: I32 = -1
    human_end: I32  # no human has this id or a higher one
    thing_end: I32  # likewise for things, as an entity id
    entities: Annotated[Rows[Seen], MAX_ENTITIES]


class History(Record):
    frames: Annotated[Rows[Frame], HISTORY_TICKS]  # by tick, modulo the length
