"""The tables that define characters and objects. The built-in game and a disc's `Cfg*` natives fill the same ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TypeAlias

from coney.assets.types import NO_ROTATION, Quat, Vec3

ATTACK_KINDS = 45
Fit: TypeAlias = tuple[Vec3, Vec3, Vec3, Vec3]  # where a model's x, y and z axes and its origin are drawn


@dataclass(frozen=True)
class PowerClass:
    """A fighting profile. The defaults are an ordinary soldier's."""

    power: int = 200
    power_refill: int = 32  # a second
    stamina: int = 135
    stamina_refill: int = 40
    down_ms: int = 2000
    stun_ms: int = 750
    weapon_factor: float = 0.65
    hurt_below: float = 0.35  # share of health
    hurt_stun_factor: float = 3.0
    hurt_down_factor: float = 1.25
    hurt_power_factor: float = 0.55
    grab_divisor: int = 4
    least_fall_damage: int = 40  # from a fall that hurts at all
    block_chance: float = 0.35
    hurt_block_chance: float = 0.15
    counter_chance: float = 0.25
    cooldown_factor: float = 7.0
    ring_share: float = 0.35  # of the circle that a full health ring covers
    tough: bool = False
    frail: bool = False
    heavy_hitter: bool = False
    unfloorable: bool = False
    unstunnable: bool = False
    never_escapes: bool = False  # he is only let go when a hurt man who holds him runs out of power


class BrainType(IntEnum):
    POLICE = 1
    GANG = 2
    WARRIOR = 3
    CIVILIAN = 4
    DEALER = 5
    SHOPKEEPER = 6


class Station(IntEnum):
    """A walk of life, as far as it decides how hard someone is to mug or to cuff."""

    ORDINARY = 0
    WORKER = 1  # as the police are, whatever their station
    BUM = 2
    WOMAN = 3
    DEALER = 4
    WARRIOR = 5


@dataclass(frozen=True)
class Character:
    """A type of human, as `HuCreate` names it by number."""

    name: str
    figure: str  # an id for the store, as is `anim_set`
    anim_set: str
    health: int = 600
    power_class: int = 2
    brain: BrainType = BrainType.GANG
    scale: float = 1.0
    boss: bool = False
    category: int = 0  # the original's. Those of 11 leave a gang that is routed
    station: Station = Station.ORDINARY
    damage: Mapping[int, int] = field(default_factory=dict)  # by anim id, replacing the move's own
    attack_weights: tuple[int, ...] = ()  # by attack kind; empty for the ordinary ones
    weapon: str | None = None
    # What changes when a player has him.
    player_power_class: int | None = None
    player_health_percent: int = 100
    player_damage_percent: int = 100
    rage: int = 78
    rage_gain_percent: int = 144
    rage_decay_percent: int = 200  # of a full meter in 20 s, as is the next
    rage_drain_percent: int = 240
    # Each picks one of three columns of times, from 1 to 3.
    mugging_skill: int = 2
    cuffing_skill: int = 2
    mashing_skill: int = 2


@dataclass(frozen=True)
class GangRoster:
    """A gang that players can pick."""

    name: str
    members: tuple[int, ...]  # character types, the chief first
    colour: tuple[int, int, int] = (255, 255, 255)


class Grip(IntEnum):
    """The set of moves that a held object gives."""

    NONE = 0
    KNIFE = 1
    BATON = 2
    BAT = 3
    TWO_HANDED = 4
    SMALL = 5  # a bottle or a brick
    STEREO = 6


@dataclass(frozen=True)
class ObjectType:
    """A kind of loose thing. In the hand it sits on bone 25, and its length runs along its own +y."""

    model: str  # an id for the store
    grip: Grip = Grip.NONE
    damage: int = 0
    hit_points: int = 0  # above 0 it can be broken
    uses: int = 0  # throws and smashes that it survives; 0 for no end
    size: Vec3 = (0.3, 0.3, 0.3)  # full extents
    centre: Vec3 = (0.0, 0.0, 0.0)
    solid: bool = False  # stops walkers
    item: int = 0  # walking over it gives this inventory item: 1 flash, 2 money, 3 paint
    held_offset: Vec3 = (0.0, 0.0, 0.0)
    held_rotation: Quat = NO_ROTATION
    fixed: bool = False  # a door, a pane or a car: the step only reports what strikes it, and scripting answers
    brittle: bool = False  # a body that comes at speed goes through it
    usable: bool = False  # the action button works it
    glass: bool = False  # smashed on a man, it leaves something jagged in the hand
    jagged: bool = False  # a broken bottle, which has stabs of its own
    worth: int = 10  # the dollars in money
    fit: Fit | None = None


@dataclass(frozen=True)
class Binding:
    """Buttons that give a pad command."""

    command: int
    trigger: int
    buttons: int
    extra: int = 0


@dataclass
class Tables:
    characters: dict[int, Character] = field(default_factory=dict)
    power_classes: dict[int, PowerClass] = field(default_factory=dict)
    gangs: list[GangRoster] = field(default_factory=list)
    objects: dict[str, ObjectType] = field(default_factory=dict)
    bindings: list[Binding] = field(default_factory=list)  # empty for the usual ones
