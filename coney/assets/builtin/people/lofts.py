"""Skinned surfaces stretched over rings, and their joining into one figure."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from coney.assets.builtin.people.body import OFFSETS, REST_PLACES, REST_TURNS, apply, undo
from coney.assets.skeleton import Array, normalised
from coney.assets.types import BONES, Figure, Material, Mesh


class Loft(NamedTuple):
    """Each array is by ring, then by column. Points are in the reference pose."""

    points: Array
    uvs: Array
    weights: Array


def weighted(shares: Mapping[int, Array | float], shape: Sequence[int]) -> Array:
    weights = np.zeros((*shape, BONES))
    for bone, share in shares.items():
        weights[..., bone] += share
    return weights


def outline(angles: Array, squareness: float) -> tuple[Array, Array]:
    """Across and ahead on a unit ring, which is a circle at 1 and boxier below."""
    across, ahead = np.round(-np.sin(np.radians(angles)), 12), np.round(np.cos(np.radians(angles)), 12)
    return np.sign(across) * np.abs(across) ** squareness, np.sign(ahead) * np.abs(ahead) ** squareness


def upright(rings: Array, angles: Array, squareness: float = 0.8) -> Array:
    """Points from rings of height, half width, front and back."""
    height, width, front, back = np.moveaxis(rings.reshape(len(rings), -1, 4), -1, 0)
    across, ahead = outline(angles, squareness)
    return np.stack(np.broadcast_arrays(width * across, (front + back + (front - back) * ahead) / 2, height), axis=-1)


def on_bone(bone: int, points: Array) -> Array:
    placed: Array = REST_PLACES[bone] + apply(REST_TURNS[bone], points)
    return placed


def _triangles(points: Array) -> np.typing.NDArray[np.int64]:
    grid = np.arange(points[..., 0].size).reshape(points.shape[:2])
    quads = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=-1)
    # Diagonals mirror about the middle column, so that a face is shaded alike on both sides.
    half = quads.shape[1] // 2
    quads[:, half:] = np.roll(quads[:, half:], 1, axis=-1)
    triangles = quads[..., [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
    corners = (points.reshape(-1, 3) - points.mean(axis=(0, 1)))[triangles]
    areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    outward = triangles if (areas * corners[:, 0]).sum() > 0 else triangles[:, ::-1]
    return np.compress(np.abs(areas).sum(axis=1) > 1e-9, outward, axis=0)


def join(lofts: Sequence[Loft], texture: str) -> Figure:
    starts = np.cumsum([0] + [loft.points[..., 0].size for loft in lofts])
    triangles = np.concatenate([_triangles(loft.points) + start for loft, start in zip(lofts, starts, strict=False)])
    points, uvs, weights = (
        np.concatenate([grid.reshape(-1, grid.shape[-1]) for grid in grids]) for grids in zip(*lofts, strict=True)
    )
    corners = points[triangles]
    faces = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    welded = np.unique(np.round(points, 5) + 0.0, axis=0, return_inverse=True)[1].reshape(-1)
    sums = np.full((len(points), 3), 1e-12)
    np.add.at(sums, welded[triangles], faces[:, None])

    bones = np.argsort(-weights, axis=1, kind="stable")[:, :4]
    weights = np.take_along_axis(weights, bones, axis=1)
    inverse_bind = np.tile(np.eye(4), (BONES, 1, 1))
    inverse_bind[:, :3, :3] = undo(REST_TURNS)
    inverse_bind[:, :3, 3] = -apply(undo(REST_TURNS), REST_PLACES)
    mesh = Mesh(
        positions=points.astype(np.float32),
        normals=normalised(sums[welded]).astype(np.float32),
        uvs=uvs.astype(np.float32),
        colours=np.tile(np.array([0, 0, 0, 255], np.uint8), (len(points), 1)),
        triangles=triangles.astype(np.uint32),
        material=Material(texture),
        second_uvs=uvs.astype(np.float32),
    )
    shares = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
    return Figure(mesh, bones.astype(np.uint8), shares, inverse_bind.astype(np.float32), OFFSETS.astype(np.float32))
