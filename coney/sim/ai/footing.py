"""Where a body can walk, and the places that a path graph joins."""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from coney.jit.kernels import kernel
from coney.jit.records import Matrix, Vector
from coney.sim.collision import MISS, cast_ray, ground_below, sweep_sphere
from coney.sim.maths import length
from coney.sim.mesh import LOWEST_WALL, STEEPEST_FLOOR, Mesh

NOWHERE = -1
SAFE_DROP = 6.5  # a fall hurts from 7.1 m
# Slimmer than a real body, which slides past the corners that it grazes.
BODY_RADIUS = 0.3
BODY_HEIGHT = 0.42
_STRIDE = 0.5
_SOLE = 0.06
_STEP_DOWN = 0.45
_EDGE_ROOM = 0.3
_CANDIDATES = 12


class Ending(IntEnum):
    ARRIVED = 0
    WALL = 1
    EDGE = 2


class Places(NamedTuple):
    """Nodes under a flat grid. Bin b holds the nodes from starts[b] up to starts[b + 1]; bins run along x first."""

    nodes: Matrix[np.float32]
    starts: Vector[np.int32]
    west: float
    south: float
    size: float
    columns: int
    lines: int


@kernel
def floor_near(mesh: Mesh, x: float, y: float, z: float, depth: float) -> tuple[float, float]:
    """The floor that feet at height z would snap or fall to, and its gradient, which is negative if there is none."""
    height, found = ground_below(mesh, x, y, z + 1.0, depth + 1.0)
    if found == MISS:
        return height, -1.0
    level = abs(mesh.triangles[found].nz)
    return height, math.sqrt(max(0.0, 1 - level * level)) / level if level > STEEPEST_FLOOR else -1.0


@kernel
def _trips(mesh: Mesh, x: float, y: float, z: float, ux: float, uy: float, stride: float) -> bool:
    """The low end of a tall face, such as a ramp's side, stops a body where a kerb of that height would not."""
    found = cast_ray(mesh, x, y, z + _SOLE, ux, uy, 0.0, stride, 0)[1]
    return found != MISS and mesh.triangles[found].is_wall != 0


@kernel
def walk(mesh: Mesh, x: float, y: float, z: float, dx: float, dy: float, wary: bool) -> tuple[int, float, float]:
    """How a straight walk ends, how far it gets and at what height. A wary one also stops beside a drop."""
    distance = length(dx, dy) + 1e-9
    strides = int(distance / _STRIDE) + 1
    stride, ux, uy = distance / strides, dx / distance, dy / distance
    gradient = floor_near(mesh, x, y, z, 1.0)[1]
    for taken in range(strides):
        to_x, to_y = x + ux * stride, y + uy * stride
        height, next_gradient = floor_near(mesh, to_x, to_y, z, 1.0)
        slope = stride * max(gradient, next_gradient, 0.0)
        rise = min(max(height - z, 0.0), slope)
        if sweep_sphere(mesh, x, y, z + BODY_HEIGHT, ux * stride, uy * stride, rise, BODY_RADIUS, 0)[1] != MISS:
            return Ending.WALL.value, taken * stride, z
        if height - z > slope + LOWEST_WALL or (height > z + _SOLE and _trips(mesh, x, y, z, ux, uy, stride)):
            return Ending.WALL.value, taken * stride, z
        side = _EDGE_ROOM if taken & 1 else -_EDGE_ROOM
        beside = (
            wary and 0 < taken < strides - 2 and floor_near(mesh, to_x - uy * side, to_y + ux * side, z, 1.0)[1] < 0
        )
        if next_gradient < 0 or z - height > slope + _STEP_DOWN or beside:
            return Ending.EDGE.value, taken * stride, z
        x, y, z, gradient = to_x, to_y, height, next_gradient
    return Ending.ARRIVED.value, distance, z


@kernel
def can_walk(mesh: Mesh, x: float, y: float, z: float, to_x: float, to_y: float, to_z: float, wary: bool) -> bool:
    ending, _, height = walk(mesh, x, y, z, to_x - x, to_y - y, wary)
    return ending == Ending.ARRIVED and abs(height - to_z) < 0.6


@kernel
def nearest_node(mesh: Mesh, places: Places, x: float, y: float, z: float, must_walk: bool) -> int:
    """The nearest node that can be walked to. Failing that NOWHERE, or without `must_walk` simply the nearest."""
    column = min(max(int((x - places.west) / places.size), 0), places.columns - 1)
    line = min(max(int((y - places.south) / places.size), 0), places.lines - 1)
    fallback, passed = NOWHERE, -1.0
    for _ in range(_CANDIDATES):
        best, least = NOWHERE, 1e30
        for row in range(max(line - 1, 0), min(line + 2, places.lines)):
            first = places.starts[row * places.columns + max(column - 1, 0)]
            for node in range(first, places.starts[row * places.columns + min(column + 2, places.columns)]):
                apart = length(places.nodes[node, 0] - x, places.nodes[node, 1] - y)
                apart += 3 * abs(places.nodes[node, 2] - z) + 1e-9 * (node & 1023)  # no two are equally near
                if passed < apart < least:
                    best, least = node, apart
        if best == NOWHERE:
            break
        if can_walk(mesh, x, y, z, places.nodes[best, 0], places.nodes[best, 1], places.nodes[best, 2], False):
            return best
        if fallback == NOWHERE and not must_walk:
            fallback = best
        passed = least
    return fallback
