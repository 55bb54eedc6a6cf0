"""A rotation as the three angles that a thing keeps."""

import numpy as np
from numpy.typing import ArrayLike

from coney.assets.skeleton import Array


def angles_of(rotations: ArrayLike) -> Array:
    """Heading, pitch and roll along the first axis: roll is about +y, then pitch about +x, then heading about +z.

    A quaternion may have any length, and all zeros are no rotation."""
    given = np.asarray(rotations, float)
    sizes = np.linalg.norm(given, axis=-1, keepdims=True)
    x, y, z, w = (given / np.where(sizes > 0, sizes, 1)).T
    across, ahead, up = 2 * (z * w - x * y), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)
    level = np.hypot(across, ahead)
    # Pointing straight up or down, heading and roll are one turn.
    upright = level < 1e-4
    sideways = np.arctan2(2 * (x * y + z * w), 1 - 2 * (y * y + z * z))
    roll = np.arctan2(2 * (y * w - x * z), 1 - 2 * (x * x + y * y))
    return np.array([np.where(upright, sideways, np.arctan2(across, ahead)), np.arctan2(up, level), roll * ~upright])
