"""Hands the events of the simulation's step to the parts that have asked for them."""

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from coney.sim.state import Happening

if TYPE_CHECKING:
    from coney.scripting.stage import Stage


class Heard(NamedTuple):
    """An `Event`, with handles in place of ids: a script may remove someone before the next event is told."""

    subject: int
    other: int
    value: int
    amount: int


class Happenings:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self._rows = np.asarray(stage.world.events)
        self._kinds = self._rows["kind"]
        self._listeners: dict[int, list[Callable[[Heard], object]]] = defaultdict(list)
        self._wanted = np.zeros(256, np.bool_)

    def listen(self, kind: Happening, listener: Callable[[Heard], object]) -> None:
        if listener not in self._listeners[kind]:
            self._listeners[kind].append(listener)
            self._wanted[kind] = True

    def tell(self) -> None:
        if not self._listeners or not (count := self._stage.world.event_count):
            return
        handle, rows = self._stage.handles.of, self._rows[:count][self._wanted[self._kinds[:count]]].tolist()
        for kind, heard in [(kind, Heard(handle(one), handle(other), *rest)) for kind, one, other, *rest in rows]:
            for listener in self._listeners[kind]:
                listener(heard)
