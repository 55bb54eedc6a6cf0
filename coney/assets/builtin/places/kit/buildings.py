"""Buildings, what hangs on them, and the far city."""

import math

from coney.assets.builtin.places.kit.blockout import floor
from coney.assets.builtin.places.kit.lamps import wall_lamp
from coney.assets.builtin.places.kit.palette import IRON, RED, RUST, TUNGSTEN
from coney.assets.builtin.places.kit.signs import PROUD, graffiti, posters
from coney.assets.builtin.places.materials import DOOR, FINISHES, HOUSE_WINDOWS, MaterialName, picture
from coney.assets.builtin.places.site import ORIGIN, Site, Vec2, cos_sin, mix, scaled
from coney.assets.types import WHITE, Colour, Vec3

BRICK, TAR = MaterialName("brick"), MaterialName("tar")
STOREY = 3.2
_STONE: Colour = (0.8, 0.78, 0.74)


def building(
    site: Site,
    size: Vec3,
    material: MaterialName = BRICK,
    tint: Colour = WHITE,
    windows: str = "",
    street: str = "",
    lit: float = 0.3,
    roof: MaterialName | None = None,
    footing: float = 0.0,
) -> None:
    """From its south-west corner. `windows` and `street` name sides, of "senw". Collision starts `footing` up."""
    width, depth, height = size
    base = min(height, footing + STOREY)
    for side, (front, length) in site.around(width, depth).items():
        seen = side in windows + street
        cells = (6.0, 1.7, 3.2) if seen else (99.0, 4.0, 8.0)
        for low, high, cell in zip((0, footing, base), (footing, base, height), cells, strict=True):
            if high > low:
                front.box(material, (0, 0, low), (length, 0, high), tint, "s", cell)
        if seen and base < height:
            front.box("concrete", (0, -0.08, base - 0.1), (length, 0, base + 0.1), _STONE, "stu", 4)
        if side in windows:
            _windows(front, length, height, lit)
        if side in street:
            _ground_floor(front.at((0, 0, footing)), length)
        if not roof:
            cornice = (0, height - 0.7), (-0.4, height - 0.15), (-0.4, height + 0.1), (0, height + 0.1)
            front.extrude("concrete", cornice if seen else (), 0, length, scaled(_STONE, 0.8))
    site.solid((0, 0, footing), size, FINISHES[material].surface, sides="senw")
    if roof:
        floor(site.at((0, 0, height)), (width, depth), roof, cell=1.4)
    else:
        site.box(TAR, ORIGIN, size, sides="t", cell=8)


def _windows(front: Site, length: float, height: float, lit: float) -> None:
    bays = int(length / 2.7)
    for storey in range(1, int(height / STOREY)):
        for bay in range(bays):
            sheet, styles = ("lit_windows", HOUSE_WINDOWS) if front.dice.random() < lit else ("openings", DOOR)
            corner = (bay + 0.5) * length / bays - 0.6, -PROUD, height - storey * STOREY + 0.4
            front.panel(
                sheet, corner, (1.2, 1.9), scaled(WHITE, front.between(0.7, 1)), picture(sheet, front.pick(styles))
            )


def _ground_floor(front: Site, length: float) -> None:
    """Doors, shutters, pipes, bills and paint."""
    bays = max(1, int(length / 4.6))
    first = front.pick(5)
    for bay in range(bays):
        middle = front.at(((bay + 0.5) * length / bays, 0, 0))
        match (first + bay) % 5:
            case 0:
                door(middle, lamp=False)
                graffiti(middle.at((1.5, 0, 1.0)), 1.7, tags=True)
            case 1 | 3:
                graffiti(middle.at((0, 0, middle.between(0.3, 0.7))), middle.between(3.2, 4.2))
            case 2:
                posters(middle.at((0, 0, 1.1)), 2 + middle.pick(3))
                middle.rod("paint", (2.1, -0.09, 0), (2.1, -0.09, STOREY), 0.07, IRON)
            case _:
                middle.box(
                    "shutter", (-1.6, -0.04, 0), (1.6, 0, 2.6), mix(WHITE, RUST, middle.between(0.1, 0.7)), "sew"
                )
                middle.box("paint", (-1.7, -0.2, 2.6), (1.7, 0, 2.9), IRON, "sewtu")
                graffiti(middle.at((0, -0.04, 0.7)), 2.8, tags=True)


def door(site: Site, lamp: bool = True, colour: Colour = TUNGSTEN) -> None:
    """A shut door in a wall that faces -y."""
    site.panel("openings", (-0.55, -PROUD, 0), (1.1, 2.15), region=picture("openings", DOOR))
    site.box("concrete", (-0.7, -0.1, 2.15), (0.7, 0, 2.35), _STONE, "sewtu")
    if lamp:
        wall_lamp(site.at((0, 0, 2.55)), colour)


def fire_escape(site: Site, floors: int = 2) -> None:
    """Iron landings and ladders on a wall that faces -y, from the lowest landing's middle. Nobody can use it."""
    for level in range(floors):
        landing = site.at((0, 0, level * STOREY))
        landing.box("paint", (-2.2, -1.1, -0.08), (2.2, 0, 0), IRON, "sewtu", 4)
        landing.box("bars", (-2.2, -1.1, 0), (2.2, 0, 0.95), IRON, "sew", 4)
        landing.box("paint", (-2.22, -1.13, 0.95), (2.22, -1.07, 1.0), IRON, "sntu", 4)
        foot, head = ((-1.3, 0.0), (1.3, STOREY)) if level < floors - 1 else ((1.6, -1.2), (1.6, 0.9))
        for y in (-0.95, -0.35):
            landing.rod("paint", (foot[0], y, foot[1]), (head[0], y, head[1]), 0.045, IRON)
        rungs = [(x, y, z) for (x, z), y in ((foot, -0.95), (head, -0.95), (head, -0.35), (foot, -0.35))]
        landing.face("bars", rungs, IRON, (0, 0, 1.6, 1), cell=9)


def skyline(
    site: Site, arc: Vec2 = (0.0, 360.0), distance: Vec2 = (190.0, 380.0), height: Vec2 = (18.0, 60.0), count: int = 60
) -> None:
    """Towers round this place, over an arc of degrees anticlockwise from +y."""
    for index in range(count):
        remoteness = site.dice.random()
        away = distance[0] + (distance[1] - distance[0]) * remoteness
        cos, sin = cos_sin(arc[0] + (arc[1] - arc[0]) * (index + site.dice.random()) / count)
        tower = site.at((-sin * away, cos * away, 0), 30 * site.pick(3))
        top = (height[0] + (height[1] - height[0]) * site.dice.random() ** 2.2) * math.sqrt(away / distance[0])
        half, haze = site.between(7, 14), scaled(WHITE, 0.62 + 0.38 * remoteness)
        setbacks = ((1.0, 0.7), (0.7, 0.9), (0.35, 1.0)) if top > 0.75 * height[1] else ((1.0, 1.0),)
        for share, rise in setbacks:
            low, high = (-half * share, -half * share, -4.0), (half * share, half * share, top * rise)
            tower.box("towers", low, high, haze, "sn")
            tower.box("towers", low, high, scaled(haze, 0.75), "ew")
        if len(setbacks) > 1:
            tower.lathe(
                "towers", ((1.2, top), (0.1, top * 1.2)), mix(haze, RED, 0.1), 4, region=(0.02, 0.02, 0.03, 0.03)
            )


PIECES = (building, door, fire_escape, skyline)
