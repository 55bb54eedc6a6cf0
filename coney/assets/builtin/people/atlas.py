"""Where each part of a figure lies on its one texture, for the mesh and the paint to agree on."""

from typing import NamedTuple

import numpy as np

from coney.assets.skeleton import Array

SIDE = 256


class Region(NamedTuple):
    """A part, unrolled: across are degrees round it from its front, and down are metres along it."""

    box: tuple[int, int, int, int]  # left, top, right, bottom
    along: tuple[float, float]
    angles: tuple[float, ...] = (-180, 180)
    shares: tuple[float, ...] = (0, 1)  # of the width, at each of those angles

    def uvs(self, angles: Array, along: Array) -> Array:
        left, top, right, bottom = self.box
        across = np.interp(angles, self.angles, self.shares)
        down = np.clip((along - self.along[0]) / (self.along[1] - self.along[0]), 0, 1)
        # A texel's margin keeps neighbours from bleeding in.
        uvs = np.broadcast_arrays(left + 1 + across * (right - left - 2), top + 1 + down * (bottom - top - 2))
        return np.asarray(np.stack(uvs, axis=-1) / SIDE, np.float64)

    def texels(self) -> tuple[Array, Array]:
        """The angle of each column and the distance along of each row."""
        left, top, right, bottom = self.box
        across, down = ((np.arange(size) - 0.5) / (size - 2) for size in (right - left, bottom - top))
        along = self.along[0] + down * (self.along[1] - self.along[0])
        return np.interp(across, self.shares, self.angles)[None], along[:, None]


def _both_ways(values: tuple[float, ...]) -> tuple[float, ...]:
    return (*(-value for value in values[:0:-1]), *values)


HEAD_ANGLES = _both_ways((0, 9, 22, 42, 68, 100, 140, 180))
HEAD_ARCS = _both_ways((0, 0.017, 0.038, 0.066, 0.1, 0.15, 0.22, 0.28))  # metres round from the nose
HEAD = Region(
    (0, 0, 160, 96), (1.95, 1.66), HEAD_ANGLES, tuple(0.5 + x / 160 for x in _both_ways((0, 8, 18, 31, 45, 59, 70, 80)))
)
HAIR = Region((160, 0, 256, 48), (1, 0))
HAT = Region((160, 48, 256, 96), (1, -0.3))
TORSO = Region((0, 96, 192, 192), (1.68, 0.9), (-90, 270))
HAND = Region((192, 96, 256, 128), (0, 0.2))
SHOE = Region((192, 128, 256, 192), (-0.08, 0.22))
ARM = Region((0, 192, 64, 256), (-0.05, 0.59))
LEG = Region((64, 192, 176, 256), (-0.06, 0.94))
COAT = Region((176, 192, 240, 256), (1.15, 0.6), (0, 360))
COLLAR = Region((240, 192, 256, 256), (1, 0), (0, 360))

WAIST = 1.11
SHORT_SLEEVE = 0.17
CUFF = 0.55
BOOT_TOP = 0.74
# Heights on the head, by the angle round it.
HAIRLINE = ((0, 38, 60, 80, 100, 125, 180), (1.893, 1.897, 1.862, 1.835, 1.84, 1.785, 1.755))
