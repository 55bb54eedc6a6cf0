"""Stalls and rides."""

import math
from itertools import pairwise

from coney.assets.builtin.places.kit.blockout import block, stairs
from coney.assets.builtin.places.kit.lamps import bulb
from coney.assets.builtin.places.kit.palette import CARNIVAL, CYAN, IRON, PINK, RED, SOOT, STEEL, TUNGSTEN, YELLOW
from coney.assets.builtin.places.kit.signs import graffiti, neon, posters, sign
from coney.assets.builtin.places.materials import MaterialName, picture
from coney.assets.builtin.places.site import ORIGIN, Site, added, cos_sin, mix, scaled
from coney.assets.types import WHITE, Colour, Surface, Vec3

_CANVAS: Colour = (1.0, 0.96, 0.86)
_EAVES, _STALL_HEIGHT = 2.9, 4.4


def stall(
    site: Site,
    text: str,
    width: float = 7.0,
    depth: float = 5.0,
    tint: Colour = RED,
    colour: Colour | None = None,
    shelves: int | None = None,
) -> None:
    """A booth, from its front left corner. With a `colour` its sign is neon; with `shelves`, 0 or 1, it is open."""
    walls = scaled(mix(tint, WHITE, 0.3), 0.75)
    site.box("brick", ORIGIN, (width, depth, 0.6), scaled(WHITE, 0.7), "enw")
    site.box("boards", (0, 0, 0.6), (width, depth, _STALL_HEIGHT), walls, "enw")
    site.box(
        "paint", (-0.05, 0.1, _STALL_HEIGHT - 0.3), (width + 0.05, depth + 0.05, _STALL_HEIGHT), _CANVAS, "enwu", 4
    )
    site.box("tar", ORIGIN, (width, depth, _STALL_HEIGHT), sides="t", cell=9)
    site.solid(ORIGIN, (width, depth, _STALL_HEIGHT), Surface.WOOD, sides="senw")
    for x in (0, width - 0.4):
        site.box("boards", (x, -0.12, 0), (x + 0.4, 0, _EAVES), walls, "sew")
    if shelves is None:
        site.panel("shutter", ORIGIN, (width, _EAVES), mix(tint, WHITE, site.between(0.6, 1)), None)
        graffiti(site.at((width * 0.36, 0, 0.35)), min(3.6, width / 2), tags=site.pick(3) == 0)
        posters(site.at((width * 0.78, 0, 0.9)), 1 + site.pick(2))
    else:
        site.box("boards", (0, -0.1, 0), (width, 0, 1.0), walls, "s")
        site.box("paint", (0.4, -0.22, 0.95), (width - 0.4, 0, 1.05), _CANVAS, "sewt")
        for left in (0, width / 2):
            site.panel("shelves", (left, 0, 1.0), (width / 2, _EAVES - 1), region=picture("shelves", shelves % 2))
        site.lamp((width / 2, -1.4, 2.0), (TUNGSTEN, (0.6, 0.4, 1.0))[shelves % 2], 7.5)
    _awning(site, width, tint)
    _fascia(site, text, width, tint, colour)


def _awning(site: Site, width: float, tint: Colour) -> None:
    stripes = round(width / 0.9) * 2 + 1
    for stripe in range(stripes):
        left, right = width * stripe / stripes, width * (stripe + 1) / stripes
        cloth = _CANVAS if stripe % 2 else tint
        slope = (
            (left, -1.0, _EAVES - 0.3),
            (right, -1.0, _EAVES - 0.3),
            (right, 0, _EAVES + 0.2),
            (left, 0, _EAVES + 0.2),
        )
        site.face("paint", slope, cloth)
        site.face("paint", slope[::-1], cloth)
        site.panel("paint", (left, -1.0, _EAVES - 0.5), (right - left, 0.2), cloth, None)


def _fascia(site: Site, text: str, width: float, tint: Colour, colour: Colour | None) -> None:
    top = _STALL_HEIGHT + site.between(0.1, 0.5)
    board = mix(scaled(tint, 0.3), SOOT, 0.4) if colour else _CANVAS
    site.box("boards", (0, -0.14, _EAVES), (width, 0.05, top), board, "senwt")
    site.box("paint", (0, -0.24, top), (width, 0.1, top + 0.14), tint, "senwtu")
    site.box("boards", (width * 0.3, -0.14, top), (width * 0.7, 0.05, top + 0.5), tint)
    height = min(0.8, (width - 0.6) / len(text))
    middle = site.at((width / 2, -0.14, (_EAVES + 0.25 + top - height) / 2))
    if colour:
        neon(middle, text, height, colour, 9.0)
        for place in range(count := round(width / 0.6)):
            bulb(site, ((place + 0.5) * width / count, -0.3, top + 0.02), TUNGSTEN, 0.34, crossed=False)
    else:
        sign(middle, text, height, scaled(tint, 0.8))
        middle.lamp((0, -1.3, 0.8), scaled(TUNGSTEN, 0.6), 4.9)


def pylon(site: Site, text: str, colour: Colour = CYAN, tint: Colour = RED) -> None:
    """A gate tower, with a word down its front and back."""
    top = 2.4 + 0.85 * len(text)
    site.box("pale_brick", (-0.8, -0.8, 0), (0.8, 0.8, 1.7))
    site.box("boards", (-0.65, -0.65, 1.7), (0.65, 0.65, top), scaled(tint, 0.45), "senw")
    site.lathe("paint", ((0.9, top), (1.25, top + 0.2), (0.35, top + 0.9), (0, top + 2.2)), tint, 4)
    bulb(site, (0, 0, top + 2.3), YELLOW, 1.0)
    for face in (site, site.at(ORIGIN, 180)):
        for place, letter in enumerate(text):
            neon(
                face.at((0, -0.65, top - 1.0 - 0.85 * place)),
                letter,
                0.62,
                colour,
                8.0 if place == len(text) - 1 else 0,
            )
        posters(face.at((0, -0.8, 0.45)), 1)
    site.solid((-0.8, -0.8, 0), (0.8, 0.8, top), Surface.BRICK, sides="senw")


def bandstand(site: Site, size: float = 5.0) -> None:
    """An open stage, centred here, with steps north and south and a lit mast at each corner."""
    half = size / 2
    block(
        site.at((-half, -half, 0)),
        (size, size, 0.9),
        MaterialName("boards"),
        scaled(RED, 0.7),
        MaterialName("planks"),
        True,
    )
    for turn in range(0, 360, 90):
        side = site.at(ORIGIN, turn)
        if turn % 180 == 0:
            stairs(side.at((-1.5, -half - 2, 0)), (3, 2, 0.9), MaterialName("planks"))
        corner = side.at((half - 0.15, half - 0.15, 0.9))
        corner.lathe("paint", ((0.08, 0), (0.06, 3.4)), _CANVAS, 6)
        corner.post(0.1, 3)
    for gore in range(12):
        (cos, sin), (next_cos, next_sin), reach = cos_sin(gore * 30 + 15), cos_sin(gore * 30 + 45), half * 1.45
        left, right = (cos * reach, sin * reach, 4.3), (next_cos * reach, next_sin * reach, 4.3)
        for corners in (
            (left, right, (0, 0, 5.8), (0, 0, 5.8)),
            (added(left, (0, 0, -0.3)), added(right, (0, 0, -0.3)), right, left),
        ):
            site.face("paint", corners, _CANVAS if gore % 2 else RED, cell=9)
            site.face("paint", [corners[at] for at in (1, 0, 3, 2)], _CANVAS if gore % 2 else RED, cell=9)
        for share in (0.0, 0.5):
            bulb(site, added(mix(left, right, share), (0, 0, -0.38)), TUNGSTEN)
    site.lamp((0, 0, 3.7), TUNGSTEN, 8.5)


def ferris_wheel(site: Site, radius: float = 10.0, text: str = "") -> None:
    """A lit wheel that faces -y. Its cars are round, so they look upright as it turns."""
    hub = radius + 1.8
    for y in (-1.4, 1.4):
        for x in (-0.45 * radius, 0.45 * radius):
            site.rod("light", (x, y * 1.6, 0), (0, y, hub), 0.24, (0.3, 0.32, 0.5))
    site.lathe("light", ((2.3, 0), (0, 0.1)), (0.16, 0.06, 0.2), 12, (0, -1.6, hub), (0, -1, 0))
    neon(site.at((0, -1.8, hub - 0.9)), "*", 1.8, YELLOW, 0)
    if text:
        neon(site.at((0, -2.6, hub * 0.42)), text, 1.5, YELLOW, 14)
    wheel, spokes = site.rotor((0, 0, hub), 0.07), 16

    def at(spoke: float, share: float, y: float = 0.0) -> Vec3:
        cos, sin = cos_sin(360 * spoke / spokes)
        return cos * radius * share, y, sin * radius * share

    for spoke in range(spokes):
        colour = (PINK, CYAN)[spoke % 2]
        wheel.rod("light", at(spoke, 0.1, -0.8), at(spoke, 1, -0.8), 0.1, colour, 3)
        wheel.rod("light", at(spoke, 0.1, 0.8), at(spoke + 1, 1, 0.8), 0.06, scaled(STEEL, 0.4), 3)
        for share, y, tint in ((1.0, -0.8, YELLOW), (1.0, 0.8, IRON), (0.62, -0.8, TUNGSTEN)):
            wheel.rod("light", at(spoke, share, y), at(spoke + 1, share, y), 0.09, tint, 3)
        for share in (0.35, 0.5, 0.75, 0.88):
            bulb(wheel, at(spoke, share, -1), colour, 1.3, crossed=False)
        for along in (0.33, 0.67):
            bulb(wheel, at(spoke + along, 0.985, -1), TUNGSTEN, 1.3, crossed=False)
        drum = (0, -1.1), (0.85, -1.1), (0.85, 1.1), (0.5, 1.15)
        wheel.lathe("light", drum, scaled(CARNIVAL[spoke % 4], 0.6), 8, at(spoke, 1.04), (0, -1, 0))
        wheel.lathe("light", ((0.5, 1.15), (0, 1.15)), TUNGSTEN, 8, at(spoke, 1.04), (0, -1, 0))


def coaster(site: Site, length: float = 45.0, height: float = 13.0) -> None:
    """The hills of a wooden roller coaster, along +x."""
    xs = [length * step / 30 for step in range(31)]
    crest = [(x, 2.5 + (height - 2.5) * (1 - 0.5 * x / length) * math.sin(x / length * 3 * math.pi) ** 2) for x in xs]
    for (x, z), (next_x, next_z) in pairwise(crest):
        for y in (0, 2.2):
            site.face("lattice", ((x, y, 0), (next_x, y, 0), (next_x, y, next_z), (x, y, z)), (1.6, 1.4, 1.3), cell=9)
        site.rod("light", (x, 0, z), (next_x, 0, next_z), 0.14, scaled(RED, 0.6), 3)
        bulb(site, (x, -0.2, z + 0.3), TUNGSTEN, 1.0)


PIECES = (stall, pylon, bandstand, ferris_wheel, coaster)
