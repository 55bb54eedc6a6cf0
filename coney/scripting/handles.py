"""The numbers by which scripts know things. A handle is an index times 65536 plus a serial, so stale ones fail."""

from typing import NewType, TypeVar

from coney.errors import ConeyError
from coney.scripting.natives.signature import NIL_HANDLE
from coney.sim.limits import MAX_ENTITIES, MAX_GANGS, MAX_HUMANS
from coney.sim.state import World

T = TypeVar("T")
EntityId = NewType("EntityId", int)  # a human or a thing
HumanId = NewType("HumanId", int)
ThingId = NewType("ThingId", int)  # as an entity: from MAX_HUMANS up
GangId = NewType("GangId", int)

_SERIALS = 65535
_MOST_OBJECTS = 8192


class Handles:
    """An entity's handle follows from its id and generation. Flags, boxes, cameras and the like are kept here."""

    def __init__(self, world: World) -> None:
        self._humans, self._things = world.humans["generation"], world.things["generation"]
        self._gangs = world.gangs["active"]
        self._objects: dict[int, object] = {}
        self._issued = 0

    def of(self, entity: int) -> int:
        """The handle of a human or a thing; `NIL_HANDLE` for nobody."""
        if not 0 <= entity < MAX_ENTITIES:
            return NIL_HANDLE
        generation = int(self._humans[entity] if entity < MAX_HUMANS else self._things[entity - MAX_HUMANS])
        return entity << 16 | (generation - 1) % _SERIALS + 1 if generation else NIL_HANDLE

    def entity(self, handle: int) -> EntityId | None:
        return EntityId(handle >> 16) if handle != NIL_HANDLE and self.of(handle >> 16) == handle else None

    def human(self, handle: int) -> HumanId | None:
        return HumanId(handle >> 16) if handle >> 16 < MAX_HUMANS and self.of(handle >> 16) == handle else None

    def thing(self, handle: int) -> ThingId | None:
        entity = self.entity(handle)
        return ThingId(entity) if entity is not None and entity >= MAX_HUMANS else None

    def gang(self, number: int) -> GangId | None:
        return GangId(number) if 0 <= number < MAX_GANGS and self._gangs[number] else None

    def add(self, thing: object) -> int:
        if len(self._objects) >= _MOST_OBJECTS:
            raise ConeyError(f"a level has room for {_MOST_OBJECTS} flags, boxes and cameras")
        handle = (MAX_ENTITIES + self._issued // _SERIALS % _MOST_OBJECTS) << 16 | self._issued % _SERIALS + 1
        self._issued += 1
        self._objects[handle] = thing
        return handle

    def remove(self, handle: int) -> None:
        self._objects.pop(handle, None)

    def find(self, handle: int, kind: type[T]) -> T | None:
        found = self._objects.get(handle)
        return found if isinstance(found, kind) else None

    def all(self, kind: type[T]) -> dict[int, T]:
        return {handle: thing for handle, thing in self._objects.items() if isinstance(thing, kind)}
