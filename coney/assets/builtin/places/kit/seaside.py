"""The shore."""

from itertools import pairwise

from coney.assets.builtin.places.kit.lamps import lamp_post
from coney.assets.builtin.places.kit.palette import PARK_GREEN, RED, SOOT, STEEL, TIMBER
from coney.assets.builtin.places.kit.signs import sign
from coney.assets.builtin.places.site import ORIGIN, UNSEEN, WHOLE, Site, box_sides, scaled
from coney.assets.types import WHITE, Colour, Surface, SurfaceFlag

_MOONLIT: Colour = (1.9, 1.9, 1.7)  # water and foam throw back more than the sand does


def shore(site: Site, length: float) -> None:
    """Surf along +x, over the last 5 m of a beach, and the sea beyond it toward -y."""
    site.box("sea", (-60, -125, 0), (length + 60, -5, 0.02), _MOONLIT, "t", 20)
    site.face("surf", box_sides((0, -12, 0), (length, 0, 0.06))["t"], _MOONLIT, (0, 0, length / 22, 1), cell=6)
    for x in range(10, int(length), 30):
        site.emit("surf", (x, -4, 0), 30)


def moon_path(site: Site) -> None:
    """Glitter on the sea, toward +y."""
    site.face("glitter", ((-5, 0, 0.1), (5, 0, 0.1), (14, 85, 0.1), (-14, 85, 0.1)), region=WHOLE)


def pier(site: Site, length: float) -> None:
    """A lit jetty toward +y, to be seen from the beach."""
    site.box("boards", (-2.5, 0, 2.6), (2.5, length, 3.0), scaled(TIMBER, 0.8), "senwtu", 3)
    site.box("bars", (-2.5, 0, 3.0), (2.5, length, 3.9), sides="ew", cell=3)
    for y in range(2, int(length), 5):
        for x in (-2.2, 2.2):
            site.rod("boards", (x, y, 0), (x, y, 2.6), 0.2, scaled(TIMBER, 0.6))
    for y in range(4, int(length), 14):
        lamp_post(site.at((0, y, 3.0), 90))


def pilings(site: Site, length: float, height: float = 1.2) -> None:
    """The dark, propped edge of a boardwalk, along +x."""
    site.panel("boards", ORIGIN, (length, height), scaled(TIMBER, 0.45), None)
    site.box("boards", (0, -0.1, height - 0.22), (length, 0, height), TIMBER, "st", 4)
    for x in range(1, int(length), 3):
        site.rod("boards", (x, -0.08, 0), (x, -0.08, height - 0.2), 0.17, TIMBER, 5)
    site.wall(box_sides(ORIGIN, (length, 0, height))["s"], Surface.WOOD)
    site.shade(ORIGIN, (length, 3, height))


def lifeguard_chair(site: Site) -> None:
    for x in (-1, 1):
        for y in (-1, 1):
            site.rod("boards", (0.7 * x, 0.7 * y, 0), (0.45 * x, 0.4 * y, 2.2), 0.07)
    for step in range(1, 5):
        half = 0.72 - 0.05 * step
        site.box("boards", (-half, -half, 0.45 * step), (half, half, 0.45 * step + 0.09), sides="senw")
    site.box("boards", (-0.6, -0.5, 2.2), (0.6, 0.5, 2.3), RED, "senwtu")
    site.box("boards", (-0.6, 0.42, 2.3), (0.6, 0.5, 3.1), RED)
    sign(site.at((0, 0.5, 2.5), 180), "12", 0.35)
    site.solid((-0.7, -0.7, 0), (0.7, 0.7, 2.2), Surface.WOOD, UNSEEN, "senw")


def parasol(site: Site, tint: Colour = RED) -> None:
    """Left behind, with a towel."""
    site.rod("paint", ORIGIN, (0.3, 0, 2.3), 0.025)
    for low, high, cloth in (((1.2, 2.0), (0.7, 2.25), tint), ((0.7, 2.25), (0, 2.4), WHITE)):
        site.lathe("paint", (low, high), cloth, 8, axis=(0.13, 0, 0.99))
        site.lathe("paint", (high, low), cloth, 8, axis=(0.13, 0, 0.99))
    site.box("shutter", (0.4, -1.2, 0), (1.3, 0.6, 0.02), tint, "t")


def viewer(site: Site) -> None:
    """Coin binoculars, looking toward -y."""
    site.lathe("paint", ((0.22, 0), (0.07, 0.12), (0.06, 1.15)), PARK_GREEN, 6)
    site.lathe("paint", ((0, -0.17), (0.22, -0.1), (0.25, 0.05), (0, 0.18)), STEEL, 8, (0, 0, 1.36), (0, 1, 0))
    for x in (-0.08, 0.08):
        site.rod("paint", (x, -0.24, 1.43), (x, 0.24, 1.43), 0.05, SOOT, 5)
    site.post(0.14, 1.5)


def rowboat(site: Site, tint: Colour = RED) -> None:
    """Turned over on the sand, with its bow toward -y."""
    ribs = [(-2.1, 0.02, 0.6), (-1.3, 0.55, 0.68), (0, 0.75, 0.7), (1.7, 0.6, 0.62)]
    strakes = ((1, 0), (0.95, 0.3), (0.65, 0.8), (0, 1), (-0.65, 0.8), (-0.95, 0.3), (-1, 0))
    for strake, (outer, inner) in enumerate(pairwise(strakes)):
        paint = WHITE if strake in (0, 5) else tint
        seams = [[(across * half, y, up * height) for y, half, height in ribs] for across, up in (outer, inner)]
        for rib in range(len(ribs) - 1):
            site.face("boards", (seams[0][rib], seams[0][rib + 1], seams[1][rib + 1], seams[1][rib]), paint)
        site.face("boards", (seams[1][-1], seams[0][-1], (0, 1.7, 0), (0, 1.7, 0)), tint)
    site.solid((-0.6, -1.6, 0), (0.6, 1.7, 0.7), Surface.WOOD, UNSEEN | SurfaceFlag.CLIMBABLE)


def groyne(site: Site, length: float) -> None:
    """A line of boulders toward -y."""
    for step in range(int(length / 0.9)):
        size = site.between(0.7, 1.2)
        rock = site.at((site.between(-0.7, 0.7), -0.9 * step, 0), site.between(0, 70))
        rock.lathe(
            "gravel", ((size, 0), (size * 0.85, size * 0.6), (size * 0.4, size), (0, size)), scaled(WHITE, 0.8), 5
        )


PIECES = (shore, moon_path, pier, pilings, lifeguard_chair, parasol, viewer, rowboat, groyne)
