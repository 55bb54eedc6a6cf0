"""Turns a view into matrices, for the shaders' `Frame` block and for culling."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coney.assets.types import Atmosphere, Vec3
from coney.client.render.batches import SKYLINE_DEPTH, Camera
from coney.client.render.culling import Sight
from coney.client.render.gpu import Buffer, gl
from coney.client.render.lighting import MOST_SUNS, Lighting
from coney.client.render.scene import View
from coney.client.render.scenery import FLICKER_CHANNELS
from coney.client.settings import BRIGHTNESS, DRAW_DISTANCE, FOG_SCALE, FOV_OFFSET, SHADOWS, Settings
from coney.jit.records import raw_bytes

NEAR, FAR = 0.1, 115.0
SHADOW_MAP_SIDE = 2048
_SHADOW_REACH = 22.0  # metres each way from the middle of the map, and twice that in depth
_SKY_PLANES, _SKYLINE_PLANES = (0.05, 5.0), (39.0, 560.0)
_CLOUD_RADIANS_PER_SECOND = -1 / 60

# As frame.glsl has it.
_FRAME = np.dtype(
    [
        ("cameras", np.float32, (len(Camera), 4, 4)),
        ("fog_colour", np.float32, 4),
        ("tint", np.float32, 4),
        ("fog", np.float32, 4),
        ("lens", np.float32, 4),
        ("world_ambient", np.float32, 4),
        ("object_ambient", np.float32, 4),
        ("sun_directions", np.float32, (MOST_SUNS, 4)),
        ("sun_colours", np.float32, (MOST_SUNS, 4)),
        ("flickers", np.float32, FLICKER_CHANNELS),
    ]
)


class Lens:
    def __init__(self, settings: Settings) -> None:
        self.sight = Sight.new()
        self._sight_floats = raw_bytes(self.sight)[8:].view(np.float32)
        self.matrix: NDArray[Any] = np.eye(4)  # world to clip space
        self.background: Vec3 = (0.0, 0.0, 0.0)
        self._settings = settings
        self._frame = np.zeros(1, _FRAME)
        self._fields = {name: self._frame[name][0] for name in _FRAME.names or ()}
        self._buffer = Buffer()
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, 0, self._buffer.name)

    def set_air(self, atmosphere: Atmosphere, lighting: Lighting) -> None:
        """All that changes only with the level or the settings."""
        fields, settings = self._fields, self._settings
        far = FAR * settings[DRAW_DISTANCE]
        starts = [min(start * settings[FOG_SCALE], 0.99) for start in (atmosphere.fog_start, 0.5)]  # humans keep 0.5
        fields["fog"][:3] = far, *(1 / (far - far * start) for start in starts)
        *tint, strength = (math.floor(255 * channel + 1e-6) for channel in atmosphere.tint)
        fields["tint"][:] = *(channel / 255 for channel in tint), strength * 128 // 255 / 128
        fields["fog_colour"][:3] = atmosphere.fog_colour
        self.background = tuple(
            fields["fog_colour"][:3] * (1 - fields["tint"][3]) + fields["tint"][:3] * fields["tint"][3]
        )
        lift = (settings[BRIGHTNESS] - BRIGHTNESS.default) / 255
        world_ambients = [atmosphere.world_ambient, *lighting.world_ambients]
        for name, colours in (("world_ambient", world_ambients), ("object_ambient", lighting.object_ambients)):
            fields[name][:3] = np.maximum(np.reshape(colours, (-1, 3)) + lift, 0).sum(axis=0)
        fields["sun_colours"][:] = 0
        for number, sun in enumerate(lighting.suns):
            fields["sun_directions"][number, :3] = sun.direction
            fields["sun_colours"][number, :3] = np.maximum(np.array(sun.colour) + lift, 0)
        self._shadow_axes = np.array(_axes((0, 0, 0), tuple(lighting.shadow_direction)))

    def aim(self, view: View, aspect: float, seconds: float, shake: float, flickers: NDArray[Any]) -> None:
        settings = self._settings
        fov = min(max(view.fov + view.follows * settings[FOV_OFFSET], 1), 150)
        half_height = math.tan(math.radians(fov) / 2) * 0.75
        half_width, reach = half_height * aspect, settings[DRAW_DISTANCE]
        focus = math.dist(view.eye, view.aim)
        sway = 0.014 * shake * focus * view.follows
        x, y, z = view.aim
        aim = x + sway * math.sin(71 * seconds), y + sway * math.sin(59 * seconds), z + sway * math.cos(83 * seconds)
        right, up, ahead = _axes(view.eye, aim)
        sides = [
            (half * forward + sign * sideways) / math.hypot(half, 1)
            for half, axis in ((half_width, right), (half_height, up))
            for sign in (1, -1)
            for forward, sideways in zip(ahead, axis, strict=True)
        ]
        self.sight.seconds = seconds
        limits = focus, FAR * reach, reach, 3.0 * settings[SHADOWS], view.follows
        floats = (*view.eye, *right, *up, *ahead, *sides, *limits)
        self._sight_floats[: len(floats)] = floats

        turn = np.array([(*right, 0), (*up, 0), (*ahead, 0), (0, 0, 0, 1)])
        placed = turn.copy()
        placed[:3, 3] = -turn[:3, :3] @ view.eye
        sine, cosine = math.sin(angle := _CLOUD_RADIANS_PER_SECOND * seconds), math.cos(angle)
        drift = np.array([(cosine, -sine, 0, 0), (sine, cosine, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)])
        cameras = self._fields["cameras"]
        cameras[Camera.MAIN] = self.matrix = _perspective(half_width, half_height, NEAR, FAR * reach) @ placed
        cameras[Camera.SKY] = _perspective(half_width, half_height, *_SKY_PLANES) @ turn
        cameras[Camera.CLOUDS] = cameras[Camera.SKY] @ drift
        cameras[Camera.SKYLINE] = _perspective(half_width, half_height, *_SKYLINE_PLANES) @ placed
        if settings[SHADOWS]:
            self._aim_sun(np.array(view.eye) + np.array(ahead) * _SHADOW_REACH * 0.6)
        self._fields["lens"][:] = half_width, half_height, NEAR, SKYLINE_DEPTH
        self._fields["flickers"][:] = flickers
        self._buffer.fill(self._frame)

    def _aim_sun(self, middle: NDArray[Any]) -> None:
        axes = self._shadow_axes / ((_SHADOW_REACH,), (_SHADOW_REACH,), (2 * _SHADOW_REACH,))
        sun = self._fields["cameras"][Camera.SUN]
        # The map moves by whole texels, or the edges of shadows would crawl.
        sun[:3, :3], sun[3, 3] = axes, 1
        sun[:3, 3] = -np.round(axes @ middle * SHADOW_MAP_SIDE / 2) * 2 / SHADOW_MAP_SIDE


def _axes(eye: Vec3, aim: Vec3) -> tuple[Vec3, Vec3, Vec3]:
    """Right, up and ahead. Looking straight up or down, +x is to the right."""
    distance = math.dist(eye, aim)
    x, y, z = ((to - start) / distance for start, to in zip(eye, aim, strict=True)) if distance else (0, 1, 0)
    level = math.hypot(x, y)
    right_x, right_y = (y / level, -x / level) if level > 1e-6 else (1, 0)
    return (right_x, right_y, 0), (right_y * z, -right_x * z, right_x * y - right_y * x), (x, y, z)


def _perspective(half_width: float, half_height: float, near: float, far: float) -> NDArray[Any]:
    depth = (0, 0, (far + near) / (far - near), 2 * far * near / (near - far))
    return np.array([(1 / half_width, 0, 0, 0), (0, 1 / half_height, 0, 0), depth, (0, 0, 1, 0)])
