"""Natives for loose objects: weapons, pick-ups and what can be broken."""

import numpy as np

from coney.assets.formats.object_lists import tint_of
from coney.assets.tables import ObjectType
from coney.assets.types import WHITE, Placement
from coney.scripting.cast import Cast
from coney.scripting.fixtures import TWIN, Fixtures
from coney.scripting.handles import EntityId, HumanId, ThingId
from coney.scripting.natives.hud import colour_of
from coney.scripting.natives.story import is_data_unlocked
from coney.scripting.natives.table import native
from coney.scripting.places import point, position_of
from coney.scripting.props import Props
from coney.scripting.stage import Stage
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.seen import ThingState

_ZONES = 256
_UPGRADES, _KEYS, _POWER_CUFFS = 6, 13, 14  # a type of unlockable, and two of its data
_HIDDEN = f"{TWIN}hidden)"


@native("ObjEnableZone")
def enable_zone(stage: Stage, zone: int, enabled: bool) -> None:
    """Puts out or takes away the objects of a zone. Those that are broken or held stay as they are."""
    if zone < _ZONES:
        stage.part(Props).switch(zone, enabled)


@native("ObjIsZoneEnabled")
def is_zone_on(stage: Stage, zone: int) -> bool:
    """Whether a zone is on. At first only zone 0 is."""
    return zone in stage.part(Props).zones


def place(stage: Stage, placed: Placement) -> int | None:
    """The new thing's handle, or None if there is no such type or no room."""
    if placed.type not in stage.simulation.tables.objects or stage.world.things["generation"].all():
        return None
    handle = stage.part(Props).put(placed)
    if placed.zone:
        stage.part(Props).add_spawned(placed, handle)
    return handle


def place_by(stage: Stage, human: int, kind: str) -> int | None:
    body = stage.world.humans[human]
    return place(stage, Placement(kind, point((body.x, body.y, body.z))))


def _is_locked(stage: Stage, kind: str) -> bool:
    upgrade = _KEYS if kind.startswith("dyn_key") else _POWER_CUFFS if kind == "dyn_powercuffs" else None
    return upgrade is not None and not is_data_unlocked(stage, _UPGRADES, upgrade)


@native("ObjSpawn")
def spawn(
    stage: Stage,
    kind: str | None,
    position: list[float],
    rotation: list[float],
    _unused: int = 0,
    zone: int = 0,
    _flags: int = 0,
    tint: int = 0,
) -> int | None:
    """Places an object, such as `bat` or `crate`, at any rotation, in a zone, and with a tint written as the number
    0xRRGGBBAA. Keys (`dyn_key...`) and `dyn_powercuffs` are withheld until the unlockables of type 6 with data 13
    and 14 are unlocked. The original stores flags 2 and 64 and the flag's name, and what reads them is not known; nor
    is the state of the game in which it also withholds the cuffs."""
    if not kind or _is_locked(stage, kind):
        return None
    x, y, z, w = rotation
    return place(stage, Placement(kind, point(position), (x, y, z, w), zone, tint_of(tint) if tint else WHITE))


@native("ObjDestroy")
def destroy(stage: Stage, thing: ThingId) -> None:
    """Removes an object, out of a hand if need be."""
    stage.part(Cast).remove(thing)


@native("BreakObjectsInRadius")
def break_near(stage: Stage, centre: int, radius: float) -> None:
    """Breaks the breakable objects, doors and panes that lie within a distance of something."""
    if (middle := position_of(stage, centre)) is None:
        return
    things = np.asarray(stage.world.things)
    near = np.linalg.norm([things[axis] - at for axis, at in zip("xyz", middle, strict=True)], axis=0) <= radius
    whole = (things["generation"] != 0) & (things["state"] == ThingState.RESTING) & (things["hit_points"] > 0)
    for index in np.flatnonzero(near & whole).tolist():
        if fixture := stage.part(Fixtures).by_handle.get(stage.handles.of(MAX_HUMANS + index)):
            fixture.wreck()
        elif things["generation"][index]:
            stage.simulation.break_thing(MAX_HUMANS + index)


@native("ObjIsAlive")
def is_whole(stage: Stage, thing: ThingId) -> bool:
    """Whether an object is there and unbroken."""
    return stage.world.things[thing - MAX_HUMANS].state != ThingState.BROKEN


@native("GetHitpoints")
def hit_points(stage: Stage, thing: ThingId) -> int:
    """How much more damage an object can take."""
    return stage.world.things[thing - MAX_HUMANS].hit_points


@native("GetObjectName")
def kind_of(stage: Stage, thing: ThingId) -> str:
    """The name of an object's type."""
    return str(stage.simulation.object_names[stage.world.things[thing - MAX_HUMANS].type]).partition(TWIN)[0]


def intangible(stage: Stage, kind: str, seen: bool) -> str:
    """The name of a twin of a type, which nothing can meet, break or pick up."""
    name, objects = kind + (f"{TWIN}icon)" if seen else _HIDDEN), stage.simulation.tables.objects
    if name not in objects:
        stage.simulation.define_object(name, ObjectType(objects[kind].model if seen else ""))
    return name


def _shown_type(stage: Stage, thing: ThingId) -> str:
    return str(stage.simulation.object_names[stage.world.things[thing - MAX_HUMANS].type]).removesuffix(_HIDDEN)


@native("ObjHide")
def hide(stage: Stage, thing: ThingId) -> None:
    """Takes an object out of sight and reach, but keeps it. One that is held or flying stays as it is."""
    body = stage.world.things[thing - MAX_HUMANS]
    if body.state == ThingState.RESTING and not stage.part(Fixtures).holds_fast(thing):
        body.type = stage.simulation.object_number(intangible(stage, _shown_type(stage, thing), seen=False))


@native("ObjShow")
def show(stage: Stage, thing: ThingId) -> None:
    """Undoes `ObjHide`."""
    stage.world.things[thing - MAX_HUMANS].type = stage.simulation.object_number(_shown_type(stage, thing))


@native("ObjIsA")
def is_kind(stage: Stage, thing: ThingId, kind: str | None) -> bool:
    """Whether an object is of a type."""
    return kind_of(stage, thing) == kind


@native("ObjGetIndex")
def index_of(stage: Stage, kind: str | None) -> int:
    """The number of a type of object, or -1."""
    names = list(stage.simulation.tables.objects)
    return names.index(kind) if kind in names else -1


@native("ObjColor", "HuColor")
def tint(stage: Stage, entity: EntityId, colour: list[float]) -> None:
    """Multiplies the colours of an object or a human by red, green and blue, from 0 to 255."""
    stage.part(Props).tint(entity, colour_of(colour))


@native("HuGetHeldObject")
def held(stage: Stage, human: HumanId) -> int:
    """What a human holds."""
    return stage.handles.of(int(stage.world.humans[human].held))


@native("HuPlaceItemInHand")
def place_in_hand(stage: Stage, human: HumanId, kind: str | None) -> int | None:
    """Puts a new object into a human's empty hand, and returns it."""
    if stage.world.humans[human].held != NOBODY:
        return None
    handle = place_by(stage, human, kind or "")
    if handle is not None:
        stage.simulation.give_thing(human, stage.handles.thing(handle))
    return handle


@native("HuDropWeapon")
def drop(stage: Stage, human: HumanId) -> None:
    """Makes a human drop what he holds."""
    stage.simulation.drop_thing(human)
