"""Plain shapes in any material. Each starts at its south-west bottom corner."""

from coney.assets.builtin.places.materials import FINISHES, MaterialName
from coney.assets.builtin.places.site import FENCE_FLAGS, LIGHT_CELL, ORIGIN, UNSEEN, Site, Vec2, box_sides, scaled
from coney.assets.types import WHITE, Colour, Surface, SurfaceFlag, Vec3

GRID = MaterialName("grid")
_RISE = 0.18


def floor(
    site: Site,
    size: Vec2,
    material: MaterialName = GRID,
    tint: Colour = WHITE,
    cell: float = LIGHT_CELL,
    shadow: bool = False,
) -> None:
    """Level ground. A player can hide on it if it is a `shadow`."""
    site.box(material, ORIGIN, (*size, 0), tint, "t", cell)
    site.wall(box_sides(ORIGIN, (*size, 0))["t"], FINISHES[material].surface, SurfaceFlag.SHADOW if shadow else 0)


def block(
    site: Site,
    size: Vec3,
    material: MaterialName = GRID,
    tint: Colour = WHITE,
    top: MaterialName | None = None,
    climbable: bool = False,
    cell: float = LIGHT_CELL,
) -> None:
    """A box."""
    site.box(material, ORIGIN, size, tint, "senw", cell)
    site.solid(ORIGIN, size, FINISHES[material].surface, SurfaceFlag.CLIMBABLE if climbable else 0, "senw")
    floor(site.at((0, 0, size[2])), size[:2], top or material, WHITE if top else tint, cell=cell)


def stairs(site: Site, size: Vec3, material: MaterialName = GRID, tint: Colour = WHITE) -> None:
    """Steps that rise toward +y. Bodies walk on a slope, so that no riser stops them."""
    width, run, height = size
    steps = max(1, round(height / _RISE))
    for step in range(steps):
        site.box(material, (0, run * step / steps, 0), (width, run * (step + 1) / steps, height * (step + 1) / steps),
                 tint, "ewt")  # fmt: skip
        site.panel(
            material, (0, run * step / steps, height * step / steps), (width, height / steps), scaled(tint, 0.7), None
        )
    site.box(material, ORIGIN, size, tint, "n")
    _slope(site, size, FINISHES[material].surface)


def ramp(site: Site, size: Vec3, material: MaterialName = GRID, tint: Colour = WHITE) -> None:
    """A slope that rises toward +y."""
    for corners in _slope(site, size, FINISHES[material].surface):
        site.face(material, corners, tint)


def _slope(site: Site, size: Vec3, surface: Surface) -> list[tuple[Vec3, ...]]:
    width, run, height = size
    faces: list[tuple[Vec3, ...]] = [
        (ORIGIN, (width, 0, 0), size, (0, run, height)),
        ((width, 0, 0), (width, run, 0), size, size),
        ((0, run, 0), ORIGIN, (0, run, height), (0, run, height)),
        box_sides(ORIGIN, size)["n"],
    ]
    for corners in faces:
        site.wall(corners, surface)
    return faces


def hurdle(site: Site, length: float, height: float, tint: Colour = WHITE) -> None:
    """A plain fence along +x."""
    site.box(GRID, (0, -0.02, 0), (length, 0.02, height), tint)
    surface = Surface.LOW_FENCE if height < 1.7 else Surface.OPAQUE_FENCE
    site.barrier(ORIGIN, (length, 0, 0), height, surface, FENCE_FLAGS)


def bounds(site: Site, size: Vec3) -> None:
    """Four unseen walls that keep bodies in."""
    sides = box_sides(ORIGIN, size)
    for side in "senw":
        site.wall(sides[side][::-1], Surface.CONCRETE, UNSEEN)


PIECES = (floor, block, stairs, ramp, hurdle, bounds)
