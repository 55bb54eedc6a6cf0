"""Hands the events of the simulation's step to the parts that have asked for them."""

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
        # Most ticks have no event that is wanted, and numpy is slow to say so.
        self._kinds, self._values = self._rows["kind"].data, self._rows["value"].data
        self._listeners: dict[int | tuple[int, int], list[Callable[[Heard], object]]] = {}

    def listen(self, kind: Happening, listener: Callable[[Heard], object], value: int | None = None) -> None:
        """With a value, only events that have it are told. A crowd gives dozens of commands a tick."""
        listeners = self._listeners.setdefault(kind if value is None else (kind, value), [])
        if listener not in listeners:
            listeners.append(listener)

    def tell(self) -> None:
        kinds, wanted = self._kinds[: self._stage.world.event_count], self._listeners.keys()
        if wanted.isdisjoint(kinds) and wanted.isdisjoint(zip(kinds, self._values, strict=False)):
            return
        keys, handle = enumerate(zip(kinds, self._values, strict=False)), self._stage.handles.of
        rows = [self._rows[at].item() for at, key in keys if key[0] in wanted or key in wanted]
        for kind, heard in [(kind, Heard(handle(one), handle(other), *rest)) for kind, one, other, *rest in rows]:
            for listener in (*self._listeners.get(kind, ()), *self._listeners.get((kind, heard.value), ())):
                listener(heard)
