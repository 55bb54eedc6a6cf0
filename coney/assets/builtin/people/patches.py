"""The gangs' back patches: an emblem in a ring, under an arched name."""

import math
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from coney.assets.skeleton import Array

_SIDE = 240
_Outline = list[tuple[float, float]]


def _disc(x: float, y: float, radius: float) -> _Outline:
    return [(x + radius * math.cos(step * math.tau / 20), y + radius * math.sin(step * math.tau / 20)) for step in range(20)]


def _path(text: str) -> _Outline:
    numbers = [float(word) for word in text.split()]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _emblem(name: str) -> tuple[list[_Outline], list[_Outline]]:
    """Shapes to fill, then shapes to cut out of them, from -10 to 10 with y down."""
    star = [(math.sin(n * math.tau / 10) * (10, 4)[n % 2], -math.cos(n * math.tau / 10) * (10, 4)[n % 2]) for n in range(10)]
    return {
        "wave": ([_disc(0, -1, 7), _path("-9 4 -6 -4 0 2 9 3 6 8 -6 8")], [_disc(3.5, -0.5, 4.3), _path("3 -2 9 -3 9 2.5 3 3.5")]),
        "bolt": ([_path("4 -10 -6 1.5 -1 1.5 -4 10 6 -2.5 1 -2.5")], []),
        "flame": ([_disc(0, 3.5, 5.8), _path("-5.7 3 -5 -4 -2.5 -1.5 1 -10 3 -3 5 -5 5.8 3")], [_path("0 0 2.6 5 0 7.5 -2.6 5")]),
        "anchor": (
            [_disc(0, -7, 2.6), _path("-1.2 -6 1.2 -6 1.2 7 -1.2 7"), _path("-4.5 -4 4.5 -4 4.5 -2 -4.5 -2"), _path("-8.5 0 -4 5 0 6 4 5 8.5 0 6.5 6.5 0 9.5 -6.5 6.5")],
            [_disc(0, -7, 1)],
        ),
        "skull": (
            [_disc(0, -2, 7), _path("-4 3 4 3 3.6 8.5 -3.6 8.5")],
            [_disc(-3, -1, 2.2), _disc(3, -1, 2.2), _path("0 1.5 1.2 4 -1.2 4"), _path("-1.8 6 -1 6 -1 9 -1.8 9"), _path("1.8 6 1 6 1 9 1.8 9")],
        ),
        "star": ([star], []),
        "crown": ([_path("-8 -5 -4 0 0 -8 4 0 8 -5 6 6.5 -6 6.5")], [_path("-7 3 7 3 7 4 -7 4")]),
    }[name]  # fmt: skip


@cache
def patch_layers(emblem: str, rocker: str, size: tuple[int, int]) -> tuple[Array, Array]:
    """How much of each texel is the patch's dark cloth, and how much its bright stitching."""
    cloth, stitching = Image.new("L", (_SIDE, _SIDE)), Image.new("L", (_SIDE, _SIDE))
    ImageDraw.Draw(cloth).circle((120, 152), 76, fill=255)
    ImageDraw.Draw(cloth).arc((-110, 2, 350, 462), 240, 300, fill=255, width=52)
    pen = ImageDraw.Draw(stitching)
    pen.circle((120, 152), 76, outline=255, width=7)
    for shapes, ink in zip(_emblem(emblem), (255, 0), strict=True):
        for shape in shapes:
            pen.polygon([(120 + 6.2 * x, 152 + 6.2 * y) for x, y in shape], fill=ink)

    letters = Image.new("L", (60 * len(rocker) + 1, 80))
    ImageDraw.Draw(letters).text((2, 0), rocker, fill=255, font=ImageFont.load_default(60), stroke_width=1)
    width = min(204, 28 * len(rocker) + 1)
    letters = letters.crop(letters.getbbox()).resize((width, 34))
    for column in range(width):
        across = column - width // 2
        stitching.paste(letters.crop((column, 0, column + 1, 34)), (120 + across, 11 + across * across // 420))
    dark, bright = (np.asarray(layer.resize(size, Image.Resampling.LANCZOS)) / 255 for layer in (cloth, stitching))
    return dark, bright
