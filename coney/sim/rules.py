"""All that the step reads and never writes, apart from the level: tuning, classes and baked clips."""

from enum import IntEnum
from typing import Annotated

from coney.assets.types import ANIM_IDS
from coney.jit.records import F32, I16, I32, Record, Rows
from coney.sim.limits import MAX_ANIM_SETS, MAX_BAKED_TICKS, MAX_CHARACTERS, MAX_OBJECT_TYPES, MAX_POWER_CLASSES, NOBODY
from coney.sim.tuning import Tuning

NEVER = 1 << 20  # the tick of an event that a clip does not have
MAX_BINDINGS = 64
SKILLS = 3


class Capsule(Record):
    """A segment with a radius, from the feet, in the body's frame at scale 1."""

    ax: F32
    ay: F32
    az: F32
    bx: F32
    by: F32
    bz: F32
    radius: F32


class Pose(Record):
    """One tick of a clip."""

    step_x: F32  # root motion during this tick, in the frame that the body had before it
    step_y: F32
    turn: F32
    path_x: F32  # and since the clip began
    path_y: F32
    path_heading: F32
    spine: Capsule
    head: Capsule
    weapon: Capsule  # a metre of something in the right hand
    first_shape: I32  # live strike shapes, already swept from the tick before
    shape_count: I32


class Hold(IntEnum):
    """How a pair stands once a clip is over."""

    NONE = 0
    FRONT = 1
    REAR = 2
    MOUNT = 3


class Repeat(IntEnum):
    """The kinds of hit that the rage meter tires of."""

    OTHER = 0
    SQUARE = 1
    CROSS = 2
    HOLD = 3
    MOUNT = 4


class Habit(Record):
    """What the rules say of an anim id, whichever set plays it. See `coney.sim.habits`."""

    after_square: I16  # the next of a chain, or 0
    after_cross: I16
    then: I16  # the clip that follows by itself, or 0
    rage_points: I16
    more_rage_points: I16
    repeats_as: I16
    combo: I16  # a later step of a chain
    unshakable: I16  # no reaction interrupts it
    throws: I16  # it lets fly what he holds
    tandem: I16  # it is the third man's part
    follower: I16  # what the other half of a pair plays; 0 for a move that is played alone
    starts_from: I16  # a Hold
    ends_in: I16
    swaps: I16  # the follower leads afterwards
    hurts_leader: I16  # the follower deals its damage
    damage_tick: I16


class MoveRule(Record):
    exists: I32
    ticks: I32
    loops: I32
    first_pose: I32
    speed: F32
    travel: F32
    bearing: F32  # of the other human, from the facing
    reach: F32
    far: F32
    place_x: F32  # the follower on the first tick; for a climb `place_y` is its reach
    place_y: F32
    place_heading: F32
    damage: I32
    hit_code: I32
    stuns: I32
    strikes_low: I32
    # Ticks from the first.
    steering: I32
    window: I32
    end: I32
    recovery: I32
    duck_warning: I32
    block_warning: I32
    counter_from: I32
    counter_until: I32
    knockdown: I32
    handover: I32  # a thing or a partner is taken or let go
    use: I32


class CharacterRule(Record):
    rage: F32
    rage_gain_percent: I32
    rage_decay_percent: I32
    rage_drain_percent: I32
    scale: F32
    power_class: I32
    player_power_class: I32
    player_damage_percent: I32
    brain: I32  # BrainType
    station: I32
    mugging_skill: I32  # from 0, as are the next two
    cuffing_skill: I32
    mashing_skill: I32
    damage: Annotated[Rows[I16], ANIM_IDS]  # 0 keeps the move's own


class ClassRule(Record):
    power: F32
    power_refill: F32
    stamina: F32
    stamina_refill: F32
    down_ms: F32
    stun_ms: F32
    weapon_factor: F32
    hurt_below: F32
    hurt_stun_factor: F32
    hurt_down_factor: F32
    hurt_power_factor: F32
    grab_divisor: F32
    least_fall_damage: F32
    never_escapes: I32


class ObjectRule(Record):
    grip: I32
    damage: I32
    hit_points: I32
    uses: I32
    solid: I32
    fixed: I32
    brittle: I32
    usable: I32
    glass: I32
    jagged: I32
    gives: I32  # an inventory item
    worth: I32
    half_x: F32
    half_y: F32
    height: F32
    length: F32  # from the hand to the tip


class BindingRule(Record):
    command: I32  # 0 ends the table
    trigger: I32
    buttons: I32
    extra: I32


class Rules(Record):
    tuning: Tuning
    shard: I32 = NOBODY  # the type of object that a smashed bottle leaves
    bindings: Annotated[Rows[BindingRule], MAX_BINDINGS]
    habits: Annotated[Rows[Habit], ANIM_IDS]
    power_classes: Annotated[Rows[ClassRule], MAX_POWER_CLASSES]
    objects: Annotated[Rows[ObjectRule], MAX_OBJECT_TYPES]
    characters: Annotated[Rows[CharacterRule], MAX_CHARACTERS]
    moves: Annotated[Rows[MoveRule], MAX_ANIM_SETS * ANIM_IDS]
    poses: Annotated[Rows[Pose], MAX_BAKED_TICKS]
    shapes: Annotated[Rows[Capsule], MAX_BAKED_TICKS]
