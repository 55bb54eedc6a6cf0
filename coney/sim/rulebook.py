"""Keeps the `Rules` record in step with the tables, the tuning and the animation sets in use."""

from collections.abc import Sequence
from dataclasses import astuple, fields
from typing import Any

import numpy as np

from coney.assets.store import ANIM_SET, AssetStore, asset_id
from coney.assets.substitutes import find_anim_set
from coney.assets.tables import Binding, BrainType, Character, ObjectType, PowerClass, Station, Tables
from coney.assets.types import ANIM_IDS, AnimSet
from coney.errors import ConeyError
from coney.jit.records import fields_of
from coney.sim.baking import Bakery
from coney.sim.bindings import PRECEDENCE, USUAL_BINDINGS
from coney.sim.habits import make_habits
from coney.sim.limits import MAX_ANIM_SETS, MAX_CHARACTERS, MAX_OBJECT_TYPES, MAX_POWER_CLASSES, NOBODY
from coney.sim.rules import MAX_BINDINGS, SKILLS, ClassRule, Rules
from coney.sim.tuning import Tuning

_MOST_DAMAGE = 32767
_MOST_POINTS = 1 << 24
_STATIONS = {BrainType.POLICE: Station.WORKER, BrainType.DEALER: Station.DEALER, BrainType.WARRIOR: Station.WARRIOR}


def _check(what: str, number: int, limit: int) -> None:
    if not 0 <= number < limit:
        raise ConeyError(f"{what} {number} is outside 0 to {limit - 1}")


def _points(value: float) -> int:
    return int(min(max(value, 0), _MOST_POINTS))


class _AnimSets(Sequence[AnimSet]):
    """The sets by number, each loaded when it is first asked for."""

    def __init__(self, store: AssetStore, names: list[str]) -> None:
        self._store, self._names = store, names

    def __len__(self) -> int:
        return len(self._names)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[number] for number in range(len(self))[index]]
        return find_anim_set(self._store, self._names[index]) or self._store.get(ANIM_SET, self._names[0])


class Rulebook:
    """`revision` moves on with every change, so that a server knows when to tell its clients.

    A disc defines two thousand types and a level uses a few dozen, so one that is defined in play costs nothing until
    it is used. Clients are told only of `tables_in_use`.
    """

    def __init__(self, store: AssetStore, tables: Tables, tuning: Tuning | None) -> None:
        self.rules, self.tables, self.revision = Rules.new(), Tables(), 0
        self.tables_in_use = Tables(
            power_classes=self.tables.power_classes, gangs=self.tables.gangs, bindings=self.tables.bindings
        )
        self.set_names: list[str] = []
        self.anim_sets: Sequence[AnimSet] = _AnimSets(store, self.set_names)
        self.object_names: list[str] = []
        self.baked_sets: list[int] = []  # in the order in which they were first needed
        self._store, self._bakery = store, Bakery(self.rules)
        self._object_numbers: dict[str, int] = {}
        self.rules.habits[:] = make_habits()
        self._write_class(slice(None), PowerClass())
        self.tuning = tuning or Tuning()
        # The sets of the store's own characters come first, so that every machine has the same ones to compare.
        for name in sorted({character.anim_set for character in store.tables().characters.values()}):
            self.ready_set(name)
        self.clips_digest = self._bakery.digest()
        self.define_all(tables)

    @property
    def tuning(self) -> Tuning:
        return self._tuning

    @tuning.setter
    def tuning(self, tuning: Tuning) -> None:
        self._tuning, self.revision = tuning, self.revision + 1
        for field, value in zip(fields(tuning), astuple(tuning), strict=True):
            setattr(self.rules.tuning, field.name, value)

    def define_all(self, tables: Tables) -> None:
        self.tables.gangs[:] = tables.gangs
        self.define_bindings(tables.bindings)
        for number, profile in tables.power_classes.items():
            self.define_power_class(number, profile)
        for number, character in tables.characters.items():
            self.define_character(number, character)
            self.use_character(number)
        for name, kind in tables.objects.items():
            self.define_object(name, kind)
            self.object_number(name)

    def define_bindings(self, bindings: Sequence[Binding]) -> None:
        _check("binding", len(bindings), MAX_BINDINGS)
        self.tables.bindings[:], rows = bindings, np.asarray(self.rules.bindings)
        usable = [each for each in bindings or USUAL_BINDINGS if 0 < each.command < 64]
        ordered = [astuple(each) for trigger in PRECEDENCE for each in usable if each.trigger == trigger]
        rows[:], rows[: len(ordered)] = 0, ordered
        self.revision += 1

    def define_character(self, number: int, character: Character) -> None:
        _check("character type", number, MAX_CHARACTERS)
        for power_class in (character.power_class, character.player_power_class or 0):
            _check("power class", power_class, MAX_POWER_CLASSES)
        self.tables.characters[number] = character
        if number in self.tables_in_use.characters:
            self.use_character(number)

    def use_character(self, number: int) -> None:
        character = self.tables.characters[number]
        if self.tables_in_use.characters.get(number) == character:
            return
        self.set_number(character.anim_set)
        self.tables_in_use.characters[number], rule = character, self.rules.characters[number]
        rule.rage, rule.player_damage_percent = character.rage, _points(character.player_damage_percent)
        rule.brain, rule.station = character.brain, _STATIONS.get(character.brain, character.station)
        rule.scale, rule.power_class, own_class = character.scale, character.power_class, character.player_power_class
        rule.player_power_class = character.power_class if own_class is None else own_class
        for percent in ("rage_gain_percent", "rage_decay_percent", "rage_drain_percent"):
            setattr(rule, percent, _points(getattr(character, percent)))
        for skill in ("mugging_skill", "cuffing_skill", "mashing_skill"):
            setattr(rule, skill, min(max(getattr(character, skill), 1), SKILLS) - 1)
        damage = rule.damage
        damage[:] = 0
        for anim, amount in character.damage.items():
            if 0 <= anim < ANIM_IDS:
                damage[anim] = min(max(amount, 0), _MOST_DAMAGE)
        self.revision += 1

    def define_power_class(self, number: int, profile: PowerClass) -> None:
        _check("power class", number, MAX_POWER_CLASSES)
        self.tables.power_classes[number] = profile
        self._write_class(slice(number, number + 1), profile)
        self.revision += 1

    def _write_class(self, rows: slice, profile: PowerClass) -> None:
        self.rules.power_classes[rows] = tuple(getattr(profile, name) for name in fields_of(ClassRule))

    def define_object(self, name: str, kind: ObjectType) -> None:
        if name not in self.tables.objects and len(self.tables.objects) >= MAX_OBJECT_TYPES:
            raise ConeyError(f"a level has room for {MAX_OBJECT_TYPES} object types, each shape of pane taking two")
        self.tables.objects[name] = kind
        if name in self._object_numbers:
            self._write_object(name)

    def _write_object(self, name: str) -> None:
        kind, rule = self.tables.objects[name], self.rules.objects[self._object_numbers[name]]
        self.tables_in_use.objects[name] = kind
        rule.grip, rule.solid, rule.gives = kind.grip, kind.solid, kind.item
        rule.fixed, rule.brittle, rule.usable = kind.fixed, kind.brittle, kind.usable
        rule.damage, rule.hit_points, rule.uses = _points(kind.damage), _points(kind.hit_points), _points(kind.uses)
        rule.worth, rule.glass, rule.jagged = _points(kind.worth), kind.glass, kind.jagged
        rule.half_x, rule.half_y, rule.height = np.multiply(kind.size, (0.5, 0.5, 1))
        rule.length = kind.centre[1] + kind.size[1] / 2
        self.revision += 1

    def object_number(self, name: str) -> int:
        """Types are numbered in the order in which they are first used."""
        if name not in self._object_numbers:
            if name not in self.tables.objects:
                raise ConeyError(f"there is no object type named {name!r}")
            self._object_numbers[name] = len(self.object_names)
            self.object_names.append(name)
            self._write_object(name)
        return self._object_numbers[name]

    def ready_shard(self) -> None:
        """Once there is a bottle about, the last jagged type to be defined is what it leaves."""
        if any(kind.glass for kind in self.tables_in_use.objects.values()):
            jagged = [name for name, kind in self.tables.objects.items() if kind.jagged]
            self.rules.shard = self.object_number(jagged[-1]) if jagged else NOBODY

    def set_number(self, name: str) -> int:
        if (name := asset_id(name)) not in self.set_names:
            _check("animation set", len(self.set_names), MAX_ANIM_SETS)
            self.set_names.append(name)
        return self.set_names.index(name)

    def ready_set(self, name: str) -> int:
        """The number of an animation set, which is baked if this is its first use."""
        number = self.set_number(name)
        if number not in self.baked_sets:
            self._bakery.bake(number, self.anim_sets[number])
            self.baked_sets.append(number)
            self.revision += 1
        return number
