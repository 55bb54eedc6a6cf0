"""Reads who the built-in people are: what they fight like, and what they wear."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from coney.assets.builtin.people.sheets import filled, read_toml
from coney.assets.tables import BrainType, Character, GangRoster, PowerClass, Station, Tables
from coney.errors import ConeyError

ANIM_SET_NAME = "builtin"


@dataclass(frozen=True)
class Shape:
    """What decides a person's mesh."""

    build: Literal["lean", "medium", "heavy"] = "medium"
    hair: Literal["bald", "short", "long", "afro", "crest", "quiff"] = "short"
    hat: Literal["none", "band", "cap", "flat", "wool", "brim"] = "none"
    top: Literal["shirt", "vest", "jacket", "coat"] = "shirt"
    sleeves: Literal["none", "short", "long"] = "long"
    flares: bool = False
    boots: bool = False


@dataclass(frozen=True)
class Paint:
    """What decides his texture, besides his shape. Colours are #rrggbb."""

    skin: str
    top_colour: str
    trousers_colour: str
    hair_colour: str = "#1d1a1b"
    hat_colour: str = "#1d1a1b"
    sleeve_colour: str = ""
    trim_colour: str = ""
    shirt_colour: str = "#e4e0d4"
    shoes_colour: str = "#1d1a1b"
    shirt: Literal["none", "tee"] = "tee"
    beard: Literal["none", "stubble", "moustache", "goatee", "full"] = "none"
    patch: Literal["none", "fish", "bolt", "flame", "anchor", "skull", "star", "crown"] = "none"
    rocker: str = ""  # the lettering over the patch
    glasses: bool = False
    stripes: bool = False
    studs: bool = False


@dataclass(frozen=True)
class Roster:
    tables: Tables
    looks: dict[str, tuple[Shape, Paint]]  # by figure id


def rgb(colour: str) -> tuple[int, int, int]:
    try:
        red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    except ValueError:
        raise ConeyError(f"{colour!r} is neither #rrggbb nor a name under [colours]") from None
    return red, green, blue


def _taken(kind: type[Shape] | type[Paint], person: dict[str, Any]) -> dict[str, Any]:
    """Remove and return the part of a person's table that fills `kind`."""
    fields = {}
    for field in dataclasses.fields(kind):
        if field.name in person:
            fields[field.name] = person.pop(field.name)
            if (choices := get_args(field.type)) and fields[field.name] not in choices:
                raise ConeyError(f"{person['name']}: {field.name} must be one of {', '.join(choices)}")
    return fields


def read_roster(path: Path) -> Roster:
    data = read_toml(path)
    roster = Roster(Tables(), {})
    for number, fields in data["power_classes"].items():
        roster.tables.power_classes[int(number)] = filled(PowerClass, fields, f"power class {number}")
    damage = {name: {anim: row[0] for row in rows for anim in row[1:]} for name, rows in data["damage"].items()}

    uniforms = {gang["name"]: {"rocker": gang["name"].upper()} | gang["wears"] for gang in data["gangs"]}
    people = list(data["people"])
    for gang in data["gangs"]:
        types = range(gang["first_type"], gang["first_type"] + len(gang["members"]))
        roster.tables.gangs.append(GangRoster(gang["name"], tuple(types), rgb(gang["colour"])))
        people += [own | {"type": n, "gang": gang["name"]} for n, own in zip(types, gang["members"], strict=True)]

    for own in people:
        person = data["everyone"] | (uniforms[own["gang"]] if "gang" in own else {}) | own
        person.pop("gang", None)
        for key in person:
            if key == "skin" or key.endswith("_colour"):
                person[key] = data["colours"].get(person[key], person[key])
                rgb(person[key])
        name, number = person["name"], person.pop("type")
        figure = "people/" + name.lower().replace(" ", "-")
        if figure in roster.looks or number in roster.tables.characters:
            raise ConeyError(f"{name} (type {number}) has the name or the type of someone else")
        roster.looks[figure] = Shape(**_taken(Shape, person)), filled(Paint, _taken(Paint, person), name)
        person |= {
            "figure": figure,
            "anim_set": ANIM_SET_NAME,
            "damage": damage[person["damage"]],
            "brain": BrainType[person.get("brain", "gang").upper()],
            "station": Station[person.get("station", "ordinary").upper()],
        }
        roster.tables.characters[number] = filled(Character, person, name)
    return roster
