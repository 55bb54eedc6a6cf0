"""Natives for trains. Scripts move the cars themselves; a train is the line through them that brains get out of."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from coney.scripting.director import Director, walk_to
from coney.scripting.natives.table import native
from coney.scripting.places import position_of
from coney.scripting.stage import Phase, Stage
from coney.sim.limits import NOBODY
from coney.sim.seen import State

_TRAINS, _POINTS = 4, 12
_EVERY_TICKS, _LONGEST_DODGE = 5, 60
_SPRINT, _CLEARANCE, _HEIGHT = 5, 1.0, 4.0


@dataclass
class _Train:
    points: dict[int, tuple[int, bool]] = field(default_factory=dict)  # a handle, and whether a gap follows it
    radius: float = 0.0  # 0 while it is stopped


class Trains:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.trains = [_Train() for _ in range(_TRAINS)]
        self._dodging: dict[int, int] = {}  # the tick until which each is left to it, by handle

    def watch(self) -> None:
        stage = self._stage
        if stage.tick % _EVERY_TICKS:
            return
        self._dodging = {handle: until for handle, until in self._dodging.items() if until > stage.tick}
        for train in self.trains:
            for index, (handle, gap) in train.points.items() if train.radius else ():
                ends = position_of(stage, handle), position_of(stage, train.points.get(index + 1, (0,))[0])
                if not gap and ends[0] and ends[1] and ends[0][:2] != ends[1][:2]:
                    self._clear(np.array(ends), train.radius)

    def _clear(self, ends: NDArray[np.float64], radius: float) -> None:
        stage, humans = self._stage, np.asarray(self._stage.world.humans)
        length = np.linalg.norm(ends[1, :2] - ends[0, :2])
        along = (ends[1, :2] - ends[0, :2]) / length
        across = np.array([-along[1], along[0]])
        places = np.column_stack([humans["x"], humans["y"]])
        ahead, aside = (places - ends[0, :2]) @ along, (places - ends[0, :2]) @ across
        in_the_way = np.hypot(ahead - ahead.clip(0, length), aside) < radius
        in_the_way &= abs(humans["z"] - ends[:, 2].mean()) < _HEIGHT
        in_the_way &= (humans["generation"] != 0) & (humans["player"] == NOBODY) & (humans["state"] < State.DYING)
        for human in np.flatnonzero(in_the_way).tolist():
            if (handle := stage.handles.of(human)) not in self._dodging:
                self._dodging[handle] = stage.tick + _LONGEST_DODGE
                x, y = places[human] + across * (np.copysign(radius + _CLEARANCE, aside[human]) - aside[human])
                refuge = float(x), float(y), float(humans["z"][human])
                stage.part(Director).send(human, replace(walk_to(_SPRINT, 0.5), point=refuge, ticks=_LONGEST_DODGE))


@native("ObjSetTrainPoint")
def set_point(stage: Stage, train: int, handle: int, index: int, gap: int) -> None:
    """Makes an object one of the twelve points of one of four trains. With a gap, no stretch starts there."""
    if train < _TRAINS and index < _POINTS:
        stage.part(Trains).trains[train].points[index] = handle, bool(gap)


@native("ObjStartTrain")
def start(stage: Stage, train: int, radius: float) -> None:
    """Makes computer fighters within a distance of a train step out of its way."""
    if train < _TRAINS:
        stage.part(Trains).trains[train].radius = min(max(radius, 0.0), 100.0)
        stage.each_tick(Phase.WORLD, stage.part(Trains).watch)


@native("ObjStopTrain")
def stop(stage: Stage, train: int) -> None:
    """Undoes `ObjStartTrain`."""
    start(stage, train, 0.0)
