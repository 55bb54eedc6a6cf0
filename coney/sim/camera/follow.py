"""The follow camera's tick, and its view for a frame. It drags a wanted place on a leash, and lags behind that."""

import numpy as np

from coney.jit.kernels import entry, kernel
from coney.jit.records import Vector
from coney.sim.camera import framing, walls
from coney.sim.camera.state import BAND, ZOOMS, Camera, approach, orbit_of, put, set_orbit
from coney.sim.collision import MISS, cast_ray, ground_below, push_sphere
from coney.sim.gaits import WALKING
from coney.sim.inputs import DISTANCE_STEPS, YAW_STEPS, Button, Input
from coney.sim.maths import DEGREE, PI, TAU, along, atan2, clamp, cos, heading_of, length, sin, wrap
from coney.sim.mesh import Mesh
from coney.sim.seen import Frame, State
from coney.sim.state import Aiming, Human, Trait
from coney.sim.tuning import Tuning

_BEHIND_TICKS, _EDGE_TICKS = 6, 12
_LOOK_BEHIND_METRES, _LOOK_BEHIND_CALM = 8.5, 20.0
_HIDDEN_RISE = 0.25
_AIMING_LAG, _GRAPPLE_LAG, _BLOCKED_LAG = 0.8, 0.05, 0.27
_LEAST_IMPACT, _LOCKED_SHAKE = 1.5, 0.66
_SHAKES, _SHAKE_TICKS = (0.5, 0.75, 1.0), (3, 5, 6)  # for a landing, one that hurts, and one that knocks out
_HASTE, _PEERING_TURN = 2.74, 92 * DEGREE
_SWAY, _SWAY_TICKS = 0.028, 16
_LOCKED_PITCH = 15 * DEGREE
_MOUSE_PITCHES = -25 * DEGREE, 70 * DEGREE


@kernel
def _limit_pitch(camera: Camera, pitch: float) -> float:
    if camera.by_mouse:
        return clamp(pitch, _MOUSE_PITCHES[0], _MOUSE_PITCHES[1])
    return clamp(pitch, atan2(-0.4, camera.near + BAND), (30 + 10 * camera.zoom) * DEGREE)


@kernel
def _reset(camera: Camera, tuning: Tuning, me: Human) -> None:
    camera.near, camera.pitch = framing.zoom_edge(tuning, camera.zoom), tuning.camera_pitch * DEGREE
    camera.view_yaw, camera.room = me.heading, camera.near
    camera.least = camera.most = camera.near
    camera.goal_ticks = camera.sprinting = camera.zoom_ticks = camera.hands_off = camera.escaped = 0
    put(camera.look, me.x, me.y, me.z + tuning.camera_height)
    put(camera.lead, 0.0, 0.0, 0.0)
    camera.aim = camera.look
    set_orbit(camera.wanted, camera.look, me.heading, camera.pitch, camera.near + BAND)
    camera.held = camera.wanted


@kernel
def _follow_feet(camera: Camera, tuning: Tuning, me: Human) -> None:
    """A climb moves the feet by metres in a tick, so the larger a step, the less of it is taken."""
    look, height = camera.look, me.z + tuning.camera_height + _HIDDEN_RISE * me.in_shadow
    x, y = look.x, look.y
    gap = length(length(me.x - x, me.y - y), height - look.z)
    approach(look, me.x, me.y, height, 1.0 if me.state == State.AIRBORNE else clamp(1 - 2 * (gap - 0.4), 0.2, 1.0))
    if camera.by_mouse:  # carried along, since a leash would turn it
        for eye in (camera.wanted, camera.held):
            put(eye, eye.x + look.x - x, eye.y + look.y - y, eye.z)


@kernel
def _hear_buttons(camera: Camera, me: Human, pad: Input, mesh: Mesh, enemy: float) -> None:
    pressed, camera.buttons = pad.buttons & ~camera.buttons, pad.buttons
    if pressed & Button.R3 and not camera.unsteered:
        camera.zoom = (camera.zoom + 1) % ZOOMS
    if pressed & Button.L3:
        camera.goal, camera.goal_ticks = me.heading, _BEHIND_TICKS
    airborne = me.state == State.AIRBORNE
    if airborne and not (camera.airborne or camera.by_mouse) and me.vz <= 0 and length(me.vx, me.vy) > 1:
        x, y = along(me.heading, 0.75)
        if ground_below(mesh, me.x + x, me.y + y, me.z, 1.5)[1] == MISS:
            camera.goal, camera.goal_ticks = heading_of(me.vx, me.vy), _EDGE_TICKS
            camera.peering = length(me.vx, me.vy) < _HASTE
            if camera.peering:  # from the side, or the ledge would hide him
                left = walls.room_behind(mesh, camera.look, camera.goal + _PEERING_TURN, 0.0, camera.near)
                right = walls.room_behind(mesh, camera.look, camera.goal - _PEERING_TURN, 0.0, camera.near)
                camera.goal += _PEERING_TURN if left >= right else -_PEERING_TURN
    camera.airborne, camera.peering = airborne, camera.peering and airborne
    # R1 is also the block, so it looks behind only when there is nobody to block, to hold or to uncuff.
    button, wheels = camera.behind_button, (Button.L1 | Button.R1) * (me.traits & Trait.WHEELCHAIR != 0)
    asks = pad.buttons & button & ~wheels != 0
    if button & Button.R1:
        asks = asks and pad.buttons == button and not camera.by_mouse and enemy > _LOOK_BEHIND_CALM
        asks = asks and me.state != State.BUSY and not framing.is_grappling(me)
    if pressed & button:
        camera.behind_heading = me.heading
    asks = asks and abs(wrap(me.heading - camera.behind_heading)) <= PI / 4
    camera.looks_behind = asks and (camera.looks_behind != 0 or pressed & button != 0)


@kernel
def _swing(camera: Camera, tuning: Tuning, me: Human, pad: Input, frame: Frame, mesh: Mesh, locked: bool) -> None:
    """Move the wanted place."""
    yaw, _, distance = orbit_of(camera.wanted, camera.look)
    distance = clamp(distance, camera.near + BAND * camera.by_mouse, camera.near + BAND)
    turn, tilt = framing.stick_turn(pad, 0.0 if camera.unsteered else tuning.camera_turn_speed / 150)
    camera.hands_off = framing.HANDS_OFF_TICKS if turn or tilt else max(camera.hands_off - 1, 0)
    if turn:
        camera.goal_ticks = 0
    if not (camera.hands_off or camera.goal_ticks or camera.by_mouse):
        yaw += framing.framing_turn(camera, tuning, me, pad, frame, locked)
        yaw += walls.sidestep(camera, mesh, me.heading, yaw, camera.pitch + camera.lift, distance)
        if not me.aiming and me.state != State.LEADING:
            walls.escape(camera, mesh, yaw, camera.pitch + camera.lift, distance)
        if locked:
            camera.pitch = _LOCKED_PITCH
    if camera.goal_ticks:
        yaw += wrap(camera.goal - yaw) / camera.goal_ticks
    camera.pitch = _limit_pitch(camera, camera.pitch + tilt)
    pitch = _limit_pitch(camera, PI) - 5 * DEGREE if camera.peering else camera.pitch
    set_orbit(camera.wanted, camera.look, yaw + turn, pitch, distance)


@kernel
def _lag_share(camera: Camera, tuning: Tuning, me: Human) -> float:
    camera.haste = max(_BLOCKED_LAG - tuning.camera_lag, 0.0) if camera.blocked else camera.haste * 0.995
    if me.aiming:
        return _AIMING_LAG
    # So far behind a stick that turns it, it would be lapped.
    return _GRAPPLE_LAG if framing.is_grappling(me) and not camera.hands_off else tuning.camera_lag + camera.haste


@kernel
def _shake(camera: Camera, tuning: Tuning, me: Human, locked: bool) -> None:
    if me.impact > _LEAST_IMPACT:
        level = int(me.impact > tuning.move_hurt_speed) + int(me.impact > tuning.move_death_speed)
        camera.shake_goal, camera.shake_ticks = _SHAKES[level] * (_LOCKED_SHAKE if locked else 1.0), _SHAKE_TICKS[level]
    camera.shake += (camera.shake_goal * (camera.shake_ticks > 0) - camera.shake) * 0.65
    camera.shake_ticks = max(camera.shake_ticks - 1, 0)


@kernel
def _lag(camera: Camera, share: float) -> None:
    """Move the held place."""
    held, wanted, far = camera.held, camera.wanted, camera.near + BAND
    approach(held, wanted.x, wanted.y, wanted.z, 1.0 if camera.goal_ticks else min(share, 1.0))
    camera.goal_ticks = max(camera.goal_ticks - 1, 0)
    least, most = camera.near - max(0.05 * camera.near, 0.2), far + max(0.06 * far, 0.35)
    camera.least = min(least, camera.least + (least - camera.least) * 0.01)
    camera.most = max(most, camera.most + (most - camera.most) * 0.01)
    yaw, pitch, distance = orbit_of(held, camera.look)
    set_orbit(held, camera.look, yaw, pitch, clamp(distance, camera.least, camera.most))


@kernel
def _aim(camera: Camera, me: Human, mesh: Mesh) -> None:
    """The aim leads him, so that there is more to see on the side that he faces."""
    look, speed, facing = camera.look, length(me.vx, me.vy), abs(cos(me.heading - camera.view_yaw))
    reach = max(0.75, 0.15 * camera.near) * (1 - 0.5 * facing) * min(camera.room / camera.near, 1.0)
    x, y = along(me.heading, 1.0)
    free = cast_ray(mesh, look.x, look.y, look.z, x, y, 0.0, reach + 1, walls.SEEN_THROUGH)[0]
    reach = 0.0 if camera.by_mouse else max(free - 1, 0.0)
    low = me.state >= State.DOWN
    approach(camera.lead, x * reach, y * reach, -0.6 * low, 0.35)
    x, y, z = look.x + camera.lead.x, look.y + camera.lead.y, look.z + camera.lead.z
    across, haste = (1 - facing) * (speed > WALKING + 0.1), max(0.0, (speed - WALKING) / 10.245)
    share = 0.06 * (1 + 0.5 * across) * (1 + haste * (0.1875 + 0.5625 * across))
    trailing = length(x - camera.aim.x, y - camera.aim.y) > reach
    camera.aim_share += (share * (2.5 if speed > _HASTE and trailing else 1.0) - camera.aim_share) * 0.03
    approach(camera.aim, x, y, z, max(camera.aim_share, 0.06))
    # However it trails, he stays in the picture.
    off = length(length(camera.aim.x - look.x, camera.aim.y - look.y), camera.aim.z - look.z)
    allowed = 0.0 if camera.by_mouse else 0.28 * min(camera.room, camera.near + BAND)
    if off > allowed:
        approach(camera.aim, look.x, look.y, look.z, 1 - allowed / off)


@kernel
def _take_shot(camera: Camera, me: Human, mesh: Mesh, cut: bool) -> None:
    shot, look, aim = camera.shots[1], camera.look, camera.aim
    camera.shots[0] = shot
    yaw, pitch, distance = orbit_of(camera.held, look)
    camera.view_yaw, camera.view_pitch, _ = orbit_of(camera.held, aim)
    if camera.looks_behind:
        yaw, distance = me.heading + PI, _LOOK_BEHIND_METRES
    if cut:
        camera.room = distance
    shot.yaw = yaw
    shot.pitch, shot.distance = walls.fit(camera, mesh, yaw, pitch, distance)
    put(shot.look, look.x - me.x, look.y - me.y, look.z - me.z)
    camera.sway = wrap(camera.sway + TAU / _SWAY_TICKS) if camera.sprinting else 0.0
    x, y = along(yaw + PI / 2, _SWAY * sin(camera.sway))
    put(shot.aim, aim.x + x - me.x, aim.y + y - me.y, aim.z - me.z)
    if cut:
        camera.shots[0] = shot


@entry
def step_camera(camera: Camera, tuning: Tuning, me: Human, pad: Input, frame: Frame, mesh: Mesh) -> None:
    """After his own step. `frame` is the others as he sees them."""
    life, looked_behind = me.generation << 8 | me.warps & 0xFF, camera.looks_behind
    strayed = length(camera.held.x - me.x, camera.held.y - me.y) > 1.3 * tuning.camera_far + 1
    cut = life != camera.life or strayed or abs(camera.held.z - me.z) > 30
    if cut:
        camera.life = life
        _reset(camera, tuning, me)
    enemy = framing.nearest_enemy(me, frame)
    locked = pad.buttons & Button.L1 != 0 and framing.has_target(me, frame) and me.aiming != Aiming.AT_PLACE
    _hear_buttons(camera, me, pad, mesh, enemy)
    framing.ease_band(camera, tuning, me, enemy, locked)
    _follow_feet(camera, tuning, me)
    _swing(camera, tuning, me, pad, frame, mesh, locked)
    _lag(camera, _lag_share(camera, tuning, me))
    _shake(camera, tuning, me, locked)
    _aim(camera, me, mesh)
    _take_shot(camera, me, mesh, cut or looked_behind != camera.looks_behind)


@entry
def turn_camera(camera: Camera, turn: float, tilt: float) -> None:
    """At once, between ticks, as a mouse does."""
    tilt = _limit_pitch(camera, camera.pitch + tilt) - camera.pitch
    camera.pitch += tilt
    camera.view_yaw = wrap(camera.view_yaw + turn)
    for eye in (camera.wanted, camera.held):
        yaw, pitch, distance = orbit_of(eye, camera.look)
        set_orbit(eye, camera.look, yaw + turn, pitch + tilt, distance)
    for index in range(2):
        camera.shots[index].yaw += turn
        camera.shots[index].pitch += tilt


@entry
def write_view(camera: Camera, pad: Input) -> None:
    pad.yaw = round(camera.view_yaw / TAU * YAW_STEPS) % YAW_STEPS
    pad.pitch = round(camera.view_pitch / TAU * YAW_STEPS)
    pad.distance = round(camera.shots[1].distance * DISTANCE_STEPS)


@entry
def frame_view(camera: Camera, mesh: Mesh, x: float, y: float, z: float, blend: float, out: Vector[np.float64]) -> None:
    """The eye and the aim between the last two ticks, for feet that are drawn at (x, y, z)."""
    before, now, look, eye = camera.shots[0], camera.shots[1], camera.spare[0], camera.spare[1]
    put(look, before.aim.x + x, before.aim.y + y, before.aim.z + z)
    approach(look, now.aim.x + x, now.aim.y + y, now.aim.z + z, blend)
    out[3], out[4], out[5] = look.x, look.y, look.z
    put(look, before.look.x + x, before.look.y + y, before.look.z + z)
    approach(look, now.look.x + x, now.look.y + y, now.look.z + z, blend)
    yaw, pitch = before.yaw + wrap(now.yaw - before.yaw) * blend, before.pitch + (now.pitch - before.pitch) * blend
    distance = before.distance + (now.distance - before.distance) * blend
    set_orbit(eye, look, yaw, pitch, walls.room_behind(mesh, look, yaw, pitch, distance))
    push_x, push_y = push_sphere(mesh, eye.x, eye.y, eye.z, walls.CLEARANCE, walls.SEEN_THROUGH)
    out[0], out[1], out[2] = eye.x + push_x, eye.y + push_y, eye.z
