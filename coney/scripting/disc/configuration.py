"""What the `Cfg*` natives have defined. It outlives the level, and becomes rows of each simulation's tables."""

import colorsys
import dataclasses
from collections import defaultdict
from typing import NamedTuple

from coney.assets import media
from coney.assets.store import AssetStore
from coney.assets.tables import BrainType, Character, GangRoster, ObjectType, PowerClass, Station
from coney.scripting.door_types import DoorType
from coney.scripting.stage import Stage

WARRIOR_CATEGORY = 14
_BOSS_CATEGORY = 13
_STATIONS = dict.fromkeys((5, 9, 10), Station.WORKER) | dict.fromkeys((6, 7), Station.BUM)  # by category
_FIRST_WARRIOR_POWER_CLASS, _OTHER_WARRIORS_POWER_CLASS = 58, 7
_GANG_SIZE = 9
_ARMIES_LEVELS = {f"level{number}" for number in range(60, 65)}  # where everyone has a second model

# The types of each Warrior class, in the order of the classes. Anyone else is of the class after these.
_WARRIORS = (
    ("Ajax", (11, 12, 13, 14)),
    ("Cleon", (1, 2, 3, 4, 189)),
    ("Cochise", (15, 16, 17)),
    ("Cowboy", (18, 19, 20)),
    ("Fox", (21, 22, 23, 24, 25)),
    ("Vermin", (26, 27, 28, 29, 191)),
    ("Rembrandt", (30, 31, 32, 38, 39, 40)),
    ("Snow", (33, 34, 35, 36)),
    ("Swan", (5, 6, 7, 8, 9)),
)
_WARRIOR_CLASS_OF = {kind: number for number, (_, kinds) in enumerate(_WARRIORS) for kind in kinds}
_NAMES = {kinds[0]: name for name, kinds in _WARRIORS}
# The types that are variants of another, whose voice they have.
_VARIANT_OF = {
    kind: first
    for first, last in (
        (1, 4), (5, 10), (11, 14), (15, 16), (18, 20), (21, 22), (26, 29), (30, 32), (33, 37), (38, 40),
        (41, 42), (43, 44), (45, 48), (221, 222),
    )
    for kind in range(first, last + 1)
} | {25: 21}  # fmt: skip
_SCALES = {
    kind: scale
    for scale, kinds in {
        1.02: range(5, 11),
        0.97: (18, 19, 20, 30, 31, 32),
        0.98: range(21, 26),
        1.03: range(33, 38),
        1.16: (89,),
        1.2: (119, 120, 135),
        1.175: (128,),
        1.11: (161,),
    }.items()
    for kind in kinds
}
# The anim ids whose damage each attack kind sets.
_ATTACK_ANIMS = {
    **{kind: (anim,) for kind, anim in enumerate((11, 12, 13, 15, 14, 16, 17, 19, 18, 20))},
    10: range(25, 31),
    11: (21,),
    12: (193,),
    13: (194,),
    16: (653, 655),
    17: (657, 659),
    19: (0,),
    20: (1,),
    24: (51, 53, 55),
    25: (147, 149, 151, 153),
    26: (57,),
    27: (59,),
    28: (61,),
    29: (155, 157, 159, 161),
    31: (96, 98, 108, 110),
    35: (219, 221, 223),
    37: (225,),
    38: (227,),
    39: (229,),
    42: (250,),
    43: (246,),
}


class CharacterType(NamedTuple):
    brain: int
    category: int
    power_class: int
    health: int
    damage: tuple[int, ...]  # by attack kind, as are the weights
    weights: tuple[int, ...]
    model: str
    weapon: str | None
    voice: int
    female: bool


class WarriorClass(NamedTuple):
    """What changes when a player has one of its types, as fields of `Character`."""

    player_health_percent: int = 100
    player_damage_percent: int = 100
    rage: int = Character.rage
    rage_gain_percent: int = Character.rage_gain_percent
    rage_decay_percent: int = Character.rage_decay_percent
    rage_drain_percent: int = Character.rage_drain_percent
    mugging_skill: int = Character.mugging_skill
    cuffing_skill: int = Character.cuffing_skill
    mashing_skill: int = Character.mashing_skill


def _anim_set(store: AssetStore, model: str, fallback: str) -> str:
    return store.find(media.ANIM_SET_OF_MODEL, model) or fallback


@dataclasses.dataclass
class Configuration:
    types: dict[int, CharacterType] = dataclasses.field(default_factory=dict)
    names: dict[int, str] = dataclasses.field(default_factory=dict)
    warrior_classes: dict[int, WarriorClass] = dataclasses.field(default_factory=dict)
    power_classes: dict[int, PowerClass] = dataclasses.field(default_factory=dict)
    objects: dict[str, ObjectType] = dataclasses.field(default_factory=dict)
    doors: dict[str, DoorType] = dataclasses.field(default_factory=dict)
    items: dict[str, int] = dataclasses.field(default_factory=dict)  # by the object that gives each
    gangs: dict[int, tuple[str, tuple[int, ...]]] = dataclasses.field(default_factory=dict)

    def types_of_class(self, warrior_class: int) -> list[int]:
        return [kind for kind in self.types if _WARRIOR_CLASS_OF.get(kind, len(_WARRIORS)) == warrior_class]

    def voice_of(self, kind: int) -> int:
        own = self.types.get(_VARIANT_OF.get(kind, kind)) or self.types.get(kind)
        return own.voice if own else 0

    def apply_character(self, stage: Stage, kind: int) -> None:
        own, store = self.types[kind], stage.store
        second = f"{own.model}_a"
        in_armies = stage.simulation.level.name in _ARMIES_LEVELS
        model = second if in_armies and _anim_set(store, second, "") else own.model
        warrior = _WARRIOR_CLASS_OF.get(kind)
        as_player = self.warrior_classes.get(len(_WARRIORS) if warrior is None else warrior, WarriorClass())
        power_as_player = _OTHER_WARRIORS_POWER_CLASS if warrior is None else _FIRST_WARRIOR_POWER_CLASS + warrior
        character = Character(
            _NAMES.get(kind) or self.names.get(kind) or own.model,
            figure=model,
            anim_set=_anim_set(store, model, next(iter(stage.simulation.tables.characters.values())).anim_set),
            health=own.health,
            power_class=own.power_class,
            brain=BrainType(own.brain) if own.brain in tuple(BrainType) else BrainType.GANG,
            scale=_SCALES.get(kind, 1.0),
            boss=own.category == _BOSS_CATEGORY,
            category=own.category,
            damage={anim: own.damage[at] for at, anims in _ATTACK_ANIMS.items() if own.damage[at] for anim in anims},
            attack_weights=own.weights if any(own.weights) else (),
            weapon=own.weapon,
            player_power_class=power_as_player if own.category == WARRIOR_CATEGORY else None,
            station=_STATIONS.get(own.category, Station.WOMAN if own.female else Station.ORDINARY),
            **as_player._asdict(),
        )
        if stage.simulation.tables.characters.get(kind) != character:
            stage.simulation.define_character(kind, character)

    def apply_object(self, stage: Stage, name: str) -> None:
        if name in self.objects:
            item = self.items.get(name)
            kind = self.objects[name]
            stage.simulation.define_object(name, dataclasses.replace(kind, item=item) if item else kind)

    def apply(self, stage: Stage) -> None:
        """Bring a new level's simulation up to date."""
        for number, power_class in self.power_classes.items():
            stage.simulation.define_power_class(number, power_class)
        for name in self.objects:
            self.apply_object(stage, name)
        for kind in self.types:
            self.apply_character(stage, kind)

    def _gangs_by_model(self) -> list[tuple[str, tuple[int, ...]]]:
        """A gang's models all start with the same word."""
        members = defaultdict(list)
        for kind, own in self.types.items():
            if own.brain in (BrainType.GANG, BrainType.WARRIOR):
                members[own.model.partition("_")[0]].append(kind)
        return [(name.title(), tuple(kinds[:_GANG_SIZE])) for name, kinds in members.items()]

    def rosters(self) -> list[GangRoster]:
        """The Rumble menu's gangs, or if its script did not run, gangs as the models' names suggest them."""
        listed = [(name, tuple(filter(self.types.__contains__, kinds))) for name, kinds in self.gangs.values()]
        rosters = []
        for number, (name, members) in enumerate([gang for gang in listed if gang[1]] or self._gangs_by_model()):
            red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(number * 0.382 % 1, 0.7, 0.95))
            rosters.append(GangRoster(name, members, (red, green, blue)))
        return rosters
