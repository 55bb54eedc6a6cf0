"""The objects that belong to zones. Each is out while its zone is on, and in a crowded level while a player is near."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from coney.assets.timing import TICK_HZ
from coney.assets.types import Placement, Quat
from coney.scripting.cast import Cast
from coney.scripting.places import point
from coney.scripting.stage import Phase, Stage
from coney.sim.limits import MAX_HUMANS, MAX_THINGS, NOBODY
from coney.sim.seen import ThingState

MOST_OUT = MAX_THINGS - 128  # the rest is for weapons and for what scripts make


def heading_in(rotation: Quat | list[float]) -> float:
    return math.remainder(2 * math.atan2(rotation[2], rotation[3]), math.tau)


@dataclass(eq=False)
class _Prop:
    placed: Placement
    handle: int | None = None  # while it is out


class Props:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.zones = {0}  # those that are on
        self._props: list[_Prop] = []

    def add_placed(self, placements: Iterable[Placement]) -> None:
        known = self._stage.simulation.tables.objects
        self._props += [_Prop(placed) for placed in placements if placed.type in known]
        self._refresh()

    def add_spawned(self, placed: Placement, handle: int) -> None:
        """It stays out at least until its zone is next switched off, since the script holds its handle."""
        self._props = [prop for prop in self._props if not self._is_gone(prop)] + [_Prop(placed, handle)]

    def switch(self, zone: int, on: bool) -> None:
        (self.zones.add if on else self.zones.discard)(zone)
        if not on:
            self._put_away([prop for prop in self._props if prop.placed.zone == zone])
        self._refresh()

    def _is_gone(self, prop: _Prop) -> bool:
        return prop.handle is not None and self._stage.handles.thing(prop.handle) is None

    def _put_away(self, props: list[_Prop]) -> None:
        """What is broken, or in someone's hand, no longer belongs to its zone."""
        stage = self._stage
        for prop in props:
            thing = None if prop.handle is None else stage.handles.thing(prop.handle)
            if thing is not None and stage.world.things[thing - MAX_HUMANS].state == ThingState.RESTING:
                stage.part(Cast).remove(thing)
                prop.handle = None

    def _refresh(self) -> None:
        stage = self._stage
        wanted = [prop for prop in self._props if prop.placed.zone in self.zones and not self._is_gone(prop)]
        if len(wanted) > MOST_OUT:
            stage.each_tick(Phase.TRIGGERS, self._follow_players)
            wanted = self._nearest_first(wanted)
            self._put_away(wanted[MOST_OUT:])
        waiting = [prop for prop in wanted[:MOST_OUT] if prop.handle is None]
        for prop in waiting[: MAX_THINGS - np.count_nonzero(stage.world.things["generation"])]:
            placed = prop.placed
            thing = stage.simulation.spawn_thing(placed.type, point(placed.position), heading_in(placed.rotation))
            prop.handle = stage.handles.of(thing)

    def _follow_players(self) -> None:
        if self._stage.tick % TICK_HZ == 1:
            self._refresh()

    def _nearest_first(self, props: list[_Prop]) -> list[_Prop]:
        humans = np.asarray(self._stage.world.humans)
        watchers = humans[(humans["generation"] != 0) & (humans["player"] != NOBODY)]
        if not len(watchers):
            return props
        x, y, _ = np.array([prop.placed.position for prop in props]).T
        distances = ((x[:, None] - watchers["x"]) ** 2 + (y[:, None] - watchers["y"]) ** 2).min(axis=1)
        return [props[index] for index in distances.argsort(kind="stable").tolist()]
