"""Natives for the one camera that flies along a path, which the original calls Poizo."""

from dataclasses import replace
from typing import NamedTuple

from coney.scripting.natives.cameras import Cameras, Shot, locked_shot, show, ticks_of
from coney.scripting.natives.table import native
from coney.scripting.stage import Phase, Stage

_MOST_POINTS = 8


class _Point(NamedTuple):
    shot: Shot | None  # None for a start from wherever the view is
    seconds: float  # to the next
    callback: str | None


class Flight:
    """Each leg is a glide to the next point, so clients need nothing but the usual card."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.handle = stage.handles.add(Shot("path", (0.0, 0.0, 0.0)))
        self.points: list[_Point] = []
        self.fov, self.callback = 0.0, ""
        self._next, self._due = 0, 0
        stage.part(Cameras).starters[self.handle] = self.take_off
        stage.each_tick(Phase.HUD, self._fly)

    def add(self, point: _Point) -> bool:
        if self.points:
            self.points[_MOST_POINTS - 1 :] = []
            self.points.append(point)
        return bool(self.points)

    def take_off(self) -> None:
        if self.points:
            self._show(self.points[0].shot, 0)
            self._next, self._due = 0, self._stage.tick + 1

    def _show(self, shot: Shot | None, seconds: float) -> None:
        if shot:
            show(self._stage, replace(shot, fov=self.fov), seconds)

    def _fly(self) -> None:
        stage = self._stage
        if stage.tick != self._due or stage.part(Cameras).active != self.handle or self._next >= len(self.points):
            return
        reached, self._next = self.points[self._next], self._next + 1
        is_last = self._next == len(self.points)
        if not is_last:
            self._show(self.points[self._next].shot, reached.seconds)
            self._due = stage.tick + max(ticks_of(reached.seconds), 1)
        stage.scheduler.call(reached.callback)
        if is_last:
            stage.scheduler.call(self.callback)


@native("CamSetupPoizo", partial=True)
def begin(stage: Stage, camera: int, seconds: float, callback: str | None, fov: float) -> int:
    """Begins a path at a camera's view, and returns the camera that flies along it once it is made active. The
    callback comes at the end. It flies straight from point to point, not on a curve."""
    flight, start = stage.part(Flight), stage.handles.find(camera, Shot)
    flight.points, flight.callback = [_Point(start, seconds, None)], callback or ""
    flight.fov = fov or (start.fov if start else Shot.fov)
    return flight.handle


@native("CamAddPoizoPoint")
def add_point(
    stage: Stage,
    position: list[float],
    heading: float,
    pitch: float,
    _roll: float,
    seconds: float,
    callback: str | None,
) -> bool:
    """Adds one of up to seven points to the path, with the time to the next and a function to call there."""
    return stage.part(Flight).add(_Point(locked_shot("", position, Shot.fov, heading, pitch), seconds, callback))


@native("CamAddPoizoPointCam")
def add_camera(stage: Stage, camera: int, seconds: float, callback: str | None) -> bool:
    """`CamAddPoizoPoint` with another camera's view."""
    shot = stage.handles.find(camera, Shot)
    return shot is not None and stage.part(Flight).add(_Point(shot, seconds, callback))


@native("CamReversePoizo", partial=True)
def reverse(stage: Stage, callback: str | None) -> bool:
    """Flies the path backward. The script must then choose the next camera."""
    flight = stage.part(Flight)
    legs = [*(point.seconds for point in flight.points[-2::-1]), 0.0]
    flight.points = [_Point(point.shot, leg, None) for point, leg in zip(flight.points[::-1], legs, strict=False)]
    flight.callback = callback or ""
    if stage.part(Cameras).active == flight.handle:
        flight.take_off()
    return bool(flight.points)
