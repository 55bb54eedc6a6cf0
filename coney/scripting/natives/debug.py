"""The debug menus' actions on the simulation, as natives. Without a `human`, each acts on the first player's."""

import difflib
import math

import numpy as np

from coney.assets.types import Vec3
from coney.errors import ConeyError
from coney.scripting.cast import Cast
from coney.scripting.console import CallLog
from coney.scripting.director import Director
from coney.scripting.natives.signature import NIL_HANDLE
from coney.scripting.natives.table import native
from coney.scripting.places import from_clockwise
from coney.scripting.stage import Stage
from coney.sim.ai.minds import Errand
from coney.sim.ai.state import UNLEASHED, Aim
from coney.sim.limits import LONE, NOBODY
from coney.sim.state import Trait
from coney.sim.tunables import TUNABLES, retuned, tunable_named

FARTHEST = 10_000.0  # from the origin, in metres
_FIGHTER_GAP, _OBJECT_GAP = 3.0, 1.2


class Spawned:
    """The handles of what these natives made."""

    def __init__(self, _stage: Stage) -> None:
        self.fighters: list[int] = []
        self.objects: list[int] = []
        self.engage = True


def human_of(stage: Stage, handle: int = NIL_HANDLE) -> int:
    if handle not in (0, NIL_HANDLE):
        if (human := stage.handles.human(handle)) is None:
            raise ConeyError(f"no human has the handle {handle}")
        return human
    players = stage.world.players
    playing = np.flatnonzero((players["active"] != 0) & (players["human"] != NOBODY))
    if len(playing) == 0:
        raise ConeyError("no player has a human now")
    return int(players[int(playing[0])].human)


def has_trait(stage: Stage, trait: Trait) -> bool:
    return bool(stage.world.humans[human_of(stage)].traits & trait)


def _set_trait(stage: Stage, trait: Trait, on: bool, handle: int) -> None:
    human = stage.world.humans[human_of(stage, handle)]
    human.traits = human.traits | trait if on else human.traits & ~trait


@native("Coney.SetFlight", signature="on:bool=true, human:handle=-1")
def set_flight(stage: Stage, on: bool, human: int = NIL_HANDLE) -> None:
    """Lets a player fly. R2 rises, R1 sinks and L2 hurries."""
    _set_trait(stage, Trait.FLYING, on, human)


@native("Coney.SetNoclip", signature="on:bool=true, human:handle=-1")
def set_noclip(stage: Stage, on: bool, human: int = NIL_HANDLE) -> None:
    """Lets a player fly through everything."""
    _set_trait(stage, Trait.NOCLIP, on, human)


@native("Coney.SetPlayerFrozen", signature="on:bool=true, human:handle=-1")
def set_frozen(stage: Stage, on: bool, human: int = NIL_HANDLE) -> None:
    """Holds a human exactly as he is."""
    _set_trait(stage, Trait.FROZEN, on, human)


@native("Coney.SetGodMode", signature="on:bool=true, human:handle=-1")
def set_god_mode(stage: Stage, on: bool, human: int = NIL_HANDLE) -> None:
    """Keeps a human from losing health."""
    _set_trait(stage, Trait.INVULNERABLE, on, human)


@native("Coney.TeleportPlayer", signature="position:num[3], heading:num=0, human:handle=-1")
def teleport(stage: Stage, position: list[float] | Vec3, heading: float = 0.0, human: int = NIL_HANDLE) -> None:
    """Moves a human to a point. The heading is in degrees, clockwise as for a flag."""
    if max(map(abs, position)) > FARTHEST:
        raise ConeyError(f"that is more than {FARTHEST:g} m from the middle of the level")
    stage.simulation.teleport(human_of(stage, human), tuple(position), from_clockwise(heading))


def _character(stage: Stage, name: str | None) -> int:
    characters = stage.simulation.tables.characters
    known = {each.name.lower(): number for number, each in characters.items()} | {str(n): n for n in characters}
    return int(known[_one_of(name, list(known), "character")])


def _one_of(name: str | None, known: list[str], what: str) -> str:
    by_folded = {each.lower(): each for each in known}
    if (wanted := (name or "").strip().lower()) in by_folded:
        return by_folded[wanted]
    near = difflib.get_close_matches(wanted, by_folded, 3, 0.0)
    raise ConeyError(f"there is no {what} called {wanted!r}" + f"; try {', '.join(near)}" * bool(near))


@native("Coney.ChangeCharacter", signature="character:string, human:handle=-1")
def change_character(stage: Stage, character: str | None, human: int = NIL_HANDLE) -> None:
    """Turns a human into another character, given by name or by type."""
    stage.simulation.set_character(human_of(stage, human), _character(stage, character))


@native("Coney.PlayAnim", signature="anim:int, human:handle=-1")
def play_anim(stage: Stage, anim: int, human: int = NIL_HANDLE) -> None:
    """Plays any clip of a human's animation set, by its anim id."""
    who = human_of(stage, human)
    if anim not in stage.simulation.anim_sets[stage.world.humans[who].anim_set].moves:
        raise ConeyError(f"he has no clip with the anim id {anim}")
    stage.simulation.play(who, anim)


@native("Coney.StopAnim", signature="human:handle=-1")
def stop_anim(stage: Stage, human: int = NIL_HANDLE) -> None:
    """Ends a human's clip, and leaves him standing."""
    stage.simulation.release(human_of(stage, human))


@native("Coney.SpawnObject", signature="type:string -> handle")
def spawn_object(stage: Stage, name: str | None) -> int:
    """Puts an object of any type in front of the first player."""
    simulation, player = stage.simulation, human_of(stage)
    name = _one_of(name, list(simulation.tables.objects), "object")
    thing = simulation.spawn_thing(name, simulation.minds.room_near(player, _OBJECT_GAP), 0.0)
    stage.part(Spawned).objects.append(handle := stage.handles.of(thing))
    return handle


@native("Coney.ClearSpawned", signature="")
def clear_objects(stage: Stage) -> None:
    """Removes the objects that `Coney.SpawnObject` made."""
    objects = stage.part(Spawned).objects
    while objects:
        if (thing := stage.handles.thing(objects.pop())) is not None:
            stage.part(Cast).remove(thing)


@native("Coney.SpawnFighter", signature="character:string -> handle")
def spawn_fighter(stage: Stage, character: str | None) -> int:
    """Puts a fighter of no gang near the first player. Without a character he is the player's double."""
    simulation, player, spawned = stage.simulation, human_of(stage), stage.part(Spawned)
    body, place = stage.world.humans[player], simulation.minds.room_near(player, _FIGHTER_GAP)
    kind = _character(stage, character) if character else int(body.character)
    human = simulation.spawn_human(kind, place, math.atan2(place[0] - body.x, body.y - place[1]), gang=LONE)
    spawned.fighters.append(handle := stage.handles.of(human))
    _set_temper(stage, human, spawned.engage)
    return handle


def _set_temper(stage: Stage, human: int, engage: bool) -> None:
    minds = stage.part(Director).minds
    minds.flush(human)
    minds.minds[human].fights = 1
    minds.push(human, Errand(Aim.HUNT, leash=UNLEASHED) if engage else Errand(Aim.IDLE))


def _fighters(stage: Stage) -> list[int]:
    return [human for each in stage.part(Spawned).fighters if (human := stage.handles.human(each)) is not None]


@native("Coney.ClearFighters", signature="")
def clear_fighters(stage: Stage) -> None:
    """Removes the fighters that `Coney.SpawnFighter` made."""
    for human in _fighters(stage):
        stage.part(Cast).remove(human)
    stage.part(Spawned).fighters.clear()


@native("Coney.SetFightersEngage", signature="on:bool=true")
def set_fighters_engage(stage: Stage, on: bool) -> None:
    """Whether those fighters fight, as at first, or stand still."""
    stage.part(Spawned).engage = on
    for human in _fighters(stage):
        _set_temper(stage, human, on)


@native("Coney.ListTunables", signature="-> value")
def list_tunables(_stage: Stage) -> list[str]:
    """A table of the names of every movement, camera and combat value."""
    return list(TUNABLES)


@native("Coney.GetTunable", signature="name:string -> number")
def get_tunable(stage: Stage, name: str | None) -> float:
    """A tunable's present value."""
    return float(getattr(stage.simulation.tuning, tunable_named(name or "").name))


@native("Coney.SetTunable", signature="name:string, value:num")
def set_tunable(stage: Stage, name: str | None, value: float) -> None:
    """Changes a tunable for the rest of the match, on the server and on every client."""
    stage.simulation.tuning = retuned(stage.simulation.tuning, {name or "": value})


@native("Coney.TraceCalls", signature="on:bool=true")
def trace_calls(stage: Stage, on: bool) -> None:
    """Keeps the latest calls into scripts and to natives, for the console's call trace."""
    trace = stage.part(CallLog).trace
    if stage.trace not in (None, trace):
        raise ConeyError("the calls are already going to the file of --script-trace")
    stage.trace = trace if on else None
