"""Pieces that the game reads and nobody sees."""

from coney.assets.builtin.places.site import Site, Vec2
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


PIECES = (marker, spawns)
