"""Keeps the follow camera out of the level's walls. Fences and railings are seen through."""

from coney.assets.types import SurfaceFlag
from coney.jit.kernels import kernel
from coney.sim.camera.state import BAND, GIVEN_UP, Camera, Point, backward, put
from coney.sim.collision import MISS, cast_ray, facing_normal
from coney.sim.maths import DEGREE, DT, atan2, clamp, heading_of, length, wrap
from coney.sim.mesh import STEEPEST_FLOOR, Mesh

SEEN_THROUGH = SurfaceFlag.NO_CAMERA.value
CLEARANCE = 0.25  # of the eye from a wall, which is more than the near plane's corners reach
_UNEVEN, _FASTEST_SWING = 7.5 * DEGREE, 480 * DEGREE * DT
_SUDDEN = 0.5  # a loss of room in one tick that only something coming between them explains
_STEEPEST_WALL, _WALL_NEAR, _WALL_LEFT = 0.6, 1.8, 1.65
_FAN, _ESCAPE_TICKS = (-82, -77, -60, -45, -30, 0, 30, 45, 60, 77, 82), 3  # degrees from a wall's normal
_RISE_FROM, _RISE_TO = 3.0, 0.685  # nearer than the first, it climbs toward the second above what it looks at


@kernel
def room_behind(mesh: Mesh, look: Point, yaw: float, pitch: float, distance: float) -> float:
    """How far back the eye can be, up to `distance`."""
    x, y, z = backward(yaw, pitch)
    free, face = cast_ray(mesh, look.x, look.y, look.z, x, y, z, distance + CLEARANCE, SEEN_THROUGH)
    return distance if face == MISS else max(free - CLEARANCE, free / 2)


@kernel
def _before_wall(camera: Camera, x: float, y: float) -> float:
    return x * camera.wall.x + y * camera.wall.y - camera.wall_offset


@kernel
def _rises_from(camera: Camera) -> float:
    return max(_RISE_FROM, 0.6 * camera.near)


@kernel
def escape(camera: Camera, mesh: Mesh, yaw: float, pitch: float, distance: float) -> None:
    """With his back to a wall, set a heading goal where there is most room. Not again until both have left it."""
    look = camera.look
    x, y, z = backward(yaw, pitch)
    if camera.escaped:
        room = min(camera.room, distance)
        eye = _before_wall(camera, look.x + x * room, look.y + y * room)
        camera.escaped = min(eye, _before_wall(camera, look.x, look.y)) < _WALL_LEFT
        return
    free, face = cast_ray(mesh, look.x, look.y, look.z, x, y, z, min(distance, _rises_from(camera)), SEEN_THROUGH)
    if face == MISS or abs(mesh.triangles[face].nz) >= _STEEPEST_WALL:
        return
    nx, ny, _ = facing_normal(mesh.triangles[face], look.x, look.y, look.z)
    nx, ny = nx / length(nx, ny), ny / length(nx, ny)
    put(camera.wall, nx, ny, 0.0)
    camera.wall_offset = (look.x + x * free) * nx + (look.y + y * free) * ny
    if _before_wall(camera, look.x, look.y) >= _WALL_NEAR:
        return
    straight, best, first, second = heading_of(-nx, -ny), -1.0, 0.0, 0.0
    for index in range(len(_FAN)):
        third = room_behind(mesh, look, straight + _FAN[index] * DEGREE, 0.0, distance)
        score = first + second + third - 1e-6 * abs(_FAN[index - 1])  # a tie goes to the straightest
        if index >= 2 and score > best:
            best, camera.goal = score, straight + _FAN[index - 1] * DEGREE
        first, second = second, third
    camera.escaped, camera.goal_ticks = 1, _ESCAPE_TICKS


@kernel
def sidestep(camera: Camera, mesh: Mesh, facing: float, yaw: float, pitch: float, distance: float) -> float:
    """The yaw for one tick toward the freer side. When a corner has hidden him from both, it is toward his back."""
    probe, left, right = (7 - 3 * clamp((distance - camera.near) / BAND, 0.0, 1.0)) * DEGREE, 0.0, 0.0
    for step in range(1, 4):
        left += probe * (room_behind(mesh, camera.look, yaw + step * probe, pitch, distance) >= distance)
        right += probe * (room_behind(mesh, camera.look, yaw - step * probe, pitch, distance) >= distance)
    if left or right or not camera.cut_off:
        camera.swing = 0
        return 0.2 * (left - right) / 2 if abs(left - right) > _UNEVEN else 0.0
    turn = clamp(wrap(facing - yaw), -_FASTEST_SWING, _FASTEST_SWING)
    way = 1 if turn > 0 else -1
    camera.swing = way if camera.swing == 0 or camera.swing == way else GIVEN_UP
    return 0.0 if camera.swing == GIVEN_UP else turn


@kernel
def fit(camera: Camera, mesh: Mesh, yaw: float, pitch: float, distance: float) -> tuple[float, float]:
    """The pitch and distance that the level leaves of those that are held."""
    look, lift = camera.look, 0.0
    x, y, z = backward(yaw, pitch)
    face = cast_ray(mesh, look.x, look.y, look.z, x, y, z, distance + 2, SEEN_THROUGH)[1]
    if face != MISS and mesh.triangles[face].nz > STEEPEST_FLOOR:
        ground = mesh.triangles[face]
        slope = atan2(-(ground.nx * x + ground.ny * y), ground.nz)
        lift = max(slope - pitch, 0.0) if slope > 15 * DEGREE else 0.0
    camera.lift += (lift - camera.lift) * 0.1
    pitch += camera.lift
    free = room_behind(mesh, look, yaw, pitch, distance)
    camera.blocked = free < distance
    camera.cut_off = camera.blocked and (camera.cut_off != 0 or free < min(camera.room, distance) - _SUDDEN)
    # In at once, and out slowly, or each lamp post would pump the view.
    camera.held_in = camera.blocked or camera.room < distance - 0.05
    creep = (distance - camera.room) * (0.04 if camera.blocked else 0.03) + 0.005
    camera.room = min(free, camera.room + creep) if camera.held_in else distance + 1
    room, rises_from = min(camera.room, distance), _rises_from(camera)
    if room < min(rises_from, distance):
        share = clamp((min(rises_from, distance) - room) / (rises_from - 1), 0.0, 1.0)
        pitch += max(atan2(_RISE_TO, room) - pitch, 0.0) * share
    return pitch, room
