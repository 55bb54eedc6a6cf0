"""Natives for the ground that a gang keeps to."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from coney.scripting.handles import GangId
from coney.scripting.natives.table import native
from coney.scripting.places import Box
from coney.scripting.stage import Phase, Stage

_SURVEY_TICKS = 15


class Turf:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.boxes: dict[int, set[int]] = {}  # handles, by gang

    def holds(self, gang: int, x: Any, y: Any, z: Any) -> NDArray[np.bool_]:
        """For arrays of points. A gang with no boxes has the whole level."""
        found = (self._stage.handles.find(handle, Box) for handle in self.boxes.get(gang, ()))
        inside = [box.holds(x, y, z) for box in found if box]
        return np.asarray(np.any(inside, axis=0)) if inside else np.ones(len(x), bool)

    def forget_gang(self, gang: int) -> None:
        self.boxes.pop(gang, None)

    def survey(self) -> None:
        """Tell the brains who is off whose turf."""
        stage = self._stage
        if stage.tick % _SURVEY_TICKS == 0:
            humans = stage.world.humans[: stage.world.human_end]
            masks = np.zeros(len(humans), np.int32)
            for gang in self.boxes:
                masks[~self.holds(gang, humans["x"], humans["y"], humans["z"])] |= np.int32(1) << gang
            stage.simulation.minds.minds["off_turf"][: len(masks)] = masks


@native("GangAddTurfBox", partial=True)
def add_turf(stage: Stage, gang: GangId, box: int) -> None:
    """Adds a box to a gang's turf. It chases nobody who is outside its turf, and its unseen spawners place men only
    inside. A calm gang still takes notice of those outside."""
    if stage.handles.find(box, Box):
        turf = stage.part(Turf)
        turf.boxes.setdefault(gang, set()).add(box)
        stage.each_tick(Phase.WORLD, turf.survey)


@native("GangRemoveTurfBox")
def remove_turf(stage: Stage, gang: GangId, box: int) -> None:
    """Takes a box out of a gang's turf. With none left it has the whole level."""
    stage.part(Turf).boxes.get(gang, set()).discard(box)
