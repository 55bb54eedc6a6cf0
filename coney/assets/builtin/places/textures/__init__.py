"""Paints the places' textures."""

import numpy as np

from coney.assets.types import Texture


def make(name: str) -> Texture:
    y, x = np.mgrid[:128, :128]
    pixels = np.full((128, 128, 4), 255, np.uint8)
    pixels[..., :3] = np.where((x % 64 < 2) | (y % 64 < 2), 110, 185 + 20 * ((x // 64 + y // 64) % 2))[..., None]
    return Texture(pixels)
