"""The gangs' back patches: an emblem in a ring, under an arched name."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from coney.assets.skeleton import Array

_SIDE = 240
# From -10 to 10 with y down: three numbers are a disc, more are a polygon, and shapes after the bar are cut out.
_EMBLEMS = {
    "fish": "-9.5 0 -5 -4.5 -2 -5 2 -8.5 1.5 -4 5 -1 9 -5.5 8 0 9 5.5 5 1 1 4.5 -4.5 4.8 | -5.2 -.8 1.2",
    "bolt": "4 -10 -6 1.5 -1 1.5 -4 10 6 -2.5 1 -2.5",
    "flame": "0 3.5 5.8, -5.7 3 -5 -4 -2.5 -1.5 1 -10 3 -3 5 -5 5.8 3 | 0 0 2.6 5 0 7.5 -2.6 5",
    "anchor": "0 -7 2.6, -1 -6 1 -6 1 7 -1 7, -4 -4 4 -4 4 -2 -4 -2, -9 0 -4 5 0 6 4 5 9 0 6 7 0 9.5 -6 7 | 0 -7 1",
    "skull": "0 -2 7, -4 3 4 3 3.6 8.5 -3.6 8.5 | -3 -1 2.2, 3 -1 2.2, 0 1.5 1.2 4 -1.2 4, -1.4 8 .8, 1.4 8 .8",
    "star": "0 -10 2.4 -3.2 9.5 -3.1 3.8 1.2 5.9 8.1 0 4 -5.9 8.1 -3.8 1.2 -9.5 -3.1 -2.4 -3.2",
    "crown": "-8 -5 -4 0 0 -8 4 0 8 -5 6 6.5 -6 6.5 | -7 3 7 3 7 4 -7 4",
}


@cache
def patch_layers(emblem: str, rocker: str, size: tuple[int, int]) -> tuple[Array, Array]:
    """How much of each texel is the patch's dark cloth, and how much its bright stitching."""
    cloth, stitching = Image.new("L", (_SIDE, _SIDE)), Image.new("L", (_SIDE, _SIDE))
    ImageDraw.Draw(cloth).circle((120, 152), 76, fill=255)
    ImageDraw.Draw(cloth).arc((-110, 2, 350, 462), 237, 303, fill=255, width=52)
    pen = ImageDraw.Draw(stitching)
    pen.circle((120, 152), 76, outline=255, width=7)
    for shapes, ink in zip(_EMBLEMS[emblem].split("|"), (255, 0), strict=False):
        for shape in shapes.split(","):
            numbers = 6.2 * np.array(shape.split(), float)
            if len(numbers) == 3:
                pen.circle((120 + numbers[0], 152 + numbers[1]), numbers[2], fill=ink)
            else:
                pen.polygon((numbers.reshape(-1, 2) + np.array([120, 152])).ravel().tolist(), fill=ink)

    letters = Image.new("L", (60 * len(rocker) + 1, 80))
    ImageDraw.Draw(letters).text((2, 0), rocker, fill=255, font=ImageFont.load_default(60), stroke_width=1)
    width = min(196, 28 * len(rocker) + 1)
    letters = letters.crop(letters.getbbox()).resize((width, 34))
    for column in range(width):
        across = column - width // 2
        stitching.paste(letters.crop((column, 0, column + 1, 34)), (120 + across, 11 + across * across // 420))
    dark, bright = (np.asarray(layer.resize(size, Image.Resampling.LANCZOS)) / 255 for layer in (cloth, stitching))
    return dark, bright
