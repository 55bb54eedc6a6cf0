"""The 34-bone skeleton that built-in, disc and imported humans share, and the quaternion sums that pose it."""

from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from coney.assets.types import BONES

Array: TypeAlias = NDArray[np.floating[Any]]


class Bone(IntEnum):
    """The bones that code names. A limb's bone points along its own +x."""

    BODY = 1
    HIPS = 2
    SPINE = 3
    CHEST = 4
    NECK = 5
    HEAD = 6
    LEFT_COLLAR = 16
    LEFT_ARM = 17
    LEFT_FOREARM = 18
    LEFT_HAND = 19
    RIGHT_COLLAR = 22
    RIGHT_ARM = 23
    RIGHT_FOREARM = 24
    RIGHT_HAND = 25
    LEFT_THIGH = 28
    LEFT_SHIN = 29
    LEFT_FOOT = 30
    RIGHT_THIGH = 31
    RIGHT_SHIN = 32
    RIGHT_FOOT = 33


# Each bone's parent and the rotation that it takes when a clip leaves it out.
_REFERENCE = (
    (-1, 0, 0, 0, 1),
    (0, -0.4912, -0.5087, 0.4912, 0.5087),
    (1, -0.5, 0.5, -0.5, 0.5),
    (1, 0.4793, -0.5199, 0.5199, -0.4793),
    (3, 0, -0.0298, 0, 0.9996),
    (4, 0, -0.1757, 0, 0.9844),
    (5, 0, 0.1172, 0, 0.9931),
    (6, 0.5274, -0.4710, 0.4710, 0.5274),
    (6, 0.6590, 0, 0.7521, 0),
    (8, 0, -0.2983, 0, 0.9545),
    (6, 0.6081, -0.5780, 0.3635, 0.4050),
    (10, 0, 0.6425, 0, 0.7663),
    (6, 0.4043, -0.3602, 0.5801, 0.6085),
    (12, -0.0036, -0.6166, 0.0054, 0.7873),
    (6, 0.7393, 0, 0.6733, 0),
    (6, 0.5247, -0.4805, 0.4743, 0.5186),
    (5, 0.6200, -0.7643, -0.1281, 0.1227),
    (16, 0.0452, -0.0282, 0.1112, 0.9924),
    (17, 0, 0.1174, 0, 0.9931),
    (18, -0.6951, -0.0567, 0.0262, 0.7162),
    (19, -0.0004, -0.2858, 0.0001, 0.9583),
    (19, -0.0811, -0.3223, -0.0030, 0.9431),
    (5, -0.6200, -0.7643, 0.1281, 0.1227),
    (22, -0.0452, -0.0282, -0.1112, 0.9924),
    (23, 0, 0.1174, 0, 0.9931),
    (24, 0.6951, -0.0567, -0.0262, 0.7162),
    (25, 0.0004, -0.2858, -0.0001, 0.9583),
    (25, 0.0811, -0.3223, 0.0030, 0.9431),
    (2, -0.0066, -0.1154, 0.9910, -0.0678),
    (28, 0, 0.0340, 0, 0.9994),
    (29, -0.0030, -0.0194, -0.0700, 0.9974),
    (2, -0.0066, 0.1154, 0.9910, 0.0678),
    (31, 0, 0.0340, 0, 0.9994),
    (32, 0.0030, -0.0194, 0.0700, 0.9974),
)


def normalised(vectors: Array) -> Array:
    unit: Array = vectors / np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    return unit


PARENTS = np.array([row[0] for row in _REFERENCE], np.int32)
REFERENCE_ROTATIONS = normalised(np.array([row[1:] for row in _REFERENCE], np.float64))


def multiply(first: Array, second: Array) -> Array:
    """The rotation that applies `second`, then `first`."""
    ax, ay, az, aw = np.moveaxis(first, -1, 0)
    bx, by, bz, bw = np.moveaxis(second, -1, 0)
    return np.stack(
        [
            aw * bx + ax * bw + ay * bz - az * by,
            aw * by - ax * bz + ay * bw + az * bx,
            aw * bz + ax * by - ay * bx + az * bw,
            aw * bw - ax * bx - ay * by - az * bz,
        ],
        axis=-1,
    )


def rotate(rotations: Array, vectors: Array) -> Array:
    twice = 2 * np.cross(rotations[..., :3], vectors)
    turned: Array = vectors + rotations[..., 3:] * twice + np.cross(rotations[..., :3], twice)
    return turned


def model_pose(rotations: Array, body_positions: Array, offsets: Array) -> tuple[Array, Array]:
    """Each bone's rotation and position from the feet, for any number of poses. Bone 0 is motion, not pose."""
    turned = rotations.astype(np.float64)
    positions = np.zeros((*rotations.shape[:-1], 3))
    positions[..., Bone.BODY, :] = body_positions
    for bone in range(Bone.HIPS, BONES):
        parent = PARENTS[bone]
        positions[..., bone, :] = positions[..., parent, :] + rotate(turned[..., parent, :], offsets[bone])
        turned[..., bone, :] = multiply(turned[..., parent, :], turned[..., bone, :])
    return turned, positions
