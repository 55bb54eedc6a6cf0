"""Natives for a gang's sources of new members."""

from dataclasses import dataclass
from typing import Any

from coney.scripting.director import Director
from coney.scripting.handles import GangId
from coney.scripting.natives.table import native
from coney.scripting.natives.turf import Turf
from coney.scripting.places import from_clockwise
from coney.scripting.stage import Phase, Stage, ticks_in
from coney.sim.ai.spawners import Spawner, Spawning
from coney.sim.limits import MAX_HUMANS

_EACH_GANG = 4
_USUAL_MOST_ALIVE = 16


@dataclass
class _Source:
    spawner: Spawner
    name: str | None
    callback: str | None


class Sources:
    """A level's spawners, by gang and name."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.named: dict[tuple[int, str | None], _Source] = {}
        self.most_alive = _USUAL_MOST_ALIVE

    def forget_gang(self, gang: int) -> None:
        self.named = {key: source for key, source in self.named.items() if key[0] != gang}

    def run(self) -> None:
        stage, world = self._stage, self._stage.world
        for source in [source for source in self.named.values() if source.spawner.due <= stage.tick]:
            spawner = source.spawner
            place = spawner.place(
                world, stage.simulation.mesh, stage.part(Director).minds.regions, stage.part(Turf).holds
            )
            if place is not None and self._has_room():
                human = stage.simulation.spawn_human(spawner.next_character, place, spawner.heading, gang=spawner.gang)
                spawner.adopt(world, human)
                stage.scheduler.call(source.callback, stage.handles.of(human), spawner.gang, source.name)

    def _has_room(self) -> bool:
        world = self._stage.world
        alive = sum(source.spawner.alive(world) for source in self.named.values())
        return alive < self.most_alive and int((world.humans["generation"] != 0).sum()) < MAX_HUMANS


def _find(stage: Stage, gang: int, name: str | None) -> Spawner | None:
    source = stage.part(Sources).named.get((gang, name))
    return source.spawner if source else None


@native("GangAddSpawner")
def add_spawner(
    stage: Stage,
    gang: GangId,
    name: str | None,
    _a: int,
    types: list[float],
    _model: str,
    point: list[float],
    *rest: Any,
) -> None:
    """Adds a source of new members, up to four a gang. The callback gets each human, the gang and the name."""
    heading, total, delay_ms, limit, state, _, _, callback, value, *_ = rest
    sources = stage.part(Sources)
    if sum(key[0] == gang and key[1] != name for key in sources.named) < _EACH_GANG:
        characters = tuple(int(each) for each in types if each > 0 and each in stage.simulation.tables.characters)
        place = point[0], point[1], point[2]
        spawner = Spawner(gang, characters, place, from_clockwise(heading), total, ticks_in(delay_ms), limit)
        sources.named[gang, name] = _Source(spawner, name, callback)
        start_spawner(stage, gang, name, state, value)
        stage.each_tick(Phase.WORLD, sources.run)


@native("GangStartSpawner")
def start_spawner(stage: Stage, gang: GangId, name: str | None, state: int, value: int) -> None:
    """Sets a spawner's state: 0 off, 1 on, 2 after some seconds, 3 or 5 with a player within or beyond some metres,
    8 out of sight and some metres off, 11 topping up the gang. A value of -1 keeps the one before."""
    if (spawner := _find(stage, gang, name)) and state in list(Spawning):
        spawner.value = spawner.value if value == -1 else value
        spawner.start(Spawning(state), stage.tick)


@native("GangSetMaxConcurrent")
def set_limit(stage: Stage, gang: GangId, name: str | None, limit: int) -> None:
    """How many of a spawner's humans may be in the fight at once. -n makes waves of n."""
    if spawner := _find(stage, gang, name):
        spawner.limit = limit


@native("GangSetSpawnerMustBeOffScreen")
def set_off_screen(stage: Stage, gang: GangId, name: str | None, on: bool) -> None:
    """Makes a spawner wait while any player can see it."""
    if spawner := _find(stage, gang, name):
        spawner.off_screen = on


@native("GangIsASpawner")
def has_spawner(stage: Stage, gang: GangId, name: str | None) -> bool:
    """Whether a gang has a spawner of that name with humans still to make."""
    return (spawner := _find(stage, gang, name)) is not None and not spawner.exhausted


@native("SetSpawnMax")
def set_most_alive(stage: Stage, count: int) -> None:
    """How many humans from all the spawners may be in the fight at once; at first 16."""
    stage.part(Sources).most_alive = count
