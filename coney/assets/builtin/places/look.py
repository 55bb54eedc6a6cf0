"""A level's sky, and the light that comes from it."""

import math
from dataclasses import dataclass

from coney.assets.builtin.places.site import ORIGIN, Site
from coney.assets.types import WHITE, Colour, Vec3


@dataclass(frozen=True)
class Look:
    """A layout's `[look]` table."""

    night: bool = True
    sky_light: Colour = (0.17, 0.21, 0.36)  # on open ground
    moon_light: Colour = (0.11, 0.15, 0.23)
    moon_direction: Vec3 = (0.5, 0.7, -0.5)
    fog: Colour = (0.14, 0.11, 0.23)
    tint: Colour = WHITE  # of the sky and its clouds


DAY = Look(False, (0.52, 0.55, 0.62), (0.5, 0.46, 0.38), (0.36, 0.48, -0.8), (0.62, 0.70, 0.80))


def add_sky(site: Site, look: Look) -> None:
    dome = [(1.5 * math.cos(0.15 * ring), 1.5 * math.sin(0.15 * ring)) for ring in range(7)]
    paint = "night_sky" if look.night else "day_sky"
    site.lathe(paint, dome, look.tint, sides=24, region=(0, 0, 6, 1))
    site.lathe(paint, (dome[-1], (0, 1.5)), look.tint, sides=24, region=(0, 0, 6, 0.01))
    if look.night:
        site.lathe("clouds", ((1.4, 0.04), (1.3, 0.45)), look.tint, sides=16, region=(0, 0, 3, 1))
        # Lower than its light, to be in the game camera's view.
        bearing = math.degrees(math.atan2(look.moon_direction[0], -look.moon_direction[1]))
        site.at(ORIGIN, bearing).panel("moon", (-0.12, 1.4, 0.1), (0.24, 0.24))
