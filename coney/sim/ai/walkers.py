"""Turns "go there" into a heading and a speed: straight if he can, else by a route, around whoever is in the way."""

from enum import IntEnum
from typing import Annotated

from coney.assets.types import LinkKind, SurfaceFlag
from coney.jit.kernels import entry, kernel
from coney.jit.records import F32, I32, Record, Rows
from coney.sim.ai.footing import NOWHERE, SAFE_DROP, Ending, can_walk, floor_near, nearest_node, walk
from coney.sim.ai.paths import Paths, is_covered
from coney.sim.ai.routes import SHUNNED, Route, Visit, find_route
from coney.sim.ai.survey import RUN_UP
from coney.sim.collision import MISS, cast_ray, facing_normal, is_clear
from coney.sim.inputs import Command, Intent
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.maths import DEGREE, PI, along, draw, heading_of, length, wrap
from coney.sim.mesh import Mesh

WALK, JOG, RUN, SPRINT = 1.629, 4.857, 7.80123, 10.245
STALLED_TICKS = 16  # of `effort`: longer than it takes to turn round
OBSTACLE_RANGE = 2.0  # of a thing that may be what has stalled him

_BINS = 64  # each way; the grid wraps
_BIN_SIZE = 2.0
_STRAIGHT_RANGE = 20.0
_VISITS_A_TICK = 500  # searches wait while earlier ones have overspent this
_PATIENCE_TICKS = 24
_LEG_TICKS = 240
_SETBACKS = 4
_PEN_NODES = 8
_SCRAMBLE = 4.0
_CAR_HEIGHT = 1.6
_FAN_ROOM = 4.0
_HOP = 0.8  # a drop that he takes without a route's saying so


class Wish(IntEnum):
    ABSENT = 0  # nobody has to walk around him
    STAND = 1
    SPAR = 2  # the brain moves him; he is only kept from edges, and told if the way to the goal is straight
    TRAVEL = 3
    CROSSING = 4  # in a climb or in the air


class Walker(Record):
    # Told to the walker each tick.
    wish: I32
    x: F32
    y: F32
    z: F32
    heading: F32
    speed: F32
    goal_x: F32
    goal_y: F32
    goal_z: F32
    pace: F32
    quarry: I32 = NOBODY  # not to be walked around
    fan: F32  # an angle to keep off the straight line, where there is room
    # Found by it.
    straight: I32
    roomy_fan: F32  # `fan`, when there was last seen to be room for it
    lost: I32  # he has come as near as he can
    penned: I32  # searches in a row that found next to nowhere to go
    lifted: I32  # he was wedged, and is to be put at x, y and z

    look_at: I32  # ticks
    plan_at: I32
    swerve_until: I32
    swerve: F32
    route: Route
    step: I32 = NOWHERE  # 0 makes for the route's first node, and n follows its nth link
    leg_ticks: I32
    phase: I32
    planned_x: F32
    planned_y: F32
    effort: I32  # ticks of trying since he was at `was`
    was_x: F32
    was_y: F32
    stuck: I32  # times in all
    shuns: I32
    setbacks: I32  # times near `stuck_x` and `stuck_y`
    stuck_x: F32
    stuck_y: F32
    bin: I32
    next_in_bin: I32


class Traffic(Record):
    count: I32  # of walkers
    search_debt: I32
    bins: Annotated[Rows[I32], _BINS * _BINS]  # the first walker in each, plus 1; all 0 between ticks
    walkers: Annotated[Rows[Walker], MAX_HUMANS]


@kernel
def _bin(x: float, y: float) -> int:
    return (int(y / _BIN_SIZE + 65536) % _BINS) * _BINS + int(x / _BIN_SIZE + 65536) % _BINS


@kernel
def _detour(traffic: Traffic, who: int, heading: float, reach: float) -> float:
    """The turn that takes him past the nearest body in his way."""
    walker = traffic.walkers[who]
    ux, uy = along(heading, 1.0)
    turn = 0.0
    for corner in range(4):
        x, y = walker.x + ux + (corner & 1) * _BIN_SIZE - 1.0, walker.y + uy + (corner >> 1) * _BIN_SIZE - 1.0
        index = traffic.bins[_bin(x, y)] - 1
        while index >= 0:
            other = traffic.walkers[index]
            dx, dy = other.x - walker.x, other.y - walker.y
            ahead, left = dx * ux + dy * uy, dy * ux - dx * uy
            if 0.05 < ahead < reach and abs(left) < 0.8 and index != walker.quarry and abs(other.z - walker.z) < 1.5:
                # Dead ahead, everyone keeps right, so that two who meet do not mirror each other.
                reach, turn = ahead, (1.0 if left < -0.1 else -1.0) * min(1.2, (0.95 - abs(left)) / ahead)
            index = other.next_in_bin - 1
    return turn


@kernel
def _node_of(paths: Paths, route: Route, step: int) -> int:
    return route.start if step == 0 else paths.links[route.links[step - 1]].end


@kernel
def _kind_of(paths: Paths, route: Route, step: int) -> int:
    kind = paths.links[route.links[step - 1]].kind if 0 < step <= route.count else LinkKind.WALK.value
    return LinkKind.WALK.value if kind == LinkKind.DOOR else kind


@kernel
def _head_for(walker: Walker, intent: Intent, x: float, y: float, speed: float) -> None:
    intent.heading, intent.speed = heading_of(x - walker.x, y - walker.y), speed


@kernel
def _climb_ahead(mesh: Mesh, walker: Walker, intent: Intent) -> None:
    """Press to climb when a face is close ahead."""
    ux, uy = along(intent.heading, 1.0)
    distance, found = cast_ray(mesh, walker.x, walker.y, walker.z + 0.69, ux, uy, 0.0, 2.0, 0)
    if found != MISS and mesh.triangles[found].switches & SurfaceFlag.CLIMBABLE:
        nx, ny, _ = facing_normal(mesh.triangles[found], walker.x, walker.y, walker.z + 0.69)
        if -distance * (nx * ux + ny * uy) < 0.75:
            intent.heading, intent.command, intent.stick = heading_of(-nx, -ny), Command.ACTION, 1.0


@kernel
def _jump(paths: Paths, walker: Walker, intent: Intent) -> None:
    """Phase 0 goes back for a run-up, 1 turns to the jump and 2 runs at it."""
    a = paths.places.nodes[_node_of(paths, walker.route, walker.step - 1)]
    b = paths.places.nodes[_node_of(paths, walker.route, walker.step)]
    line = heading_of(b[0] - a[0], b[1] - a[1])
    ux, uy = along(line, 1.0)
    past, aside = (walker.x - a[0]) * ux + (walker.y - a[1]) * uy, (walker.y - a[1]) * ux - (walker.x - a[0]) * uy
    aimed = abs(wrap(line - walker.heading)) < 9 * DEGREE
    if walker.phase == 0 and past < 0.5 - RUN_UP and abs(aside) < 0.6:
        walker.phase = 1
    if walker.phase == 1 and aimed:
        walker.phase = 2
    if walker.phase == 0:
        _head_for(walker, intent, a[0] - ux * RUN_UP, a[1] - uy * RUN_UP, JOG)
        return
    _head_for(walker, intent, b[0], b[1], RUN if walker.phase == 2 else 0.0)
    intent.face = 1
    if walker.phase == 2 and past > -0.25:
        if walker.speed > 3.4 and aimed:
            intent.command, intent.stick = Command.ACTION, 1.0
        else:
            walker.phase, intent.speed = 0, 0.0


@kernel
def _advance(walker: Walker, step: int) -> None:
    walker.step, walker.leg_ticks, walker.phase = step, 0, 0


@kernel
def _shun(paths: Paths, walker: Walker) -> None:
    walker.shuns += 1
    walker.route.shunned[walker.shuns % SHUNNED] = _node_of(paths, walker.route, walker.step)


@kernel
def _cut_corner(mesh: Mesh, paths: Paths, walker: Walker) -> None:
    """Skip to a later node of the same walk, if he can go straight to it."""
    skip = 0
    while skip < 12 and walker.step + skip < walker.route.count:
        if _kind_of(paths, walker.route, walker.step + skip + 1) != LinkKind.WALK:
            break
        skip += 1
    while skip > 0:
        node = paths.places.nodes[_node_of(paths, walker.route, walker.step + skip)]
        near = length(node[0] - walker.x, node[1] - walker.y) < 12
        if near and can_walk(mesh, walker.x, walker.y, walker.z, node[0], node[1], node[2], True):
            _advance(walker, walker.step + skip)
            return
        skip >>= 1


@kernel
def _follow_route(mesh: Mesh, paths: Paths, walker: Walker, intent: Intent, tick: int) -> bool:
    """False when the way is too particular to step around anyone."""
    route = walker.route
    if _kind_of(paths, route, walker.step) == LinkKind.WALK and (tick & 3 == 0 or walker.leg_ticks == 0):
        _cut_corner(mesh, paths, walker)
    walker.leg_ticks += 1
    kind, next_kind = _kind_of(paths, route, walker.step), _kind_of(paths, route, walker.step + 1)
    node = paths.places.nodes[_node_of(paths, route, walker.step)]
    distance, below = length(node[0] - walker.x, node[1] - walker.y), walker.z - node[2]
    _head_for(walker, intent, node[0], node[1], walker.pace)
    if kind == LinkKind.WALK and distance < 2.0 and is_covered(paths, _node_of(paths, route, walker.step)):
        if below > 0.5 and walker.step < route.count:  # he is on the car that covers it
            below, distance = 0.0, 0.0
        elif walker.goal_z > walker.z + 0.5:
            _climb_ahead(mesh, walker, intent)
    if kind == LinkKind.JUMP:
        _jump(paths, walker, intent)
    elif kind != LinkKind.WALK:
        intent.speed = min(walker.pace, JOG)
        _climb_ahead(mesh, walker, intent)
    elif distance < 3.5 and below > 0.5 * distance + 0.3:
        intent.speed, intent.drop = WALK, below + 1.0  # a faster drop would overshoot
        return False
    elif distance < 2.5 and next_kind != LinkKind.JUMP:
        intent.speed = min(walker.pace, JOG)
    checks = kind == LinkKind.WALK and walker.step > 0 and walker.effort == STALLED_TICKS - 6
    if checks and not can_walk(mesh, walker.x, walker.y, walker.z, node[0], node[1], node[2], False):
        _shun(paths, walker)  # he swung wide of the foot of some stairs, and by the same route would again
        walker.step, walker.plan_at = NOWHERE, tick
        return False
    reach = RUN_UP + 1.0 if kind == LinkKind.WALK and next_kind == LinkKind.JUMP else 0.35 + 0.05 * walker.speed
    if distance < reach and abs(below) < 0.8:
        _advance(walker, walker.step + 1)
    if walker.step > route.count:
        walker.step, walker.lost = NOWHERE, not route.whole
    return kind == LinkKind.WALK


@kernel
def _count_routes(traffic: Traffic, paths: Paths, visits: Rows[Visit], change: int) -> None:
    """Add to the users of every node that someone has yet to pass, or take that away again."""
    for who in range(traffic.count):
        walker = traffic.walkers[who]
        if walker.wish == Wish.TRAVEL and walker.step != NOWHERE:
            traffic.search_debt += 1
            for step in range(walker.step, walker.route.count + 1):
                visits[_node_of(paths, walker.route, step)].users += change


@kernel
def _plan(traffic: Traffic, mesh: Mesh, paths: Paths, visits: Rows[Visit], walker: Walker, tick: int) -> None:
    start = nearest_node(mesh, paths.places, walker.x, walker.y, walker.z, False)
    goal = nearest_node(mesh, paths.places, walker.goal_x, walker.goal_y, walker.goal_z, False)
    walker.planned_x, walker.planned_y, walker.plan_at, walker.step = walker.goal_x, walker.goal_y, tick + 10, NOWHERE
    if start != NOWHERE and goal != NOWHERE and start != goal:
        _count_routes(traffic, paths, visits, 1)
        visited = find_route(paths, visits, walker.route, start, goal)
        _count_routes(traffic, paths, visits, -1)
        traffic.search_debt += visited
        walker.penned = walker.penned + 1 if visited <= _PEN_NODES and not walker.route.whole else 0
        _advance(walker, 0)
        walker.lost = not walker.route.whole and walker.route.count < 2
        if not walker.route.whole:
            walker.plan_at = tick + 90


@kernel
def _lift_out(mesh: Mesh, paths: Paths, walker: Walker) -> None:
    """From a crack that he fell or was thrown into, to the nearest open ground that he could scramble to."""
    places, best, least = paths.places, NOWHERE, _SCRAMBLE
    walker.setbacks = walker.penned = 0
    for node in range(len(places.nodes)):
        x, y, z = places.nodes[node, 0], places.nodes[node, 1], places.nodes[node, 2]
        distance = length(length(x - walker.x, y - walker.y), z - walker.z)
        roomy = 1.0 < distance < least and paths.firsts[node + 1] - paths.firsts[node] >= 5
        if (
            roomy
            and not is_covered(paths, node)
            and is_clear(mesh, walker.x, walker.y, max(walker.z, z) + 1.5, x, y, z + 1.5, 0)
        ):
            best, least = node, distance
    if best != NOWHERE:
        walker.lifted, walker.step, walker.lost = 1, NOWHERE, 0
        walker.x, walker.y, walker.z = places.nodes[best, 0], places.nodes[best, 1], places.nodes[best, 2]


@kernel
def _watch_progress(mesh: Mesh, paths: Paths, walker: Walker, intent: Intent, who: int, tick: int) -> None:
    """When he gets nowhere he tries a climb, steps aside, and plans again without the node that he was making for."""
    walker.effort += 1
    if length(walker.x - walker.was_x, walker.y - walker.was_y) > 0.6:
        walker.effort, walker.was_x, walker.was_y = 0, walker.x, walker.y
    if walker.effort > _PATIENCE_TICKS * 2 or walker.leg_ticks > _LEG_TICKS:
        again = length(walker.x - walker.stuck_x, walker.y - walker.stuck_y) < 1.0
        walker.stuck, walker.setbacks = walker.stuck + 1, walker.setbacks + 1 if again else 1
        walker.stuck_x, walker.stuck_y = walker.x, walker.y
        if walker.step != NOWHERE:
            _shun(paths, walker)
        walker.swerve = intent.heading + PI * (0.45 + 1.1 * draw(0, who, tick, 0))
        walker.swerve_until, walker.look_at, walker.plan_at = tick + 20, tick + 60, tick + 20
        walker.straight, walker.effort = 0, 0
        _advance(walker, NOWHERE)
    elif walker.effort == _PATIENCE_TICKS + 12:
        _climb_ahead(mesh, walker, intent)


@kernel
def _travel(
    traffic: Traffic, mesh: Mesh, paths: Paths, visits: Rows[Visit], intent: Intent, who: int, tick: int
) -> None:
    walker = traffic.walkers[who]
    distance = length(walker.goal_x - walker.x, walker.goal_y - walker.y)
    moved = length(walker.goal_x - walker.planned_x, walker.goal_y - walker.planned_y) > 1.5 + 0.2 * distance
    if walker.straight:
        walker.step, walker.lost, walker.leg_ticks = NOWHERE, 0, 0
    elif (
        tick >= walker.plan_at and traffic.search_debt == 0 and (walker.step == NOWHERE or moved) and walker.phase == 0
    ):
        _plan(traffic, mesh, paths, visits, walker, tick)
    _head_for(walker, intent, walker.goal_x, walker.goal_y, min(walker.pace, WALK + 3 * distance))
    if walker.lost and walker.step == NOWHERE:
        intent.speed, intent.face = 0.0, 1
        return
    intent.drop = _CAR_HEIGHT if distance < 2.5 and 0.5 < walker.z - walker.goal_z < _CAR_HEIGHT else _HOP
    if walker.straight and walker.fan != 0:
        intent.heading += walker.roomy_fan
    roomy = walker.step == NOWHERE or _follow_route(mesh, paths, walker, intent, tick)
    _watch_progress(mesh, paths, walker, intent, who, tick)
    if tick < walker.swerve_until:
        intent.heading, intent.speed, intent.drop = walker.swerve, JOG, SAFE_DROP if walker.setbacks > 1 else _HOP
    elif roomy and intent.command == Command.NONE:
        intent.heading += _detour(traffic, who, intent.heading, min(distance - 0.3, 2.0))
    # He turns slowly at speed, so he slows for a bend.
    bend = abs(wrap(intent.heading - walker.heading))
    intent.speed = min(intent.speed, WALK if bend > 45 * DEGREE else JOG if bend > 18 * DEGREE else 2 * SPRINT)


@kernel
def _has_floor(mesh: Mesh, walker: Walker, intent: Intent, turn: float) -> bool:
    for ahead in (0.08, 0.25 + 0.1 * walker.speed):  # the far one alone would look past the corner of a gap
        dx, dy = along(intent.heading + turn, ahead)
        if floor_near(mesh, walker.x + dx, walker.y + dy, walker.z, max(intent.drop, 0.3 + ahead))[1] < 0:
            return False
    return True


@kernel
def _keep_from_edge(mesh: Mesh, walker: Walker, intent: Intent, skirts: bool) -> None:
    """He stops at an edge, or if he `skirts` it goes along it."""
    for attempt in range(7 if skirts else 1):
        turn = ((attempt + 1) // 2) * (0.45 if attempt & 1 else -0.45)
        if _has_floor(mesh, walker, intent, turn):
            intent.heading, intent.speed = intent.heading + turn, min(intent.speed, WALK) if attempt else intent.speed
            return
    intent.speed, intent.face = 0.0, 1


@kernel
def _can_fan(mesh: Mesh, walker: Walker) -> bool:
    """Whether he can run off to the side for a little, and still have a straight way in from there."""
    dx, dy = along(heading_of(walker.goal_x - walker.x, walker.goal_y - walker.y) + walker.fan, _FAN_ROOM)
    ending, _, z = walk(mesh, walker.x, walker.y, walker.z, dx, dy, True)
    x, y = walker.x + dx, walker.y + dy
    return ending == Ending.ARRIVED and can_walk(mesh, x, y, z, walker.goal_x, walker.goal_y, walker.goal_z, True)


@entry
def steer(
    traffic: Traffic, mesh: Mesh, paths: Paths, visits: Rows[Visit], intents: Rows[Intent], count: int, tick: int
) -> None:
    traffic.count, traffic.search_debt = count, max(0, traffic.search_debt - _VISITS_A_TICK)
    for who in range(count):
        walker = traffic.walkers[who]
        if walker.wish != Wish.ABSENT:
            walker.bin = _bin(walker.x, walker.y)
            walker.next_in_bin, traffic.bins[walker.bin] = traffic.bins[walker.bin], who + 1
    for turn in range(count):
        who = (turn + tick) % count  # so that the same few do not get all the searches
        walker, intent = traffic.walkers[who], intents[who]
        if walker.wish == Wish.CROSSING and walker.step != NOWHERE:
            walker.step, walker.phase, walker.plan_at, walker.look_at = NOWHERE, 0, tick, tick
        if walker.wish != Wish.SPAR and walker.wish != Wish.TRAVEL:
            continue
        if tick >= walker.look_at and walker.phase == 0:
            walker.look_at = tick + 10 + (who & 3)
            walker.straight = length(walker.goal_x - walker.x, walker.goal_y - walker.y) < _STRAIGHT_RANGE and can_walk(
                mesh, walker.x, walker.y, walker.z, walker.goal_x, walker.goal_y, walker.goal_z, True
            )
            walker.roomy_fan = walker.fan if walker.straight and walker.fan != 0 and _can_fan(mesh, walker) else 0.0
        if walker.wish == Wish.TRAVEL:
            _travel(traffic, mesh, paths, visits, intent, who, tick)
        if max(walker.setbacks, walker.penned) >= _SETBACKS:
            _lift_out(mesh, paths, walker)
        elif intent.speed > 0 and intent.command == Command.NONE and walker.phase == 0:
            _keep_from_edge(
                mesh, walker, intent, walker.wish == Wish.TRAVEL and (walker.straight != 0 or walker.step >= 0)
            )
    for who in range(count):
        traffic.bins[traffic.walkers[who].bin] = 0
