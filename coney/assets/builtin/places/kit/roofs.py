"""What stands on a roof. Each is centred on its place, but for those that run along +x."""

from coney.assets.builtin.places.kit.buildings import BRICK, door
from coney.assets.builtin.places.kit.palette import CARNIVAL, IRON, PARK_GREEN, RUST, SOOT, STEEL, TIMBER, TUNGSTEN
from coney.assets.builtin.places.kit.signs import PROUD, graffiti
from coney.assets.builtin.places.materials import LOUVRE, MaterialName, picture
from coney.assets.builtin.places.site import ORIGIN, UNSEEN, Site, mix, scaled
from coney.assets.types import WHITE, Colour, Surface, SurfaceFlag


def parapet(site: Site, length: float, height: float = 0.8, material: MaterialName = BRICK) -> None:
    """A low wall along +x, on the +y side of its line. Nobody vaults it by mistake."""
    site.box(material, ORIGIN, (length, 0.35, height - 0.1), sides="senw")
    site.box("concrete", (0, -0.06, height - 0.1), (length, 0.41, height), sides="senwtu")
    site.solid(ORIGIN, (length, 0.35, height), Surface.BRICK)


def bare_edge(site: Site, length: float) -> None:
    """A striped coping along +x, which shows where a roof ends with nothing to stop a body."""
    site.box("concrete", (0, -0.12, -0.25), (length, 0.45, 0.04), (1.3, 1.3, 1.3), "senwtu")
    for stripe in range(int(length / 0.8)):
        left = 0.8 * stripe
        corners = (left, -0.1, 0.046), (left + 0.4, -0.1, 0.046), (left + 0.8, 0.43, 0.046), (left + 0.4, 0.43, 0.046)
        site.face("road_paint", corners, (1.6, 0.25, 0.15))


def water_tower(site: Site, legs: float = 2.6) -> None:
    for turn in range(0, 360, 90):
        side = site.at(ORIGIN, turn)
        side.rod("paint", (-1.3, -1.3, 0), (-1.2, -1.2, legs), 0.1, IRON)
        side.panel("lattice", (-1.25, -1.25, 0), (2.5, legs), IRON)
    site.box("paint", (-1.7, -1.7, legs), (1.7, 1.7, legs + 0.15), IRON, "senwtu")
    staves = [(1.75 - 0.04 * level, legs + 0.15 + 0.8 * level) for level in range(5)]
    site.lathe("boards", staves, TIMBER, 12, region=(0, 0, 6, 2))
    for radius, height in staves[:4]:
        site.lathe("paint", ((radius + 0.02, height + 0.25), (radius + 0.02, height + 0.33)), SOOT, 12)
    top = staves[-1][1]
    site.lathe("tar", ((1.5, top), (1.9, top - 0.05), (0, top + 1.2)), scaled(TIMBER, 0.9), 12)
    site.post(1.3, legs)
    site.shade((-1.3, -1.3, 0), (1.3, 1.3, top))


def stair_head(site: Site, material: MaterialName = BRICK, colour: Colour = TUNGSTEN) -> None:
    """The hut at the top of a building's stairs, with its door to -y."""
    site.box(material, (-1.5, -1.8, 0), (1.5, 1.8, 3.0), sides="senw")
    site.box("concrete", (-1.65, -1.95, 3.0), (1.65, 1.95, 3.15), sides="senwtu")
    site.solid((-1.5, -1.8, 0), (1.5, 1.8, 3.15), Surface.BRICK, sides="senw")
    door(site.at((0, -1.8, 0)), colour=colour)
    for turn in (90, 270):
        graffiti(site.at(ORIGIN, turn).at((0, -1.5, 0.6)), 3.2)


def air_handler(site: Site, steam: bool = False) -> None:
    site.box("paint", (-1.1, -0.8, 0), (1.1, 0.8, 1.2), STEEL)
    for face in (site, site.at(ORIGIN, 180)):
        for x in (-0.95, 0.05):
            face.panel("openings", (x, -0.8 - PROUD, 0.2), (0.9, 0.85), region=picture("openings", LOUVRE))
    site.lathe("shutter", ((0.55, 1.2), (0.55, 1.28), (0, 1.3)), IRON, 10)
    site.solid((-1.1, -0.8, 0), (1.1, 0.8, 1.2), Surface.STEEL, SurfaceFlag.CLIMBABLE)
    if steam:
        site.emit("steam", (0, 0, 1.3))


def chimney(site: Site, height: float = 2.0, smoke: bool = False) -> None:
    site.box(BRICK, (-0.7, -0.4, 0), (0.7, 0.4, height), sides="senw")
    site.box("concrete", (-0.78, -0.48, height), (0.78, 0.48, height + 0.12), sides="senwtu")
    for x in (-0.35, 0.35):
        site.lathe("paint", ((0.17, 0), (0.13, 0.55), (0, 0.4)), (0.8, 0.45, 0.3), 6, (x, 0, height + 0.12))
    site.solid((-0.7, -0.4, 0), (0.7, 0.4, height), Surface.BRICK)
    if smoke:
        site.emit("smoke", (0.35, 0, height + 0.7))


def vent(site: Site) -> None:
    site.lathe("paint", ((0.16, 0), (0.13, 0.75), (0.32, 0.75), (0.3, 0.95), (0, 1.1)), STEEL, 6)
    site.post(0.16, 1.0)


def skylight(site: Site) -> None:
    """A glazed ridge, lit from below through dirty panes."""
    site.box("concrete", (-1.5, -0.9, 0), (1.5, 0.9, 0.4))
    site.extrude("paint", ((-0.85, 0.4), (0, 0.85), (0.85, 0.4)), -1.45, 1.45, IRON)
    for slope in (site, site.at(ORIGIN, 180)):
        for pane in range(5):
            left, right = pane * 0.56 - 1.36, pane * 0.56 - 0.88
            for (near, low), (far, high) in (((-0.8, 0.44), (-0.45, 0.625)), ((-0.4, 0.652), (-0.05, 0.837))):
                corners = (left, near, low), (right, near, low), (right, far, high), (left, far, high)
                slope.face("light", corners, scaled((0.9, 0.66, 0.32), site.between(0.45, 1)))
    site.solid((-1.5, -0.9, 0), (1.5, 0.9, 0.7), Surface.GLASS, UNSEEN)
    site.lamp((0, 0, 1.9), scaled(TUNGSTEN, 0.8), 7.0)


def aerial(site: Site, height: float = 3.5) -> None:
    site.rod("light", ORIGIN, (0, 0, height), 0.025, SOOT, 3)
    site.rod("light", (-0.8, 0, height), (0.8, 0, height), 0.02, SOOT, 3)
    for bar in range(5):
        reach = 0.25 + 0.08 * bar
        site.rod("light", (bar * 0.4 - 0.8, -reach, height), (bar * 0.4 - 0.8, reach, height), 0.015, SOOT, 3)


def washing(site: Site, length: float = 6.0) -> None:
    """A clothes line along +x, above head height."""
    for x in (0, length):
        site.rod("paint", (x, 0, 0), (x, 0, 3.0), 0.04, STEEL)
    site.rod("paint", (0, 0, 2.9), (length, 0, 2.9), 0.012, sides=3)
    for place in range(int(length / 0.95)):
        cloth = mix(CARNIVAL[site.pick(len(CARNIVAL))], WHITE, site.between(0.4, 1))
        left, drop = 0.3 + 0.95 * place, site.between(0.5, 0.95)
        site.box("paint", (left, -0.01, 2.9 - drop), (left + site.between(0.45, 0.8), 0.01, 2.9), cloth, "sn")


def pigeon_loft(site: Site) -> None:
    """A wire-fronted shed on legs, with a lamp inside and birds along its roof."""
    for x in (-1.5, 0, 1.5):
        for y in (-0.7, 0.7):
            site.rod("boards", (x, y, 0), (x, y, 2.1), 0.06, TIMBER)
    site.box("boards", (-1.5, -0.7, 0.55), (1.5, 0.7, 0.85), TIMBER, "senwtu")
    site.box("boards", (-1.5, -0.2, 0.85), (1.5, 0.7, 2.1), PARK_GREEN, "enw")
    site.panel("boards", (-1.5, -0.2, 0.85), (3, 1.25), (1.3, 1.1, 0.8), None)
    site.box("chain_link", (-1.5, -0.7, 0.85), (1.5, -0.2, 2.1), sides="sew")
    site.extrude("shutter", ((-0.9, 2.08), (-0.9, 2.14), (0.8, 2.4), (0.8, 2.08)), -1.7, 1.7, RUST)
    site.lamp((0, -1.0, 1.8), TUNGSTEN, 6.0, corona=0.8)
    for place in range(9):
        perch = (site.between(-1.5, 1.5), -0.8, 2.14) if place % 2 else (place * 0.3 - 1.2, -0.5, 0.85)
        bird, plumage = site.at(perch, site.between(0, 360)), scaled(STEEL, site.between(0.6, 1.5))
        bird.lathe("paint", ((0, -0.2), (0.075, 0), (0.06, 0.1), (0, 0.14)), plumage, 4, (0, 0, 0.1), (0, 0.8, 0.6))
        bird.lathe("paint", ((0.03, 0), (0.04, 0.05), (0, 0.09)), plumage, 4, (0, 0.1, 0.17))
    site.solid((-1.55, -0.75, 0), (1.55, 0.75, 2.2), Surface.WOOD, UNSEEN, "senw")


PIECES = (
    pigeon_loft,
    parapet,
    bare_edge,
    water_tower,
    stair_head,
    air_handler,
    chimney,
    vent,
    skylight,
    aerial,
    washing,
)
