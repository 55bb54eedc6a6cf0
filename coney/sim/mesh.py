"""A level's collision triangles under a flat grid, as the kernels read them."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coney.assets.types import Collision, Surface, SurfaceFlag
from coney.jit.records import F32, I32, Record, Rows, Vector

STEEPEST_FLOOR = 0.65  # a face whose normal rises less than this is a wall
LOWEST_WALL = 0.25  # anything lower is stepped over

_SMALLEST_CELL = 2.0
_ENTRIES_PER_TRIANGLE = 16
_SPARE_ENTRIES = 200_000
_IMPLIED_FLAGS = {
    Surface.LOW_FENCE: SurfaceFlag.CLIMBABLE | SurfaceFlag.NO_CAMERA | SurfaceFlag.SEE_THROUGH,
    Surface.CHAIN_LINK: SurfaceFlag.NO_CAMERA | SurfaceFlag.SEE_THROUGH,
    Surface.RAILING: SurfaceFlag.NO_CAMERA | SurfaceFlag.SEE_THROUGH,
}


class Triangle(Record):
    switches: I32  # SurfaceFlag
    surface: I32
    is_wall: I32  # steep, and neither too low nor too thin to stop a walker
    bottom: F32
    top: F32
    nx: F32
    ny: F32
    nz: F32
    ax: F32
    ay: F32
    az: F32
    bx: F32
    by: F32
    bz: F32
    cx: F32
    cy: F32
    cz: F32


class Mesh(NamedTuple):
    triangles: Rows[Triangle]
    # Cell c lists the triangles cells[cells[c] : cells[c + 1]]. Cells run along x first.
    cells: Vector[np.int32]
    west: float
    south: float
    cell_size: float
    columns: int
    lines: int
    lowest: float


def make_triangles(
    corners: NDArray[np.float64], switches: NDArray[np.integer], surfaces: NDArray[np.uint8]
) -> tuple[Rows[Triangle], NDArray[np.float64]]:
    """The records, and twice the area of each."""
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    double_areas = _lengths(normals)
    normals /= np.maximum(double_areas, 1e-12)[:, None]

    triangles = Triangle.rows(len(corners))
    triangles["switches"][:] = switches
    for surface, flags in _IMPLIED_FLAGS.items():
        triangles["switches"][surfaces == surface] |= flags
    triangles["surface"][:] = surfaces
    triangles["is_wall"][:] = _stops_walkers(corners, normals, double_areas)
    triangles["is_wall"][switches & SurfaceFlag.STOPS_WALKERS != 0] = True
    triangles["bottom"][:], triangles["top"][:] = corners[..., 2].min(axis=1), corners[..., 2].max(axis=1)
    for column, axis in enumerate("xyz"):
        triangles[f"n{axis}"][:] = normals[:, column]
        for row, corner in enumerate("abc"):
            triangles[corner + axis][:] = corners[:, row, column]
    return triangles, double_areas


def build_mesh(collision: Collision) -> Mesh:
    corners = collision.vertices.astype(np.float64)[collision.triangles.astype(np.int64)].reshape(-1, 3, 3)
    triangles, double_areas = make_triangles(corners, collision.flags, collision.surfaces)
    points = corners.reshape(-1, 3) if len(corners) else np.zeros((1, 3))
    least, most = points.min(axis=0), points.max(axis=0)
    plan = corners[..., :2] - least[:2]
    cell_size = _cell_size(plan, most[:2] - least[:2])
    columns, lines = ((most[:2] - least[:2]) // cell_size).astype(int) + 1
    cells = _list_by_cell(plan / cell_size, np.flatnonzero(double_areas > 1e-9), columns, lines)
    return Mesh(
        triangles, cells, float(least[0]), float(least[1]), cell_size, int(columns), int(lines), float(least[2])
    )


def _lengths(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.sqrt((vectors * vectors).sum(axis=-1))  # type: ignore[no-any-return]


def _stops_walkers(
    corners: NDArray[np.float64], normals: NDArray[np.float64], double_areas: NDArray[np.float64]
) -> NDArray[np.bool_]:
    edges = np.roll(corners, -1, axis=1) - corners
    lengths = np.maximum(_lengths(edges), 1e-12)
    rises, each = np.abs(edges[..., 2]), np.arange(len(corners))
    steepness, longest = rises / lengths, lengths.argmax(axis=1)
    tall = rises[each, steepness.argmax(axis=1)] >= LOWEST_WALL
    broad = (steepness[each, longest] >= 0.8) | (double_areas / lengths[each, longest] >= LOWEST_WALL - 0.002)
    return (np.abs(normals[:, 2]) <= STEEPEST_FLOOR) & tall & broad  # type: ignore[no-any-return]


def _cell_size(plan: NDArray[np.float64], extent: NDArray[np.float64]) -> float:
    """The finest grid whose size stays in proportion to the triangle count."""
    spans, size = np.ptp(plan, axis=1), _SMALLEST_CELL
    allowed = _ENTRIES_PER_TRIANGLE * len(plan) + _SPARE_ENTRIES
    while (spans // size + 2).prod(axis=1).sum() + (extent // size + 1).prod() > allowed:
        size *= 2
    return size


def axes_of(heading: float) -> NDArray[np.float64]:
    """As rows, the axes of something turned about z. They are rounded, so that every system has the same."""
    cos, sin = round(math.cos(heading), 9), round(math.sin(heading), 9)
    return np.array([(cos, sin, 0), (-sin, cos, 0), (0, 0, 1)])


def numbered(counts: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For groups of these sizes laid end to end: each member's group, and its place in it."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)


def _list_by_cell(plan: NDArray[np.float64], solid: NDArray[np.intp], columns: int, lines: int) -> Vector[np.int32]:
    first = plan[solid].min(axis=1).astype(np.int64)
    widths, heights = (plan[solid].max(axis=1).astype(np.int64) - first + 1).T
    owner, nth = numbered(widths * heights)
    cell = first[owner] + np.stack([nth % widths[owner], nth // widths[owner]], axis=1)

    # Of the cells in a triangle's box, drop those that lie wholly beyond one of its edges.
    touches = np.ones(len(cell), bool)
    for corner in range(3):
        start, end, other = (plan[solid, (corner + step) % 3] for step in range(3))
        across = (end - start)[:, ::-1] * (1, -1)
        depth = ((other - start) * across).sum(axis=1)[owner]
        centre = ((cell + 0.5 - start[owner]) * across[owner]).sum(axis=1)
        spread = 0.501 * np.abs(across).sum(axis=1)[owner]
        touches &= (centre + spread >= np.minimum(depth, 0)) & (centre - spread <= np.maximum(depth, 0))

    index = (cell[:, 1] * columns + cell[:, 0])[touches]
    ends = np.bincount(index, minlength=columns * lines).cumsum()
    starts = np.concatenate([[0], ends]) + columns * lines + 1
    return np.concatenate([starts, solid[owner[touches]][index.argsort(kind="stable")]]).astype(np.int32).ravel()
