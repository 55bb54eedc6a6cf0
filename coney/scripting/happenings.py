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
        self._kinds = self._rows["kind"].data  # most ticks have none that is wanted, and numpy is slow to say so
        self._listeners: dict[int, list[Callable[[Heard], object]]] = defaultdict(list)

    def listen(self, kind: Happening, listener: Callable[[Heard], object]) -> None:
        if listener not in self._listeners[kind]:
            self._listeners[kind].append(listener)

    def tell(self) -> None:
        kinds, wanted = self._kinds[: self._stage.world.event_count], self._listeners.keys()
        if wanted.isdisjoint(kinds):
            return
        handle, rows = (
            self._stage.handles.of,
            [self._rows[at].item() for at, kind in enumerate(kinds) if kind in wanted],
        )
        for kind, heard in [(kind, Heard(handle(one), handle(other), *rest)) for kind, one, other, *rest in rows]:
            for listener in self._listeners[kind]:
                listener(heard)
