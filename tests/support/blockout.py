"""Small collision worlds for tests, from boxes and quads."""

import numpy as np

from coney.assets.types import Collision, Surface, SurfaceFlag


class Blockout:
    def __init__(self, floor=100.0):
        self.corners, self.flags, self.surfaces = [], [], []
        if floor:
            self.quad((-floor, -floor, 0), (floor, -floor, 0), (floor, floor, 0), (-floor, floor, 0))

    def quad(self, a, b, c, d, flags=0, surface=Surface.CONCRETE):
        self.corners += [a, b, c, a, c, d]
        self.flags += [SurfaceFlag.ENABLED | flags] * 2
        self.surfaces += [surface] * 2
        return self

    def box(self, least, most, **options):
        (x0, y0, z0), (x1, y1, z1) = least, most
        outline = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
        for start, end in zip(outline, outline[1:] + outline[:1], strict=True):
            self.quad((*start, z0), (*end, z0), (*end, z1), (*start, z1), **options)
        return self.quad(*((*corner, z1) for corner in outline), **options)

    def collision(self):
        return Collision(
            np.array(self.corners, np.float32).reshape(-1, 3),
            np.arange(len(self.corners), dtype=np.uint32).reshape(-1, 3),
            np.array(self.flags, np.uint16),
            np.array(self.surfaces, np.uint8),
        )
