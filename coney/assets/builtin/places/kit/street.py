"""Street furniture and rubbish. Each is centred on its place."""

from itertools import pairwise

from coney.assets.builtin.places.kit.palette import (
    FLAME,
    IRON,
    PARK_GREEN,
    RED,
    RUST,
    SOOT,
    STEEL,
    TIMBER,
    TUNGSTEN,
    YELLOW,
)
from coney.assets.builtin.places.kit.signs import graffiti, sign
from coney.assets.builtin.places.site import ORIGIN, UNSEEN, Site, cos_sin, scaled
from coney.assets.types import WHITE, Colour, Surface, SurfaceFlag

_GLASS: Colour = (0.16, 0.22, 0.34)


def bench(site: Site, tint: Colour = PARK_GREEN) -> None:
    for y in (-0.26, -0.06):
        site.box("boards", (-1, y, 0.42), (1, y + 0.17, 0.47), tint)
    for z in (0.56, 0.74):
        site.box("boards", (-1, 0.16, z), (1, 0.21, z + 0.14), tint)
    for x in (-0.9, 0.78):
        site.extrude("concrete", ((-0.24, 0), (-0.22, 0.42), (0.24, 0.42), (0.3, 0)), x, x + 0.12)
        site.box("concrete", (x, 0.21, 0.42), (x + 0.12, 0.28, 0.9))
    site.solid((-1, -0.26, 0), (1, 0.28, 0.47), Surface.WOOD, UNSEEN)


def dumpster(site: Site, tint: Colour = PARK_GREEN) -> None:
    site.extrude("paint", ((-0.55, 0.12), (-0.7, 1.15), (0.7, 1.15), (0.7, 0.12)), -1.1, 1.1, tint)
    site.box("paint", (-1.16, -0.76, 1.08), (1.16, 0.72, 1.2), scaled(tint, 0.75), "senwtu")
    for x in (-1.1, 0.03):
        site.extrude("shutter", ((-0.72, 1.2), (-0.72, 1.25), (0.7, 1.33), (0.7, 1.2)), x, x + 1.07, IRON)
        site.box("paint", (x + 0.4, -0.45, 0), (x + 0.6, 0.55, 0.12), SOOT, "senw")
    graffiti(site.at((0, -0.66, 0.3)), 1.4, tags=True)
    site.solid((-1.15, -0.72, 0), (1.15, 0.72, 1.28), Surface.STEEL, SurfaceFlag.CLIMBABLE)


def rubbish(site: Site, count: int = 4) -> None:
    """Bags and cartons, which feet pass through."""
    for index in range(count):
        spot = site.at((site.between(-0.2, 0.2) * count, site.between(-0.25, 0.25), 0), site.between(0, 90))
        size = site.between(0.24, 0.36)
        if index % 3 == 2:
            spot.box("paint", (-size, -0.2, 0), (size, 0.2, size * 1.3), TIMBER)
        else:
            sack = (size * 0.8, 0), (size, size * 0.6), (size * 0.65, size * 1.3), (0.04, size * 1.6), (0.1, size * 1.9)
            spot.lathe("paint", sack, (0.2, 0.24, 0.26), 6)


def drum(site: Site, tint: Colour = RUST, burning: bool = False) -> None:
    """An oil drum."""
    ribs = [(0.3 + 0.02 * (step % 2), height) for step, height in enumerate((0, 0.3, 0.34, 0.6, 0.64, 0.9))]
    site.lathe("paint", [*ribs, (0, 0.88)], tint, 8)
    site.solid((-0.28, -0.28, 0), (0.28, 0.28, 0.9), Surface.STEEL, UNSEEN)
    if burning:
        site.lathe("light", ((0.27, 0.9), (0, 0.97)), FLAME, 8)
        site.lamp((0, 0, 1.7), FLAME, 8.5, corona=1.8)
        site.emit("fire", (0, 0, 0.92))


def hydrant(site: Site) -> None:
    site.lathe("paint", ((0.17, 0), (0.12, 0.1), (0.12, 0.55), (0.16, 0.58), (0.1, 0.72), (0, 0.8)), RED, 6)
    site.rod("paint", (-0.22, 0, 0.45), (0.22, 0, 0.45), 0.06, STEEL)
    site.post(0.14, 0.8)


def car(site: Site, tint: Colour = YELLOW) -> None:
    """A long sedan, with its nose toward -y."""
    body = (-2.45, 0.3), (-2.5, 0.78), (-1.0, 0.92), (1.6, 0.92), (2.5, 0.84), (2.45, 0.3)
    site.extrude("paint", body, -0.92, 0.92, tint)
    site.extrude("paint", ((-1.0, 0.92), (-0.45, 1.36), (1.0, 1.36), (1.6, 0.92)), -0.8, 0.8, _GLASS)
    site.box("paint", (-0.83, -0.5, 1.35), (0.83, 1.05, 1.41), tint)
    for side in (-1, 1):
        for foot, head in ((-1.0, -0.47), (0.3, 0.3), (1.58, 1.0)):
            site.rod("paint", (0.8 * side, foot, 0.9), (0.8 * side, head, 1.38), 0.055, tint)
        for y in (-1.55, 1.45):
            tyre, cap = ((0.36, 0), (0.36, 0.24), (0.2, 0.25)), ((0.2, 0.25), (0, 0.28))
            site.lathe("paint", tyre, SOOT, 8, (0.71 * side, y, 0.34), (side, 0, 0))
            site.lathe("paint", cap, STEEL, 8, (0.71 * side, y, 0.34), (side, 0, 0))
    for turn, lens in ((0, (1.0, 1.0, 0.85)), (180, RED)):
        end = site.at(ORIGIN, turn)
        end.box("paint", (-0.96, -2.6, 0.34), (0.96, -2.4, 0.48), STEEL)
        end.panel("shutter", (-0.45, -2.52, 0.52), (0.9, 0.2), IRON, None)
        for x in (-0.84, 0.54):
            end.panel("paint", (x, -2.52, 0.55), (0.3, 0.17), lens)
    site.solid((-0.92, -2.5, 0), (0.92, 2.5, 0.92), Surface.STEEL, SurfaceFlag.CLIMBABLE)
    # The cabin is a mound, so that whoever is on the bonnet can walk over it.
    for a, b in pairwise(((-1.3, 0.92), (-0.45, 1.4), (1.0, 1.4), (1.85, 0.92))):
        site.wall(((-0.92, *a), (0.92, *a), (0.92, *b), (-0.92, *b)), Surface.STEEL, UNSEEN)


def couch(site: Site, tint: Colour = RED) -> None:
    """Carried out of doors long ago."""
    for x in (-0.9, 0.02):
        site.extrude("paint", ((-0.42, 0.1), (-0.46, 0.42), (-0.36, 0.48), (0.3, 0.44), (0.3, 0.1)), x, x + 0.88, tint)
        site.extrude("paint", ((0.12, 0.44), (0.24, 0.9), (0.42, 0.92), (0.42, 0.1)), x, x + 0.88, scaled(tint, 0.85))
    for x in (-1.12, 0.9):
        arm = (-0.44, 0), (-0.46, 0.58), (-0.36, 0.66), (0.44, 0.66), (0.44, 0)
        site.extrude("paint", arm, x, x + 0.22, scaled(tint, 0.7))
    site.solid((-1.1, -0.45, 0), (1.1, 0.45, 0.48), Surface.WOOD, UNSEEN)


def timber_stack(site: Site) -> None:
    """Spare beams, piled crosswise."""
    for layer in range(6):
        course = site.at((0, 0, layer * 0.2), 90 * layer + site.between(-3, 3))
        for y in (-1.1, -0.15, 0.8):
            course.box("boards", (-1.25, y, 0), (1.25, y + 0.3, 0.2), scaled(TIMBER, site.between(0.6, 0.9)), cell=3)
    site.solid((-1.15, -1.15, 0), (1.15, 1.15, 1.2), Surface.WOOD, SurfaceFlag.CLIMBABLE)


def cart(site: Site, text: str, tint: Colour = RED) -> None:
    """A vendor's barrow, with a lamp under its umbrella."""
    site.box("shutter", (-0.9, -0.45, 0.35), (0.9, 0.45, 1.05), STEEL, "senwu")
    site.box("paint", (-0.98, -0.52, 1.05), (0.98, 0.52, 1.12), tint, "senwtu")
    site.box("paint", (0.2, -0.3, 1.12), (0.8, 0.3, 1.4), YELLOW)
    for side in (site, site.at(ORIGIN, 180)):
        sign(side.at((0, -0.45, 0.76)), text, min(0.17, 1.6 / (len(text) + 1)), WHITE, tint)
        side.lathe("paint", ((0.33, 0), (0.33, 0.06), (0, 0.09)), IRON, 10, (0.45, -0.47, 0.33), (0, -1, 0))
        side.rod("paint", (-0.75, -0.35, 0), (-0.75, -0.35, 0.35), 0.03, IRON)
    site.rod("paint", (0, 0, 1.1), (0, 0, 3.1), 0.025)
    hem = [(1.35 * cos, 1.35 * sin, 2.65) for cos, sin in map(cos_sin, range(0, 361, 36))]
    for gore, (left, right) in enumerate(pairwise(hem)):
        for corners in ((left, right), (right, left)):
            site.face("paint", (*corners, (0, 0, 3.1), (0, 0, 3.1)), tint if gore % 2 else WHITE)
    site.lamp((0.3, -0.9, 2.3), scaled(TUNGSTEN, 0.8), 6.0, corona=0.6)
    site.solid((-0.95, -0.5, 0), (0.95, 0.5, 1.12), Surface.STEEL, UNSEEN | SurfaceFlag.CLIMBABLE)


def phone(site: Site) -> None:
    """A pay phone in a hood, on a post."""
    site.rod("paint", (0, 0.1, 0), (0, 0.1, 1.1), 0.07, IRON)
    site.box("paint", (-0.32, 0.05, 1.05), (0.32, 0.2, 2.1), STEEL, "senwtu")
    for x in (-0.35, 0.32):
        site.box("paint", (x, -0.25, 1.05), (x + 0.03, 0.2, 2.1), STEEL)
    site.box("paint", (-0.13, -0.08, 1.25), (0.13, 0.05, 1.8), SOOT)
    site.box("light", (-0.37, -0.27, 2.1), (0.37, 0.22, 2.32), (0.15, 0.4, 0.9), "senwtu")
    sign(site.at((0, -0.23, 2.15)), "PHONE", 0.12, (1.9, 1.9, 1.9))
    site.lamp((0, -0.9, 2.2), (0.3, 0.5, 0.9), 4.5)
    site.post(0.25, 2.1)


PIECES = (cart, phone, bench, dumpster, rubbish, drum, hydrant, car, couch, timber_stack)
