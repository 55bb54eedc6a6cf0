"""The pictures that scripts name by a number: the place of one of the disc's sheets times 65536, plus a rectangle."""

import numpy as np

from coney.assets.media import SPRITE_SHEET
from coney.assets.store import TEXTURE, AssetStore
from coney.assets.types import Texture

_MOST_PICTURES = 64  # in a level, since the numbers are a server's


class CutOuts(dict[int, Texture | None]):
    """Each is cut once. One that no source has is None."""

    def __init__(self, store: AssetStore) -> None:
        super().__init__()
        self._store = store

    def __missing__(self, sprite: int) -> Texture | None:
        return self.setdefault(sprite, self._cut(sprite)) if sprite > 0 and len(self) < _MOST_PICTURES else None

    def _cut(self, sprite: int) -> Texture | None:
        sheet, number = self._store.find(SPRITE_SHEET, f"#{sprite >> 16}"), sprite & 0xFFFF
        if not sheet or number >= len(sheet.rectangles) or not (texture := self._store.find(TEXTURE, sheet.texture)):
            return None
        height, width, _ = texture.pixels.shape
        left, top, right, bottom = np.rint(sheet.rectangles[number].clip(0, 1) * (width, height, width, height)).astype(
            int
        )
        return Texture(texture.pixels[top:bottom, left:right].copy()) if left < right and top < bottom else None
