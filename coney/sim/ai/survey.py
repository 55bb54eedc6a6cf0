"""Bakes a path graph from collision: standing places on a lattice, joined by walks, drops, climbs and jumps."""

import math

import numpy as np

from coney.assets.types import LinkKind, PathGraph, SurfaceFlag
from coney.jit.kernels import entry, kernel
from coney.jit.records import Matrix, Vector
from coney.sim.ai.footing import (
    BODY_HEIGHT,
    NOWHERE,
    SAFE_DROP,
    Ending,
    Places,
    can_walk,
    floor_near,
    nearest_node,
    walk,
)
from coney.sim.collision import MISS, cast_ray, facing_normal, ground_below, is_clear, push_sphere, sweep_sphere
from coney.sim.maths import DT, length
from coney.sim.mesh import STEEPEST_FLOOR, Mesh

RUN_UP = 2.5
_MOST_COLUMNS = 300_000  # a larger level gets a coarser lattice
_MOST_FLOORS = 32
_LINKS_PER_NODE = 40  # the most that one node can add
_MARGIN = 12.0  # of open ground kept around the outermost walls
_HEADROOM = 1.6
_WALL_ROOM = 0.45
_JUMP_SPEED, _JUMP_LAUNCH, _GRAVITY = 7.8, 5.5, 15.68


def survey(mesh: Mesh) -> PathGraph:
    least, most = _extent(mesh)
    size = max(1.0, math.sqrt((most[0] - least[0]) * (most[1] - least[1]) / _MOST_COLUMNS))
    columns, lines = (int((most[axis] - least[axis]) / size) + 1 for axis in (0, 1))
    # Pages of these that are never written are never allocated.
    nodes = np.empty((columns * lines * _MOST_FLOORS, 3), np.float32)
    places = Places(nodes, np.zeros(columns * lines + 1, np.int32), least[0], least[1], size, columns, lines)
    _find_places(mesh, places, most[2] + 1.0)
    links = np.empty((places.starts[-1] * _LINKS_PER_NODE, 3), np.int32)
    counts = np.array([places.starts[-1], 0], np.int64)
    _join_places(mesh, places, links, counts)
    ends = links[: counts[1], :2]
    walks = np.bincount(ends[(ends < places.starts[-1]).all(axis=1), 0])
    _cross_obstacles(mesh, places, links, counts, np.flatnonzero((walks > 0) & (walks < 8)))
    links = links[: counts[1]]
    return PathGraph(nodes[: counts[0]].copy(), links[:, :2].astype(np.uint32), links[:, 2].astype(np.uint8))


def _extent(mesh: Mesh) -> tuple[list[float], list[float]]:
    """The level's box, less any vast empty ground: there a straight line always does."""
    if len(mesh.triangles) == 0:
        return [0.0] * 3, [0.0] * 3
    walls = mesh.triangles["is_wall"] != 0
    least, most = [], []
    for axis in "xyz":
        values = np.stack([mesh.triangles[corner + axis] for corner in "abc"], axis=1)
        built = values[walls] if axis != "z" and walls.any() and np.ptp(values) > 150 else values
        least.append(float(math.floor(max(values.min(), built.min() - _MARGIN))))
        most.append(float(min(values.max(), built.max() + _MARGIN)))
    return least, most


@kernel
def _settle(mesh: Mesh, x: float, y: float, z: float) -> tuple[float, float, float, bool]:
    """A point of a floor moved clear of walls and edges, and whether a body fits there."""
    for side in range(4):
        dx, dy = (0.3 if side & 1 else -0.3) * (side >> 1), (0.3 if side & 1 else -0.3) * (1 - (side >> 1))
        if floor_near(mesh, x + dx, y + dy, z, 0.6)[1] < 0:
            x, y = x - dx, y - dy
    for _ in range(2):
        dx, dy = push_sphere(mesh, x, y, z + BODY_HEIGHT, _WALL_ROOM, 0)
        x, y = x + dx, y + dy
    height, gradient = floor_near(mesh, x, y, z - 0.5, 0.1)
    dx, dy = push_sphere(mesh, x, y, height + BODY_HEIGHT, 0.33, 0)
    fits = gradient >= 0 and dx == 0 and dy == 0 and is_clear(mesh, x, y, height + 0.1, x, y, height + _HEADROOM, 0)
    return x, y, height, fits


@entry
def _find_places(mesh: Mesh, places: Places, sky: float) -> None:
    count = 0
    for cell in range(places.columns * places.lines):
        # A little off centre, since builders put edges on round numbers.
        x = places.west + (cell % places.columns + 0.513) * places.size
        y = places.south + (cell // places.columns + 0.507) * places.size
        above = sky
        while count - places.starts[cell] < _MOST_FLOORS:
            z, found = ground_below(mesh, x, y, above, above - mesh.lowest + 0.1)
            if found == MISS:
                break
            above = z - 0.05
            if abs(mesh.triangles[found].nz) > STEEPEST_FLOOR:
                above = z - _HEADROOM
                node = places.nodes[count]
                node[0], node[1], node[2], fits = _settle(mesh, x, y, z)
                count += fits
        places.starts[cell + 1] = count


@kernel
def _add_link(links: Matrix[np.int32], counts: Vector[np.int64], start: int, end: int, kind: int) -> None:
    if start != NOWHERE and end != NOWHERE and start != end:
        link = links[counts[1]]
        link[0], link[1], link[2] = start, end, kind
        counts[1] += 1


@kernel
def _is_open(mesh: Mesh, places: Places, start: int, end: int) -> bool:
    """Both ways, because a walk from inside something solid passes out through the backs of its faces."""
    for _ in range(2):
        a, b = places.nodes[start], places.nodes[end]
        if not can_walk(mesh, a[0], a[1], a[2], b[0], b[1], b[2], False):
            return False
        if not is_clear(mesh, a[0], a[1], a[2] + 1.4, b[0], b[1], b[2] + 1.4, 0):
            return False
        start, end = end, start
    return True


@kernel
def _add_walk(links: Matrix[np.int32], counts: Vector[np.int64], start: int, end: int) -> None:
    _add_link(links, counts, start, end, LinkKind.WALK.value)
    _add_link(links, counts, end, start, LinkKind.WALK.value)


@kernel
def _join_by_walk(
    mesh: Mesh, places: Places, links: Matrix[np.int32], counts: Vector[np.int64], start: int, end: int, bend: bool
) -> bool:
    """Straight, or with `bend` by two new nodes to one side, as for a doorway between two lines of the lattice."""
    a, b, extra = places.nodes[start], places.nodes[end], counts[0]
    if abs(a[2] - b[2]) > 1.6 * places.size:
        return False
    if _is_open(mesh, places, start, end):
        _add_walk(links, counts, start, end)
        return True
    for side in range(4 if bend and extra + 2 <= len(places.nodes) else 0):
        aside = (0.25 if side & 1 else -0.25) * (1 + (side >> 1))
        for made in range(2):
            node, old = places.nodes[extra + made], b if made else a
            node[0], node[1] = old[0] - (b[1] - a[1]) * aside, old[1] + (b[0] - a[0]) * aside
            node[2] = floor_near(mesh, node[0], node[1], old[2], 1.0)[0]
        through = _is_open(mesh, places, extra, extra + 1)
        if through and _is_open(mesh, places, start, extra) and _is_open(mesh, places, extra + 1, end):
            counts[0] += 2
            _add_walk(links, counts, start, extra)
            _add_walk(links, counts, extra, extra + 1)
            _add_walk(links, counts, extra + 1, end)
            return True
    return False


@kernel
def _landing(mesh: Mesh, places: Places, x: float, y: float, z: float, dx: float, dy: float) -> int:
    """The node that he reaches by falling from here, if the floor is near and goes on far enough to stop on."""
    height, gradient = floor_near(mesh, x, y, z, SAFE_DROP)
    if gradient < 0 or walk(mesh, x, y, height, dx * 0.7, dy * 0.7, False)[0] == Ending.EDGE:
        return NOWHERE
    return nearest_node(mesh, places, x, y, height, True)


@kernel
def _climb(mesh: Mesh, places: Places, x: float, y: float, z: float, dx: float, dy: float) -> tuple[int, int]:
    """Where a climb at the face ahead leads, and its kind of link."""
    low, found = cast_ray(mesh, x, y, z + 0.69, dx, dy, 0.0, 1.5, 0)
    if found == MISS or not mesh.triangles[found].switches & SurfaceFlag.CLIMBABLE:
        return NOWHERE, 0
    nx, ny, _ = facing_normal(mesh.triangles[found], x, y, z + 0.69)
    if nx * dx + ny * dy > -0.9:
        return NOWHERE, 0
    high, found = cast_ray(mesh, x, y, z + 1.7, dx, dy, 0.0, 1.7, 0)
    tall = found != MISS and abs(high - low) < 0.1
    x, y = x + dx * low, y + dy * low
    top, found = ground_below(mesh, x - nx * 0.4, y - ny * 0.4, z + (3.0 if tall else 1.8), 3.5 if tall else 2.3)
    if found != MISS and top - z >= 0.25:
        if not (1.7 <= top - z <= 2.91 if tall else 0.7 <= top - z <= 1.7):
            return NOWHERE, 0
        return _landing(mesh, places, x - nx * 0.6, y - ny * 0.6, top, 0.0, 0.0), LinkKind.CLIMB_UP.value
    if tall and cast_ray(mesh, x + nx, y + ny, z + 2.5, -nx, -ny, 0.0, 1.5, 0)[1] != MISS:
        return NOWHERE, 0
    return _landing(mesh, places, x - nx * 0.9, y - ny * 0.9, z - 0.5, -nx, -ny), LinkKind.CLIMB_OVER.value


@kernel
def _jump(mesh: Mesh, places: Places, start: int, dx: float, dy: float) -> int:
    """Where a running jump comes down, if there is a run-up and room to land a little short or wide."""
    x, y, z = places.nodes[start, 0] + 0.0, places.nodes[start, 1] + 0.0, places.nodes[start, 2] + 0.0
    if walk(mesh, x, y, z, -dx * RUN_UP, -dy * RUN_UP, False)[0] != Ending.ARRIVED:
        return NOWHERE
    ahead = cast_ray(mesh, x, y, z + 1.7, dx, dy, 0.0, 5.8, 0)[1]
    if ahead != MISS and mesh.triangles[ahead].switches & SurfaceFlag.CLIMBABLE:
        return NOWHERE
    sx, sy, rise, lowest = dx * _JUMP_SPEED * DT, dy * _JUMP_SPEED * DT, _JUMP_LAUNCH * DT, z - 4.0
    while z > lowest and sweep_sphere(mesh, x, y, z + 0.45, sx, sy, rise, 0.45, 0)[1] == MISS:
        x, y, z = x + sx, y + sy, z + rise
        rise -= _GRAVITY * DT * DT
        height, gradient = floor_near(mesh, x, y, z - 0.3, -0.3)
        if rise < 0 and gradient >= 0:
            for side in range(-1, 2, 2):
                if walk(mesh, x, y, height, (side * dy - dx) * 0.9, (-side * dx - dy) * 0.9, False)[0] == Ending.EDGE:
                    return NOWHERE
            if walk(mesh, x, y, height, dx * 2.0, dy * 2.0, False)[0] == Ending.EDGE:
                return NOWHERE
            return nearest_node(mesh, places, x, y, height, True)
    return NOWHERE


@kernel
def _join_across(
    mesh: Mesh, places: Places, links: Matrix[np.int32], counts: Vector[np.int64], start: int, dx: float, dy: float
) -> None:
    """Add the ways past whatever ends a walk in this direction."""
    x, y, z = places.nodes[start, 0] + 0.0, places.nodes[start, 1] + 0.0, places.nodes[start, 2] + 0.0
    ending, walked, height = walk(mesh, x, y, z, dx * 1.4 * places.size, dy * 1.4 * places.size, False)
    edge_x, edge_y, take_off, below = x + dx * walked, y + dy * walked, start, NOWHERE
    if ending == Ending.WALL:
        end, kind = _climb(mesh, places, edge_x, edge_y, height, dx, dy)
        _add_link(links, counts, start, end, kind)
        if end != NOWHERE or cast_ray(mesh, edge_x, edge_y, height + 0.95, dx, dy, 0.0, 1.5, 0)[1] != MISS:
            return
        take_off = nearest_node(mesh, places, edge_x - dx * 2.2, edge_y - dy * 2.2, height, True)
    elif ending == Ending.EDGE:
        if sweep_sphere(mesh, edge_x, edge_y, height + BODY_HEIGHT, dx * 1.1, dy * 1.1, 0.0, 0.35, 0)[1] != MISS:
            return
        below = _landing(mesh, places, edge_x + dx * 1.1, edge_y + dy * 1.1, height - 1.2, dx, dy)
        _add_link(links, counts, start, below, LinkKind.WALK.value)
    if ending != Ending.ARRIVED and take_off != NOWHERE:
        end = _jump(mesh, places, take_off, dx, dy)
        if end != NOWHERE and (below == NOWHERE or places.nodes[end, 2] > places.nodes[below, 2] + 0.5):
            _add_link(links, counts, take_off, end, LinkKind.JUMP.value)


@entry
def _join_places(mesh: Mesh, places: Places, links: Matrix[np.int32], counts: Vector[np.int64]) -> None:
    """`counts` holds how many nodes and links there are."""
    for cell in range(places.columns * places.lines):
        for node in range(places.starts[cell], places.starts[cell + 1]):
            for way in range(5, 9):  # the four neighbours that come after this one
                column, line = cell % places.columns + way % 3 - 1, cell // places.columns + way // 3 - 1
                if 0 <= column < places.columns and line < places.lines:
                    beside = line * places.columns + column
                    for other in range(places.starts[beside], places.starts[beside + 1]):
                        if _join_by_walk(mesh, places, links, counts, node, other, way & 1 == 1):
                            break


@entry
def _cross_obstacles(
    mesh: Mesh, places: Places, links: Matrix[np.int32], counts: Vector[np.int64], hemmed: Vector[np.int64]
) -> None:
    for node in hemmed:
        for way in range(9):
            dx, dy = way % 3 - 1.0, way // 3 - 1.0
            if way != 4:
                _join_across(mesh, places, links, counts, int(node), dx / length(dx, dy), dy / length(dx, dy))
