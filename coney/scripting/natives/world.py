"""Natives for flags, paths, boxes and spheres, and for finding and moving anything that has a place."""

import math

import numpy as np

from coney.assets.types import Vec3
from coney.scripting.cast import Cast
from coney.scripting.fixtures import Fixtures
from coney.scripting.handles import EntityId, HumanId
from coney.scripting.natives.particles import Particles
from coney.scripting.natives.table import native
from coney.scripting.places import Box, Flag, Markers, Place, from_clockwise, heading_of, point, position_of
from coney.scripting.stage import Stage
from coney.scripting.triggers import Sphere, Triggers
from coney.sim.limits import MAX_HUMANS

KEEP_HEADING = -1
_REFUSED_BOX = 1
_HUMAN, _THING, _CAMERA = 0x60, 0x08, 0x200
_KINDS = {Particles: 0x10, Flag: 0x80, Box: 0x100}
_DROP = 0.5
_BESIDE = 0.8


@native("AddFlag")
def add_flag(stage: Stage, name: str | None, position: list[float], heading: float) -> int:
    """Makes a named point, with a heading in degrees clockwise from +y."""
    return stage.handles.add(Flag(name or "", point(position), from_clockwise(heading)))


@native("FindFlag")
def find_flag(stage: Stage, name: str | None) -> int | None:
    """The first flag of that name, or else the level's first marker of that name."""
    made = next((handle for handle, flag in stage.handles.all(Flag).items() if flag.name == name), None)
    return made or next(iter(stage.part(Markers).named(name or "")), None)


@native("SetFlagPos")
def move_flag(stage: Stage, handle: int, position: list[float]) -> None:
    """Moves a flag."""
    if flag := stage.handles.find(handle, Flag):
        flag.position = point(position)


@native("GetFlagPos", "HuGetPosition")
def position_or_nil(stage: Stage, handle: int) -> Vec3 | None:
    """Where something is now, as a table with `x`, `y` and `z`; nil for a bad handle."""
    return position_of(stage, handle)


@native("GetPosition")
def position(stage: Stage, handle: int) -> Vec3:
    """Where a human, object, flag, camera or the middle of a box is now; the origin for a bad handle."""
    return position_of(stage, handle) or (0.0, 0.0, 0.0)


@native("TestDistance")
def is_near(stage: Stage, one: int, other: int, distance: float) -> bool:
    """Whether two things are closer than a distance."""
    here, there = position_of(stage, one), position_of(stage, other)
    return here is not None and there is not None and math.dist(here, there) < distance


@native("GetName")
def name_of(stage: Stage, handle: int) -> str | None:
    """The name of a human, flag, box or camera. A player's human has the player's."""
    if (human := stage.handles.human(handle)) is not None:
        return stage.part(Cast).name_of(human)
    return place.name if (place := stage.handles.find(handle, Place)) else None


@native("GetRTTI")
def kind_of(stage: Stage, handle: int) -> int:
    """What a handle is: 96 a human, 8 an object, 16 particles, 128 a flag, 256 a box, 512 a camera, 1024 a pane,
    1048576 a car, 0 nothing."""
    if fixture := stage.part(Fixtures).by_handle.get(handle):
        return fixture.RTTI
    if (entity := stage.handles.entity(handle)) is not None:
        return _HUMAN if entity < MAX_HUMANS else _THING
    place = stage.handles.find(handle, Place)
    return 0 if place is None else _KINDS.get(type(place), _CAMERA)


@native("AddPath")
def add_path(stage: Stage, _name: str | None, flags: list[float]) -> tuple[int, ...]:
    """Makes a path of up to eight flags, for the goals and tactics that travel."""
    return tuple(int(flag) for flag in flags if stage.handles.find(int(flag), Flag))


def _move(stage: Stage, entity: int, to: Vec3, heading: float) -> None:
    if entity < MAX_HUMANS:
        stage.simulation.teleport(entity, stage.part(Cast).grounded(to, _DROP / 2, _DROP), heading)
    elif not stage.part(Fixtures).holds_fast(entity):
        stage.simulation.move_thing(entity, to, heading)


@native("Teleport")
def teleport(stage: Stage, entity: EntityId, to: list[float], heading: int) -> None:
    """Moves a human or an object. The heading is as for a flag; -1 keeps the present one."""
    kept = heading_of(stage, stage.handles.of(entity))
    _move(stage, entity, point(to), kept if heading == KEEP_HEADING else from_clockwise(heading))


@native("TeleportToFlag")
def teleport_to_flag(stage: Stage, entity: EntityId, flag: int, heading: int) -> None:
    """Moves a human or an object onto a flag. With heading -1 it takes the flag's."""
    if to := position_of(stage, flag):
        _move(stage, entity, to, heading_of(stage, flag) if heading == KEEP_HEADING else from_clockwise(heading))


@native("HuTeleportNearHuman")
def teleport_near(stage: Stage, human: HumanId, other: HumanId) -> None:
    """Moves a human to a place where he can stand beside another."""
    handle = stage.handles.of(other)
    there = position(stage, handle)
    places = [place for place in stage.simulation.minds.standing_places(16, there) if math.dist(place, there) > _BESIDE]
    _move(stage, human, next(iter(places), there), heading_of(stage, handle))


@native("AddVolumeBox")
def add_box(
    stage: Stage, name: str | None, kind: int, corner: list[float], size: list[float], enabled: bool
) -> int | None:
    """Makes a box from its least corner and its size. Kind 0 notices anyone, 2 only players, 3 nobody."""
    if kind == _REFUSED_BOX:
        return None
    box = Box.from_corner(name or "", point(corner), point(size))
    box.kind, box.enabled = kind, enabled
    return stage.handles.add(box)


@native("RotateVolumeBox")
def turn_box(stage: Stage, handle: int, a: float, b: float, c: float, d: float) -> None:
    """Turns a box about its middle by a 2 x 2 matrix."""
    if (box := stage.handles.find(handle, Box)) and max(map(abs, (a, b, c, d))) < 1e6:
        box.turn = a, b, c, d


@native("EnableVolumeBox")
def enable_box(stage: Stage, handle: int, enabled: bool) -> None:
    """Switches a box's messages on or off. Off, it forgets who was inside."""
    if box := stage.handles.find(handle, Box):
        box.enabled = enabled
        if not enabled:
            stage.part(Triggers).empty(handle)


@native("IsInsideBox")
def is_inside(stage: Stage, handle: int, other: int) -> bool:
    """Whether something is in a box now."""
    box, where = stage.handles.find(handle, Box), position_of(stage, other)
    return box is not None and where is not None and bool(box.holds(*where))


@native("ChangeCollision")
def set_solid(stage: Stage, handle: int, solid: bool) -> None:
    """Makes the level's triangles that lie wholly in a box solid, or not."""
    if box := stage.handles.find(handle, Box):
        faces = np.asarray(stage.simulation.live_mesh.bare.triangles)
        stage.lua.budget.spend(len(faces) // 16)
        inside = [box.holds(*(faces[corner + axis] for axis in "xyz")) for corner in "abc"]
        stage.simulation.set_solid(np.flatnonzero(np.all(inside, axis=0)).tolist(), solid)


def _sphere(stage: Stage, handle: int) -> Sphere:
    known = position_of(stage, handle) is not None
    return stage.part(Triggers).spheres.setdefault(handle, Sphere()) if known else Sphere()


@native("TriggerSphereCfg")
def set_sphere(stage: Stage, handle: int, enabled: bool, radius: float, mode: int) -> None:
    """Makes a human, object or flag notice those within a distance, as a box does. In mode 0 nothing hides them, in
    mode 1 even a low wall does, and in mode 2 only one that is over their heads. Message 5 comes once a second."""
    _sphere(stage, handle).mode = mode
    set_radius(stage, handle, radius)
    enable_sphere(stage, handle, enabled)


@native("TriggerSphereSetRadius")
def set_radius(stage: Stage, handle: int, radius: float) -> None:
    """Changes a sphere's radius."""
    _sphere(stage, handle).radius = radius


@native("TriggerSphereEnable")
def enable_sphere(stage: Stage, handle: int, enabled: bool) -> None:
    """Switches a sphere's messages on or off. Off, it forgets who was inside."""
    _sphere(stage, handle).enabled = enabled
    if not enabled:
        stage.part(Triggers).empty(handle)
