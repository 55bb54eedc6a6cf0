"""What turns and zooms the follow camera: the right stick, a target, the way he faces, and a sprint."""

from coney.jit.kernels import kernel
from coney.sim.camera.state import BAND, Camera
from coney.sim.gaits import JOGGING, RUNNING, SPRINTING, WALKING
from coney.sim.inputs import STICK_REST, Button, Input
from coney.sim.limits import LONE, MAX_HUMANS
from coney.sim.maths import DEGREE, DT, atan2, clamp, heading_of, length, wrap
from coney.sim.seen import POSITION_STEPS, Frame, State
from coney.sim.state import Aiming, Human
from coney.sim.tuning import Tuning

# The speeds from which the nearest gait is each of these.
HANDS_OFF_TICKS = 10
_SPRINT_ZOOM_TICKS, _SPRINT_LINGER_TICKS = 15, 8
_SPRINT_PITCH = 7 * DEGREE
_SPRINT_ENEMY_METRES = 12.0
NO_ENEMY = 1e9


@kernel
def nearest_enemy(me: Human, frame: Frame) -> float:
    nearest = NO_ENEMY
    for index in range(frame.human_end):
        other = frame.entities[index]
        hostile = other.gang == LONE or me.gang == LONE or me.enemies >> other.gang & 1
        if other.generation and hostile and other.state < State.DYING and other.player != me.player:
            nearest = min(nearest, length(other.x / POSITION_STEPS - me.x, other.y / POSITION_STEPS - me.y))
    return nearest


@kernel
def stick_turn(pad: Input, speed: float) -> tuple[float, float]:
    """Yaw and pitch for one tick, in radians."""
    yaw = pitch = 0.0
    if pad.buttons & Button.R2:  # the stick is choosing an order
        return yaw, pitch
    if pad.right_x <= 64:
        yaw = 60 + 90 * (64 - pad.right_x) / 64
    elif pad.right_x >= 176:
        yaw = -60 - 90 * (pad.right_x - 176) / 79
    # Up looks up, as with the mouse. The original's was inverted, which is a setting here.
    if pad.right_y <= 8:
        pitch = -55 - 30 * (8 - pad.right_y) / 8
    elif pad.right_y >= 232:
        pitch = 55 + 30 * (pad.right_y - 232) / 23
    return yaw * speed * DEGREE * DT, pitch * speed * DEGREE * DT


@kernel
def zoom_edge(tuning: Tuning, zoom: int) -> float:
    return tuning.camera_near if zoom == 0 else tuning.camera_distance if zoom == 1 else tuning.camera_far - BAND


@kernel
def ease_band(camera: Camera, tuning: Tuning, me: Human, enemy: float, locked: bool) -> None:
    """Move the band's near edge, and the pitch with it in a sprint."""
    was = camera.sprinting > 0
    if camera.no_sprint_zoom:
        camera.sprinting = 0
    elif (
        length(me.vx, me.vy) >= SPRINTING
        and (enemy == NO_ENEMY or enemy < _SPRINT_ENEMY_METRES)
        and not camera.by_mouse
    ):
        camera.sprinting = _SPRINT_LINGER_TICKS
    elif was:
        camera.sprinting -= 1
    sprinting = camera.sprinting > 0
    if sprinting != was:
        if sprinting and camera.zoom_ticks == 0:
            camera.resting_pitch = camera.pitch
        camera.zoom_ticks = _SPRINT_ZOOM_TICKS
    goal = (
        tuning.camera_lock_distance if locked else tuning.camera_near if sprinting else zoom_edge(tuning, camera.zoom)
    )
    gap = goal - camera.near
    if camera.zoom_ticks == 0:
        camera.near += gap * (3.5 if sprinting else 4.5) * DT
        return
    camera.zoom_ticks -= 1
    camera.near += gap * (min(abs(gap) / camera.zoom_ticks, 1.0) if camera.zoom_ticks else 1.0)
    pitch = _SPRINT_PITCH if sprinting else camera.resting_pitch
    camera.pitch += (pitch - camera.pitch) / max(camera.zoom_ticks, 1)


@kernel
def _auto_turn(camera: Camera, me: Human, pad: Input, fights: bool) -> float:
    speed = length(me.vx, me.vy)
    backing = abs(atan2(pad.left_x - STICK_REST, STICK_REST - pad.left_y)) > 157.5 * DEGREE
    if (
        camera.no_auto_follow
        or camera.held_in
        or backing
        or not (fights or WALKING <= speed < JOGGING or speed >= RUNNING)
    ):
        return 0.0
    off = wrap(me.heading - camera.view_yaw)
    degrees = abs(off) / DEGREE
    if degrees < 22.5 or degrees > 157.5:
        return 0.0
    rate = 45 + 2.444 * (degrees - 45) if degrees < 90 else 200.0
    if degrees > 100 and not me.in_stance:
        rate = 60 + 2.435 * (157.5 - degrees)
    return min(abs(off), rate * DEGREE * DT) * (1 if off > 0 else -1)


@kernel
def is_grappling(me: Human) -> bool:
    return bool(me.state == State.LEADING or me.state == State.FOLLOWING)


@kernel
def has_target(me: Human, frame: Frame) -> bool:
    return 0 <= me.target < MAX_HUMANS and frame.entities[me.target].generation != 0


@kernel
def framing_turn(camera: Camera, tuning: Tuning, me: Human, pad: Input, frame: Frame, locked: bool) -> float:
    """The yaw for one tick that keeps the action in view."""
    if me.aiming == Aiming.AT_PLACE:  # over a shoulder, so that he does not hide the mark
        off = wrap(me.heading - camera.view_yaw)
        return 0.2 * (abs(off) - 15 * DEGREE) * (1 if off > 0 else -1)
    if has_target(me, frame):
        x, y = frame.entities[me.target].x / POSITION_STEPS, frame.entities[me.target].y / POSITION_STEPS
        if locked:  # he stands a little to one side, where the player's back does not hide him
            off = wrap(heading_of(x - me.x, y - me.y) - camera.view_yaw)
            excess = (abs(off) - 27 * DEGREE) * (1 if off > 0 else -1)
            return clamp(0.455 * excess, -640 * DEGREE * DT, 640 * DEGREE * DT) if abs(excess) > 2 * DEGREE else 0.0
        off = wrap(heading_of(x - camera.held.x, y - camera.held.y) - camera.view_yaw)
        excess = abs(off) - 0.4 * tuning.camera_field_of_view * DEGREE
        if excess > 0:
            return min(0.35 * excess, 270 * DEGREE * DT) * (1 if off > 0 else -1)
    return _auto_turn(camera, me, pad, has_target(me, frame) and not is_grappling(me)) * tuning.camera_auto_turn
