"""A whole scene, sampled on every frame. The server and its clients play from the same one."""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coney.assets.angles import angles_of
from coney.assets.skeleton import Array, multiply, rotate
from coney.assets.store import Kind
from coney.assets.types import NO_ROTATION, Clip, Quat, Vec3


class Cue(IntEnum):
    """The types of a scene's events, by the disc's numbers."""

    SOUNDTRACK = 13
    SOUND = 14
    PLACE = 21
    TURN = 22
    SHOW = 24
    HIDE = 25
    LENS = 26
    FADE_OUT = 27
    FADE_IN = 28
    LOOP = 29
    CALL = 31
    CAPTION = 41
    OTHER_SOUND = 71
    NAME_CARD = 73


class CaptionAction(IntEnum):
    SHOW = 0
    HIDE = 4
    SHOW_THROUGH_FADES = 6


class Event(NamedTuple):
    frame: int
    cue: int
    slot: int  # of the object whose track has it, or -1
    value: int
    sound: str  # this and `number` are two readings of the same four bytes
    number: float


class Lamp(NamedTuple):
    position: Vec3
    colour: Vec3
    reach: float


class Reel(NamedTuple):
    """The arrays have a row for each frame, one for the end, and a last one for where a skip leaves everything."""

    frames: int
    clips: tuple[Clip | None, ...]  # by role
    marks: Array  # (rows, roles, 4): x, y, z and heading
    objects: Array  # (rows, objects, 7): position and rotation
    cameras: Array  # likewise, for one camera or none. It looks along its +y
    fovs: Array  # (rows,)
    cuts: NDArray[np.bool_]  # (rows,): nothing may be blended from this frame to the next
    events: tuple[Event, ...] = ()  # in order, without those that the arrays already hold
    lamps: tuple[Lamp, ...] = ()

    @property
    def has_camera(self) -> bool:
        return bool(self.cameras.shape[1] > 0)

    @property
    def loop_point(self) -> int | None:
        return next((min(event.value, self.frames - 1) for event in self.events if event.cue == Cue.LOOP), None)

    def placed(self, position: Vec3, rotation: Quat) -> "Reel":
        """With the scene's origin at that place in the world."""
        if not any(position) and rotation == NO_ROTATION:
            return self
        turn = np.array(rotation) / size if 1e-6 < (size := math.hypot(*rotation)) < 1e6 else np.array(NO_ROTATION)

        def moved(points: Array) -> Array:
            return rotate(turn, points[..., :3]) + position

        objects, cameras = (
            np.concatenate([moved(poses), multiply(turn, poses[..., 3:])], axis=-1)
            for poses in (self.objects, self.cameras)
        )
        marks = np.concatenate([moved(self.marks), self.marks[..., 3:] + angles_of(turn)[0]], axis=-1)
        lamps = tuple(lamp._replace(position=tuple(moved(np.array(lamp.position)).tolist())) for lamp in self.lamps)
        return self._replace(marks=marks, objects=objects, cameras=cameras, lamps=lamps)


def turn_about_z(heading: float) -> Quat:
    return 0.0, 0.0, math.sin(heading / 2), math.cos(heading / 2)


REEL = Kind[Reel]("whole scene", simulation=True)
# Stands in for a scene that is missing or damaged, so that scripts still get their calls.
BLANK = Reel(1, (), np.zeros((3, 0, 4)), np.zeros((3, 0, 7)), np.zeros((3, 0, 7)), np.zeros(3), np.zeros(3, bool))
