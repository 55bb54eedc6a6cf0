"""The modes in which a disc level runs its own scripts: its story, or one of an arena's Rumble games."""

from typing import NamedTuple

from coney.assets.store import LEVEL, SCRIPT, AssetStore
from coney.scripting.catalog import ModeInfo

STORY = "story"
_FIRST_ARENA = 101
_FIRST_MISSION = "level99"


class Game(NamedTuple):
    number: int
    rules: str  # its script
    fighters: int  # on a side
    presets: tuple[int, int] = (0, 0)
    alone: bool = True


GAMES = {
    "rumble-duel": Game(12, "brawl", 1),
    "rumble-brawl": Game(14, "brawl", 5),
    "rumble-war": Game(1, "brawl", 9),
    "rumble-king-of-the-hill": Game(2, "kinghill", 3),
    "rumble-battle-royal": Game(3, "royal", 9),
    "rumble-survival": Game(9, "survival", 1),
    "rumble-tag-battle": Game(19, "tagbt", 1),
    "rumble-wheelchair": Game(24, "wchair", 1, presets=(458, 459)),
    "rumble-mercy": Game(23, "mercy", 1, alone=False),
}


def level_number(name: str) -> int | None:
    """The number in the name of a disc's level."""
    digits = name.lower().removeprefix("level")
    return int(digits) if digits != name.lower() and digits.isascii() and digits.isdigit() and len(digits) < 4 else None


def is_disc_level(store: AssetStore, name: str) -> bool:
    """A player's map may have such a name too, but it would have markers."""
    return level_number(name) is not None and (level := store.find(LEVEL, name)) is not None and not level.markers


def own_modes(store: AssetStore, level: str) -> list[str]:
    """An arena has a game only if it has a script of flags for it."""
    if (number := level_number(level)) is None:
        return []
    if number < _FIRST_ARENA:
        return [STORY] if store.find(SCRIPT, level) else []
    return [name for name, game in GAMES.items() if store.find(SCRIPT, f"{level}_{game.rules}_init")]


def model_mode(store: AssetStore, level: str, mode: str) -> str | None:
    """The level's own mode that is most like one of Coney's, and so has the flags that it needs."""
    own = own_modes(store, level)
    return next((name for name in (f"rumble-{mode}", "rumble-war", *own) if name in own), None)


def disc_modes(store: AssetStore) -> list[ModeInfo]:
    """Those that some level of the disc has."""
    numbered = sorted((level != _FIRST_MISSION, level_number(level) or 0, level) for level in store.ids(LEVEL))
    offered = {level: own_modes(store, level) for *_, level in numbered}
    modes = []
    for name in (STORY, *GAMES):
        if levels := tuple(level for level, names in offered.items() if name in names):
            title = name.replace("rumble-", "Rumble: ").replace("-", " ").capitalize()
            modes.append(ModeInfo(name, title, "Your disc's own scripts.", levels))
    return modes
