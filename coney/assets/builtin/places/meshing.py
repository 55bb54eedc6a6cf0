"""Cuts faces into triangles fine enough to carry baked light, one mesh a material."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from coney.assets.builtin.places.materials import FINISHES, Finish, material
from coney.assets.builtin.places.site import Face
from coney.assets.types import Floats, Indices, Mesh

Lighting: TypeAlias = Callable[[Floats, Floats], Floats]  # positions and normals to colours, where 1 is full


def make_meshes(faces: Sequence[Face], lighting: Lighting) -> dict[str, Mesh]:
    by_material = defaultdict(list)
    for face in faces:
        by_material[face.material].append(face)
    pieces = {name: _cut(by_material[name], finish) for name, finish in FINISHES.items() if name in by_material}
    lit = [vertices for name, (vertices, _) in pieces.items() if not FINISHES[name].glow]
    if lit:
        together = np.concatenate(lit)
        light = lighting(together[:, :3], together[:, 3:6])
        for vertices, share in zip(
            lit, np.split(light, np.cumsum([len(each) for each in lit[:-1]], dtype=int)), strict=True
        ):
            vertices[:, 8:] *= share
    return {name: _mesh(name, *piece) for name, piece in pieces.items()}


def _mesh(name: str, vertices: Floats, triangles: Indices) -> Mesh:
    positions, normals, uvs, colours = (np.ascontiguousarray(part) for part in np.split(vertices, [3, 6, 8], axis=1))
    rgba = np.full((len(positions), 4), 255, np.uint8)
    rgba[:, :3] = np.clip(colours * 128 + 0.5, 0, 128)
    a, b, c = positions[triangles].transpose(1, 0, 2)
    return Mesh(positions, normals, uvs, rgba, triangles[np.cross(b - a, c - a).any(axis=1)], material(name))


def unit(vectors: NDArray[np.floating]) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


def _corner_attributes(faces: list[Face], metres: float) -> Floats:
    """(faces, 4, 11): position, normal, UV and tint."""
    positions = np.array([face.corners for face in faces], np.float32)
    normal = unit(np.cross(positions[:, 2] - positions[:, 0], positions[:, 3] - positions[:, 1]))
    right = unit(positions[:, 1] - positions[:, 0])
    # Tiling is anchored to the level, so that it runs on across neighbouring faces.
    uvs = positions @ np.stack([right, np.cross(right, normal)], axis=2) / metres
    normals = normal[:, None].repeat(4, axis=1)
    for index, face in enumerate(faces):
        if face.region:
            left, top, far, bottom = face.region
            uvs[index] = (left, bottom), (far, bottom), (far, top), (left, top)
        if face.normals:
            normals[index] = face.normals
    tints = np.array([[face.tint] for face in faces]).repeat(4, axis=1)
    return np.concatenate([positions, normals, uvs, tints], axis=2, dtype=np.float32)


def _cut(faces: list[Face], finish: Finish) -> tuple[Floats, Indices]:
    """Each face as a grid of cells. Faces with the same grid are done together."""
    corners = _corner_attributes(faces, finish.metres)
    edges = np.linalg.norm(corners[:, [1, 3], :3] - corners[:, :1, :3], axis=2)
    cells = np.array([[np.inf if finish.glow else face.cell] for face in faces])
    counts = np.maximum(1, np.round(edges / cells)).astype(int)
    vertices, triangles, first = [], [], 0
    for across, up in np.unique(counts, axis=0):
        group = corners[(counts == (across, up)).all(axis=1)]
        v, u = (each.ravel() for each in np.mgrid[0 : 1 : (up + 1) * 1j, 0 : 1 : (across + 1) * 1j])
        weights = np.stack([(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v], axis=1)
        vertices.append((weights @ group).reshape(-1, corners.shape[2]))
        cell = np.arange(len(u)).reshape(up + 1, across + 1)[:-1, :-1].reshape(-1, 1)
        pattern = cell + np.array([0, 1, across + 2, 0, across + 2, across + 1])
        triangles.append((first + np.arange(len(group))[:, None, None] * len(u) + pattern).reshape(-1, 3))
        first += len(group) * len(u)
    return np.concatenate(vertices).astype(np.float32), np.concatenate(triangles).astype(np.uint32)
