"""Natives that define characters, fighting profiles and objects, in the tables that the built-in game fills too."""

from typing import Any

import numpy as np

from coney.assets.formats.sprites import plain_text
from coney.assets.skeleton import rotate
from coney.assets.tables import Grip, ObjectType, PowerClass
from coney.assets.types import NO_ROTATION, Quat, Vec3
from coney.errors import ConeyError
from coney.scripting import door_types
from coney.scripting.disc.configuration import CharacterType, Configuration, WarriorClass
from coney.scripting.natives.table import native
from coney.scripting.stage import Stage
from coney.sim.limits import MAX_CHARACTERS, MAX_POWER_CLASSES

_MOST_GANGS = 256
_MOST_WARRIOR_CLASSES = 10
_LARGEST_STAT = 32767  # the original keeps them in 16 bits
_LONGEST_SIDE, _LONGEST_DOOR = 500.0, 20.0
_BOX, _SPHERE = 1, 2
_MEETS_WALKERS, _MEETS_STRIKES = 2, 4
_BOSSES_ONLY_WEIGHT = 75
_BROKEN_BOTTLE = 43
_ITEMS = (1, 2, 3)  # flash, money and paint


def _configuration(stage: Stage) -> Configuration:
    return stage.session.kept(Configuration)


def _stat(value: float, least: int = 0) -> int:
    return min(max(int(value), least), _LARGEST_STAT)


def _require_within(number: int, end: int, what: str) -> None:
    if not 0 <= number < end:
        raise ConeyError(f"{what} go from 0 to {end - 1}, not {number}")


@native("CfgChar")
def define_character(stage: Stage, kind: int, brain: int, category: int, _speed: int, *rest: Any) -> None:
    """Defines a type of human: his model, brain, station, power class, health, damage, attacks, voice and weapon."""
    power_class, health, damage, weights, damage_scale, model, _hat, voice, female, *_, weapon = rest
    _require_within(kind, MAX_CHARACTERS, "types")
    _require_within(power_class, MAX_POWER_CLASSES, "power classes")
    _configuration(stage).types[kind] = CharacterType(
        brain,
        category,
        power_class,
        _stat(health, least=1),
        tuple(_stat(blow * damage_scale) for blow in damage),
        tuple(int(weight) & 0xFF for weight in weights),
        (model or "").lower(),
        None if weapon in (None, "", "none") else weapon,
        voice,
        bool(female),
    )
    _configuration(stage).apply_character(stage, kind)


@native("CfgWarriorClass")
def define_warrior_class(stage: Stage, number: int, health_percent: int, damage_percent: int, *rest: Any) -> None:
    """Sets the health, damage, rage, and skill at cuffing, mashing and mugging that a player gets as one of the
    Warriors, or with class 9 as anyone else."""
    rage, gain, decay, drain, cuffing, mashing, _tagging, _locks, _stereos, mugging, _ = map(_stat, rest)
    _require_within(number, _MOST_WARRIOR_CLASSES, "Warrior classes")
    configuration = _configuration(stage)
    defined = WarriorClass(
        _stat(health_percent, least=1),
        _stat(damage_percent),
        max(rage, 1),
        gain,
        decay,
        drain,
        mugging,
        cuffing,
        mashing,
    )
    if configuration.warrior_classes.get(number) != defined:
        configuration.warrior_classes[number] = defined
        for kind in configuration.types_of_class(number):
            configuration.apply_character(stage, kind)


@native("CfgPowerClass")
def define_power_class(stage: Stage, number: int, *values: Any) -> None:
    """Defines a fighting profile: power, stamina, times stunned and down, and how a brain blocks and counters."""
    _require_within(number, MAX_POWER_CLASSES, "power classes")
    argument = dict(enumerate(values, start=2))  # by the place that a script gives it
    share = {place: round(min(max(argument[place], 0.0), 100.0), 6) for place in (*range(9, 18), 20)}
    defined = PowerClass(
        power=_stat(argument[2], least=1),
        power_refill=_stat(argument[3]),
        stamina=_stat(argument[4], least=1),
        stamina_refill=_stat(argument[5]),
        down_ms=_stat(argument[6]),
        stun_ms=_stat(argument[7]),
        weapon_factor=share[9],
        hurt_below=share[10],
        block_chance=share[11],
        hurt_block_chance=share[12],
        hurt_stun_factor=share[13],
        hurt_down_factor=share[14],
        hurt_power_factor=share[15],
        cooldown_factor=share[16],
        grab_divisor=_stat(argument[18], least=1),
        counter_chance=min(share[20], 1.0),
        unfloorable=argument[23] == 1,
        unstunnable=argument[24] == 1,
        never_escapes=argument[25] == 1,
        frail=argument[27] == 1,
        tough=argument[27] == -1,
        heavy_hitter=argument[28] == 1,
        ring_share=min(_stat(argument[29]), 100) / 100,
    )
    _configuration(stage).power_classes[number] = defined
    stage.simulation.define_power_class(number, defined)


def _metres(values: Any) -> Vec3:
    x, y, z = (round(min(max(value, -_LONGEST_SIDE), _LONGEST_SIDE), 5) for value in values)
    return x, y, z


def _rotation(values: list[float]) -> Quat:
    length = sum(value * value for value in values) ** 0.5
    x, y, z, w = (round(value / length, 6) for value in values) if length else NO_ROTATION
    return x, y, z, w


@native("CfgObj")
def define_object(stage: Stage, name: str | None, *values: Any) -> None:
    """Defines a type of object: its body, what breaks it, and how it is held and hits. The first of a name stands."""
    configuration = _configuration(stage)
    if not name or name in configuration.objects:
        return
    argument = dict(enumerate(values, start=2))
    points, body, size = _stat(argument[3]), argument[9], argument[8]
    meets = argument[12] if body in (_BOX, _SPHERE) else 0
    can_be_held = argument[20] in range(len(Grip)) and argument[6] < _BOSSES_ONLY_WEIGHT
    grip = Grip(argument[20]) if can_be_held else Grip.NONE
    rotation, offset = _rotation(argument[22]), argument[21]
    if slide := argument[17]:
        offset = (offset + rotate(np.array(rotation), np.array([0, slide, 0]))).tolist()
    configuration.objects[name] = ObjectType(
        name.lower(),
        grip,
        damage=points if grip else 0,
        hit_points=points if meets & _MEETS_STRIKES and not grip else 0,
        uses=_stat(argument[5]),
        size=_metres(map(abs, [size[0]] * 3 if body == _SPHERE else size)),
        centre=_metres(argument[7]),
        solid=bool(meets & _MEETS_WALKERS) and not grip,
        held_offset=_metres(offset),
        held_rotation=rotation,
        glass=grip == Grip.SMALL and "bottle" in name.lower(),
        jagged=grip == Grip.KNIFE and argument[19] == _BROKEN_BOTTLE,
    )
    configuration.apply_object(stage, name)
    if (argument[2] or "").startswith("dyn_door_"):
        numbers = tuple(min(max(argument[place], -_LONGEST_DOOR), _LONGEST_DOOR) for place in range(15, 19))
        extent = _metres(min(abs(side), _LONGEST_DOOR) for side in size)
        configuration.doors[name] = door_types.configured(name, argument[2], points, extent, numbers)


@native("CfgInventoryItem", partial=True)
def define_item(stage: Stage, name: str | None, item: int) -> None:
    """Makes walking over an object of this type give a flash (1), money (2) or paint (3)."""
    if name and item in _ITEMS:
        _configuration(stage).items[name] = item
        _configuration(stage).apply_object(stage, name)


@native("CfgRumbleChar")
def name_character(stage: Stage, kind: int, name: str | None) -> None:
    """Gives a type of human the name that players see and `--character` takes."""
    configuration = _configuration(stage)
    if name and kind in configuration.types:
        configuration.names[kind] = plain_text(name).strip().title()
        configuration.apply_character(stage, kind)


@native("CfgRumbleGang")
def define_gang(stage: Stage, number: int, name: str | None, members: list[float]) -> None:
    """Adds a gang of nine types to those that modes take their sides from."""
    configuration = _configuration(stage)
    if number in configuration.gangs or len(configuration.gangs) < _MOST_GANGS:
        configuration.gangs[number] = (plain_text(name or "").strip(), tuple(map(int, members)))
        stage.simulation.tables.gangs[:] = configuration.rosters() or stage.simulation.tables.gangs
