"""One tick of the console's pad, whatever is working it."""

import math
from typing import NamedTuple

from coney.sim.inputs import Input, stick_byte

Stick = tuple[float, float]  # right and up, each from -1 to 1
CENTRED: Stick = (0.0, 0.0)
DEAD_ZONE = 0.2
FULL_FROM = 0.92  # worn sticks and octagonal gates stop short of 1, and running takes 0.95


class Pad(NamedTuple):
    buttons: int = 0
    left: Stick = CENTRED
    right: Stick = CENTRED

    def write(self, record: Input) -> None:
        record.buttons = self.buttons
        record.left_x, record.left_y = stick_byte(self.left[0]), stick_byte(-self.left[1])
        record.right_x, record.right_y = stick_byte(self.right[0]), stick_byte(-self.right[1])


def squared(x: float, y: float) -> Stick:
    """A modern stick's round travel, stretched to the square that the console's had, so that diagonals run."""
    length = math.hypot(x, y)
    if length <= DEAD_ZONE:
        return CENTRED
    scale = min((length - DEAD_ZONE) / (FULL_FROM - DEAD_ZONE), 1.0) / max(abs(x), abs(y))
    return x * scale, y * scale
