"""Keeps the follow camera out of the level's walls. Fences and railings are seen through."""

from coney.assets.types import SurfaceFlag
from coney.jit.kernels import kernel
from coney.sim.camera.state import Camera, Point, backward
from coney.sim.collision import MISS, cast_ray
from coney.sim.maths import DEGREE, atan2, clamp
from coney.sim.mesh import STEEPEST_FLOOR, Mesh

SEEN_THROUGH = SurfaceFlag.NO_CAMERA.value
CLEARANCE = 0.25  # of the eye from a wall, which is more than the near plane's corners reach
_PROBE = 5.5 * DEGREE
_CRAMPED, _ROOMY = 1.3, 2.6
_ESCAPE_STEP, _ESCAPE_STEPS, _ESCAPE_TICKS = 15 * DEGREE, 8, 10
_RISE_FROM, _RISE_TO = 3.0, 0.685  # nearer than the first, it climbs toward the second above what it looks at


@kernel
def room_behind(mesh: Mesh, look: Point, yaw: float, pitch: float, distance: float) -> float:
    """How far back the eye can be, up to `distance`."""
    x, y, z = backward(yaw, pitch)
    free, face = cast_ray(mesh, look.x, look.y, look.z, x, y, z, distance + CLEARANCE, SEEN_THROUGH)
    return distance if face == MISS else max(free - CLEARANCE, free / 2)


@kernel
def sidestep(camera: Camera, mesh: Mesh, yaw: float, pitch: float, distance: float) -> float:
    """The yaw for one tick away from a wall that is closing in. With his back to one, it sets a heading goal."""
    ahead = room_behind(mesh, camera.look, yaw, pitch, distance)
    if ahead < _CRAMPED:
        for step in range(2, 2 * _ESCAPE_STEPS + 2):
            goal = yaw + step // 2 * _ESCAPE_STEP * (1 if step % 2 else -1)
            if room_behind(mesh, camera.look, goal, pitch, _ROOMY) >= _ROOMY:
                camera.goal, camera.goal_ticks = goal, _ESCAPE_TICKS
                break
        return 0.0
    imbalance = 0.0
    for step in range(1, 4):
        left = room_behind(mesh, camera.look, yaw + step * _PROBE, pitch, distance)
        imbalance += (left - room_behind(mesh, camera.look, yaw - step * _PROBE, pitch, distance)) / distance
    return 0.2 * imbalance * _PROBE if abs(imbalance) > 0.7 else 0.0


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
    # In at once, and out slowly, or each lamp post would pump the view.
    squeezed = camera.blocked or camera.room < distance - 0.05
    camera.room = min(free, camera.room + (distance - camera.room) * 0.05 + 0.02) if squeezed else distance + 1
    room = min(camera.room, distance)
    if room < min(_RISE_FROM, distance):
        share = clamp((min(_RISE_FROM, distance) - room) / (_RISE_FROM - 1), 0.0, 1.0)
        pitch += max(atan2(_RISE_TO, room) - pitch, 0.0) * share
    return pitch, room
