"""Rays and spheres against a level's mesh. A query gives a triangle's index, or MISS."""

import math

from coney.assets.types import SurfaceFlag
from coney.jit.kernels import kernel
from coney.sim.mesh import Mesh, Triangle

MISS = -1
_NEVER = 2.0  # a fraction of a move that is past its end
_SEAM = 1e-6  # rays count this far outside a triangle, so that none slips between two


@kernel
def cell_of(mesh: Mesh, x: float, y: float) -> tuple[int, int]:
    """The column and line of the nearest cell."""
    column, line = int((x - mesh.west) / mesh.cell_size), int((y - mesh.south) / mesh.cell_size)
    return min(max(column, 0), mesh.columns - 1), min(max(line, 0), mesh.lines - 1)


@kernel
def _ray_distance(face: Triangle, x: float, y: float, z: float, dx: float, dy: float, dz: float) -> float:
    """How far along the ray the triangle is, or -1."""
    ux, uy, uz = face.bx - face.ax, face.by - face.ay, face.bz - face.az
    vx, vy, vz = face.cx - face.ax, face.cy - face.ay, face.cz - face.az
    px, py, pz = dy * vz - dz * vy, dz * vx - dx * vz, dx * vy - dy * vx
    determinant = ux * px + uy * py + uz * pz
    if determinant < 1e-6 and not (determinant < -1e-6 and face.switches & SurfaceFlag.TWO_SIDED):
        return -1.0
    sx, sy, sz = x - face.ax, y - face.ay, z - face.az
    u = (sx * px + sy * py + sz * pz) / determinant
    if u < -_SEAM or u > 1 + _SEAM:
        return -1.0
    qx, qy, qz = sy * uz - sz * uy, sz * ux - sx * uz, sx * uy - sy * ux
    v = (dx * qx + dy * qy + dz * qz) / determinant
    if v < -_SEAM or u + v > 1 + _SEAM:
        return -1.0
    return (vx * qx + vy * qy + vz * qz) / determinant


@kernel
def cast_ray(
    mesh: Mesh, x: float, y: float, z: float, dx: float, dy: float, dz: float, reach: float, ignored: int
) -> tuple[float, int]:
    """The distance to the nearest triangle along a unit direction, or `reach`. `ignored` is a mask of SurfaceFlag."""
    nearest, found = reach, MISS
    low, high = min(z, z + dz * reach), max(z, z + dz * reach)
    first, _ = cell_of(mesh, x, y)
    last, _ = cell_of(mesh, x + dx * reach, y)
    step = 1 if last >= first else -1
    entered = 0.0
    for column in range(first, last + step, step):
        left = reach if column == last else (mesh.west + (column + max(step, 0)) * mesh.cell_size - x) / dx
        _, near_line = cell_of(mesh, x, y + dy * entered)
        _, far_line = cell_of(mesh, x, y + dy * left)
        for line in range(min(near_line, far_line), max(near_line, far_line) + 1):
            cell = line * mesh.columns + column
            for entry in range(mesh.cells[cell], mesh.cells[cell + 1]):
                face = mesh.triangles[mesh.cells[entry]]
                wanted = face.switches & (ignored | SurfaceFlag.ENABLED) == SurfaceFlag.ENABLED
                if wanted and face.bottom <= high and face.top >= low:
                    distance = _ray_distance(face, x, y, z, dx, dy, dz)
                    if 0 <= distance <= nearest:
                        nearest, found = distance, mesh.cells[entry]
        if nearest < left:
            break
        entered = left
    return nearest, found


@kernel
def ground_below(mesh: Mesh, x: float, y: float, z: float, depth: float) -> tuple[float, int]:
    """The height of the first triangle within `depth` under a point."""
    distance, found = cast_ray(mesh, x, y, z, 0.0, 0.0, -1.0, depth, 0)
    return z - distance, found


@kernel
def is_clear(mesh: Mesh, x: float, y: float, z: float, to_x: float, to_y: float, to_z: float, ignored: int) -> bool:
    dx, dy, dz = to_x - x, to_y - y, to_z - z
    distance = math.sqrt(dx * dx + dy * dy + dz * dz) + 1e-9
    return cast_ray(mesh, x, y, z, dx / distance, dy / distance, dz / distance, distance, ignored)[1] == MISS


@kernel
def facing_normal(face: Triangle, x: float, y: float, z: float) -> tuple[float, float, float]:
    """The normal on the side where a point is."""
    ahead = (x - face.ax) * face.nx + (y - face.ay) * face.ny + (z - face.az) * face.nz
    side = -1.0 if ahead < 0 else 1.0
    return face.nx * side, face.ny * side, face.nz * side


@kernel
def first_touch(x: float, y: float, z: float, dx: float, dy: float, dz: float, radius: float) -> float:
    """The fraction of a move at which a point comes within `radius` of the origin; above 1 if it never does."""
    outside = x * x + y * y + z * z - radius * radius
    if outside <= 0:
        return 0.0
    closing, speed = x * dx + y * dy + z * dz, dx * dx + dy * dy + dz * dz
    root = closing * closing - speed * outside
    return _NEVER if closing >= 0 or root < 0 else (-closing - math.sqrt(root)) / speed


@kernel
def _touch_edge(
    x: float, y: float, z: float, dx: float, dy: float, dz: float, ex: float, ey: float, ez: float, radius: float
) -> float:
    """`first_touch` for the edge from the origin to e, its start included."""
    size = ex * ex + ey * ey + ez * ez
    start, slide = (x * ex + y * ey + z * ez) / size, (dx * ex + dy * ey + dz * ez) / size
    side = first_touch(
        x - ex * start, y - ey * start, z - ez * start, dx - ex * slide, dy - ey * slide, dz - ez * slide, radius
    )
    return side if 0 <= start + slide * side <= 1 else first_touch(x, y, z, dx, dy, dz, radius)


@kernel
def _touch_face(face: Triangle, x: float, y: float, z: float, dx: float, dy: float, dz: float, radius: float) -> float:
    ahead = (x - face.ax) * face.nx + (y - face.ay) * face.ny + (z - face.az) * face.nz
    side = -1.0 if ahead < 0 and face.switches & SurfaceFlag.TWO_SIDED else 1.0
    ahead *= side
    closing = -(dx * face.nx + dy * face.ny + dz * face.nz) * side
    # A grazing move is let through, but only so deep: a body could otherwise creep through a long wall.
    if ahead < 1e-6 or closing <= (0.001 if ahead > radius / 2 else 1e-7) or ahead - closing > radius:
        return _NEVER
    fraction = max(0.0, (ahead - radius) / closing)
    px, py, pz = x + dx * fraction, y + dy * fraction, z + dz * fraction
    if _ray_distance(face, px, py, pz, -face.nx * side, -face.ny * side, -face.nz * side) >= 0:
        return fraction
    ax, ay, az, bx, by, bz, cx, cy, cz = face.ax, face.ay, face.az, face.bx, face.by, face.bz, face.cx, face.cy, face.cz
    return min(
        _touch_edge(x - ax, y - ay, z - az, dx, dy, dz, bx - ax, by - ay, bz - az, radius),
        _touch_edge(x - bx, y - by, z - bz, dx, dy, dz, cx - bx, cy - by, cz - bz, radius),
        _touch_edge(x - cx, y - cy, z - cz, dx, dy, dz, ax - cx, ay - cy, az - cz, radius),
    )


@kernel
def sweep_sphere(
    mesh: Mesh, x: float, y: float, z: float, dx: float, dy: float, dz: float, radius: float, ignored: int
) -> tuple[float, int]:
    """The fraction of a move that a sphere makes before it touches a wall that it is approaching."""
    nearest, found = 1.0, MISS
    west, south = cell_of(mesh, min(x, x + dx) - radius, min(y, y + dy) - radius)
    east, north = cell_of(mesh, max(x, x + dx) + radius, max(y, y + dy) + radius)
    low, high = min(z, z + dz) - radius, max(z, z + dz) + radius
    for line in range(south, north + 1):
        row = line * mesh.columns
        for entry in range(mesh.cells[row + west], mesh.cells[row + east + 1]):
            face = mesh.triangles[mesh.cells[entry]]
            wanted = face.is_wall and face.switches & (ignored | SurfaceFlag.ENABLED) == SurfaceFlag.ENABLED
            if wanted and face.bottom < high and face.top > low:
                fraction = _touch_face(face, x, y, z, dx, dy, dz, radius)
                if fraction < nearest:
                    nearest, found = fraction, mesh.cells[entry]
    return nearest, found


@kernel
def push_sphere(mesh: Mesh, x: float, y: float, z: float, radius: float, ignored: int) -> tuple[float, float]:
    """The level move that takes a sphere out of the wall that it is deepest in. Edges and corners never push."""
    deepest, push_x, push_y = 0.0, 0.0, 0.0
    west, south = cell_of(mesh, x - radius, y - radius)
    east, north = cell_of(mesh, x + radius, y + radius)
    for line in range(south, north + 1):
        row = line * mesh.columns
        for entry in range(mesh.cells[row + west], mesh.cells[row + east + 1]):
            face = mesh.triangles[mesh.cells[entry]]
            if face.is_wall and face.switches & (ignored | SurfaceFlag.ENABLED) == SurfaceFlag.ENABLED:
                nx, ny, nz = facing_normal(face, x, y, z)
                distance = _ray_distance(face, x, y, z, -nx, -ny, -nz)
                if distance >= 0 and radius - distance > deepest:
                    deepest = radius - distance
                    push_x, push_y = nx * deepest, ny * deepest
    return push_x, push_y
