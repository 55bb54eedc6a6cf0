"""The view of each frame: the follow camera on the own human or on someone watched, or a script's camera."""

import math
from typing import cast

import numpy as np

from coney.assets.timing import TICK_HZ
from coney.assets.types import Vec3
from coney.client.render.scene import View
from coney.net.picture import Picture
from coney.net.session import Session
from coney.sim.camera.follow import frame_view, step_camera, turn_camera, write_view
from coney.sim.camera.state import Camera
from coney.sim.cards import CameraFeature, CameraSubject, CameraSwitch, FollowCameraTurn, LookBehind, ScriptCamera
from coney.sim.inputs import YAW_STEPS, Button, Input
from coney.sim.limits import HISTORY_TICKS, MAX_ENTITIES, MAX_HUMANS, NOBODY
from coney.sim.seen import HEADING_STEPS, POSITION_STEPS, Frame, State
from coney.sim.state import Human


def _between(start: Vec3, end: Vec3, share: float) -> Vec3:
    x, y, z = (first + (last - first) * share for first, last in zip(start, end, strict=True))
    return x, y, z


def _scripted_view(card: ScriptCamera, picture: Picture) -> View:
    if not 0 <= card.target < MAX_ENTITIES:
        return View(card.eye, card.aim, card.fov, follows=False)
    target, (x, y, z) = picture.entities[card.target], card.eye
    angle = math.radians(card.degrees_per_second * (picture.tick - card.since) / TICK_HZ)
    x, y = x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)
    feet = np.array((target.x, target.y, target.z), float)
    return View(tuple(np.add(feet, (x, y, z))), tuple(feet + card.aim), card.fov, follows=False)


class CameraRig:
    def __init__(self, session: Session) -> None:
        self.subject = NOBODY  # the human that it follows
        self.follow = Camera.new()
        self._session = session
        self._watched = Human.new()
        self._subjects: dict[int, CameraSubject] = {}
        self._points = np.zeros((2, 3))
        self._card: ScriptCamera | None = None
        self._latest = self._blends_from = View((0, -5, 2), (0, 0, 1))
        self.step(Input.new())

    def steer(self, yaw: float, pitch: float, by_mouse: bool) -> None:
        """Turn it at once, in radians."""
        free = not self.follow.unsteered
        self.follow.by_mouse = by_mouse and free
        if free and (yaw or pitch):
            turn_camera(self.follow, yaw, pitch)

    def obey(self, cue: FollowCameraTurn) -> None:
        yaw, pitch = cue.heading - self.follow.shots[1].yaw, cue.pitch - self.follow.pitch
        turn_camera(self.follow, yaw * cue.sets_heading, pitch * cue.sets_pitch)

    def heed(
        self, subjects: dict[int, CameraSubject], behind: LookBehind | None, switches: dict[int, CameraSwitch]
    ) -> None:
        follow, off = self.follow, {feature for feature, switch in switches.items() if not switch.on}
        buttons = 0 if CameraFeature.LOOK_BEHIND in off else behind.buttons & 0xFFFF if behind else Button.R1
        self._subjects, follow.behind_button, follow.unsteered = subjects, buttons, CameraFeature.STEERING in off
        follow.no_sprint_zoom, follow.no_auto_follow = (
            CameraFeature.SPRINT_ZOOM in off,
            CameraFeature.AUTO_FOLLOW in off,
        )

    def write(self, pad: Input, card: ScriptCamera | None) -> None:
        """The stick is turned by whichever camera the player is looking through."""
        write_view(self.follow, pad)
        if card:
            view = _scripted_view(card, self._session.picture)
            east, north, up = np.subtract(view.aim, view.eye)
            pad.yaw = round(math.atan2(-east, north) / math.tau * YAW_STEPS) % YAW_STEPS
            pad.pitch = round(math.atan2(-up, math.hypot(east, north)) / math.tau * YAW_STEPS)

    def step(self, pad: Input) -> None:
        session = self._session
        frame, own = session.history.frames[session.view_tick % HISTORY_TICKS], session.own
        asked = self._subjects.get(session.own_id + 1) or self._subjects.get(0)
        if asked and 0 <= asked.human < MAX_HUMANS and frame.entities[asked.human].generation:
            self.subject = asked.human
            own = own if own is not None and asked.human == session.own_id else self._seen_in(frame)
        elif own is None:
            own = self._watch(frame, wants_next=bool(pad.buttons & ~self.follow.buttons & Button.SQUARE))
        else:
            self.subject = session.own_id
        step_camera(self.follow, session.simulation.rules.tuning, own, pad, frame, session.simulation.mesh)

    def view(self, picture: Picture, feet: Vec3, card: ScriptCamera | None) -> View:
        if card is not self._card:
            self._card, self._blends_from = card, self._latest
        if card is None:
            simulation = self._session.simulation
            frame_view(self.follow, simulation.mesh, *feet, self._session.blend, self._points.reshape(-1))
            eye, aim = cast(list[Vec3], list(map(tuple, self._points.tolist())))
            self._latest = View(eye, aim, simulation.tuning.camera_field_of_view, shake=float(self.follow.shake))
        elif (share := (picture.tick - card.since) / card.blend_ticks if card.blend_ticks > 0 else 1) >= 1:
            self._latest = _scripted_view(card, picture)
        else:
            start, end, share = self._blends_from, _scripted_view(card, picture), max(share, 0)
            fov = start.fov + (end.fov - start.fov) * share
            self._latest = View(_between(start.eye, end.eye, share), _between(start.aim, end.aim, share), fov, False)
        return self._latest

    def _watch(self, frame: Frame, wants_next: bool) -> Human:
        """With no human of his own, a player watches one who is still in the fight."""
        humans, watched = frame.entities[: frame.human_end], self._watched
        standing = np.flatnonzero((humans["generation"] != 0) & (humans["state"] < State.OUT.value))
        if not len(standing):
            return watched
        if wants_next or self.subject not in standing:
            self.subject = int(standing[standing.searchsorted(self.subject + 1) % len(standing)])
        return self._seen_in(frame)

    def _seen_in(self, frame: Frame) -> Human:
        seen, watched = frame.entities[self.subject], self._watched
        watched.generation, watched.warps, watched.state = self.subject << 8 | seen.generation, seen.warps, seen.state
        watched.x, watched.y, watched.z = seen.x / POSITION_STEPS, seen.y / POSITION_STEPS, seen.z / POSITION_STEPS
        watched.heading = seen.heading * math.tau / HEADING_STEPS
        return watched
