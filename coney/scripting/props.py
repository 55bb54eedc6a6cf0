"""The objects that belong to zones. Each is out while its zone is on, and in a crowded level while a player is near."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from coney.assets.angles import angles_of
from coney.assets.timing import TICK_HZ
from coney.assets.types import WHITE, Colour, Placement
from coney.scripting.cast import Cast
from coney.scripting.fixtures import Fixtures
from coney.scripting.places import point
from coney.scripting.stage import Phase, Stage
from coney.sim.cards import Tint
from coney.sim.limits import MAX_HUMANS, MAX_THINGS, NOBODY
from coney.sim.seen import ThingState

MOST_OUT = MAX_THINGS - 128  # the rest is for weapons and for what scripts make
_TINT_TICKS = 10


@dataclass(eq=False)
class _Prop:
    placed: Placement
    handle: int | None = None  # while it is out


class Props:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.zones = {0}  # those that are on
        self._props: list[_Prop] = []
        self._tints: dict[int, tuple[int, Tint]] = {}  # by entity: whose it is, and the card

    def put(self, placed: Placement) -> int:
        """Make its thing, and give the handle."""
        stage, (heading, pitch, roll) = self._stage, angles_of(placed.rotation).tolist()
        entity = stage.simulation.spawn_thing(placed.type, point(placed.position), heading)
        thing = stage.world.things[entity - MAX_HUMANS]
        thing.pitch, thing.roll = pitch, roll
        if placed.tint != WHITE:
            self.tint(entity, placed.tint)
        return stage.handles.of(entity)

    def tint(self, entity: int, colour: Colour) -> None:
        self._stage.board.post(card := Tint(colour), entity)
        self._tints[entity] = self._stage.handles.of(entity), card
        self._stage.each_tick(Phase.WORLD, self._drop_stale_tints)

    def _drop_stale_tints(self) -> None:
        """A thing that is broken or collected goes without a word, and its id is given out again."""
        stage = self._stage
        for entity, (handle, card) in list(self._tints.items()) if stage.tick % _TINT_TICKS == 0 else ():
            if stage.handles.of(entity) != handle:
                del self._tints[entity]
                if stage.board.get(Tint, entity) == card:
                    stage.board.remove(Tint, entity)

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
        most = max(MOST_OUT - stage.part(Fixtures).things_used, 0)
        if len(wanted) > most:
            stage.each_tick(Phase.TRIGGERS, self._follow_players)
            wanted = self._nearest_first(wanted)
            self._put_away(wanted[most:])
        waiting = [prop for prop in wanted[:most] if prop.handle is None]
        for prop in waiting[: MAX_THINGS - np.count_nonzero(stage.world.things["generation"])]:
            prop.handle = self.put(prop.placed)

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
