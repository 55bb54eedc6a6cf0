"""Natives for the set-up that an arena's own scripts read. The match's terms stand in for the disc's menu."""

from dataclasses import dataclass, field
from typing import NamedTuple

from coney.scripting.disc.configuration import Configuration
from coney.scripting.disc.modes import GAMES, Game
from coney.scripting.disc.seating import Seating
from coney.scripting.natives.table import native
from coney.scripting.stage import Stage

_ALONE, _VERSUS = 3, 1
_PRESET = 255
_SIDE = 9
_MOST_LISTED = 256
# The gangs that the disc's menu starts on, with the fighters that a new profile has.
_GANGS = {5: (91, 94, 91, 92, 93, 94, 91, 92, 93), 3: (225, 226, 224, 225, 226, 227, 228, 225, 226)}


@dataclass
class Rumble:
    game: Game = GAMES["rumble-duel"]
    listed: dict[int, Game] = field(default_factory=dict)  # as the disc's menu has them
    arenas: dict[int, list[int]] = field(default_factory=dict)  # the games that each offers, by level number
    players: int = 0


class _Side(NamedTuple):
    number: int
    name: str
    members: tuple[int, ...]


def _sides(stage: Stage) -> list[_Side]:
    """The gangs that were asked for by name, or else those that the disc's menu starts on."""
    listed = stage.session.kept(Configuration).gangs
    sides = [
        _Side(number, listed.get(number, ("",))[0] or f"Side {place}", members)
        for place, (number, members) in enumerate(_GANGS.items(), start=1)
    ]
    for place, wanted in enumerate(stage.session.terms.gangs[:2]):
        named = (_Side(number, *gang) for number, gang in listed.items() if gang[0].casefold() == wanted.casefold())
        sides[place] = next(named, sides[place])
    return sides


@native("CfgRumbleGame")
def define_game(stage: Stage, _title: str | None, number: int, alone: bool, *rest: int) -> None:
    """Sets a game type's fighters a side, its preset fighters, and whether one can play it alone."""
    rumble, (fighters, first, second) = stage.session.kept(Rumble), rest[3:6]
    if len(rumble.listed) < _MOST_LISTED:
        rumble.listed[number] = Game(number, "", min(max(fighters, 1), _SIDE), (first, second), alone)


@native("CfgRumbleArena")
def define_arena(stage: Stage, level: int, _: int, games: list[float]) -> None:
    """Lists the game types that an arena offers. Playing another there gets a warning."""
    if len(arenas := stage.session.kept(Rumble).arenas) < _MOST_LISTED:
        arenas[level] = [int(number) for number in games if number > 0]


@native("GetRumbleModeData")
def get_set_up(stage: Stage, table: list[float]) -> None:
    """Fills a table with the players, the game type, the fighters a side, two gangs and each one's nine types."""
    rumble = stage.session.kept(Rumble)
    game = rumble.listed.get(rumble.game.number, rumble.game)
    if all(game.presets):
        gangs, sides = [_PRESET] * 2, [[kind] * _SIDE for kind in game.presets]
    else:
        chosen = _sides(stage)
        gangs, sides = [side.number - 1 for side in chosen], [list(side.members) for side in chosen]
    table[:] = [_ALONE if game.alone else _VERSUS, game.number, game.fighters, *gangs, *sides[0], *sides[1]]


@native("GetRumbleModeGangName")
def get_gang_name(stage: Stage, side: int) -> str:
    """The name of side 1, or with any other number of side 2."""
    return _sides(stage)[side != 1].name


@native("CfgMultiplayerJoin")
def allow_joining(stage: Stage, allowed: bool) -> None:
    """With false, those who join a disc level's own game watch until it is true again or the level starts over."""
    stage.part(Seating).allow_joining(allowed)


@native("SetGameMode")
def set_players(stage: Stage, players: int) -> None:
    """Stores who plays a Rumble match: 1 versus, 2 together, 3 alone."""
    stage.session.kept(Rumble).players = players


@native("GetGameMode")
def get_players(stage: Stage) -> int:
    """What `SetGameMode` stored; 0 in the story."""
    return stage.session.kept(Rumble).players
