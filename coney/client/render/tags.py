"""Graffiti that is sprayed during play: its pictures, and its sprites."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from coney.assets.media import SPRITE_SHEET
from coney.assets.store import TEXTURE, AssetStore
from coney.assets.types import Texture
from coney.client.render.effects import Shape
from coney.client.render.text import Face, Fonts
from coney.client.render.textures import SPARE_LAYERS, Resolved, Textures
from coney.sim.cards import Graffiti

_SIZE = (300, 150)  # which no other texture has, so that all tags share one array
_MOST_TAGS, _LONGEST_TEXT = 64, 24
_HALF_WIDTH = 1.2
_PROUD = 0.06  # of the wall, and of what is already pasted on it
_SLANT = 0.18


class Tags:
    def __init__(self, textures: Textures, store: AssetStore) -> None:
        self._textures, self._store, self._fonts = textures, store, Fonts()
        self._pictures: dict[tuple[str, int], Resolved] = {}

    def sprites(self, graffiti: Iterable[Graffiti]) -> list[tuple[Any, ...]]:
        rows = []
        for tag in list(graffiti)[:_MOST_TAGS]:
            if (key := (tag.text, tag.sprite)) not in self._pictures and len(self._pictures) <= SPARE_LAYERS:
                made = self._cut_out(tag.sprite) or self._paint(tag.text[:_LONGEST_TEXT])
                self._pictures[key] = self._textures.resolve(made)
            if picture := self._pictures.get(key):
                (x, y, z), sine, cosine = tag.position, math.sin(tag.heading), math.cos(tag.heading)
                centre, across = (
                    (x + sine * _PROUD, y - cosine * _PROUD, z),
                    (cosine * _HALF_WIDTH, sine * _HALF_WIDTH, 0),
                )
                down = (0, 0, -_HALF_WIDTH * _SIZE[1] / _SIZE[0])
                rows.append((centre, Shape.TAG, across, picture.layer, down, tag.painted, (*tag.colour, 0.95)))
        return rows

    def bind(self) -> None:
        if picture := next(iter(self._pictures.values()), None):
            self._textures.bind(picture.array)

    def _cut_out(self, sprite: int) -> Texture | None:
        """A rectangle of one of the disc's sheets, as large as fits."""
        sheet, number = self._store.find(SPRITE_SHEET, f"#{sprite >> 16}") if sprite > 0 else None, sprite & 0xFFFF
        if not sheet or number >= len(sheet.rectangles) or not (texture := self._store.find(TEXTURE, sheet.texture)):
            return None
        whole = Image.fromarray(texture.pixels)
        left, top, right, bottom = np.rint(sheet.rectangles[number].clip(0, 1) * (whole.size * 2)).astype(int).tolist()
        if right <= left or bottom <= top:
            return None
        return Texture(np.asarray(ImageOps.pad(whole.crop((left, top, right, bottom)), _SIZE)), False, False)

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
