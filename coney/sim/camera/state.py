"""What the follow camera keeps. Yaw is the heading that it looks along, and pitch is positive from above."""

from typing import Annotated

from coney.jit.kernels import kernel
from coney.jit.records import F64, I32, Record, Rows
from coney.sim.inputs import Button
from coney.sim.maths import along, atan2, cos, heading_of, length, sin

BAND = 0.5  # from a zoom's near edge to its far one
ZOOMS = 3
GIVEN_UP = 2


class Point(Record):
    x: F64
    y: F64
    z: F64


class Shot(Record):
    """A tick's view, from the subject's feet, so that a frame can set it around him wherever he is drawn."""

    look: Point
    aim: Point
    yaw: F64  # of the eye about `look`
    pitch: F64
    distance: F64


class Camera(Record):
    by_mouse: I32  # the player aims it himself, so it never turns on its own
    unsteered: I32  # these three are switched by scripts
    no_sprint_zoom: I32
    no_auto_follow: I32
    life: I32 = -1  # tells a respawn or a teleport from a step
    buttons: I32
    zoom: I32 = 1
    look: Point
    wanted: Point
    held: Point
    lead: Point  # from `look` to what the aim follows
    aim: Point
    aim_share: F64
    pitch: F64  # the one that `wanted` is kept at
    near: F64  # the band's near edge
    least: F64  # the hard band
    most: F64
    hands_off: I32  # ticks until it frames things again
    goal: F64  # a heading to turn to
    goal_ticks: I32
    airborne: I32
    peering: I32  # down a drop that he has walked off
    sway: F64  # its phase, in a sprint
    sprinting: I32  # ticks for which the sprint zoom stays on
    zoom_ticks: I32  # left of the sprint zoom's move, in or out
    resting_pitch: F64
    room: F64  # how far back the walls let it be
    lift: F64  # pitch added to clear rising ground
    blocked: I32
    held_in: I32  # blocked, or not yet back out
    haste: F64  # added to the lag's share by a blocked view, and slow to wear off
    cut_off: I32  # something has come between it and him
    swing: I32  # the way that it is turning to see him again, or GIVEN_UP
    escaped: I32  # from the wall at his back, whose plane is this
    wall: Point
    wall_offset: F64
    shake: F64
    shake_goal: F64
    shake_ticks: I32
    looks_behind: I32
    behind_heading: F64  # his, as it began to
    behind_button: I32 = Button.R1.value
    view_yaw: F64  # toward the aim: what the left stick is turned by
    view_pitch: F64
    shots: Annotated[Rows[Shot], 2]  # the last tick's, then this one's
    spare: Annotated[Rows[Point], 2]  # since a kernel cannot allocate


@kernel
def put(point: Point, x: float, y: float, z: float) -> None:
    point.x, point.y, point.z = x, y, z


@kernel
def approach(point: Point, x: float, y: float, z: float, share: float) -> None:
    put(point, point.x + (x - point.x) * share, point.y + (y - point.y) * share, point.z + (z - point.z) * share)


@kernel
def backward(yaw: float, pitch: float) -> tuple[float, float, float]:
    """The direction from what is looked at to the eye."""
    x, y = along(yaw, -cos(pitch))
    return x, y, sin(pitch)


@kernel
def orbit_of(eye: Point, centre: Point) -> tuple[float, float, float]:
    """Yaw, pitch and distance."""
    x, y, rise = centre.x - eye.x, centre.y - eye.y, eye.z - centre.z
    return heading_of(x, y), atan2(rise, length(x, y)), length(length(x, y), rise)


@kernel
def set_orbit(eye: Point, centre: Point, yaw: float, pitch: float, distance: float) -> None:
    x, y, z = backward(yaw, pitch)
    put(eye, centre.x + x * distance, centre.y + y * distance, centre.z + z * distance)
