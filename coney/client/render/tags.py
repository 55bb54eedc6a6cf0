"""Graffiti that is sprayed during play: its pictures, and its sprites."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from coney.assets.types import Texture
from coney.client.render.cut_outs import CutOuts
from coney.client.render.effects import Shape
from coney.client.render.text import Face, Fonts
from coney.client.render.textures import SPARE_LAYERS, Resolved, Textures
from coney.sim.cards import Graffiti

_SIZE = (300, 150)  # which no other texture has, so that all tags share one array
_MOST_TAGS, _LONGEST_TEXT = 64, 24
_HALF_WIDTH = 1.2
_PROUD = 0.06  # of the wall, and of what is already pasted on it
_SLANT = 0.18


def _fitted(picture: Texture) -> Texture:
    return Texture(np.asarray(ImageOps.pad(Image.fromarray(picture.pixels), _SIZE)), False, False)


class Tags:
    def __init__(self, textures: Textures, cut_outs: CutOuts) -> None:
        self._textures, self._cut_outs, self._fonts = textures, cut_outs, Fonts()
        self._pictures: dict[tuple[str, int], Resolved] = {}

    def sprites(self, graffiti: Iterable[Graffiti]) -> list[tuple[Any, ...]]:
        rows = []
        for tag in sorted(list(graffiti)[:_MOST_TAGS], key=lambda tag: -tag.depth):
            if (key := (tag.text, tag.sprite)) not in self._pictures and len(self._pictures) <= SPARE_LAYERS:
                cut_out = self._cut_outs[tag.sprite]
                made = _fitted(cut_out) if cut_out else self._paint(tag.text[:_LONGEST_TEXT])
                self._pictures[key] = self._textures.resolve(made)
            if picture := self._pictures.get(key):
                (x, y, z), sine, cosine = tag.position, math.sin(tag.heading), math.cos(tag.heading)
                centre, across = (
                    (x + sine * _PROUD, y - cosine * _PROUD, z),
                    (cosine * _HALF_WIDTH, sine * _HALF_WIDTH, 0),
                )
                down = (0, 0, -_HALF_WIDTH * _SIZE[1] / _SIZE[0])
                # The disc's pictures fade in, as they do in the original. Letters are sprayed from the left.
                sweep, opacity = (1, tag.painted) if self._cut_outs[tag.sprite] else (tag.painted, 0.95)
                rows.append((centre, Shape.TAG, across, picture.layer, down, sweep, (*tag.colour, opacity)))
        return rows

    def bind(self) -> None:
        if picture := next(iter(self._pictures.values()), None):
            self._textures.bind(picture.array)

    def _paint(self, text: str) -> Texture:
        """Letters that pale toward the top, a dark rim and a cloud of overspray. The sprite gives the colour."""
        width, height = _SIZE
        letters = self._fonts.set_line(text.upper(), 96, Face.TITLE, 7).image
        sheet = Image.new("LA", _SIZE)
        sheet.paste(letters.resize((min(2 * letters.width, width - 64), height - 56)), (0, 0))
        centred = (min(2 * letters.width, width - 64) - width) / 2
        slanted = (1, _SLANT, centred - _SLANT * height / 2, 0.06, 1, -28 - 0.06 * width / 2)
        fill, rim = sheet.transform(_SIZE, Image.Transform.AFFINE, slanted, Image.Resampling.BILINEAR).split()
        cloud = np.asarray(rim.filter(ImageFilter.GaussianBlur(9)), np.float32) * 1.2
        inked, rimmed = np.asarray(fill, np.float32) / 255, np.asarray(rim, np.float32) / 255
        grey = inked * np.linspace(255, 150, height)[:, None] + (1 - rimmed) * 150 + (rimmed - inked) * 16
        alpha = np.maximum(255 * rimmed, np.minimum(cloud, 170))
        return Texture(np.dstack([grey, grey, grey, alpha]).clip(0, 255).astype(np.uint8), False, False)
