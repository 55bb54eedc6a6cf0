"""Kernels that turn an eye and what it looks at into a `Sight` and each camera's matrix."""

import math
from enum import IntEnum

import numpy as np

from coney.client.render.culling import Direction, Sight
from coney.jit.kernels import entry, kernel
from coney.jit.records import Cube, Matrix

NEAR = 0.1
SHADOW_MAP_SIDE = 2048
_SHADOW_REACH = 22.0  # metres each way from the middle of the map, and twice that in depth
_SKY_PLANES, _SKYLINE_PLANES = (0.05, 5.0), (39.0, 560.0)
_CLOUD_RADIANS_PER_SECOND = -1 / 60


class Camera(IntEnum):
    """Rows of `cameras` in frame.glsl."""

    MAIN = 0
    SKY = 1
    CLOUDS = 2
    SKYLINE = 3
    SUN = 4


@kernel
def _look_along(sight: Sight, x: float, y: float, z: float) -> None:
    """Looking straight up or down, +x is to the right."""
    distance = math.sqrt(x * x + y * y + z * z)
    x, y, z = (x / distance, y / distance, z / distance) if distance > 0 else (0.0, 1.0, 0.0)
    level = math.sqrt(x * x + y * y)
    right_x, right_y = (y / level, -x / level) if level > 1e-6 else (1.0, 0.0)
    sight.right.x, sight.right.y, sight.right.z = right_x, right_y, 0.0
    sight.up.x, sight.up.y, sight.up.z = right_y * z, -right_x * z, right_x * y - right_y * x
    sight.ahead.x, sight.ahead.y, sight.ahead.z = x, y, z


@kernel
def _roll(right: Direction, up: Direction, sine: float, cosine: float) -> None:
    right.x, up.x = right.x * cosine - up.x * sine, right.x * sine + up.x * cosine
    right.y, up.y = right.y * cosine - up.y * sine, right.y * sine + up.y * cosine
    right.z, up.z = right.z * cosine - up.z * sine, right.z * sine + up.z * cosine


@kernel
def _set_row(camera: Matrix[np.float32], row: int, axis: Direction, scale: float, sight: Sight, placed: bool) -> None:
    x, y, z, eye = axis.x * scale, axis.y * scale, axis.z * scale, sight.eye
    camera[row, 0], camera[row, 1], camera[row, 2] = x, y, z
    camera[row, 3] = -(x * eye.x + y * eye.y + z * eye.z) if placed else 0.0


@kernel
def _project(
    camera: Matrix[np.float32], sight: Sight, halves: tuple[float, float], planes: tuple[float, float], placed: bool
) -> None:
    """A camera that is not `placed` stays at the origin, as the sky's does."""
    near, far = planes
    _set_row(camera, 0, sight.right, 1 / halves[0], sight, placed)
    _set_row(camera, 1, sight.up, 1 / halves[1], sight, placed)
    _set_row(camera, 2, sight.ahead, (far + near) / (far - near), sight, placed)
    _set_row(camera, 3, sight.ahead, 1.0, sight, placed)
    camera[2, 3] += 2 * far * near / (near - far)


@kernel
def _aim_sun(camera: Matrix[np.float32], sight: Sight, sun: Direction) -> None:
    """It borrows the sight's axes."""
    lead, eye, ahead = 0.6 * _SHADOW_REACH, sight.eye, sight.ahead
    x, y, z = eye.x + ahead.x * lead, eye.y + ahead.y * lead, eye.z + ahead.z * lead
    _look_along(sight, sun.x, sun.y, sun.z)
    _set_row(camera, 0, sight.right, 1 / _SHADOW_REACH, sight, False)
    _set_row(camera, 1, sight.up, 1 / _SHADOW_REACH, sight, False)
    _set_row(camera, 2, sight.ahead, 0.5 / _SHADOW_REACH, sight, False)
    camera[3, 3] = 1
    for row in range(3):
        # The map moves by whole texels, or the edges of shadows would crawl.
        middle = camera[row, 0] * x + camera[row, 1] * y + camera[row, 2] * z
        camera[row, 3] = -round(middle * SHADOW_MAP_SIDE / 2) * 2 / SHADOW_MAP_SIDE


@entry
def aim_cameras(
    cameras: Cube[np.float32],
    sight: Sight,
    sun: Direction,
    points: Matrix[np.float64],
    half_width: float,
    half_height: float,
    sway: float,
    roll: float,
) -> None:
    """`points` is the eye and the aim. The sight has its time and limits; this fills in the rest."""
    eye, seconds, halves = sight.eye, sight.seconds, (half_width, half_height)
    eye.x, eye.y, eye.z = points[0, 0], points[0, 1], points[0, 2]
    x, y, z = points[1, 0] - points[0, 0], points[1, 1] - points[0, 1], points[1, 2] - points[0, 2]
    sight.focus = math.sqrt(x * x + y * y + z * z)
    _look_along(sight, x, y, z)
    _aim_sun(cameras[Camera.SUN.value], sight, sun)
    sway *= sight.focus
    x, y, z = x + sway * math.sin(71 * seconds), y + sway * math.sin(59 * seconds), z + sway * math.cos(83 * seconds)
    _look_along(sight, x, y, z)
    _roll(sight.right, sight.up, math.sin(roll), math.cos(roll))
    for number in range(4):
        side, axis, half = sight.sides[number], sight.right if number < 2 else sight.up, halves[number // 2]
        sideways = (-1 if number % 2 else 1) / math.sqrt(half * half + 1)
        ahead, forward = sight.ahead, half * abs(sideways)
        side.x, side.y = ahead.x * forward + axis.x * sideways, ahead.y * forward + axis.y * sideways
        side.z = ahead.z * forward + axis.z * sideways
    _project(cameras[Camera.MAIN.value], sight, halves, (NEAR, 1.0 * sight.far), True)
    _project(cameras[Camera.SKYLINE.value], sight, halves, _SKYLINE_PLANES, True)
    _project(cameras[Camera.SKY.value], sight, halves, _SKY_PLANES, False)
    sky, clouds = cameras[Camera.SKY.value], cameras[Camera.CLOUDS.value]
    sine, cosine = math.sin(_CLOUD_RADIANS_PER_SECOND * seconds), math.cos(_CLOUD_RADIANS_PER_SECOND * seconds)
    for row in range(4):
        clouds[row, 0], clouds[row, 1] = (
            sky[row, 0] * cosine + sky[row, 1] * sine,
            sky[row, 1] * cosine - sky[row, 0] * sine,
        )
        clouds[row, 2], clouds[row, 3] = sky[row, 2], sky[row, 3]


@entry
def project_points(points: Matrix[np.float64], camera: Matrix[np.float32], width: float, height: float) -> None:
    """Replace each point of the world with its x and y from the top left of a picture of that size, and its depth."""
    for point in points:
        x, y, z = point[0], point[1], point[2]
        for column, row in enumerate((0, 1, 3)):
            point[column] = camera[row, 0] * x + camera[row, 1] * y + camera[row, 2] * z + camera[row, 3]
        depth = max(point[2], 1e-6)
        point[0], point[1] = (1 + point[0] / depth) * width / 2, (1 - point[1] / depth) * height / 2
