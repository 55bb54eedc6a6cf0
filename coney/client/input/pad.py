"""One tick of the console's pad, whatever is working it."""

import functools
import math
import operator
from collections import deque
from collections.abc import Hashable
from typing import NamedTuple

from coney.sim.inputs import STICK_REST, Input, stick_byte

Stick = tuple[float, float]  # right and up, each from -1 to 1
CENTRED: Stick = (0.0, 0.0)
DEAD_ZONE = 0.2
FULL_FROM = 0.92  # worn sticks and octagonal gates stop short of 1, and running takes 0.95


class Pad(NamedTuple):
    buttons: int = 0
    left: Stick = CENTRED
    right: Stick = CENTRED

    @classmethod
    def read(cls, record: Input) -> "Pad":
        sticks = [
            (int(byte) - STICK_REST) / 127 for byte in (record.left_x, record.left_y, record.right_x, record.right_y)
        ]
        return cls(int(record.buttons), (sticks[0], -sticks[1]), (sticks[2], -sticks[3]))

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


class HeldButtons:
    """Hands presses to ticks so that none is lost, however short it was or however slow the frame."""

    def __init__(self) -> None:
        self._held: dict[Hashable, int] = {}
        self._changes: deque[int] = deque(maxlen=32)
        self._given = 0

    def press(self, source: Hashable, bits: int) -> None:
        self._held[source] = bits
        self._changes.append(self.now)

    def release(self, source: Hashable) -> None:
        if self._held.pop(source, None) is not None:
            self._changes.append(self.now)

    def clear(self) -> None:
        self._held.clear()
        self._changes.clear()
        self._given = 0

    @property
    def now(self) -> int:
        return functools.reduce(operator.or_, self._held.values(), 0)

    def next_tick(self) -> int:
        """The button word for one tick, in which each button changes at most once."""
        changed = 0
        while self._changes and not (self._changes[0] ^ self._given) & changed:
            changed |= self._changes[0] ^ self._given
            self._given = self._changes.popleft()
        return self._given
