"""Reads a level's layout, a TOML file of kit pieces, and builds them."""

import difflib
import inspect
import math
import random
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from coney.assets.builtin.places.kit import PIECES
from coney.assets.builtin.places.look import DAY, Look
from coney.assets.builtin.places.materials import FINISHES, MaterialName
from coney.assets.builtin.places.objects import DOORS, OBJECTS, DoorName, ObjectName
from coney.assets.builtin.places.site import ORIGIN, Parts, Site, added
from coney.assets.types import Vec3
from coney.errors import ConeyError

_CHOICES: dict[object, Iterable[str]] = {MaterialName: FINISHES, ObjectName: OBJECTS, DoorName: DOORS}


@dataclass(frozen=True)
class _Placing:
    """The keys that every piece takes."""

    at: Vec3 = ORIGIN
    turn: float = 0.0
    repeat: int = 1
    step: Vec3 = ORIGIN
    backdrop: bool = False


@dataclass(frozen=True)
class Layout:
    look: Look
    parts: Parts


def read_layout(path: Path) -> Layout:
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        given = _arguments("look", document.pop("look", {}), Look)
        look = replace(Look() if given.get("night", True) else DAY, **given)
        parts = Parts()
        for kind, entries in document.items():
            _require_known("piece", kind, PIECES)
            if not isinstance(entries, list):
                raise ValueError(f"{kind} must be a list of tables, such as {kind} = [{{ at = [0, 0, 0] }}]")
            for number, entry in enumerate(entries, 1):
                _build(parts, kind, f"{kind} {number}", entry)
        if not parts.walls:
            raise ValueError("the level has no floor")
    except ValueError as error:
        raise ConeyError(f"{path.name}: {error}") from None
    return Layout(look, parts)


def _build(parts: Parts, kind: str, label: str, entry: object) -> None:
    arguments = _arguments(label, entry, _Placing, PIECES[kind])
    placing = _Placing(**{key: arguments.pop(key) for key in _Placing.__annotations__ if key in arguments})
    for copy in range(placing.repeat):
        position = added(placing.at, placing.step, copy)
        # Seeded by place, so that editing one piece leaves the others as they were.
        site = Site(parts, random.Random(f"{kind}{position}"), backdrop=placing.backdrop)
        PIECES[kind](site.at(position, placing.turn), **arguments)


def _arguments(label: str, entry: object, *takers: Callable[..., object]) -> dict[str, Any]:
    """A table's values, checked against the parameters of the functions that will take them."""
    if not isinstance(entry, dict):
        raise ValueError(f"{label} must be a table")
    parameters = {key: each for taker in takers for key, each in inspect.signature(taker).parameters.items()}
    parameters.pop("site", None)
    arguments = {}
    for key, value in entry.items():
        _require_known(f"key of {label}", key, parameters)
        arguments[key] = _converted(f"{key} of {label}", value, parameters[key].annotation)
    for key, parameter in parameters.items():
        if parameter.default is parameter.empty and key not in entry:
            raise ValueError(f"{label} needs a {key}")
    return arguments


def _converted(label: str, value: object, wanted: Any) -> object:
    if get_origin(wanted) in (Union, UnionType):
        return _converted(label, value, next(each for each in get_args(wanted) if each is not NoneType))
    if get_origin(wanted) is tuple:
        count = len(get_args(wanted))
        if not isinstance(value, list) or len(value) != count:
            raise ValueError(f"{label} must be a list of {count} numbers")
        return tuple(_converted(label, each, float) for each in value)
    if wanted in _CHOICES:
        _require_known(f"choice for {label}", str(value), _CHOICES[wanted])
        return value
    if wanted is float and type(value) is int:
        return float(value)
    if type(value) is not wanted or (isinstance(value, float) and not math.isfinite(value)):
        names = {float: "a number", int: "a whole number", bool: "true or false", str: "text in quotes"}
        raise ValueError(f"{label} must be {names[wanted]}")
    return value


def _require_known(what: str, name: str, known: Iterable[str]) -> None:
    if name not in known:
        nearest = difflib.get_close_matches(name.lower(), known, 1)
        cure = f"did you mean {nearest[0]}?" if nearest else f"choose from {', '.join(sorted(known))}"
        raise ValueError(f"{name!r} is not a {what}; {cure}")
