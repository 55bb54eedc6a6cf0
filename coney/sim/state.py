"""All that changes as a level is played. It is one record, so saving and restoring it is a copy."""

from enum import IntEnum
from typing import Annotated

from coney.jit.records import F32, I16, I32, I64, U8, Record, Rows
from coney.sim.inputs import BUTTONS, Input, Intent
from coney.sim.limits import MAX_ENTITIES, MAX_EVENTS, MAX_GANGS, MAX_HUMANS, MAX_PLAYERS, MAX_THINGS, NOBODY
from coney.sim.seen import History

STRUCK_AT_ONCE = 12
DEMIGOD_SHARE = 0.25


class Trait(IntEnum):
    """Switches that scripts set on a human."""

    INVULNERABLE = 1 << 0
    DEMIGOD = 1 << 1
    UNSTUNNABLE = 1 << 2
    UNGRABBABLE = 1 << 3
    UNFLOORABLE = 1 << 4
    TOUGH = 1 << 5
    FRAIL = 1 << 6
    HEAVY_HITTER = 1 << 7
    DOUBLE_DAMAGE = 1 << 8
    BOSS = 1 << 9
    NO_RAGE = 1 << 10
    TIRELESS = 1 << 11
    NO_AUTO_LOCK = 1 << 12
    PAD_LOCKED = 1 << 13
    MOVEMENT_LOCKED = 1 << 14
    UNREVIVABLE = 1 << 15
    UNPUSHABLE = 1 << 16
    UNTARGETABLE = 1 << 17
    HIDDEN = 1 << 18
    FROZEN = 1 << 19
    NOCLIP = 1 << 20
    FLYING = 1 << 21
    UNMUGGABLE = 1 << 22
    HIT_ARMOUR_OFF = 1 << 23
    BRAIN_DRIVEN = 1 << 24  # a player's human whose pad is set aside
    WOUNDABLE = 1 << 25  # he crawls a little before he passes out
    CUFFED = 1 << 26
    UNARRESTABLE = 1 << 27
    WHEELCHAIR = 1 << 28  # L1 and R1 push his wheels


NOT_FOR_CUFFS = Trait.BOSS | Trait.UNARRESTABLE | Trait.CUFFED


class Aiming(IntEnum):
    NO = 0
    AT_TARGET = 1
    AT_PLACE = 2


class Human(Record):
    """All that his own step reads and writes, in 32-bit words. His player is sent it exactly."""

    generation: I32  # 0 when the id is free
    character: I32
    anim_set: I32
    power_class: I32
    scale: F32
    player: I32 = NOBODY
    gang: I32
    friends: I32  # masks of gangs
    enemies: I32
    traits: I32
    disabled_low: I32  # masks of commands 0-31 and 32-63
    disabled_high: I32
    warps: I32

    x: F32
    y: F32
    z: F32
    heading: F32
    vx: F32
    vy: F32
    vz: F32
    last_turn: F32
    turn_left: F32  # to where the stick last pointed
    push_x: F32
    push_y: F32
    # Steering: what each tick adds, until `slide_until`.
    slide_x: F32
    slide_y: F32
    slide_turn: F32
    slide_until: I32
    still_until: I32  # the stick turns him but does not move him
    slope: F32  # the share of his speed that the ground leaves him; 0 on the flat
    air_ticks: I32
    air_blocks: I32
    floor_x: F32  # where he left the ground; in a climb, `floor_z` is the top
    floor_y: F32
    floor_z: F32
    impact: F32  # the speed of a landing that has yet to hurt

    buttons: I32  # the pad a tick ago
    ticks_down: Annotated[Rows[U8], BUTTONS]
    last_stick: F32

    state: I32
    anim: I32
    anim_start: I32
    clip_set: I32  # the set that `anim` is from: his own, or his leader's
    chain: I32  # attacks so far
    queued: I32  # the command that waits for the chain window
    down_until: I32
    stun_until: I32
    locked: I32  # holding the lock button on `target`
    race: I32  # the latest stick race that he has run, as a row of the tables in `combat.races`
    race_angle: F32
    race_start: I32
    race_ticks: I32  # on the angle
    mash: F32  # the meter that takes a friend's cuffs off
    aiming: I32
    aim_x: F32
    aim_y: F32
    aim_z: F32
    in_shadow: I32
    shadow_until: I32  # he has left it to stalk someone, and is hidden a little longer
    target: I32 = NOBODY
    partner: I32 = NOBODY
    held: I32 = NOBODY
    in_stance: I32

    health: I32
    max_health: I32
    power: F32
    stamina: F32
    rage: F32
    raging: I32
    rage_held_until: I32
    flashes: I32
    paint: I32
    cuffs: I32
    money: I32


class Ledger(Record):
    """What only the server keeps about a human."""

    last_attacker: I32 = NOBODY
    last_hit_tick: I32 = -1 << 20
    blows: I32
    # The largest hit of this tick.
    pending: I32
    damage: I32
    attacker: I32
    anim: I32
    hit_code: I32
    stuns: I32
    armed: I32
    from_x: F32
    from_y: F32
    from_z: F32
    # Whom his live strike has met already.
    struck_start: I32
    struck_count: I32
    struck: Annotated[Rows[I16], STRUCK_AT_ONCE]
    repeat_kind: I32
    repeat_count: I32
    repeat_tick: I32
    tired: I32
    hold_strikes: I32
    lying: I32  # as a follower, he is on his back
    pressing: I32 = NOBODY  # the friend who is in his way
    pressing_since: I32


class Thing(Record):
    generation: I32
    type: I32
    state: I32
    state_start: I32
    holder: I32 = NOBODY
    hit_points: I32
    x: F32
    y: F32
    z: F32
    heading: F32
    vx: F32
    vy: F32
    vz: F32
    pitch: F32
    roll: F32
    uses: I32
    blows: I32
    thrower: I32 = NOBODY
    warps: I32


class Gang(Record):
    active: I32
    type: I32
    friends: I32  # masks of gangs; a gang is its own friend
    enemies: I32
    leader: I32 = NOBODY


class Player(Record):
    active: I32
    human: I32 = NOBODY  # nobody while he only watches
    input: Input


class Happening(IntEnum):
    """What an event reports, with the meaning of its subject, other and value."""

    ANIM_STARTED = 0  # human, -, anim id
    COMMANDED = 1  # a player's human, -, command; even one that is disabled
    HIT = 2  # victim, attacker or NOBODY, the attacker's anim id; `amount` is the damage
    BLOCKED = 3  # the same
    KNOCKED_OUT = 4  # victim, attacker or NOBODY
    REVIVED = 5  # human, helper or NOBODY
    LEFT_WORLD = 6  # human
    PICKED_UP = 7  # human, thing
    BROKE = 8  # thing, human or NOBODY
    RAGE_FULL = 9  # human
    RAGE_STARTED = 10
    RAGE_ENDED = 11
    MUGGED = 12  # victim, mugger, dollars
    SEIZED = 13  # victim, attacker, anim id
    CUFFED = 14  # victim, attacker
    UNCUFFED = 15  # human, helper
    JOLTED = 16  # a fixed thing, human or NOBODY, Jolt; `amount` is the weapon, missile or body, or NOBODY


class Jolt(IntEnum):
    """What has met a door, a pane or a car. The first four are the original's kinds of hit."""

    BLOW = 0
    MISSILE = 1
    RUSH = 2
    LEAP = 3
    BODY = 4
    HAND = 5  # the action button


class Event(Record):
    kind: I32
    subject: I32
    other: I32
    value: I32
    amount: I32


class World(Record):
    tick: I32  # the tick being stepped, or between steps the next one
    seed: I32
    human_end: I32  # no human has this id or a higher one
    thing_end: I32  # likewise, as an index into `things`
    hits: I64  # blows that have landed
    demigod_share: F32 = DEMIGOD_SHARE  # of full health, below which no hit takes a demigod
    event_count: I32  # of the latest step, then of calls made since
    events_told: I32  # how many the step left; the rest are kept for the next one
    generations: Annotated[Rows[I32], MAX_ENTITIES]  # the latest that each id has had
    players: Annotated[Rows[Player], MAX_PLAYERS]
    humans: Annotated[Rows[Human], MAX_HUMANS]
    intents: Annotated[Rows[Intent], MAX_HUMANS]
    ledgers: Annotated[Rows[Ledger], MAX_HUMANS]
    things: Annotated[Rows[Thing], MAX_THINGS]  # thing i is entity MAX_HUMANS + i
    gangs: Annotated[Rows[Gang], MAX_GANGS]
    events: Annotated[Rows[Event], MAX_EVENTS]
    history: History
