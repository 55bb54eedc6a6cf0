"""Natives for the set-up that an arena's own scripts read. It is a menu's choice, or else the match's terms."""

from dataclasses import dataclass, field
from typing import NamedTuple

from coney.scripting.disc.configuration import Configuration
from coney.scripting.disc.modes import GAMES, Game, level_number
from coney.scripting.disc.seating import Seating
from coney.scripting.natives.story import MOST_UNLOCKABLES, Story
from coney.scripting.natives.table import native
from coney.scripting.stage import Stage

_ALONE, _VERSUS = 3, 1
_PRESET = 255
_SIDE = 9
_MOST_LISTED = 256
_LISTS = ("rumble_preload", "rumble_data", "rumble_gang", "rumble_arena")
# The gangs that the disc's menu starts on, with the fighters that a new profile has.
_GANGS = {5: (91, 94, 91, 92, 93, 94, 91, 92, 93), 3: (225, 226, 224, 225, 226, 227, 228, 225, 226)}


class SetUp(NamedTuple):
    """A match that was chosen in a menu."""

    level: str
    mode: str
    gangs: tuple[str, ...]
    versus: bool
    difficulty: str
    ai: int | None

    @property
    def arena(self) -> int:
        return level_number(self.level) or 0


@dataclass
class Rumble:
    game: Game = GAMES["rumble-duel"]
    listed: dict[int, Game] = field(default_factory=dict)  # as the disc's menu has them
    arenas: dict[int, list[int]] = field(default_factory=dict)  # the games that each offers, by level number
    players: int = 0
    chosen: SetUp | None = None  # until its level is loaded

    def take_choice(self, level: str | None) -> SetUp | None:
        """The one that loading this level begins."""
        chosen, self.chosen = self.chosen, None
        return chosen if chosen and level == f"level{chosen.arena}" else None


def read_lists(stage: Stage, *first: str) -> None:
    """Run the scripts that fill the disc's Rumble menu, after some others."""
    story = stage.session.kept(Story)
    earned, story.unlocked = story.unlocked, set(range(MOST_UNLOCKABLES))  # they list only these
    try:
        for name in (*first, *_LISTS):
            stage.scheduler.run_file(name)
    finally:
        story.unlocked = earned | story.matching(level=0)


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
    rosters = enumerate(stage.simulation.tables.gangs, start=1)
    known = listed or {number: (each.name, (each.members * _SIDE)[:_SIDE]) for number, each in rosters if each.members}
    for place, wanted in enumerate((stage.session.kept(Rumble).chosen or stage.session.terms).gangs[:2]):
        named = (_Side(number, *gang) for number, gang in known.items() if gang[0].casefold() == wanted.casefold())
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
    mode = rumble.chosen.mode if rumble.chosen else ""
    game = GAMES.get(mode) or GAMES.get(f"rumble-{mode}", rumble.game)
    game = rumble.listed.get(game.number, game)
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
