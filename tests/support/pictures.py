"""Scenes of flat panels, drawn offscreen. The camera is at the origin and looks along +y."""

import os

import numpy as np
import pytest

from coney.assets.builtin.sources import builtin_sources
from coney.assets.store import TEXTURE, AssetStore, MemorySource
from coney.assets.types import Atmosphere, Material, Mesh, Texture
from coney.client.render.scene import View
from coney.client.render.studio import Studio
from coney.client.settings import ASPECT, BUILT_IN, SIZE
from coney.client.window import NoGraphicsError

AHEAD = View((0, 0, 0), (0, 1, 0))
WIDTH, HEIGHT = 160, 120
DARK = Atmosphere(world_ambient=(0, 0, 0))


def _texture(grey, alpha=255):
    grey, alpha = np.broadcast_arrays(grey, alpha)
    return Texture(np.dstack([grey, grey, grey, alpha]).astype(np.uint8))


_ROWS, _COLUMNS = np.indices((64, 64))
_TEXTURES = {
    "grey": _texture(np.full((4, 4), 128)),
    "half_clear": _texture(np.full((4, 4), 255), 128),
    "stripes": _texture(255 * (_COLUMNS // 4 % 2)),
    "fence": _texture(255, 255 * (np.random.default_rng(0).random((64, 64)) < 0.3)),
    "diagonal": _texture(255, 255 * (_COLUMNS > _ROWS * 0.8)),
}


def needing_opengl(make):
    try:
        return make()
    except NoGraphicsError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


def open_studio():
    textures = MemorySource({(TEXTURE, name): texture for name, texture in _TEXTURES.items()})
    return needing_opengl(lambda: Studio(AssetStore([textures, *builtin_sources()])))


def configure(studio, **values):
    """The defaults, but for these `Display/` settings."""
    for setting in BUILT_IN:
        studio.settings.override(setting.name, setting.text(setting.default))
    values = {SIZE.name: f"{WIDTH}x{HEIGHT}", ASPECT.name: "auto"} | {f"Display/{k}": v for k, v in values.items()}
    for name, value in values.items():
        studio.settings.override(name, str(value))


def quad(corners, prelit=128, alpha=255, repeats=1, second_uvs=False, **material):
    positions = np.float32(corners)
    normal = np.cross(positions[1] - positions[0], positions[3] - positions[0])
    normals = np.float32([normal / np.linalg.norm(normal)] * 4)
    uvs = np.float32([(0, 1), (1, 1), (1, 0), (0, 0)]) * repeats
    colours = np.uint8([(*np.broadcast_to(prelit, 3), alpha)] * 4)
    triangles = np.uint32([(0, 1, 2), (0, 2, 3)])
    return Mesh(positions, normals, uvs, colours, triangles, Material(**material), uvs if second_uvs else None)


def wall(depth, half=None, x=0.0, **options):
    """Facing the camera. With no `half`, it fills the view."""
    half = half or 2 * depth
    return quad([(x + i * half, depth, k * half) for i, k in ((-1, -1), (1, -1), (1, 1), (-1, 1))], **options)


def floor(height=0.0, half=30, **options):
    return quad([(i * half, j * half, height) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))], **options)


def pixels(image):
    return np.asarray(image).astype(int)


def middle(picture):
    return picture[len(picture) // 2, picture.shape[1] // 2].tolist()


def in_128ths(*values):
    return pytest.approx([value * 255 / 128 for value in np.broadcast_to(values, 3).tolist()], abs=1)
