"""The proportions that every built-in figure and clip shares, and the 3 x 3 matrix sums that pose them."""

import numpy as np

from coney.assets.skeleton import REFERENCE_ROTATIONS, Array, Bone, model_pose, normalised, rotate
from coney.assets.types import BONES, HIPS_HEIGHT

UPPER_ARM, FOREARM = 0.31, 0.28
THIGH, SHIN = 0.47, 0.47
BALL_TO_ANKLE = np.array([0.0, -0.13, 0.09])
FLAT_FOOT = np.array([[0.0, -1, 0], [0, 0, 1], [-1, 0, 0]])  # the axes of a foot that stands pointing ahead
JAW = 8
ARMS = (Bone.LEFT_ARM, Bone.RIGHT_ARM)
LEGS = (Bone.LEFT_THIGH, Bone.RIGHT_THIGH)
OUTWARD = (-1.0, 1.0)  # along x, for the left side and the right
GRIP = np.array([0.342, -0.940, 0.0])  # the way that a held thing leaves the right hand


def _offsets() -> Array:
    offsets = np.zeros((BONES, 3))
    offsets[Bone.SPINE] = 0, -0.10, 0
    offsets[[Bone.CHEST, Bone.NECK, Bone.HEAD], 0] = 0.20, 0.27, 0.095
    offsets[[7, JAW, 10, 12, 14, 15]] = 0.03, 0, 0.03
    for arm, leg, out in zip(ARMS, LEGS, OUTWARD, strict=True):
        offsets[arm - 1] = -0.03, 0.035 * out, 0.015
        offsets[arm : arm + 3, 0] = 0.175, UPPER_ARM, FOREARM
        offsets[arm + 3] = 0.095, 0.012 * out, 0
        offsets[arm + 4] = 0.095, -0.03 * out, 0
        offsets[leg] = -0.035, 0.10 * out, 0
        offsets[leg + 1 : leg + 3, 0] = THIGH, SHIN
    return offsets


def to_matrices(rotations: Array) -> Array:
    return np.swapaxes(rotate(rotations[..., None, :], np.eye(3)), -1, -2)


def to_quaternions(matrices: Array) -> Array:
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.moveaxis(matrices, (-2, -1), (0, 1))
    # Each row is the quaternion times one of its own parts; the longest is the most exact.
    rows = np.array(
        [
            [1 + xx - yy - zz, xy + yx, xz + zx, zy - yz],
            [xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx],
            [xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy],
            [zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz],
        ]
    )
    best = np.argmax([rows[part, part] for part in range(4)], axis=0)
    return normalised(np.moveaxis(np.take_along_axis(rows, best[None, None], axis=0)[0], 0, -1))


def about(axis: int, degrees: Array | float) -> Array:
    """Turns anticlockwise about x, y or z."""
    radians = np.radians(degrees)
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrices = np.zeros((*np.shape(radians), 3, 3))
    matrices[..., axis, axis] = 1
    matrices[..., first, first] = matrices[..., second, second] = np.cos(radians)
    matrices[..., second, first] = np.sin(radians)
    matrices[..., first, second] = -np.sin(radians)
    return matrices


def leaning(angles: Array) -> Array:
    """From degrees of turn to the left, lean forward and lean to the right."""
    return about(2, angles[..., 0]) @ about(0, -angles[..., 1]) @ about(1, angles[..., 2])


def apply(matrices: Array, vectors: Array) -> Array:
    turned: Array = (matrices @ vectors[..., None])[..., 0]
    return turned


def undo(matrices: Array) -> Array:
    return np.swapaxes(matrices, -1, -2)


def length(vectors: Array) -> Array:
    lengths: Array = np.sqrt((vectors * vectors).sum(axis=-1))
    return lengths


def swing(start: Array, end: Array) -> Array:
    """The least turn from one unit vector to another."""
    halfway = np.concatenate([np.cross(start, end), 1 + 1e-9 + (start * end).sum(axis=-1, keepdims=True)], axis=-1)
    return to_matrices(normalised(halfway))


def blend(first: Array, second: Array, weights: Array) -> Array:
    """Part of the way from one turn to another."""
    step = to_quaternions(undo(first) @ second)
    step = step * np.where(step[..., 3:] < 0, -1, 1) * weights[..., None]
    step[..., 3] += 1 - weights
    return first @ to_matrices(normalised(step))


def smooth(share: Array) -> Array:
    """From 0 at 0 or less to 1 at 1 or more, with no jolt at either end."""
    held = np.clip(share, 0, 1)
    return held * held * (3 - 2 * held)


OFFSETS = _offsets()
_turns, REST_PLACES = model_pose(REFERENCE_ROTATIONS, np.array([0, 0, HIPS_HEIGHT]), OFFSETS)
REST_TURNS = to_matrices(_turns)  # of the reference pose, from the feet
