"""Paints the places' textures. A painter is a function of random numbers, named after its material."""

import zlib

import numpy as np

from coney.assets.builtin.places.textures import backdrop, fittings, lettering, skins, surfaces
from coney.assets.types import Texture

_PAINTERS = {
    painter.__name__: painter
    for module in (backdrop, fittings, lettering, skins, surfaces)
    for painter in module.PAINTERS
}
_CLAMPED_V = ("night_sky", "day_sky", "clouds", "surf")


def make(name: str) -> Texture:
    painted = _PAINTERS[name](np.random.default_rng(zlib.crc32(name.encode())))
    pixels = np.full((*painted.shape[:2], 4), 255, np.uint8)
    pixels[..., : painted.shape[2]] = np.clip(painted * 255 + 0.5, 0, 255)
    return Texture(pixels, wrap_v=name not in _CLAMPED_V)
