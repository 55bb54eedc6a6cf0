"""A* over the path graph."""

from typing import Annotated

from coney.jit.kernels import entry, kernel
from coney.jit.records import F32, I32, Record, Rows
from coney.sim.ai.footing import NOWHERE, can_walk, nearest_node
from coney.sim.ai.paths import SHUT_COST, Paths, is_covered
from coney.sim.maths import length
from coney.sim.mesh import Mesh

ROUTE_LINKS = 64  # a longer route is planned again when these are used up
SHUNNED = 4
_SHUN_COST = 25.0
_HASTE = 1.25  # overrating what is left finds a slightly longer route much sooner
_MOST_CROWDING = 16.0  # on one route, so that a crowd never makes a pane or a locked door the better way
_COVER_RANGE, _COVER_COST = 3.0, 6.0
_OPEN_GROUND = 8  # links; a node with so many has room for everyone
_MOST_VISITS = 60_000


class Route(Record):
    count: I32
    start: I32  # the first node
    whole: I32  # it leads to the destination, and not only as near as can be
    links: Annotated[Rows[I32], ROUTE_LINKS]
    shunned: Annotated[Rows[I32], SHUNNED] = NOWHERE  # type: ignore[assignment]  # nodes that he got stuck before


class Visit(Record):
    """Working space for searches, one row for each node and one more. Only `users` is read before it is set."""

    search: I32  # the last that touched this node; in the extra row, the latest search
    cost: F32
    crowding: F32  # the part of `cost` that is due to others' routes
    users: I32  # other routes through this node; 0 between searches
    promise: F32
    parent: I32
    link: I32
    slot: I32  # this node's place in the heap, or -1 once it is closed
    heap: I32  # the node at this place in the heap


@kernel
def _sift(visits: Rows[Visit], node: int, slot: int, count: int) -> None:
    """Put a node in the heap, starting from a vacant slot."""
    promise = visits[node].promise
    while True:
        other = (slot - 1) >> 1
        if slot == 0 or visits[visits[other].heap].promise <= promise:
            other = 2 * slot + 1
            if other + 1 < count and visits[visits[other + 1].heap].promise < visits[visits[other].heap].promise:
                other += 1
            if other >= count or visits[visits[other].heap].promise >= promise:
                break
        visits[slot].heap = visits[other].heap
        visits[visits[slot].heap].slot = slot
        slot = other
    visits[slot].heap, visits[node].slot = node, slot


@kernel
def _apart(paths: Paths, node: int, other: int) -> float:
    a, b = paths.places.nodes[node], paths.places.nodes[other]
    return length(a[0] - b[0], a[1] - b[1]) + float(abs(a[2] - b[2]))


@kernel
def _search(paths: Paths, visits: Rows[Visit], route: Route, start: int, goal: int) -> tuple[int, int]:
    """The goal or the nearest node to it that can be reached, and how many nodes were visited."""
    visits[len(visits) - 1].search += 1
    search = visits[len(visits) - 1].search
    visits[start].search, visits[start].cost, visits[start].crowding, visits[0].heap = search, 0.0, 0.0, start
    count, visited, nearest, least, perched = 1, 0, start, 1e30, is_covered(paths, goal)
    while count > 0 and visited < _MOST_VISITS and nearest != goal:
        node = visits[0].heap
        count -= 1
        visited += 1
        _sift(visits, visits[count].heap, 0, count)
        visits[node].slot = -1
        if _apart(paths, node, goal) < least or node == goal:
            nearest, least = node, _apart(paths, node, goal)
        for link in range(paths.firsts[node], paths.firsts[node + 1]):
            end = paths.links[link].end
            visit, toll = visits[end], 0.0
            if visit.users > 0 and paths.firsts[end + 1] - paths.firsts[end] < _OPEN_GROUND:
                toll = min(2.5 * visit.users - 0.5, _MOST_CROWDING - visits[node].crowding)
            cost = visits[node].cost + toll + paths.links[link].cost
            if perched and paths.links[link].cost >= SHUT_COST and _apart(paths, end, goal) < _COVER_RANGE:
                cost -= SHUT_COST - _COVER_COST  # the goal is on or by a car, so there is no way round that
            if visit.search != search or (visit.slot >= 0 and cost < visit.cost):
                for shunned in range(SHUNNED):
                    cost += _SHUN_COST if route.shunned[shunned] == end else 0.0
                if visit.search != search:
                    visit.search, visit.slot = search, count
                    count += 1
                visit.cost, visit.promise = cost, cost + _HASTE * _apart(paths, end, goal)
                visit.parent, visit.link, visit.crowding = node, link, visits[node].crowding + toll
                _sift(visits, end, visit.slot, count)
    return nearest, visited


@kernel
def find_route(paths: Paths, visits: Rows[Visit], route: Route, start: int, goal: int) -> int:
    """Fill `route`, and give the work that it took."""
    end, visited = _search(paths, visits, route, start, goal)
    node, count = end, 0
    while node != start:
        node, count = visits[node].parent, count + 1
    route.start, route.whole, route.count = start, end == goal or count > ROUTE_LINKS, min(count, ROUTE_LINKS)
    for place in range(count - 1, -1, -1):
        if place < ROUTE_LINKS:
            route.links[place] = visits[end].link
        end = visits[end].parent
    return visited


@entry
def route_length(
    mesh: Mesh,
    paths: Paths,
    visits: Rows[Visit],
    route: Route,
    x: float,
    y: float,
    z: float,
    to_x: float,
    to_y: float,
    to_z: float,
) -> float:
    """In metres, or -1 if there is no route."""
    if length(to_x - x, to_y - y) < 200 and can_walk(mesh, x, y, z, to_x, to_y, to_z, False):
        return length(to_x - x, to_y - y)
    start, goal = (
        nearest_node(mesh, paths.places, x, y, z, False),
        nearest_node(mesh, paths.places, to_x, to_y, to_z, True),
    )
    if start == NOWHERE or goal == NOWHERE or _search(paths, visits, route, start, goal)[0] != goal:
        return -1.0
    metres = 0.0
    while goal != start:
        metres, goal = metres + _apart(paths, goal, visits[goal].parent), visits[goal].parent
    return metres
