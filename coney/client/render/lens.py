"""Turns a view into matrices, for the shaders' `Frame` block and for culling."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coney.assets.types import Atmosphere, Vec3
from coney.client.render.aiming import NEAR, Camera, aim_cameras
from coney.client.render.batches import SKYLINE_DEPTH
from coney.client.render.culling import Direction, Sight
from coney.client.render.gpu import Buffer, gl
from coney.client.render.lighting import MOST_SUNS, Lighting
from coney.client.render.scene import View
from coney.client.render.scenery import FLICKER_CHANNELS
from coney.client.settings import BRIGHTNESS, DRAW_DISTANCE, FOG_SCALE, FOV_OFFSET, SHADOWS, Settings

FAR = 115.0
_SWAY = 0.014  # radians, at the hardest shake
_SHADOW_MARGIN = 3.0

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
        self._sun, self._points = Direction.new(), np.zeros((2, 3))
        self.background: Vec3 = (0.0, 0.0, 0.0)
        self._settings = settings
        self._frame = np.zeros(1, _FRAME)
        self._fields = {name: self._frame[name][0] for name in _FRAME.names or ()}
        self.matrix: NDArray[Any] = self._fields["cameras"][Camera.MAIN]  # world to clip space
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
        self._sun.x, self._sun.y, self._sun.z = lighting.shadow_direction
        self.sight.far, self.sight.reach = far, settings[DRAW_DISTANCE]
        self.sight.margin = _SHADOW_MARGIN * settings[SHADOWS]

    def aim(self, view: View, aspect: float, seconds: float, shake: float, flickers: NDArray[Any]) -> None:
        fields, sight = self._fields, self.sight
        fov = min(max(view.fov + view.follows * self._settings[FOV_OFFSET], 1), 150)
        half_height = math.tan(math.radians(fov) / 2) * 0.75
        sight.seconds, sight.follows, self._points[:] = seconds, view.follows, (view.eye, view.aim)
        halves = half_height * aspect, half_height
        aim_cameras(fields["cameras"], sight, self._sun, self._points, *halves, _SWAY * shake * view.follows, view.roll)
        fields["lens"][:], fields["flickers"][:] = (*halves, NEAR, SKYLINE_DEPTH), flickers
        self._buffer.fill(self._frame)
