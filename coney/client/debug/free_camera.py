"""A camera that flies anywhere, and that the simulation knows nothing of."""

import math

from coney.assets.types import Vec3
from coney.client.input.pad import Pad
from coney.client.render.scene import View
from coney.sim.inputs import Button

_TURN = 2.2  # radians a second
_STEEPEST = 1.5
_HASTE = 4.0


class FreeCamera:
    def __init__(self, start: View) -> None:
        self.eye, self.fov, self.speed = start.eye, start.fov, 8.0
        dx, dy, dz = (aim - eye for aim, eye in zip(start.aim, start.eye, strict=True))
        self.yaw, self._pitch = math.atan2(-dx, dy), math.atan2(-dz, math.hypot(dx, dy))

    @property
    def view(self) -> View:
        return View(self.eye, self._moved(0.0, 1.0, 0.0), self.fov, follows=False)

    def turn(self, yaw: float, pitch: float) -> None:
        self.yaw, self._pitch = self.yaw + yaw, min(max(self._pitch + pitch, -_STEEPEST), _STEEPEST)

    def fly(self, pad: Pad, seconds: float) -> None:
        """The left stick moves it and the right turns it. R1 rises, L1 sinks and L2 hurries."""
        self.turn(-pad.right[0] * _TURN * seconds, -pad.right[1] * _TURN * seconds)
        metres = self.speed * seconds * (_HASTE if pad.buttons & Button.L2 else 1.0)
        rise = bool(pad.buttons & Button.R1) - bool(pad.buttons & Button.L1)
        self.eye = self._moved(pad.left[0] * metres, pad.left[1] * metres, rise * metres)

    def _moved(self, right: float, ahead: float, up: float) -> Vec3:
        (x, y, z), level = self.eye, ahead * math.cos(self._pitch)
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return x + right * cos - level * sin, y + right * sin + level * cos, z + up - ahead * math.sin(self._pitch)
