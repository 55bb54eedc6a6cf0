"""Natives for doors and barriers. A door's own thing is its doorway, unseen. Its leaves are drawn, and meet nothing."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from coney.assets.angles import angles_of
from coney.assets.builtin.places.objects import LEAF_HEIGHT, LEAF_WIDTH
from coney.assets.tables import ObjectType
from coney.assets.types import LinkKind, Surface, SurfaceFlag, Vec3
from coney.scripting import door_types, fixtures
from coney.scripting.chores import Chores, LockPicking
from coney.scripting.disc.configuration import Configuration
from coney.scripting.door_types import DoorType
from coney.scripting.fixtures import SHEET, Block, Fixture, Fixtures, twin
from coney.scripting.handles import HumanId
from coney.scripting.messages import Message
from coney.scripting.natives.callbacks import Callbacks
from coney.scripting.natives.signature import NIL_HANDLE
from coney.scripting.natives.table import native
from coney.scripting.places import point, position_of
from coney.scripting.stage import Phase, Stage
from coney.sim.ai.paths import SHUT_COST, links_near
from coney.sim.anims import Anim
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.state import Jolt

_WIDE_OPEN = 170
_BREAKABLE_DETOUR, _LINK_RANGE = 10.0, 5.0
_USING, _USE_TICKS = 666, 20  # the disc's clip, and when in it the door gives


class Door(Fixture):
    def __init__(
        self, stage: Stage, name: str, kind: DoorType, hinge: Vec3, heading: float, owned: Sequence[int] = ()
    ) -> None:
        self._plan = name, kind, hinge, heading, owned
        self.kind, self._hinge = kind, Block(hinge, heading, (0, 0, 0))
        span = kind.width * max(len(kind.leaves), 1)
        corners = fixtures.level_corners(stage, owned, hinge)
        if is_own := corners is None:
            corners = self._hinge.outward([(0, 0, 0), (-span, 0, 0), (-span, 0, kind.height), (0, 0, kind.height)])
        x, y, _ = np.cross(corners[1] - corners[0], corners[2] - corners[0])
        block = fixtures.block_round(corners, math.atan2(-x, y))
        self._points = kind.hit_points
        self.locked, self.blocks, self._kept_angle = kind.locked, True, 0
        self._share = self._goal = 0.0  # of being open
        self._clears_at: int | None = None
        self._user: tuple[int, int] | None = None  # who is about to open it, and when
        self._leaves = self._hang(stage, block.size if kind.built_in else (span, 0, kind.height))
        # All three at once, so that clients know each type before they see it.
        passable = ObjectType("", size=block.size, fixed=True, usable=kind.by_hand)
        shut = replace(passable, hit_points=kind.hit_points, solid=True)
        self._passable, self._shut, self._with_lock = (
            twin(stage, name, each) for each in (passable, shut, replace(shut, usable=kind.opens))
        )
        if is_own:
            owned = stage.simulation.live_mesh.add(fixtures.halves(corners), 0, Surface.WOOD)
        super().__init__(stage, block, self._shut, owned)
        for leaf, place, turn in self._leaves:
            self.add_piece(leaf, point(self._hinge.outward(place).tolist()), heading + turn)
        self.mark(SHEET | SurfaceFlag.SCREENED)
        self.set_blocking(True)

    def _hang(self, stage: Stage, size: Vec3) -> list[tuple[str, Vec3, float]]:
        """Each leaf's type, and its place and turn from the hinge."""
        kind, leaves = self.kind, []
        for side, model in enumerate(kind.leaves):
            scales = size[0] / len(kind.leaves) / LEAF_WIDTH, 1, size[2] / LEAF_HEIGHT
            fit = fixtures.fit_of([*np.diag(scales), (0, 0, 0)]) if kind.built_in else None
            leaves.append((twin(stage, model, ObjectType(model, fit=fit)), (-size[0] * side, 0.0, 0.0), math.pi * side))
        return leaves

    def copy_to(self, stage: Stage) -> None:
        copy = Door(stage, *self._plan)
        copy.set_locked(self.locked)
        if self._goal:
            copy.swing(self._goal * _WIDE_OPEN)

    @property
    def is_open(self) -> bool:
        return self._goal != 0 and self._share == self._goal and not self.blocks

    def _show(self) -> None:
        self.become((self._with_lock if self.locked else self._shut) if self.blocks else self._passable)
        self.thing.hit_points = self._points * self.blocks
        verb = ("Close" if self._goal else "Open") if self.kind.by_hand else None
        self.offer("Pick the lock" if self.locked and self.blocks else verb, self.block.foot)

    def set_blocking(self, blocks: bool) -> None:
        self.blocks, self._clears_at = blocks, None
        self.mark(SurfaceFlag.ENABLED, blocks)
        self.obstruct((_BREAKABLE_DETOUR if self.kind.hit_points else SHUT_COST) * blocks)
        self._show()

    def set_locked(self, locked: bool) -> None:
        self.locked = locked and self.kind.opens and not self._goal
        if not self.locked:
            self.stage.part(Chores).stop_all_at(self.handle)
        self._show()

    def swing(self, degrees: float) -> None:
        """One that does not swing opens fully, or with 0 shuts."""
        kind, stage = self.kind, self.stage
        goal = degrees / _WIDE_OPEN if kind.swings else float(degrees != 0)
        if self.locked and kind.swings and goal:
            return
        if kind.opens and goal != self._goal:
            self._goal, self.locked = goal, False
            self.sound(kind.sounds[not goal])
            stage.part(_Moving).add(self)
            if goal and self._clears_at is None:
                self._clears_at = stage.tick + kind.ticks
        if kind.opens and not goal:
            self.set_blocking(True)
        self._show()

    def open_to(self, degrees: int) -> None:
        if self.locked:
            self._kept_angle = degrees
        elif self.kind.swings:
            self.swing(degrees)

    def open_for(self, human: int) -> None:
        if not self._goal and (place := position_of(self.stage, human)):
            self.swing(self._kept_angle or math.copysign(_WIDE_OPEN, self._hinge.inward(place)[1]))

    def open_soon_for(self, human: int) -> None:
        self._user = human, self.stage.tick + _USE_TICKS
        self.stage.part(_Moving).add(self)

    def _throw_open(self, human: int) -> None:
        """He is let through at once."""
        if not self.is_there:
            return
        self.set_locked(False)
        self.open_for(human)
        self.swing(self._goal * _WIDE_OPEN or _WIDE_OPEN)
        self.set_blocking(False)

    def move(self) -> bool:
        """A tick of its travel. False once it is at rest."""
        kind, things = self.kind, self.stage.world.things
        if self._user and self.stage.tick >= self._user[1]:
            self.open_for(self._user[0])
            self._user = None
        self._share += min(max(self._goal - self._share, -1 / kind.ticks), 1 / kind.ticks)
        if abs(self._goal - self._share) < 1e-6:
            self._share = self._goal
        for piece, (_, place, turn) in zip(self.pieces, self._leaves, strict=True):
            if (entity := self.stage.handles.thing(piece)) is not None:
                leaf, mirror = things[entity - MAX_HUMANS], -1 if turn else 1
                slid = np.multiply(kind.slide or (0, 0, 0), (mirror * self._share, 0, self._share))
                leaf.x, leaf.y, leaf.z = self._hinge.outward(slid + place)
                swung = mirror * math.radians(_WIDE_OPEN * self._share) * kind.swings
                leaf.heading = math.remainder(self._hinge.heading + turn + swung, math.tau)
        if self._clears_at is not None and self.stage.tick >= self._clears_at:
            self.set_blocking(False)
        return self._share != self._goal or self._clears_at is not None or self._user is not None

    def jolted(self, by: int, jolt: Jolt, means: int) -> None:
        if jolt != Jolt.HAND:
            self._suffer(by, 4 + 6 * (Jolt.RUSH if jolt == Jolt.BODY else jolt))
        elif self.locked:
            self.stage.part(Chores).begin(LockPicking, by, self.handle, lambda: self._throw_open(by))
        elif self._goal:
            self.swing(0)
        elif self.kind.by_hand:
            self._throw_open(by)

    def wreck(self) -> None:
        self._suffer(NIL_HANDLE, self._points)

    def _suffer(self, by: int, damage: int) -> None:
        stage, (width, _, height) = self.stage, self.block.size
        if not (self.blocks and self._points):
            return
        self._points = max(self._points - damage, 0)
        middle = self.block.outward((0, 0, height / 2))
        whole_door = self.block.outward([(width / 2, 0, 0), (0, 0, height / 2)]) - self.block.foot
        self.burst("splinters", middle, *whole_door * (0.2 if self._points else 0.8))
        self.sound("door_hit")
        if self._points:
            self._show()
        elif self.kind.bursts_open:
            self._points = self.kind.hit_points
            self._throw_open(by)
        else:
            breaker = stage.handles.human(by)
            self.clear_away()
            self.thing.hit_points = 0
            stage.simulation.break_thing(self.entity, NOBODY if breaker is None else breaker)  # which tells the scripts
            return
        self.vandalised(by)
        stage.messages.send(self.handle, Message.DAMAGED, self.handle, by, damage)


class _Moving:
    def __init__(self, stage: Stage) -> None:
        self._doors: list[Door] = []
        stage.each_tick(Phase.WORLD, self._move)

    def add(self, door: Door) -> None:
        if door not in self._doors:
            self._doors.append(door)

    def _move(self) -> None:
        if self._doors:
            self._doors = [door for door in self._doors if door.is_there and door.move()]


def _door(stage: Stage, handle: int) -> Door | None:
    return stage.part(Fixtures).find(handle, Door)


def put_door(
    stage: Stage, name: str, middle: Vec3, heading: float, size: tuple[float, float] | None = None
) -> Door | None:
    """A built-in door by the middle of its doorway."""
    kind = door_types.BUILT_IN[name]
    if size:
        slide = kind.slide and (0.0, 0.0, size[1] - 0.2)
        kind = replace(kind, width=size[0] / len(kind.leaves), height=size[1], slide=slide)
    hinge = Block(middle, heading, (0, 0, 0)).outward((kind.width * len(kind.leaves) / 2, 0, 0))
    return Door(stage, name, kind, fixtures.rounded(hinge), heading) if fixtures.has_room(stage, 3) else None


@native("SpawnDoor")
def spawn_door(
    stage: Stage, name: str | None, hinge: list[float], rotation: list[float], owned: list[float]
) -> int | None:
    """Makes a door of a type from `CfgObj`, or a `door`, `double_door`, `steel_door`, `shutter` or `barrier`. Any other
    name gives a `door`. It owns the two triangles, or without them makes its own. One that can be hurt gets messages 1
    and 2."""
    name = name or "door"
    kind = stage.session.kept(Configuration).doors.get(name) or door_types.BUILT_IN.get(
        name, door_types.BUILT_IN["door"]
    )
    if not fixtures.has_room(stage, 1 + len(kind.leaves)):
        return None
    return Door(
        stage, name, kind, point(hinge), float(angles_of(rotation)[0]), [int(number) for number in owned]
    ).handle


@native("OpenDoor")
def open_door(stage: Stage, handle: int) -> None:
    """Opens a door. A locked one that swings stays shut. It blocks until it is open, which a swing is in 0.5 s."""
    if door := _door(stage, handle):
        door.swing(_WIDE_OPEN)


@native("CloseDoor")
def close_door(stage: Stage, handle: int) -> None:
    """Shuts a door, which blocks at once."""
    if door := _door(stage, handle):
        door.swing(0)


@native("DoorOpenDegree")
def open_door_to(stage: Stage, handle: int, degrees: int) -> None:
    """Swings a door to an angle. A locked one keeps the angle for whoever opens it."""
    if door := _door(stage, handle):
        door.open_to(min(max(degrees, -360), 360))


@native("DoorOpen")
def open_door_for(stage: Stage, handle: int, human: int) -> None:
    """Opens a shut door away from a human."""
    if door := _door(stage, handle):
        door.open_for(human)


@native("OpenDoorAnimated")
def use_door(stage: Stage, handle: int, human: HumanId) -> None:
    """Makes a human turn to a door or a button and work it. A door then opens away from him."""
    user = stage.handles.of(human)
    if stage.part(Chores).face(human, handle):
        stage.simulation.play(human, _USING if stage.session.kept(Configuration).types else Anim.PUSH)
        if door := _door(stage, handle):
            door.open_soon_for(user)


@native("IsDoorOpen")
def is_door_open(stage: Stage, handle: int) -> bool:
    """Whether a door has finished opening."""
    return (door := _door(stage, handle)) is not None and door.is_open


@native("SetDoorPickable")
def lock_door(stage: Stage, handle: int, locked: bool) -> None:
    """Locks a shut door, so that a player must pick the lock; or with false unlocks it."""
    if door := _door(stage, handle):
        door.set_locked(locked)


@native("CfgSetLockPickHandler")
def set_lock_handlers(stage: Stage, started: str | None, left: str | None, picked: str | None) -> None:
    """Names the functions that get the human and the door when he starts on a lock, gives up, and picks it."""
    stage.part(Callbacks).named |= {"lock start": started, "lock left": left, "lock picked": picked}


@native("CfgSetLockPickStageFailHandler")
def set_miss_handler(stage: Stage, missed: str | None) -> None:
    """Names the function that gets the human and the door when he misses a pin."""
    stage.part(Callbacks).named["lock miss"] = missed


@native("DisableDoorCollision")
def unblock_door(stage: Stage, handle: int) -> None:
    """Lets everyone through a door without moving it."""
    if door := _door(stage, handle):
        door.set_blocking(False)


@native("ObjectChangeState", partial=True)
def change_state(stage: Stage, handle: int, state: int) -> None:
    """For a door: 2 or 8 opens it, 3 or 7 shuts it, 5 and 6 switch its collision off and on, 10 locks it, and 0 or 11
    unlocks it. What other objects do is not known."""
    if door := _door(stage, handle):
        if state in (2, 8, 3, 7):
            door.swing(_WIDE_OPEN * (state in (2, 8)))
        elif state in (5, 6):
            door.set_blocking(state == 6)
        elif state in (0, 10, 11):
            door.set_locked(state == 10)


@native("CamGhostDoor")
def ghost_door(stage: Stage, handle: int) -> None:
    """Lets the follow camera pass through a door."""
    if door := _door(stage, handle):
        door.mark(SurfaceFlag.NO_CAMERA)


@native("GetLeftDoorHandle")
def first_leaf(stage: Stage, handle: int) -> int | None:
    """A door's first leaf, which is an object."""
    return next(iter(door.pieces), None) if (door := _door(stage, handle)) else None


@native("GetRightDoorHandle")
def second_leaf(stage: Stage, handle: int) -> int | None:
    """A double door's second leaf."""
    return next(iter(door.pieces[1:]), None) if (door := _door(stage, handle)) else None


@native("DisableDoorLink")
def shun_doorway(stage: Stage, place: list[float]) -> None:
    """Makes routes avoid the doorway of the level's path graph that is nearest to a place, within 5 m."""
    minds = stage.simulation.minds
    minds.weigh_links(links_near(minds.paths, LinkKind.DOOR, point(place), _LINK_RANGE), SHUT_COST)


@native("EnableDoorLink")
def favour_doorway(stage: Stage, place: list[float]) -> None:
    """Undoes `DisableDoorLink`."""
    minds = stage.simulation.minds
    minds.weigh_links(links_near(minds.paths, LinkKind.DOOR, point(place), _LINK_RANGE), 0)


@native("ConvertJumpToDoor")
def make_doorway(stage: Stage, place: list[float]) -> None:
    """Makes the jump of the level's path graph that is nearest to a place, within 5 m, a doorway to walk through."""
    minds = stage.simulation.minds
    minds.rename_links(links_near(minds.paths, LinkKind.JUMP, point(place), _LINK_RANGE), LinkKind.DOOR)
