"""Soft-edged painting on one region of a figure's texture, in degrees and metres on the body."""

import numpy as np
from PIL import Image

from coney.assets.builtin.people.atlas import Region
from coney.assets.builtin.people.roster import rgb
from coney.assets.skeleton import Array


def tone(colour: str, light: float = 1.0) -> Array:
    return np.array(rgb(colour), np.float64) * (light / 255)


def above(values: Array, edge: Array | float, soft: float) -> Array:
    """1 where `values` are past the edge, fading to 0 over `soft`."""
    return np.clip((values - edge) / soft + 0.5, 0, 1)


def line(values: Array, centre: Array | float, width: float) -> Array:
    nearness: Array = np.exp(-(((values - centre) / width) ** 2))
    return nearness


def spot(across: Array, along: Array, x: float, y: float, wide: float, tall: float, soft: float = 0.5) -> Array:
    """An ellipse, whose edge fades over a share `soft` of its radius."""
    return 1 - above(np.hypot((across - x) / wide, (along - y) / tall), 1, soft)


class Easel:
    def __init__(self, sheet: Array, region: Region, random: np.random.Generator) -> None:
        left, top, right, bottom = region.box
        self.pixels = sheet[top:bottom, left:right]
        self.angle, self.along = np.broadcast_arrays(*region.texels())
        self.round = np.abs(self.angle)
        self._random = random

    def fill(self, colour: Array, where: Array | float = 1.0) -> None:
        self.pixels += (colour - self.pixels) * np.asarray(where)[..., None]

    def shade(self, change: Array, where: Array | float = 1.0) -> None:
        self.pixels *= 1 + (change * where)[..., None]

    def noise(self, wide: float, tall: float) -> Array:
        """Blotches about so many texels in size, mostly within 1 of 0."""
        height, width = self.angle.shape
        coarse = self._random.normal(0, 0.6, (int(height / tall) + 1, int(width / wide) + 1)).astype(np.float32)
        return np.asarray(Image.fromarray(coarse).resize((width, height), Image.Resampling.BICUBIC), np.float64)

    def weave(self, where: Array | float = 1.0, folds: Array | float = 0.5) -> None:
        """Cloth: grain, wear, and creases that are deepest where `folds` is 1."""
        self.shade(0.035 * self.noise(1, 1) + 0.05 * self.noise(14, 14) + 0.17 * folds * self.noise(11, 2.5), where)
