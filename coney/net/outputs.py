"""What a server measures and records of its match: `--stats` and `--trace`."""

import json
import math
from typing import IO

import numpy as np

from coney.sim.limits import NOBODY
from coney.sim.state import World

_STEPS_A_DOUBLING = 32
_TRACED = ("heading", "anim", "health", "power", "rage", "stamina")


class TickTimes:
    """A histogram, to 2 per cent, whose memory does not grow."""

    def __init__(self) -> None:
        self.count, self.seconds = 0, 0.0
        self._counts: dict[int, int] = {}

    def add(self, seconds: float) -> None:
        step = round(math.log2(seconds + 1e-9) * _STEPS_A_DOUBLING)
        self._counts[step] = self._counts.get(step, 0) + 1
        self.count += 1
        self.seconds += seconds

    def percentile_ms(self, per_cent: float) -> float:
        left = self.count * per_cent / 100
        for step, count in sorted(self._counts.items()):
            left -= count
            if left <= 0:
                return round(1000 * math.pow(2, step / _STEPS_A_DOUBLING), 4)
        return 0.0


def write_trace(file: IO[str], world: World, tick: int) -> None:
    ids = np.flatnonzero(world.humans["generation"])
    humans = world.humans[ids]
    columns = {
        "id": ids.tolist(),
        "player": (humans["player"] != NOBODY).tolist(),
        "pos": np.stack([humans[axis] for axis in "xyz"], axis=1).tolist(),
    } | {name: humans[name].tolist() for name in _TRACED}
    rows = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
    file.write(json.dumps({"tick": tick, "humans": rows}) + "\n")
