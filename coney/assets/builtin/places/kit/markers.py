"""Pieces that the game reads: markers, loose objects and sources of sound."""

from coney.assets.builtin.places.objects import OBJECTS, ObjectName
from coney.assets.builtin.places.site import ORIGIN, Site, Vec2
from coney.assets.types import Vec3


def marker(site: Site, name: str, size: Vec3 | None = None) -> None:
    """A named place, facing +y. With a size, a box."""
    site.mark(name, size)


def spawns(site: Site, size: Vec2, spacing: float = 2.4) -> None:
    """`spawn` markers in staggered rows. Those that touch a wall are left out, and the rest face `player`."""
    for row in range(int(size[1] / spacing) + 1):
        shift = spacing / 2 * (row % 2)
        for column in range(int((size[0] - shift) / spacing) + 1):
            site.at((shift + column * spacing, row * spacing, 0)).mark("spawn")


def thing(site: Site, type: ObjectName) -> None:
    """A loose object, lying on the ground here."""
    kind = OBJECTS[type]
    site.at((0, 0, kind.size[2] / 2 - kind.centre[2])).place(type)


def emitter(site: Site, effect: str, size: float = 1.0) -> None:
    """Particles or a sound, such as "steam" or "city"."""
    site.emit(effect, ORIGIN, size)


PIECES = (marker, spawns, thing, emitter)
