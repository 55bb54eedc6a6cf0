"""A rotation as the three angles that a thing keeps."""

import math
from collections.abc import Sequence


def angles_in(rotation: Sequence[float]) -> tuple[float, float, float]:
    """Heading, pitch and roll: roll is about +y, then pitch about +x, then heading about +z. Zeros are no rotation."""
    size = math.hypot(*rotation)
    x, y, z, w = (part / size for part in rotation) if size else (0.0, 0.0, 0.0, 1.0)
    rise = 2 * (y * z + x * w)
    if abs(rise) > 1 - 1e-9:  # on its end, heading and roll are the same turn
        return math.atan2(2 * (x * y + z * w), 1 - 2 * (y * y + z * z)), math.copysign(math.pi / 2, rise), 0.0
    roll = math.atan2(2 * (y * w - x * z), 1 - 2 * (x * x + y * y))
    return math.atan2(2 * (z * w - x * y), 1 - 2 * (x * x + z * z)), math.asin(rise), roll
