"""Natives for the disc's list of levels, checkpoints, unlockables and what a story keeps from level to level."""

from dataclasses import dataclass, field
from typing import NamedTuple

from coney.scripting.natives.table import native
from coney.scripting.stage import Stage
from coney.sim.cards import Checkpoint

_MOST_LEVELS = 128
MOST_UNLOCKABLES = 640
_SAVED_NUMBERS = range(1, 9)
_SAVED_SWITCHES = range(1, 257)
_LANGUAGES = range(5)


class LevelRecord(NamedTuple):
    name: str
    number: int
    checkpoints: int
    has_intro: bool


class Unlockable(NamedTuple):
    """It is unlocked by its first three fields, and asked about by its last two."""

    level: int
    group: int
    item: int
    type: int
    data: int


@dataclass
class Story:
    levels: dict[int, LevelRecord] = field(default_factory=dict)
    level: str = ""  # the name of the one whose scripts are running
    next_level: str | None = None  # that a script has asked for
    language: int = 0
    unlockables: dict[int, Unlockable] = field(default_factory=dict)
    unlocked: set[int] = field(default_factory=set)
    new: set[int] = field(default_factory=set)  # unlocked, and not yet shown to the player
    numbers: dict[int, float] = field(default_factory=dict)
    switches: set[int] = field(default_factory=set)

    def record(self, name: str) -> LevelRecord | None:
        return next((record for record in self.levels.values() if record.name == name), None)

    def matching(self, **wanted: int) -> set[int]:
        return {index for index, each in self.unlockables.items() if wanted.items() <= each._asdict().items()}


def _story(stage: Stage) -> Story:
    return stage.session.kept(Story)


@native("CfgLevelName")
def define_level(stage: Stage, index: int, name: str | None, *rest: int) -> None:
    """Writes a record of the list of levels: its name, its number and how many checkpoints it has."""
    if name and 0 <= index < _MOST_LEVELS:
        number, checkpoints, _order, _unused, intro = rest[3:8]
        _story(stage).levels[index] = LevelRecord(name.lower(), number, checkpoints, intro == 1)


@native("GetCurrentLevelIndex")
def level_index(stage: Stage) -> int:
    """The place of this level's record in the list of levels, or 0."""
    story = _story(stage)
    return next((index for index, record in story.levels.items() if record.name == story.level), 0)


@native("GetLevelId")
def level_number(stage: Stage, index: int) -> int:
    """The number of the level whose record has this place."""
    record = _story(stage).levels.get(index)
    return record.number if record else 0


@native("MenuLoadLevel")
def load_level(stage: Stage, name: str | None) -> None:
    """Leaves for another of the disc's levels, after this tick or once a result has been seen. Any other name starts
    this level again."""
    _story(stage).next_level, stage.is_over = (name or "").lower(), True


@native("SetCheckPoint")
def set_checkpoint(stage: Stage, checkpoint: int) -> None:
    """Stores the number that a retry starts from. It loads nothing."""
    stage.session.checkpoint = checkpoint
    stage.board.post(Checkpoint(checkpoint))


@native("GetCheckPoint")
def get_checkpoint(stage: Stage) -> int:
    """The stored checkpoint, from 1. `--checkpoint` sets the first."""
    return stage.session.checkpoint


@native("CfgLanguage")
def set_language(stage: Stage, language: int) -> None:
    """Sets what `GetLanguage` gives."""
    if language in _LANGUAGES:
        _story(stage).language = language


@native("GetLanguage")
def get_language(stage: Stage) -> int:
    """0 English, 1 Spanish, 2 French, 3 Italian or 4 German."""
    return _story(stage).language


@native("GetProfileDifficulty", partial=True)
def profile_difficulty(stage: Stage) -> int:
    """1, which is normal: a profile does not choose yet."""
    return 1


@native("SetLUASaveDataFloat")
def save_number(stage: Stage, slot: int, value: float) -> None:
    """Keeps a number from one level to the next, in a slot from 1 to 8."""
    if slot in _SAVED_NUMBERS:
        _story(stage).numbers[slot] = value


@native("GetLUASaveDataFloat")
def saved_number(stage: Stage, slot: int) -> float:
    """A number that was kept; at first 0."""
    return _story(stage).numbers.get(slot, 0.0)


@native("SetLUASaveDataBool")
def save_switch(stage: Stage, switch: int, on: bool) -> None:
    """Keeps a switch from one level to the next. They are numbered from 1."""
    if switch in _SAVED_SWITCHES:
        (_story(stage).switches.add if on else _story(stage).switches.discard)(switch)


@native("GetLUASaveDataBool")
def saved_switch(stage: Stage, switch: int) -> bool:
    """A switch that was kept; at first off."""
    return switch in _story(stage).switches


@native("UM_SetNumUnlockables")
def count_unlockables(stage: Stage, count: int) -> None:
    """Drops the records from this number up. What is unlocked stays so."""
    story = _story(stage)
    story.unlockables = {index: each for index, each in story.unlockables.items() if index < count}


@native("UM_SetUnlockable")
def define_unlockable(
    stage: Stage, index: int, level: int, group: int, item: int, kind: int, _: int, data: int
) -> None:
    """Defines one of at most 640 unlockables."""
    if 0 <= index < MOST_UNLOCKABLES:
        _story(stage).unlockables[index] = Unlockable(level, group, item, kind, data)


@native("UM_Unlock")
def unlock(stage: Stage, level: int, group: int, item: int) -> None:
    """Unlocks every record with this level, group and item, and marks it as new."""
    story = _story(stage)
    opened = story.matching(level=level, group=group, item=item) - story.unlocked
    story.unlocked |= opened
    story.new |= opened


@native("UM_UnlockAll")
def unlock_all(stage: Stage, unlocked: bool) -> None:
    """Unlocks or locks every record."""
    story = _story(stage)
    story.unlocked, story.new = set(range(MOST_UNLOCKABLES) if unlocked else ()), set()


@native("UM_IsUnlocked")
def is_unlocked(stage: Stage, index: int) -> bool:
    """Whether the record with this number is unlocked."""
    return index in _story(stage).unlocked


@native("UM_IsLevelComplete")
def is_level_complete(stage: Stage, level: int) -> bool:
    """Whether the level's own record, of group 0 and item 0, is unlocked."""
    return bool(_story(stage).matching(level=level, group=0, item=0) & _story(stage).unlocked)


@native("UM_IsDataUnlocked")
def is_data_unlocked(stage: Stage, kind: int, data: int) -> bool:
    """Whether a record of this type and data is unlocked."""
    return bool(_story(stage).matching(type=kind, data=data) & _story(stage).unlocked)


def _any_new(story: Story, records: set[int], clear: bool) -> bool:
    found = records & story.new
    if clear:
        story.new -= found
    return bool(found)


@native("UM_IsTypeDirty")
def is_type_new(stage: Stage, kind: int, clear: bool) -> bool:
    """Whether a record of this type is marked as new. By default, asking clears the mark."""
    return _any_new(_story(stage), _story(stage).matching(type=kind), clear)


@native("UM_IsDataDirty")
def is_data_new(stage: Stage, kind: int, data: int, clear: bool) -> bool:
    """Whether a record of this type and data is marked as new. By default, asking clears the mark."""
    return _any_new(_story(stage), _story(stage).matching(type=kind, data=data), clear)


@native("CfgSetDatabaseSizes", "PrecacheWorld", "QueueFileToPrecache", "SetLoadPriority")
def prepare_memory(stage: Stage) -> None:
    """Has nothing left to do: Coney's lists grow, and all of a level is loaded before it starts."""
