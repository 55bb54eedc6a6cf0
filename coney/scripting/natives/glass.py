"""Natives for panes of glass."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from coney.assets.tables import ObjectType
from coney.assets.types import Surface, SurfaceFlag, Vec3
from coney.scripting import fixtures
from coney.scripting.fixtures import SHEET, Fixture, Fixtures, twin
from coney.scripting.messages import Message
from coney.scripting.natives.signature import NIL_HANDLE
from coney.scripting.natives.table import native
from coney.scripting.places import point, position_of
from coney.scripting.stage import Stage
from coney.sim.state import Jolt

_UNSEEN, _BROKEN_ALREADY = 15, (17, 18)  # types of glass
_LONGEST_SIDE, _LEAST_AREA = 100.0, 1e-4
_THICKEST_UPRIGHT = 0.3
_BODY_DAMAGE = 60
_DETOUR = 25.0


class Pane(Fixture):
    RTTI = 0x400

    def __init__(self, stage: Stage, kind: int, corners: tuple[Vec3, Vec3, Vec3], owned: Sequence[int] = ()) -> None:
        self._plan = kind, corners, owned
        self._across, self._up = np.subtract(corners[1], corners[0]), np.subtract(corners[2], corners[0])
        quad = np.array(corners[0]) + np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) @ np.array([self._across, self._up])
        self.middle = fixtures.rounded(quad.mean(axis=0))
        x, y, _ = max(self._across, self._up, key=lambda side: math.hypot(*side[:2]))
        block = fixtures.block_round(quad, math.atan2(y, x))
        origin, right, _, top = block.inward(quad)
        normal = np.cross(top - origin, right - origin)
        fit = fixtures.fit_of([right - origin, normal / np.linalg.norm(normal), top - origin, origin])
        upright, seen = block.size[1] <= _THICKEST_UPRIGHT, kind != _UNSEEN
        shards = ObjectType("shards" * seen, size=block.size, fit=fit)
        whole = replace(shards, model="pane" * seen, hit_points=1, solid=upright, fixed=True, brittle=True)
        name, self._shards = twin(stage, "pane", whole), twin(stage, "pane", shards)
        if fixtures.level_corners(stage, owned, self.middle) is None:
            owned = stage.simulation.live_mesh.add(fixtures.halves(quad), SurfaceFlag.NO_CAMERA, Surface.GLASS)
        super().__init__(stage, block, name, owned)
        self.mark(SHEET | SurfaceFlag.SEE_THROUGH | SurfaceFlag.BRITTLE | SurfaceFlag.SCREENED * upright)
        self.obstruct(_DETOUR)
        self.broken = False
        if kind in _BROKEN_ALREADY:
            self._give_way()

    def copy_to(self, stage: Stage) -> None:
        Pane(stage, *self._plan)

    def _give_way(self) -> None:
        self.broken, self.thing.hit_points = True, 0
        self.become(self._shards)
        self.mark(SurfaceFlag.ENABLED, on=False)
        self.obstruct(0)

    def jolted(self, by: int, jolt: Jolt, means: int) -> None:
        if not self.broken:
            self._give_way()
            self.sound("glass")
            self.burst("glass", self.middle, self._across * 0.4, self._up * 0.4)
            self.hurt_body(by, jolt, means, _BODY_DAMAGE)
            self.vandalised(by)
            self.stage.messages.send(self.handle, Message.REMOVED, self.handle, by)

    def wreck(self) -> None:
        self.jolted(NIL_HANDLE, Jolt.BLOW, -1)

    def break_glass(self, centre: Vec3, radius: float) -> None:
        if math.dist(centre, self.middle) <= radius:
            self.wreck()


@native("SpawnBreakableGlass")
def spawn_pane(
    stage: Stage, kind: int, corner: list[float], right: list[float], top: list[float], *rest: int
) -> int | None:
    """Makes a pane from a corner and the two next to it. Any blow, missile or flying body breaks it, and it gets
    message 2. Type 15 is unseen, and 17 and 18 start broken. It owns the two triangles, or without them makes its own.
    It has Coney's own look."""
    corners = point(corner), point(right), point(top)
    sides = np.subtract(corners[1:], corners[0])
    sound = np.abs(sides).max() <= _LONGEST_SIDE and np.linalg.norm(np.cross(*sides)) >= _LEAST_AREA
    return Pane(stage, kind, corners, rest[-2:]).handle if sound and fixtures.has_room(stage, 1) else None


def break_glass(stage: Stage, centre: Vec3, radius: float) -> None:
    for fixture in list(stage.part(Fixtures).by_handle.values()):
        if fixture.is_there:
            fixture.break_glass(centre, radius)


@native("BreakGlassInRadius")
def break_glass_near(stage: Stage, centre: int, radius: float) -> None:
    """Breaks the panes and the windows of the cars whose middles are within a distance of something."""
    if middle := position_of(stage, centre):
        break_glass(stage, middle, radius)
