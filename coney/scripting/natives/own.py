"""Coney's own natives, in the `Coney` table: what modes and mods need beyond the original's."""

from typing import Any

from coney.assets.tables import BrainType
from coney.assets.types import ANIM_IDS
from coney.errors import ConeyError
from coney.scripting.cast import Cast
from coney.scripting.ending import Ending
from coney.scripting.handles import GangId, HumanId
from coney.scripting.happenings import Heard
from coney.scripting.lua.values import Value
from coney.scripting.natives.hud import Marks, colour_of
from coney.scripting.natives.humans import is_alive, player_index
from coney.scripting.natives.table import native
from coney.scripting.places import Box, Markers, ahead, heading_of, moved, position_of
from coney.scripting.players import Players, find_character
from coney.scripting.stage import Stage, ticks_in
from coney.scripting.triggers import Triggers
from coney.sim.cards import Announcement, Graffiti, Standing, Tally
from coney.sim.limits import NOBODY
from coney.sim.state import Happening

_TALLIES, _MOST_TALLIES = 100, 8
_TAG_AHEAD, _TAG_HEIGHT = 0.97, 1.4


class Blows:
    def __init__(self, stage: Stage) -> None:
        self._hooks = stage.hooks

    def hit(self, heard: Heard) -> None:
        self._hooks.fire("hit", heard.subject, heard.other, heard.amount)

    def knockout(self, heard: Heard) -> None:
        self._hooks.fire("knockout", heard.subject, heard.other)


def _lists(stage: Stage, items: list[Any]) -> list[Any]:
    stage.lua.budget.spend(4 * len(items))
    return items


@native("Coney.On", signature="event:string, function:value")
def on(stage: Stage, event: str | None, function: Value) -> None:
    """Calls a function whenever an event happens: `startup`, `level`, `tick`, `join`, `leave`, `hit`, `knockout` or
    `result`. Any number of scripts may ask for the same one."""
    stage.hooks.add(event, function)
    if event == "hit":
        stage.happenings.listen(Happening.HIT, stage.part(Blows).hit)
    elif event == "knockout":
        stage.happenings.listen(Happening.KNOCKED_OUT, stage.part(Blows).knockout)


@native("Coney.Options", signature="-> table")
def options(stage: Stage) -> dict[str, Any]:
    """What is being played: `level`, `mode`, `ai` (nil unless asked for), `versus`, `gangs` (the names chosen), and
    `round`, which counts from 1."""
    terms = stage.session.terms
    chosen = {name: getattr(terms, name) for name in ("level", "mode", "ai", "versus", "gangs")}
    return chosen | {"round": stage.session.round}


@native("Coney.Restart", signature="")
def restart(stage: Stage) -> None:
    """Clears the level after this tick, and starts its scripts again in a fresh state."""
    stage.wants_restart = True


@native("Coney.Players", signature="-> table")
def players(stage: Stage) -> list[int]:
    """A list of the numbers of the players who are here. They count from 1."""
    return _lists(stage, [player + 1 for player in sorted(stage.session.kept(Players).present)])


@native("Coney.Player", signature="player:int -> table")
def player(stage: Stage, number: int) -> dict[str, Any] | None:
    """A player's `name`, the `character` type that he asked for, and his `human`; either of those may be nil."""
    if (found := stage.session.kept(Players).present.get(number - 1)) is None:
        return None
    human = stage.part(Cast).human_of(number - 1)
    return {
        "name": found.name,
        "character": found.character,
        "human": None if human is None else stage.handles.of(human),
    }


@native("Coney.GiveHuman", signature="player:int, human:handle")
def give_human(stage: Stage, number: int, human: HumanId | None) -> None:
    """Hands a human to a player, and the one that he had to the computer. With nil he only watches."""
    if player_index(number) != NOBODY:
        stage.part(Cast).give(number - 1, human)


@native("Coney.Spawn", signature="character:string, at:handle, gang:int=-1, player:int -> handle")
def spawn(stage: Stage, character: str | None, at: int, gang: GangId | None, number: int) -> int:
    """Makes a human, by a character's name or type, on a flag or wherever something else is. With no gang he is
    everyone's enemy."""
    if (position := position_of(stage, at)) is None:
        raise ConeyError("the second argument must be a flag, a human or an object")
    cast, kind = stage.part(Cast), find_character(stage.simulation.tables, character or "", or_else="")
    human = cast.create("", kind, cast.grounded(position), heading_of(stage, at), gang, player_index(number))
    return stage.handles.of(NOBODY if human is None else human)


@native("Coney.Gangs", signature="-> table")
def gangs(stage: Stage) -> list[dict[str, Any]]:
    """A list of the gangs that players can pick, each with a `name`, a `colour` and the types of its `members`."""
    tables = stage.simulation.tables
    stage.lua.budget.spend(100 * len(tables.gangs))
    return [
        {"name": gang.name, "colour": gang.colour, "members": gang.members}
        for gang in tables.gangs
        if gang.members and tables.characters[gang.members[0]].brain != BrainType.POLICE
    ]


@native("Coney.Humans", signature="gang:int=-1 -> table")
def humans(stage: Stage, gang: int) -> list[int]:
    """A list of a gang's members, or of everyone."""
    return _lists(stage, list(map(stage.handles.of, stage.part(Cast).humans(None if gang == NOBODY else gang))))


@native("Coney.HumansAt", signature="place:handle, radius:float -> table")
def humans_at(stage: Stage, handle: int, radius: float) -> list[int]:
    """A list of those in the fight who are in a box, or within a distance of anything else."""
    triggers, box = stage.part(Triggers), stage.handles.find(handle, Box)
    return _lists(stage, triggers.occupants(box.holds) if box else triggers.near(handle, radius))


@native("Coney.Markers", signature="name:string -> table")
def markers(stage: Stage, name: str | None) -> list[int]:
    """A list of the level's markers of that name, as flags, or boxes if they have a size."""
    return _lists(stage, stage.part(Markers).named(name or ""))


@native("Coney.BoxSize", signature="box:handle -> vec4")
def box_size(stage: Stage, handle: int) -> list[float] | None:
    """A box's size."""
    return [2 * half for half in box.half_size] if (box := stage.handles.find(handle, Box)) else None


@native("Coney.Play", signature="human:handle, anim:int")
def play(stage: Stage, human: HumanId, anim: int) -> None:
    """Makes a human who is in the fight play one clip, by its anim id: 595 is a taunt, 596 a cheer."""
    if 0 <= anim < ANIM_IDS and is_alive(stage, human):
        stage.simulation.play(human, anim)


@native("Coney.Announce", signature="text:string, ms:uint=3000, player:int")
def announce(stage: Stage, text: str | None, ms: int, number: int) -> None:
    """Shows a line across the screen, to everyone or to one player."""
    audience = player_index(number)
    stage.board.post(Announcement(text or "", stage.tick + ticks_in(ms)), 0 if audience == NOBODY else 1, audience)


@native("Coney.Tally", signature="row:int, label:string, value:int, outOf:int, colour:num[3]")
def tally(stage: Stage, row: int, label: str | None, value: int, out_of: int, colour: list[float]) -> None:
    """Shows a count in one of eight rows, from 1, with a bar if it is out of something. A nil label hides the row."""
    if 0 < row <= _MOST_TALLIES and label is None:
        stage.board.remove(Tally, _TALLIES + row)
    elif 0 < row <= _MOST_TALLIES and label is not None:
        stage.board.post(Tally(label, value, out_of, colour_of(colour if any(colour) else [255] * 3)), _TALLIES + row)


@native("Coney.Standing", signature="human:handle, knockouts:int, falls:int")
def standing(stage: Stage, human: HumanId, knockouts: int, falls: int) -> None:
    """Gives a human a line on the scoreboard."""
    stage.board.post(Standing(stage.part(Cast).name_of(human), knockouts, falls), human)


@native("Coney.Mark", signature="object:handle, colour:num[3], player:int")
def mark(stage: Stage, handle: int, colour: list[float], number: int) -> None:
    """`HUDAddRadarObject` for one player. `HUDDeleteRadarObject` takes it away."""
    stage.part(Marks).add(handle, colour_of(colour), player_index(number))


@native("Coney.Graffiti", signature="flag:handle, text:string, colour:num[3], painted:float=1")
def graffiti(stage: Stage, flag: int, text: str | None, colour: list[float], painted: float) -> None:
    """Paints a share of a tag on the wall that is 1 m ahead of a flag."""
    if stage.handles.entity(flag) is None and (at := position_of(stage, flag)):
        heading = heading_of(stage, flag)
        middle = moved(at, ahead(heading, _TAG_AHEAD, _TAG_HEIGHT))
        stage.board.post(Graffiti(text or "", middle, heading, colour_of(colour), max(0.0, min(painted, 1.0))), flag)


@native("Coney.SetWinners", signature="gang:int=-1, human:handle=-1")
def set_winners(stage: Stage, gang: GangId | None, human: HumanId | None) -> None:
    """Says which gang or human the coming result is a win for, so that players' profiles count it."""
    stage.part(Ending).winners = NOBODY if gang is None else gang, NOBODY if human is None else human
