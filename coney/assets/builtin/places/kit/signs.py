"""What is written, pasted or spilt on other pieces. Those for walls are centred on the place and face -y."""

from coney.assets.builtin.places.kit.palette import IRON, PINK, TUNGSTEN
from coney.assets.builtin.places.materials import FIRST_TAGS, GLYPHS, LOOSE_STAINS, MANHOLE, MURALS, picture
from coney.assets.builtin.places.site import ORIGIN, Site, Vec2, box_sides, cos_sin, mix, scaled
from coney.assets.types import WHITE, Colour, Vec3

PROUD = 0.03  # of a wall, so that the two never fight for a pixel
_PAINT = 0.006  # above the ground, and under any litter


def _write(site: Site, material: str, text: str, height: float, tint: Colour, out: float) -> None:
    for place, letter in enumerate(text.upper()):
        if letter not in GLYPHS + " ":
            raise ValueError(f"signs have no letter {letter!r}; use A-Z, digits and {GLYPHS[36:]}")
        if letter != " ":
            left = (place - (len(text) + 1) / 2) * height
            region = picture(material, GLYPHS.index(letter))
            site.panel(material, (left, -out, -height / 2), (2 * height, 2 * height), tint, region)


def sign(site: Site, text: str, height: float = 0.4, tint: Colour = WHITE, board: Colour | None = None) -> None:
    """Painted letters, on a board of that colour if there is one."""
    if board:
        half = (len(text) + 0.8) * height / 2
        site.box("paint", (-half, -PROUD, -0.4 * height), (half, 0, 1.4 * height), board, "senwtu")
    _write(site, "letters", text, height, tint, 2 * PROUD)


def neon(site: Site, text: str, height: float = 0.6, colour: Colour = PINK, reach: float = 7.0) -> None:
    """Letters of lit tube, which colour what is within `reach`."""
    _write(site, "neon_haze", text, height, colour, 2 * PROUD)
    _write(site, "neon", text, height, mix(colour, WHITE, 0.55), 4 * PROUD)
    site.lamp((0, -1.8, 0), scaled(colour, 0.75), reach)


def graffiti(site: Site, width: float = 3.6, tags: bool = False) -> None:
    """A sprayed piece, or a few tags."""
    # Chosen by place, since chance would often put the same word side by side.
    x, y, z = site.origin
    mural = MURALS[int((x + 1.4 * y + z) // 3) % len(MURALS)]
    sheet, index = ("graffiti", FIRST_TAGS + site.pick(2)) if tags else mural
    site.panel(sheet, (-width / 2, -PROUD, 0), (width, width / 2), region=picture(sheet, index))


def posters(site: Site, count: int = 3, height: float = 1.1) -> None:
    """A row of bills."""
    first = site.pick(8)
    for place in range(count):
        corner = (place - count / 2) * height * 0.72, -1.5 * PROUD, site.between(-0.05, 0.05)
        site.panel("posters", corner, (height * 0.7, height), region=picture("posters", (first + place * 3) % 8))


def billboard(
    site: Site, text: str, size: Vec2 = (9.0, 3.2), legs: float = 1.5, tint: Colour = (0.8, 0.2, 0.18)
) -> None:
    """A lit hoarding on legs."""
    half, top = size[0] / 2, legs + size[1]
    site.box("paint", (-half - 0.15, 0, legs - 0.15), (half + 0.15, 0.2, top + 0.15), IRON, "senwtu")
    site.panel("paint", (-half, -PROUD, legs), size, tint, None)
    height = min(size[1] / 2.2, size[0] / (len(text) + 1.5))
    sign(site.at((0, -PROUD, legs + (size[1] - height) / 2)), text, height, (1.0, 0.95, 0.8))
    for x in (-half * 0.7, 0, half * 0.7):
        site.rod("paint", (x, 0.3, 0), (x, 0.3, top), 0.09, IRON)
        site.rod("paint", (x, 2, 0), (x, 0.3, top - 0.5), 0.06, IRON)
        site.rod("paint", (x, 0, legs - 0.1), (x, -1.2, legs - 0.1), 0.04, IRON)
        site.lamp((x, -1.3, legs + 0.2), TUNGSTEN, 4.9, corona=0.7)


def _stain(site: Site, index: int, half: float, lift: float) -> None:
    corners = box_sides((-half, -half, 0), (half, half, lift))["t"]
    site.face("stains", corners, region=picture("stains", index))


def litter(site: Site, size: Vec2, count: int) -> None:
    """Stains, puddles and paper, scattered over level ground from its south-west corner."""
    for _ in range(count):
        spot = site.at((site.between(1, size[0] - 1), site.between(1, size[1] - 1), 0), site.between(0, 360))
        index = site.pick(LOOSE_STAINS)
        _stain(spot, index, site.between(0.9, 1.5) if index < 4 else 0.95, site.between(0.008, 0.02))


def puddle(site: Site, size: Vec2 = (2.6, 4.0), colour: Colour = PINK) -> None:
    """Still water, centred here, with the streak of a light that stands toward +y."""
    corners = box_sides((-size[0] / 2, -size[1] / 2, 0), (size[0] / 2, size[1] / 2, 2 * _PAINT))["t"]
    site.face("puddle", corners, mix(colour, WHITE, 0.25), picture("puddle", site.pick(4)), cell=9)


def marking(site: Site, size: Vec2, tint: Colour = WHITE) -> None:
    """A worn stripe or patch of paint on the ground, from its south-west corner."""
    site.box("road_paint", ORIGIN, (*size, _PAINT), tint, "t")


def roundel(site: Site, radius: float, tint: Colour = WHITE, star: Colour | None = None) -> None:
    """A painted circle, with a star of that colour in it if there is one."""

    def at(step: int, share: float) -> Vec3:
        cos, sin = cos_sin(step * 360 / 32)
        return cos * radius * share, sin * radius * share, _PAINT

    for step in range(32):
        for inner, outer in ((0.93, 1.0), (0.87, 0.89)):
            site.face("road_paint", (at(step, inner), at(step, outer), at(step + 1, outer), at(step + 1, inner)), tint)
        if star and step % 4 == 0:
            tip = at(step, 0.62 if step % 8 else 0.84)
            site.face("road_paint", (at(step - 2, 0.3), tip, at(0, 0), at(0, 0)), star)
            site.face("road_paint", (tip, at(step + 2, 0.3), at(0, 0), at(0, 0)), tint)


def manhole(site: Site, steam: bool = False) -> None:
    _stain(site, MANHOLE, 0.9, 0.022)
    if steam:
        site.emit("steam", (0, 0, 0.05))


PIECES = (sign, neon, graffiti, posters, billboard, litter, puddle, marking, roundel, manhole)
