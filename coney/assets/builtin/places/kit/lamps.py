"""Sources of light."""

import math
from itertools import pairwise

from coney.assets.builtin.places.kit.palette import CARNIVAL, IRON, MERCURY, PARK_GREEN, SODIUM, SOOT, STEEL, TUNGSTEN
from coney.assets.builtin.places.site import ORIGIN, Site, added, mix, scaled
from coney.assets.types import WHITE, Colour, Vec3


def bulb(site: Site, position: Vec3, colour: Colour, size: float = 0.4, crossed: bool = True) -> None:
    """A point of light with its halo. Crossed, it can be seen from the side too."""
    for turn in (0, 90)[: 1 + crossed]:
        site.at(position, turn).panel("bulb", (-size / 2, 0, -size / 2), (size, size), mix(colour, WHITE, 0.3))


def light(site: Site, colour: Colour = SODIUM, radius: float = 10.0, corona: float = 0.0) -> None:
    """Light from no fitting."""
    site.lamp(ORIGIN, colour, radius, corona)


def lamp_post(site: Site, colour: Colour = SODIUM, radius: float = 11.0) -> None:
    """A promenade lamp with two globes."""
    site.lathe("paint", ((0.2, 0), (0.16, 0.7), (0.08, 0.9), (0.055, 4.3), (0, 4.6)), PARK_GREEN, 6)
    site.rod("paint", (-0.6, 0, 3.7), (0.6, 0, 3.7), 0.04, PARK_GREEN)
    for x in (-0.6, 0.6):
        globe = (0.06, 0), (0.18, 0.09), (0.22, 0.24), (0.16, 0.39), (0, 0.45)
        site.lathe("light", globe, mix(colour, WHITE, 0.6), 8, (x, 0, 3.72))
        site.lamp((x, 0, 3.95), colour, 0, corona=1.8)
    site.lamp((0, 0, 3.9), colour, radius)
    site.post(0.16, 3.6)


def street_lamp(site: Site, colour: Colour = SODIUM, radius: float = 13.0) -> None:
    """A tall lamp whose arm reaches toward -y."""
    for start, end in pairwise((ORIGIN, (0, 0, 5.2), (0, -0.6, 5.9), (0, -1.8, 6.1))):
        site.rod("paint", start, end, 0.08, STEEL, 5)
    site.box("paint", (-0.18, -2.5, 6.0), (0.18, -1.7, 6.18), STEEL)
    site.box("light", (-0.14, -2.45, 5.9), (0.14, -1.9, 6.0), mix(colour, WHITE, 0.6), "senwu")
    site.lamp((0, -2.2, 5.8), colour, radius, corona=2.4)
    site.post(0.12, 5)


def wall_lamp(site: Site, colour: Colour = TUNGSTEN, radius: float = 8.0, flickers: bool = False) -> None:
    """A shaded bulb on a bracket."""
    site.rod("paint", (0, 0, 0.25), (0, -0.6, 0.25), 0.025, IRON)
    site.lathe("paint", ((0.26, 0.06), (0.06, 0.2), (0, 0.28)), PARK_GREEN, 6, (0, -0.6, 0))
    bulb(site, (0, -0.6, 0), colour, 0.5)
    site.lamp((0, -0.75, -0.05), colour, radius, 1.3, flickers)


def floodlight(site: Site, height: float = 8.0, colour: Colour = MERCURY, radius: float = 17.0) -> None:
    """A mast with a bank of lamps that shine toward -y."""
    site.box("lattice", (-0.3, -0.3, 0), (0.3, 0.3, height), scaled(STEEL, 0.7), "senw", cell=4)
    for x, y in ((-0.3, -0.3), (0.3, -0.3), (0.3, 0.3), (-0.3, 0.3)):
        site.rod("paint", (x, y, 0), (x, y, height), 0.05, scaled(STEEL, 0.7))
    site.box("concrete", (-0.45, -0.45, 0), (0.45, 0.45, 0.6))
    site.box("paint", (-1.3, -0.5, height), (1.3, -0.1, height + 0.7), IRON, "senwtu")
    for x in (-0.85, 0, 0.85):
        site.panel("light", (x - 0.3, -0.53, height + 0.1), (0.6, 0.5), mix(colour, WHITE, 0.7))
        site.lamp((x, -0.8, height + 0.35), colour, 0, corona=3.0)
    site.lamp((0, -5, height - 1.5), colour, radius)
    site.post(0.45, height)


def string_lights(site: Site, to: Vec3, sag: float = 0.7, plain: bool = False) -> None:
    """Bulbs on a wire that hangs from here to `to`, which is measured from here."""
    count = max(2, round(math.hypot(*to) / 0.9))
    points = [
        added(scaled(to, at / count), (0, 0, -4 * sag * at / count * (1 - at / count))) for at in range(count + 1)
    ]
    for start, end in pairwise([*points[:-1:3], points[-1]]):
        site.rod("light", start, end, 0.014, SOOT, 3)
    for index, point in enumerate(points[1:-1]):
        bulb(site, added(point, (0, 0, -0.08)), TUNGSTEN if plain else CARNIVAL[index % len(CARNIVAL)])
    for point in points[4:-2:8]:
        site.lamp(point, scaled(TUNGSTEN, 0.25), 7.5)


PIECES = (light, lamp_post, street_lamp, wall_lamp, floodlight, string_lights)
