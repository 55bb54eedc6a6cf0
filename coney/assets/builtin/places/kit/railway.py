"""Tracks, trains and what stands beside them. All run along +x."""

from coney.assets.builtin.places.kit.blockout import block, stairs
from coney.assets.builtin.places.kit.fences import railing
from coney.assets.builtin.places.kit.lamps import bulb
from coney.assets.builtin.places.kit.palette import IRON, MERCURY, PARK_GREEN, RED, RUST, SOOT, STEEL, YELLOW
from coney.assets.builtin.places.kit.signs import PROUD, graffiti, sign
from coney.assets.builtin.places.materials import (
    DOOR,
    LIT_TRAIN_WINDOW,
    TRAIN_DOOR,
    TRAIN_WINDOW,
    MaterialName,
    picture,
)
from coney.assets.builtin.places.site import ORIGIN, Site, box_sides, scaled
from coney.assets.types import WHITE, Colour, Surface

CONCRETE = MaterialName("concrete")
_CAR_LENGTH, _CAR_HALF, _CAR_FLOOR = 15.6, 1.4, 0.95


def track(site: Site, length: float) -> None:
    """Sleepers and rails, low enough to walk over."""
    site.face("sleepers", box_sides((0, -1.3, 0), (length, 1.3, 0.025))["t"], region=(0, 0, length / 2.6, 1), cell=2)
    for y in (-0.75, 0.68):
        site.box("paint", (0, y, 0), (length, y + 0.07, 0.11), scaled(RUST, 0.6), "sn", 4)
        site.box("paint", (0, y, 0), (length, y + 0.07, 0.11), (1.1, 1.1, 1.2), "t", 4)


def rails(site: Site, length: float) -> None:
    """A track sunk in paving."""
    site.box("gravel", (0, -0.95, 0), (length, 0.95, 0.004), scaled(WHITE, 0.62), "t")
    for y in (-0.78, 0.64):
        site.box("paint", (0, y, 0), (length, y + 0.14, 0.024), scaled(RUST, 0.6), "t")
        site.box("paint", (0, y, 0), (length, y + 0.09, 0.03), scaled(STEEL, 1.2), "t")


def subway_car(site: Site, tint: Colour = WHITE, lit: bool = False) -> None:
    """15.6 m long, from the middle of its west end."""
    half, low = _CAR_HALF, _CAR_FLOOR
    site.box("shutter", (0, -half, low), (_CAR_LENGTH, half, 2.0), tint, "sn")
    site.box("paint", (0, -half, 2.0), (_CAR_LENGTH, half, 3.15), tint, "sn")
    site.box("paint", (0, -half, low), (_CAR_LENGTH, half, 3.15), tint, "ew")
    roof = (-half, 3.15), (-1.1, 3.5), (-0.5, 3.66), (0.5, 3.66), (1.1, 3.5), (half, 3.15)
    site.extrude("shutter", roof, 0, _CAR_LENGTH, scaled(STEEL, 0.85))
    site.box("paint", (0.2, -0.9, 0.25), (_CAR_LENGTH - 0.2, 0.9, low), SOOT, "senw", 8)
    site.solid((0, -half, 0), (_CAR_LENGTH, half, 3.6), Surface.STEEL, sides="senw")
    sheet, index = ("lit_windows", LIT_TRAIN_WINDOW) if lit else ("openings", TRAIN_WINDOW)
    for side, (front, length) in site.at((0, -half, 0)).around(_CAR_LENGTH, 2 * half).items():
        if side in "ew":
            front.panel("openings", (1.0, -PROUD, low), (0.8, 2.05), STEEL, picture("openings", DOOR))
            for x in (0.2, 2.0):
                front.panel(sheet, (x, -PROUD, 2.1), (0.6, 0.8), region=picture(sheet, index))
                bulb(front, (x + 0.3, -0.06, 1.45), RED, 0.55, crossed=False)
            continue
        front.panel("paint", (0, -0.01, 1.9), (length, 0.16), (0.2, 0.35, 0.8), None)
        for bay in range(3):
            x = length * (bay + 0.5) / 3
            front.panel("openings", (x - 0.7, -0.02, low), (1.4, 2.05), tint, picture("openings", TRAIN_DOOR))
            for left in (x - 2.3, x + 1.0):
                front.panel(sheet, (left, -0.02, 2.15), (1.3, 0.8), region=picture(sheet, index))
            graffiti(front.at((x + front.between(-0.6, 0.6), -0.02, 0.8)), front.between(3.3, 4.0), front.pick(5) == 0)
            if lit:
                front.lamp((x, -1.2, 2.4), (0.4, 0.4, 0.28), 4.9)
        for x in (1.8, 3.6, length - 3.6, length - 1.8):
            front.lathe("paint", ((0.44, 0), (0.44, 0.14), (0, 0.18)), IRON, 8, (x, 0.5, 0.5), (0, -1, 0))
        for x in (1.3, 6.2, length - 4.1):
            front.box("paint", (x, 0.2, 0.42), (x + 2.8, 0.5, 0.7), scaled(RUST, 0.5), "sewt", 4)


def platform(site: Site, length: float, depth: float = 5.0, text: str = "") -> None:
    """From its south-west corner, with its edge to the north, steps at both ends and a lit canopy."""
    block(site, (length, depth, 1.1), CONCRETE, climbable=True)
    site.box("paint", (0, depth - 0.5, 0), (length, depth - 0.1, 1.115), YELLOW, "t")
    stairs(site.at((-2.4, depth - 1, 0), -90), (depth - 2, 2.4, 1.1), CONCRETE)
    stairs(site.at((length + 2.4, 1, 0), 90), (depth - 2, 2.4, 1.1), CONCRETE)
    deck = site.at((0, depth / 2, 1.1))
    roof = (-depth / 2, 3.5), (0, 4.1), (depth / 2, 3.5)
    deck.extrude("shutter", roof, 1, length - 1, RUST)
    deck.box("boards", (1, -depth / 2, 3.3), (length - 1, depth / 2, 3.5), PARK_GREEN, "senwu")
    bays = round(length / 6)
    for bay in range(bays):
        column = deck.at(((bay + 0.5) * length / bays, 0, 0))
        column.box("paint", (-0.13, -0.13, 0), (0.13, 0.13, 3.3), PARK_GREEN, "senw")
        column.post(0.13, 3.3)
        column.box("light", (-0.8, 1.2, 3.2), (0.8, 1.35, 3.3), (0.9, 1.0, 0.9), "senwu")
        column.lamp((0, 1.3, 2.9), scaled(MERCURY, 0.7), 7.5, corona=0.9)
        if text and bay % 2:
            sign(column.at((1.8, 0, 2.9), 180), text, 0.24, board=SOOT)


def footbridge(site: Site, length: float, height: float = 4.6) -> None:
    """A girder walkway from its south-west corner. At each end a flight comes up to it from -y."""
    width, run = 2.6, 2 * height
    site.box("planks", (0, 0, 0), (length, width, height), sides="t")
    site.box("paint", (0, 0, height - 0.5), (length, width, height), PARK_GREEN, "snu", 3)
    site.solid((width, 0, height - 0.5), (length - width, width, height), Surface.WOOD, sides="sntu")
    for x in (0, length - width):
        site.box("concrete", (x, 0, 0), (x + width, width, height - 0.01), sides="enw")
        site.solid((x, 0, 0), (x + width, width, height), Surface.CONCRETE, sides="enwt")
        stairs(site.at((x, -run, 0)), (width, run, height), CONCRETE)
        for edge in (x + 0.05, x + width - 0.05):
            railing(site.at((edge, -run, 0), 90), run, height, PARK_GREEN, climbable=False)
        railing(site.at((x + 0.05 if x == 0 else length - 0.05, 0, height), 90), width, 0, PARK_GREEN, climbable=False)
    for start, y, span in ((width, 0.05, length - 2 * width), (0, width - 0.05, length)):
        railing(site.at((start, y, height)), span, tint=PARK_GREEN, climbable=False)
        site.face(
            "lattice",
            box_sides((start, y, height), (start + span, y, height + 1))["s"],
            PARK_GREEN,
            (0, 0, round(span), 1),
            cell=3,
        )


def signal(site: Site, colour: Colour = RED) -> None:
    """Its lamp faces -y."""
    site.rod("paint", ORIGIN, (0, 0, 2.4), 0.06, STEEL)
    site.box("paint", (-0.2, -0.15, 2.3), (0.2, 0.15, 3.2), SOOT, "senwtu")
    bulb(site, (0, -0.2, 2.95), colour, 0.6)
    site.lamp((0, -0.5, 2.95), scaled(colour, 0.7), 6, corona=1.3)
    site.post(0.1, 2.4)


def tunnel(site: Site) -> None:
    """A dark mouth in a wall that faces -y, shut by a grille."""
    site.panel("light", (-2, -PROUD, 0), (4, 4.2), (0.01, 0.01, 0.02))
    site.panel("bars", (-2, -0.1, 0), (4, 4.2), IRON, None)
    for x in (-2.4, 2):
        site.box("concrete", (x, -0.2, 0), (x + 0.4, 0, 4.2), sides="sew")
    site.box("concrete", (-2.6, -0.3, 4.2), (2.6, 0, 4.8), sides="sewtu")
    bulb(site, (1.3, -0.06, 2.4), RED, 0.5, crossed=False)


PIECES = (track, rails, subway_car, platform, footbridge, signal, tunnel)
