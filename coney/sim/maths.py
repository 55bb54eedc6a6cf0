"""Arithmetic that gives the same bits on every machine: only + - * / and sqrt, never the C library's trigonometry."""

import math

from coney.assets.timing import TICK_HZ
from coney.jit.kernels import kernel

PI = math.pi
TAU = math.tau
DEGREE = PI / 180
DT = 1 / TICK_HZ


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


@kernel
def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@kernel
def wrap(angle: float) -> float:
    """The same angle from -pi up to pi."""
    return angle - TAU * math.floor(angle / TAU + 0.5)


@kernel
def sin(angle: float) -> float:
    x = wrap(angle)
    if abs(x) > PI / 2:
        x = (PI if x > 0 else -PI) - x
    s = x * x
    return x * (1 - s / 6 * (1 - s / 20 * (1 - s / 42 * (1 - s / 72 * (1 - s / 110 * (1 - s / 156))))))


@kernel
def cos(angle: float) -> float:
    return sin(angle + PI / 2)


@kernel
def atan2(y: float, x: float) -> float:
    size = length(x, y)
    if size == 0:
        return 0.0
    # Halving the angle twice leaves a tangent small enough for a short series.
    t = y / (size + abs(x))
    t /= 1 + math.sqrt(1 + t * t)
    s = t * t
    angle = 4 * t * (1 - s * (1 / 3 - s * (1 / 5 - s * (1 / 7 - s * (1 / 9 - s * (1 / 11 - s * (1 / 13 - s / 15)))))))
    return angle if x >= 0 else (PI if y >= 0 else -PI) - angle


@kernel
def heading_of(x: float, y: float) -> float:
    """The heading that faces along a direction."""
    return atan2(-x, y)


@kernel
def turned(x: float, y: float, heading: float) -> tuple[float, float]:
    """A body's (right, ahead) in world axes."""
    s, c = sin(heading), cos(heading)
    return x * c - y * s, x * s + y * c


@kernel
def to_box(x: float, y: float, heading: float, half_x: float, half_y: float) -> tuple[float, float]:
    """From the offset to the middle of a turned box, the offset to its nearest point."""
    x, y = turned(x, y, -heading)
    return turned(x - clamp(x, -half_x, half_x), y - clamp(y, -half_y, half_y), heading)


@kernel
def along(heading: float, distance: float) -> tuple[float, float]:
    return -sin(heading) * distance, cos(heading) * distance


@kernel
def quadrant(angle: float) -> int:
    """The side that an angle from the facing points to: 0 front, 1 right, 2 behind, 3 left."""
    return math.floor(-wrap(angle) / (PI / 2) + 0.5) & 3


@kernel
def draw(seed: int, who: int, tick: int, purpose: int) -> float:
    """A random number from 0 up to 1 that depends on nothing else, so that a client can predict it."""
    bits = (int(seed) * 0x2545F491 + int(who) * 0x61C88647 + int(purpose) * 0x3C6EF372) & 0xFFFFFFFF
    for _ in range(3):
        bits = ((bits ^ (bits >> 16)) * 0x45D9F3B + int(tick)) & 0xFFFFFFFF
    return ((bits ^ (bits >> 16)) * 0x45D9F3B & 0xFFFFFFFF) / 4294967296.0
