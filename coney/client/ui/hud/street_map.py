"""The level from above, for the radar. It is drawn from the collision, so any level has one."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from coney.assets.types import SurfaceFlag, Texture
from coney.sim.mesh import STEEPEST_FLOOR, Mesh

_SIDE = 1024
_MARGIN = 8  # clear pixels all round, which repeat beyond the level's edge
_MOST_PIXELS_A_METRE = 6.0
_LOW, _HIGH, _WALL, _FENCE = (52, 58, 88), (104, 108, 142), (190, 194, 214, 255), (200, 150, 70, 255)
_SHADED_METRES = 6.0


class StreetMap(NamedTuple):
    texture: Texture
    west: float
    north: float
    metres: float  # along each side

    def window(self, x: float, y: float, reach: float) -> tuple[float, float, float, float]:
        """The texture's coordinates for a square about a place."""
        u, v, half = (x - self.west) / self.metres, (self.north - y) / self.metres, reach / self.metres
        return u - half, v - half, u + half, v + half


def draw_street_map(mesh: Mesh) -> StreetMap:
    faces = mesh.triangles[mesh.triangles["switches"] & SurfaceFlag.ENABLED != 0]
    faces = faces[np.argsort(faces["top"], kind="stable")]
    width, depth = mesh.columns * mesh.cell_size, mesh.lines * mesh.cell_size
    scale = min((_SIDE - 2 * _MARGIN) / max(width, depth), _MOST_PIXELS_A_METRE)
    west, north = mesh.west - _MARGIN / scale, mesh.south + depth + _MARGIN / scale
    across = [(faces[f"{corner}x"] - west) * scale for corner in "abca"]
    down = [(north - faces[f"{corner}y"]) * scale for corner in "abca"]
    outlines = np.stack([axis for point in zip(across, down, strict=True) for axis in point], axis=1)

    image = Image.new("RGBA", (_SIDE, _SIDE), (*_LOW, 0))
    pen = ImageDraw.Draw(image)
    if (floors := faces["nz"] > STEEPEST_FLOOR).any():
        heights = faces["top"][floors]
        shares = np.clip((heights - heights[len(heights) // 10]) / _SHADED_METRES, 0, 1)[:, None]
        shades = (_LOW + np.subtract(_HIGH, _LOW) * shares).astype(int)
        for outline, shade in zip(outlines[floors].tolist(), shades.tolist(), strict=True):
            pen.polygon(outline, (*shade, 255))
    walls = (faces["is_wall"] != 0) & (faces["top"] - faces["bottom"] > 0.8)
    fences = faces["switches"][walls] & SurfaceFlag.SEE_THROUGH
    for outline, fence in zip(outlines[walls].tolist(), fences.tolist(), strict=True):
        pen.line(outline, _FENCE if fence else _WALL, 2)
    return StreetMap(Texture(np.asarray(image), wrap_u=False, wrap_v=False), west, north, _SIDE / scale)
