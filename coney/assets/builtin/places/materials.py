"""The materials that kit pieces are made of. Each has the texture of its own name, and a piece tints it."""

from dataclasses import dataclass
from typing import Literal, NewType, TypeAlias

from coney.assets.types import Material, Surface

DICTIONARY = "places"
MaterialName = NewType("MaterialName", str)
Region: TypeAlias = tuple[float, float, float, float]  # left, top, right, bottom of a texture


@dataclass(frozen=True)
class Finish:
    metres: float = 1.0  # covered by one repeat of the texture
    surface: Surface = Surface.CONCRETE
    layer: Literal["solid", "detail", "sky", "clouds", "skyline"] = "solid"
    glow: bool = False
    two_sided: bool = False
    grid: tuple[int, int] = (1, 1)  # columns and rows, for a sheet of pictures


# In drawing order, so that what is see-through comes after what it may cover.
FINISHES = {
    "grid": Finish(2.0),
    "planks": Finish(3.2, Surface.WOOD),
    "sand": Finish(5.0, Surface.DIRT),
    "paving": Finish(4.8),
    "asphalt": Finish(5.0, Surface.ASPHALT),
    "concrete": Finish(4.0),
    "gravel": Finish(3.0, Surface.GRAVEL),
    "tar": Finish(5.4, Surface.ROOFTOP),
    "brick": Finish(2.8, Surface.BRICK),
    "pale_brick": Finish(2.8, Surface.BRICK),
    "boards": Finish(1.6, Surface.WOOD),
    "shutter": Finish(1.6, Surface.STEEL),
    "paint": Finish(2.0, Surface.STEEL),
    "sleepers": Finish(2.6, Surface.GRAVEL),
    "sea": Finish(14.0),
    "objects": Finish(grid=(4, 4)),
    "openings": Finish(grid=(4, 2)),
    "lit_windows": Finish(glow=True, grid=(4, 2)),
    "shelves": Finish(glow=True, grid=(1, 2)),
    "light": Finish(glow=True),
    "road_paint": Finish(3.0, layer="detail"),
    "puddle": Finish(layer="detail", glow=True, grid=(2, 2)),
    "stains": Finish(layer="detail", grid=(4, 4)),
    "surf": Finish(layer="detail"),
    "posters": Finish(layer="detail", grid=(4, 2)),
    "graffiti": Finish(layer="detail", grid=(2, 4)),
    "more_graffiti": Finish(layer="detail", grid=(2, 4)),
    "letters": Finish(layer="detail", grid=(8, 8)),
    "lattice": Finish(3.0, layer="detail", two_sided=True),
    "bars": Finish(1.0, layer="detail", two_sided=True),
    "chain_link": Finish(0.7, layer="detail", two_sided=True),
    "glass": Finish(layer="detail", two_sided=True, grid=(2, 1)),  # whole, then broken
    "glitter": Finish(layer="detail", glow=True),
    "neon_haze": Finish(layer="detail", glow=True, grid=(8, 8)),
    "neon": Finish(layer="detail", glow=True, grid=(8, 8)),
    "bulb": Finish(layer="detail", glow=True, two_sided=True),
    "night_sky": Finish(layer="sky", glow=True, two_sided=True),
    "day_sky": Finish(layer="sky", glow=True, two_sided=True),
    "moon": Finish(layer="sky", glow=True, two_sided=True),
    "clouds": Finish(layer="clouds", glow=True, two_sided=True),
    "towers": Finish(96.0, layer="skyline", glow=True),
}

# What is where on the sheets of pictures.
GLYPHS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789'-.!*<>"
GLYPH_SHEETS = ("letters", "neon", "neon_haze")
DOOR, TRAIN_DOOR, TRAIN_WINDOW, LOUVRE = 4, 5, 6, 7  # of the openings, after four windows
HOUSE_WINDOWS, LIT_TRAIN_WINDOW = 7, 7  # of the lit windows
LOOSE_STAINS, MANHOLE = 7, 7  # of the stains
MURALS = (*(("graffiti", at) for at in range(6)), *(("more_graffiti", at) for at in range(8)))
FIRST_TAGS = 6  # of the graffiti, where two cells are tags
OBJECT_SKINS = (
    *("ash", "blade", "rubber", "glass", "clay", "tin", "speaker", "deck"),
    *("crate", "pills", "notes", "spray", "plank"),
)


def material(name: str) -> Material:
    finish = FINISHES[name]
    return Material(f"{DICTIONARY}/{name}", two_sided=finish.two_sided, glow=finish.glow)


def picture(name: str, index: int) -> Region:
    """One picture of a sheet, a little inside its edges so that its neighbours do not bleed in."""
    columns, rows = FINISHES[name].grid
    row, column = divmod(index, columns)
    return (column + 0.01) / columns, (row + 0.01) / rows, (column + 0.99) / columns, (row + 0.99) / rows


def pictures(name: str) -> list[Region]:
    """Every cell of a sheet, edge to edge."""
    columns, rows = FINISHES[name].grid
    return [(x / columns, y / rows, (x + 1) / columns, (y + 1) / rows) for y in range(rows) for x in range(columns)]
