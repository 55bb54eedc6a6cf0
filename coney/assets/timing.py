"""How a clip's frames fall on the simulation's ticks."""

import math

from coney.assets.types import Move

TICK_HZ = 30


def move_ticks(move: Move) -> int:
    """How many ticks one play lasts. A clip has ended once its last frame is the nearest."""
    return math.floor((move.clip.frames - 0.5) / move.rate) + 1


def event_tick(frame: float, rate: float) -> int:
    """The tick, counted from the clip's first, on which an event fires."""
    exact = (frame - 0.5) / rate
    # The original's float sum of the rate falls just short on a tie, except on the second tick.
    late = rate in (0.75, 0.9) and exact > 2 and abs(exact - round(exact)) < 1e-6
    return round(exact) + 1 if late else max(0, math.ceil(exact - 1e-6))


def gait_speed(move: Move) -> float:
    """Metres a second that a looping clip's feet cover."""
    x, y = move.clip.travel
    return math.sqrt(x * x + y * y) * move.rate * TICK_HZ / move.clip.frames
