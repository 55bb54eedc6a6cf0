"""A dedicated server's TOML file."""

import difflib
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coney.errors import ConeyError
from coney.sim.limits import MAX_HUMANS, MAX_PLAYERS

VERSION = 1
_MOST_LETTERS = 1 << 20
_WEEK_MINUTES = 7 * 24 * 60

# A key takes text, or a number between two bounds; whole bounds mean a whole number.
_Rule = type[str] | tuple[float, float]
_TURN_KEYS: dict[str, _Rule] = {
    "level": str,
    "mode": str,
    "ai": (0, MAX_HUMANS - 1),
    "minutes": (0.01, float(_WEEK_MINUTES)),
}
_KEYS: dict[str, _Rule] = {
    "version": (1, VERSION),
    "name": str,
    "host": str,
    "password": str,
    "max_players": (1, MAX_PLAYERS),
    "return_seconds": (0.0, 3600.0),
    "mods": str,
    "metrics": str,
}


@dataclass(frozen=True)
class Turn:
    """One match of the rotation. None leaves the choice to the mode."""

    level: str | None = None
    mode: str | None = None
    ai: int | None = None
    minutes: float | None = None


@dataclass(frozen=True)
class ServerFile:
    version: int = VERSION
    name: str = "Coney"
    host: str = ""
    password: str = ""
    max_players: int | None = None
    return_seconds: float = 60.0
    mods: Path | None = None
    metrics: str | None = None
    rotation: tuple[Turn, ...] = ()


def read_server_file(path: Path) -> ServerFile:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(_MOST_LETTERS + 1)
        if len(text) > _MOST_LETTERS:
            raise ConeyError("it is over 1 MB, too long for a server's settings")
        return _settings(tomllib.loads(text), path.parent)
    except OSError as error:
        raise ConeyError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeError:
        raise ConeyError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except (ConeyError, ValueError, RecursionError) as error:
        raise ConeyError(f"{path}: {error}") from None


def _settings(table: dict[str, Any], folder: Path) -> ServerFile:
    if type(version := table.get("version")) is int and version > VERSION:
        raise ConeyError(f"its format is version {version}, and this Coney reads {VERSION}; update Coney")
    turns = table.pop("rotation", [])
    if not (isinstance(turns, list) and all(isinstance(turn, dict) for turn in turns)):
        raise ConeyError("begin each match of the rotation with a line `[[rotation]]`")
    values = _checked(table, _KEYS, "")
    if "mods" in values:
        values["mods"] = folder / values["mods"]
        if not values["mods"].is_dir():
            raise ConeyError(f"mods names {str(values['mods'])!r}, which is not a folder")
    rotation = (Turn(**_checked(turn, _TURN_KEYS, f" in rotation {n}")) for n, turn in enumerate(turns, 1))
    return ServerFile(**values, rotation=tuple(rotation))


def _checked(table: Mapping[str, Any], rules: Mapping[str, _Rule], where: str) -> dict[str, Any]:
    values = {}
    for typed, value in table.items():
        key = typed.lower().replace("-", "_")
        if key not in rules:
            raise ConeyError(f"there is no setting {typed!r}{where}; {_advice(key, rules)}")
        if key in values:
            raise ConeyError(f"{key}{where} is given twice")
        rule = rules[key]
        if isinstance(rule, tuple):
            whole = isinstance(rule[0], int)
            if type(value) not in (int, int if whole else float) or not rule[0] <= value <= rule[1]:
                raise ConeyError(f"{key}{where} must be a {'whole ' * whole}number from {rule[0]:g} to {rule[1]:g}")
        elif type(value) is int:  # a port or a password, typed without quotes
            value = str(value)
        elif not isinstance(value, str):
            raise ConeyError(f"{key}{where} must be text in quotes")
        values[key] = value
    return values


def _advice(key: str, rules: Mapping[str, _Rule]) -> str:
    if key in _KEYS:
        return "move it above the first `[[rotation]]`"
    if key in _TURN_KEYS:
        return "put it under a line `[[rotation]]`"
    close = difflib.get_close_matches(key, rules, 1)
    return f"did you mean {close[0]}?" if close else f"choose from {', '.join(rules)}"
