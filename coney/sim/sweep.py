"""Moves a body through the level, other humans and solid things."""

from coney.assets.types import SurfaceFlag
from coney.jit.kernels import kernel
from coney.sim.body import crashes, has_pad, heading_seen, is_present, offset_to, view_of
from coney.sim.collision import MISS, cast_ray, facing_normal, first_touch, sweep_sphere
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.maths import DT, clamp, length, turned
from coney.sim.mesh import Mesh
from coney.sim.rules import Rules
from coney.sim.seen import POSITION_STEPS, Frame, Mark, State, ThingState
from coney.sim.state import Human, World

_CLEARANCE = 0.01
# The gap under the body's sphere. On a slope a small one lets it dip in, and catch on a wall that ends at the top.
_SOLE, _SOLE_ON_A_SLOPE = 0.05, 0.2
_PASSES = 3
_CORNER_SPEED = 0.47
_HEAD_ON = 0.05  # he is not slid against the way that he is going
_SCREENED = SurfaceFlag.SCREENED.value
_BODY_HEIGHT = 1.8
_HINT_SHIFT, _EDGE_SHIFT, _NO_EDGE = 12, 14, 3  # in a triangle's flags


@kernel
def wall_radius(rules: Rules, me: Human) -> float:
    tuning = rules.tuning
    return (tuning.move_body_radius if me.player == NOBODY else tuning.move_player_radius) * me.scale * me.scale


@kernel
def _meet_human(rules: Rules, view: Frame, me: Human, who: int, dx: float, dy: float) -> tuple[float, float, float]:
    """The fraction of a move at which he meets someone, and the normal there."""
    first, nx, ny = 1.0, 0.0, 0.0
    apart = rules.tuning.move_body_radius * (1 + me.scale)
    x, y = int(me.x * POSITION_STEPS), int(me.y * POSITION_STEPS)
    box = int((apart + abs(dx) + abs(dy)) * POSITION_STEPS) + 2
    for index in range(view.human_end if me.state < State.DOWN.value else 0):
        other = view.entities[index]
        if abs(other.x - x) > box or abs(other.y - y) > box or index == who or index == me.partner:
            continue
        ox, oy, oz = offset_to(me, other)
        solid = is_present(other) and not other.marks & Mark.CUFFED.value
        if solid and abs(oz) < _BODY_HEIGHT and ox * dx + oy * dy > 0:
            fraction = first_touch(-ox, -oy, 0.0, dx, dy, 0.0, apart)
            if fraction < first:
                cx, cy = dx * fraction - ox, dy * fraction - oy
                first, nx, ny = fraction, cx / length(cx, cy), cy / length(cx, cy)
    return first, nx, ny


@kernel
def _meet_thing(rules: Rules, view: Frame, me: Human, dx: float, dy: float) -> tuple[float, float, float]:
    """Likewise for a solid thing, which is an upright box."""
    first, nx, ny = 1.0, 0.0, 0.0
    radius = rules.tuning.move_body_radius * me.scale
    for index in range(MAX_HUMANS, view.thing_end):
        thing = view.entities[index]
        kind = rules.objects[thing.look]
        if not kind.solid or thing.generation == 0 or thing.state != ThingState.RESTING.value:
            continue
        ox, oy, oz = offset_to(me, thing)
        if abs(ox) + abs(oy) > 2 * (kind.half_x + kind.half_y + 1) or not 0.25 - kind.height < oz < _BODY_HEIGHT:
            continue
        if kind.brittle and crashes(me):
            continue
        heading = heading_seen(thing)
        x, y = turned(-ox, -oy, -heading)
        mx, my = turned(dx, dy, -heading)
        away_x, away_y = x - clamp(x, -kind.half_x, kind.half_x), y - clamp(y, -kind.half_y, kind.half_y)
        gap = length(away_x, away_y)
        closing = -(mx * away_x + my * away_y) / gap if gap > 0 else 0.0
        if closing > 1e-6 and (gap - radius) / closing < first:
            first = max(0.0, (gap - radius) / closing)
            nx, ny = turned(away_x / gap, away_y / gap, heading)
    return first, nx, ny


@kernel
def _way_round(mesh: Mesh, me: Human, face: int, middle: float, nx: float, ny: float) -> float:
    """1 or -1 along (-ny, nx) when he has caught only the end of a wall, and otherwise 0.

    A disc's triangle names the edge to slide round. For any other, it is an end if there is no more wall before him.
    """
    wall = mesh.triangles[face]
    a = (wall.ay - me.y) * nx - (wall.ax - me.x) * ny
    b = (wall.by - me.y) * nx - (wall.bx - me.x) * ny
    c = (wall.cy - me.y) * nx - (wall.cx - me.x) * ny
    way = 1.0 if max(a, b, c) < 0 else -1.0 if min(a, b, c) > 0 else 0.0
    if way == 0 or length(nx, ny) < 0.9:
        return 0.0
    if (wall.switches >> _HINT_SHIFT) & 0xF:
        edge = (wall.switches >> _EDGE_SHIFT) & 3
        opposite = c if edge == 0 else a if edge == 1 else b
        return way if edge != _NO_EDGE and abs(opposite) >= max(abs(a), abs(b), abs(c)) else 0.0
    height = clamp(me.z + middle, wall.bottom + 0.02, wall.top - 0.02)
    return way if cast_ray(mesh, me.x, me.y, height, -nx, -ny, 0.0, 2 * middle, 0)[1] == MISS else 0.0


@kernel
def sweep(world: World, rules: Rules, mesh: Mesh, who: int, vx: float, vy: float, vz: float) -> bool:
    """Move for a tick at a velocity, sliding along what he meets. Tells whether he met anything."""
    me, view = world.humans[who], view_of(world, who)
    radius = wall_radius(rules, me)
    middle = radius + (_SOLE_ON_A_SLOPE if me.slope != 0 and not me.air_ticks else _SOLE)
    vx, vy = vx + me.push_x / DT, vy + me.push_y / DT
    me.push_x = me.push_y = 0.0
    for attempt in range(_PASSES):
        dx, dy, dz = vx * DT, vy * DT, vz * DT
        if abs(dx) + abs(dy) + abs(dz) <= (0.001 if attempt else 0.0):
            if attempt == 0:
                return False
            break
        fraction, face = sweep_sphere(mesh, me.x, me.y, me.z + middle, dx, dy, dz, radius, _SCREENED)
        nx = ny = nz = 0.0
        slows = has_pad(me)
        if face != MISS:
            nx, ny, nz = facing_normal(mesh.triangles[face], me.x, me.y, me.z + middle)
            slows = slows and not mesh.triangles[face].switches & SurfaceFlag.KEEPS_SPEED.value
        wall = fraction
        for solid in range(2):
            met, mx, my = _meet_thing(rules, view, me, dx, dy) if solid else _meet_human(rules, view, me, who, dx, dy)
            if met < fraction:
                fraction, nx, ny, nz = met, mx, my, 0.0
        if fraction >= 1:
            me.x, me.y, me.z = me.x + dx, me.y + dy, me.z + dz
            return attempt > 0
        into = dx * nx + dy * ny + dz * nz
        approach = fraction * into + _CLEARANCE
        # Closing in along the normal leaves the swept line, so in a corner it could enter the other wall.
        ax, ay, az = nx * approach, ny * approach, nz * approach
        if approach < 0 and sweep_sphere(mesh, me.x, me.y, me.z + middle, ax, ay, az, radius, _SCREENED)[1] == MISS:
            me.x, me.y, me.z = me.x + ax, me.y + ay, me.z + az
        vx, vy, vz = vx - nx * into / DT, vy - ny * into / DT, vz - nz * into / DT
        if attempt == 0 and fraction == wall and not me.air_ticks:
            way = _way_round(mesh, me, face, middle, nx, ny)
            if way * (dy * nx - dx * ny) > -_HEAD_ON * length(dx, dy):
                vx, vy = vx - ny * way * _CORNER_SPEED, vy + nx * way * _CORNER_SPEED
        kept = me.vx * nx + me.vy * ny
        if slows and kept < 0:
            me.vx, me.vy = me.vx - nx * kept, me.vy - ny * kept
    if has_pad(me):
        me.vx = me.vy = 0.0
    return True
