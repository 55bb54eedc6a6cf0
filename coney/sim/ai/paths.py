"""A level's path graph, laid out for searching. It is the level's own, or is baked once and kept."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coney.assets.cache import cached
from coney.assets.types import Level, LinkKind, PathGraph, Vec3
from coney.errors import ConeyError
from coney.jit.kernels import entry, kernel
from coney.jit.records import F32, I32, Record, Rows, Vector
from coney.sim.ai import survey
from coney.sim.ai.footing import NOWHERE, Places, nearest_node
from coney.sim.collision import MISS, cast_ray
from coney.sim.mesh import Mesh, axes_of, numbered

KERNEL_GROUPS = (survey.__name__, __name__)

# In metres of walking.
SHUT_COST = 100.0
_EXTRA_COST = {LinkKind.JUMP: 6.0, LinkKind.CLIMB_OVER: 9.0, LinkKind.CLIMB_UP: 12.0, LinkKind.DOOR: SHUT_COST}
_DROP_COST = 3.0
_HEMMED_COST = 0.4  # keeps routes off walls and edges
_MOST_BINS = 1 << 20
_HEADROOM, _SKY = 1.8, 300.0
_ROOM_EACH = 12  # nodes, which are about a square metre each

_Graph = tuple[Vector[np.int32], Vector[np.int32]]  # where each node's links start, and their ends


class Link(Record):
    end: I32
    kind: I32  # LinkKind; a drop is a walk that goes one way
    cost: F32


class Paths(NamedTuple):
    places: Places
    firsts: Vector[np.int32]  # node n has the links from firsts[n] up to firsts[n + 1]
    links: Rows[Link]


def level_paths(level: Level, mesh: Mesh) -> Paths:
    if level.paths is not None and len(level.paths.nodes):
        return index_graph(level.paths)
    shape = hashlib.sha256(np.asarray(mesh.triangles).tobytes()).hexdigest()[:20]
    return cached("paths", [Path(__file__)], lambda: index_graph(survey.survey(mesh)), key=shape)


def index_graph(graph: PathGraph) -> Paths:
    ends = graph.links.astype(np.int64).reshape(-1, 2)
    spans = graph.nodes[ends[:, 1]].astype(np.float64) - graph.nodes[ends[:, 0]]
    level = np.sqrt(spans[:, 0] * spans[:, 0] + spans[:, 1] * spans[:, 1])
    kinds = np.where(np.isin(graph.kinds, list(LinkKind)), graph.kinds, LinkKind.WALK).astype(np.int32)
    kinds[(kinds == LinkKind.JUMP) & (spans[:, 2] < -0.5) & (level < 2.5)] = LinkKind.WALK  # a disc's drops
    walks = kinds == LinkKind.WALK

    costs = level + np.abs(spans[:, 2]) + _DROP_COST * (walks & (spans[:, 2] < -0.5 * level - 0.3))
    costs += _HEMMED_COST * (np.bincount(ends[walks, 1], minlength=len(graph.nodes)) < 8)[ends[:, 1]]
    for kind, extra in _EXTRA_COST.items():
        costs[kinds == kind] += extra

    places, order = _binned(graph.nodes, float(np.quantile(level[walks], 0.9, method="lower")) if walks.any() else 0.0)
    ends = order.argsort()[ends]
    by_start = ends[:, 0].argsort(kind="stable")
    links = Link.rows(len(ends))
    links["end"][:], links["kind"][:], links["cost"][:] = ends[by_start, 1], kinds[by_start], costs[by_start]
    return Paths(places, _starts(ends[:, 0], len(order)), links)


def _starts(keys: NDArray[np.int64], count: int) -> Vector[np.int32]:
    return np.concatenate([[0], np.bincount(keys, minlength=count).cumsum()]).astype(np.int32).ravel()


def _binned(nodes: NDArray[np.float32], spacing: float) -> tuple[Places, NDArray[np.intp]]:
    plan = nodes[:, :2].astype(np.float64) if len(nodes) else np.zeros((1, 2))
    least, extent = plan.min(axis=0), np.ptp(plan, axis=0)
    size = max(2.0, 1.5 * spacing, float(np.sqrt(extent.prod() / _MOST_BINS)))
    columns, lines = (int(count) for count in extent // size + 1)
    cells = ((plan[: len(nodes)] - least) // size).astype(np.int64)
    bins = cells[:, 1] * columns + cells[:, 0]
    order = bins.argsort(kind="stable")
    ordered = np.ascontiguousarray(nodes[order], np.float32).reshape(-1, 3)
    return Places(
        ordered, _starts(bins, columns * lines), float(least[0]), float(least[1]), size, columns, lines
    ), order


@kernel
def is_covered(paths: Paths, node: int) -> bool:
    """Whether something that the graph was not baked with, such as a car, stands on a node."""
    covered = paths.firsts[node + 1] > paths.firsts[node]
    for link in range(paths.firsts[node], paths.firsts[node + 1]):
        covered = covered and paths.links[link].cost >= SHUT_COST
    return bool(covered)


@entry
def node_at(mesh: Mesh, places: Places, x: float, y: float, z: float) -> int:
    return nearest_node(mesh, places, x, y, z, False)


def links_through(paths: Paths, foot: Vec3, heading: float, size: Vec3) -> NDArray[np.intp]:
    """The links that cross an upright box, which stands with the middle of its base at `foot`."""
    places, reach = paths.places, max(size[:2]) / 2 + 2 * paths.places.size
    lines = ((np.add(foot[1], (-reach, reach)) - places.south) // places.size).clip(0, places.lines - 1).astype(int)
    near = np.arange(places.starts[lines[0] * places.columns], places.starts[(lines[1] + 1) * places.columns])
    near = near[np.abs(places.nodes[near, 0] - foot[0]) <= reach]
    owner, nth = numbered((paths.firsts[near + 1] - paths.firsts[near]).astype(np.int64))
    links = paths.firsts[near[owner]] + nth
    into_box = axes_of(heading).T
    start, end = ((places.nodes[each] - np.array(foot)) @ into_box for each in (near[owner], paths.links["end"][links]))
    span = np.where(np.abs(end - start) < 1e-9, 1e-9, end - start)
    low, high = np.multiply(size, (-0.5, -0.5, 0)) - (0, 0, 1.5), np.multiply(size, (0.5, 0.5, 1)) - (0, 0, 0.1)
    shares = np.stack([(low - start) / span, (high - start) / span])
    crosses = shares.min(axis=0).max(axis=1).clip(min=0) <= shares.max(axis=0).min(axis=1).clip(max=1)
    return np.asarray(links[crosses], np.intp)


def links_near(paths: Paths, kind: LinkKind, point: Vec3, reach: float) -> NDArray[np.intp]:
    """The link of a kind whose middle is nearest to a point, if it is within reach, and the one that leads back."""
    links = np.flatnonzero(paths.links["kind"] == kind)
    starts, nodes = np.searchsorted(paths.firsts, links, side="right") - 1, paths.places.nodes.astype(np.float64)
    gaps = np.linalg.norm((nodes[starts] + nodes[paths.links["end"][links]]) / 2 - point, axis=1)
    return np.asarray(links[gaps <= gaps.min(initial=reach)], np.intp)


@entry
def _flood(
    firsts: Vector[np.int32],
    ends: Vector[np.int32],
    start: int,
    found: Vector[np.bool_],
    queue: Vector[np.int32],
    limit: int,
) -> int:
    queue[0], found[start] = start, True
    head, count = 0, 1
    while head < count <= limit:
        for link in range(firsts[queue[head]], firsts[queue[head] + 1]):
            if not found[ends[link]]:
                queue[count], found[ends[link]] = ends[link], True
                count += 1
        head += 1
    return count


@entry
def _find_clear(mesh: Mesh, places: Places, nodes: Vector[np.int32], height: float, clear: Vector[np.bool_]) -> None:
    for number, node in enumerate(nodes):
        x, y, z = places.nodes[node, 0], places.nodes[node, 1], places.nodes[node, 2]
        # From above, so as to meet the tops of solid things.
        clear[number] = cast_ray(mesh, x, y, z + height, 0.0, 0.0, -1.0, height - 0.7, 0)[1] == MISS


class Regions:
    """Which nodes lead to which, for placing people."""

    def __init__(self, paths: Paths, mesh: Mesh) -> None:
        self._mesh, self._places = mesh, paths.places
        self.nodes = paths.places.nodes
        starts = np.repeat(np.arange(len(self.nodes), dtype=np.int32), np.diff(paths.firsts))
        ends = paths.links["end"].flatten()
        self._forward: _Graph = paths.firsts, ends
        self._backward: _Graph = _starts(ends, len(self.nodes)), starts[ends.argsort(kind="stable")].ravel()
        self._queue = np.empty(len(self.nodes), np.int32)
        self._roomy = np.diff(paths.firsts) >= min(8, np.median(np.diff(paths.firsts)) if len(ends) else 1)

    def _reach(self, graph: _Graph, node: int, found: Vector[np.bool_], limit: int) -> NDArray[np.int32]:
        return self._queue[: _flood(*graph, node, found, self._queue, limit)].copy()

    def around(self, point: Vec3, limit: int) -> NDArray[np.int32]:
        """Of about `limit` nodes nearest a point by links, the roomy ones that lead back to it, nearest first."""
        node = node_at(self._mesh, self._places, *point)
        if node == NOWHERE:
            return np.zeros(0, np.int32)
        leads_back = np.zeros(len(self.nodes), bool)
        self._reach(self._backward, node, leads_back, 4 * limit)
        onward = self._reach(self._forward, node, np.zeros(len(self.nodes), bool), limit)
        nodes = onward[leads_back[onward] & self._roomy[onward]]
        return nodes[self._clear_up_to(_HEADROOM, nodes)]  # the graph was made before any car was parked on it

    def _clear_up_to(self, height: float, nodes: NDArray[np.int32]) -> NDArray[np.bool_]:
        clear = np.zeros(len(nodes), bool)
        _find_clear(self._mesh, self._places, nodes.ravel(), height, clear)
        return clear

    def heart(self) -> Vec3 | None:
        """A point in the middle of the largest stretch of open-air ground, or indoors if there is little else."""
        found = np.zeros(len(self.nodes), bool)
        open_air = self._clear_up_to(_SKY, np.arange(len(self.nodes), dtype=np.int32))
        best, most = None, 0.0
        # Lowest first, so that a roof does not claim the street that it drops to.
        for node in np.flatnonzero(self._roomy)[self.nodes[self._roomy, 2].argsort(kind="stable")].tolist():
            if not found[node]:
                region = self._reach(self._forward, node, found, len(self.nodes))
                region = region[self._roomy[region]]
                # Streets count for more than the roofs beside them.
                storeys = 0 if best is None else (self.nodes[node, 2] - self.nodes[best[0], 2]) / 3
                if (worth := open_air[region].sum() + 0.05 * len(region)) > most * (1 + storeys):
                    best, most = region, worth
        if best is None:
            return None
        points = self.nodes[best].astype(np.float64)
        x, y, z = points[np.abs(points - np.median(points, axis=0)).sum(axis=1).argmin()].tolist()
        return x, y, z


def standing_places(regions: Regions, count: int, near: Vec3 | None = None) -> Sequence[Vec3]:
    """Up to `count` spread-out places that can all reach each other, nearest first to `near` or the level's heart."""
    near = near or regions.heart()
    nodes = regions.around(near, max(count, 16) * _ROOM_EACH) if near else np.zeros(0, np.int32)
    if len(nodes) == 0:
        raise ConeyError("the level has no floor to stand on there; it needs upward faces a few metres wide")
    points = regions.nodes[nodes].astype(np.float64)
    chosen, apart = [], np.full(len(points), np.inf)
    for _ in range(min(count, len(points))):
        chosen.append(int(apart.argmax()))
        apart = np.minimum(apart, np.square(points - points[chosen[-1]]).sum(axis=1))
    return [(x, y, z) for x, y, z in points[sorted(chosen)].tolist()]
