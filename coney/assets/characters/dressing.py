"""Turns a puppet's surfaces into a mesh for each material."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from coney.assets.characters.puppet import Joints, Puppet, Surface
from coney.assets.formats.gltf_scene import GltfMaterial
from coney.assets.maps.textures import texture_name
from coney.assets.skeleton import Array
from coney.assets.types import Floats, Material, Mesh, Texture

_GAMMA = 1 / 2.2  # glTF's factors and vertex colours are linear; the game multiplies values as they are displayed


class Garment(NamedTuple):
    mesh: Mesh
    joints: Joints
    weights: Floats
    painting: Texture | None  # the texture that its material names, if the file does not hold it


def _painting(corners: Array) -> tuple[Texture, Array]:
    """Four texels for each triangle, and its corners' UVs. A figure's own vertex colours would add light, not tint."""
    side = math.isqrt(len(corners) - 1) + 1
    a, b, c = np.resize(np.clip(corners, 0, 1) ** _GAMMA, (side, side, 3, 3)).transpose(2, 0, 1, 3)
    cells = np.array([[a, b], [c, np.clip(b + c - a, 0, 1)]]).transpose(2, 0, 3, 1, 4).reshape(2 * side, 2 * side, 3)
    pixels = np.rint(np.pad(cells, ((0, 0), (0, 0), (0, 1)), constant_values=1) * 255).astype(np.uint8)
    origins = 2 * np.stack(np.divmod(np.arange(len(corners)), side)[::-1], axis=1)
    uvs = (origins[:, None] + np.array([(0.5, 0.5), (1.5, 0.5), (0.5, 1.5)])) / (2 * side)
    return Texture(pixels, False, False), uvs.reshape(-1, 2)


def _garment(surfaces: list[Surface], source: GltfMaterial, figure: str, number: int) -> Garment:
    firsts = np.cumsum([0] + [len(surface.points) for surface in surfaces])
    triangles = np.concatenate([surface.triangles + first for surface, first in zip(surfaces, firsts, strict=False)])
    points, normals, uvs, colours, joints, weights = (
        np.concatenate([getattr(surface, field) for surface in surfaces])
        for field in ("points", "normals", "uvs", "colours", "joints", "weights")
    )
    texture = None if source.texture is None else f"{figure}/{texture_name(source.texture, source)}"
    painting = None
    if texture is None and (colours[:, :3] < 1).any():
        texture, (painting, uvs) = f"{figure}/paint{number}", _painting(colours[triangles, :3])
        points, normals, joints, weights = (values[triangles.ravel()] for values in (points, normals, joints, weights))
        triangles = np.arange(triangles.size).reshape(-1, 3)
    red, green, blue = (min(max(part, 0), 1) ** _GAMMA for part in source.colour[:3])
    alpha = source.colour[3] if source.alpha_mode == "BLEND" else 1.0
    mesh = Mesh(
        positions=points.astype(np.float32),
        normals=normals.astype(np.float32),
        uvs=uvs.astype(np.float32),
        colours=np.tile(np.array([0, 0, 0, 255], np.uint8), (len(points), 1)),
        triangles=triangles.astype(np.uint32),
        material=Material(texture, (red, green, blue, alpha), two_sided=source.two_sided),
    )
    return Garment(mesh, joints, weights.astype(np.float32), painting)


def garments(puppet: Puppet, figure: str) -> Iterator[Garment]:
    by_material: dict[GltfMaterial, list[Surface]] = {}
    for surface in sorted(puppet.surfaces, key=lambda surface: surface.rigid):
        by_material.setdefault(surface.material, []).append(surface)
    for number, (material, surfaces) in enumerate(by_material.items()):
        yield _garment(surfaces, material, figure, number)
