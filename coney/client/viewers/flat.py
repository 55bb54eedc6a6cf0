"""Viewers of what is flat: a grid of textures or sprites, and a text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from coney.assets.formats.sprites import lay_out, plain_text
from coney.assets.media import SpriteSheet
from coney.assets.types import Texture
from coney.client.input.events import Focus, Nav
from coney.client.render.canvas import LINE_HEIGHT, Canvas
from coney.client.render.renderer import Renderer
from coney.client.render.text import Face
from coney.client.ui.theme import PAPER
from coney.client.viewers.loop import STATUS_HEIGHT, Moment, draw_status, stepped

_BACKGROUND = (0.22, 0.22, 0.25)
_ON_A_PAGE = 48
_LABEL, _GAP, _MARGIN = 14, 6, 40
_GUI_WIDTH, _GUI_HEIGHT = 640 / 448 / 1.595 * 4 / 3, 1 / 1.1  # of a GUI unit, in heights of the picture


@dataclass(frozen=True)
class Tile:
    label: str
    texture: Texture
    uv: tuple[float, float, float, float] = (0, 0, 1, 1)

    @property
    def size(self) -> tuple[float, float]:
        (height, width, _), (left, top, right, bottom) = self.texture.pixels.shape, self.uv
        return max(abs(right - left) * width, 1), max(abs(bottom - top) * height, 1)


def sheet_tiles(sheet: SpriteSheet, texture: Texture) -> list[Tile]:
    return [Tile(str(number), texture, tuple(uv)) for number, uv in enumerate(sheet.rectangles.tolist())]


class TileViewer:
    focus = Focus.MENU

    def __init__(self, name: str, tiles: Sequence[Tile]) -> None:
        self._name, self._tiles, self._page = name, tiles, 0

    def draw(self, renderer: Renderer, moment: Moment) -> bool:
        renderer.clear(_BACKGROUND)
        canvas, pages = renderer.canvas, max(math.ceil(len(self._tiles) / _ON_A_PAGE), 1)
        self._page = (self._page + stepped(moment, Nav.LEFT, Nav.RIGHT)) % pages
        count, room = max(min(len(self._tiles), _ON_A_PAGE), 1), canvas.height - STATUS_HEIGHT
        columns = max(range(1, count + 1), key=lambda n: min(canvas.width / n, room / math.ceil(count / n) - _LABEL))
        width, height = canvas.width / columns, room / math.ceil(count / columns)
        for place, tile in enumerate(self._tiles[self._page * _ON_A_PAGE :][:_ON_A_PAGE]):
            _draw_tile(canvas, tile, place % columns * width, place // columns * height, width, height)
        draw_status(canvas, f"{self._name}: page {self._page + 1} of {pages}", "Left, right: page    " * (pages > 1))
        return True


def _draw_tile(canvas: Canvas, tile: Tile, left: float, top: float, width: float, height: float) -> None:
    room = height - _LABEL * LINE_HEIGHT
    zoom = min((width - 2 * _GAP) / tile.size[0], (room - 2 * _GAP) / tile.size[1])
    across, down = tile.size[0] * zoom, tile.size[1] * zoom
    canvas.sprite(tile.texture, left + (width - across) / 2, top + (room - down) / 2, across, down, uv=tile.uv)
    label = canvas.elide(tile.label, _LABEL, width - _GAP)
    canvas.text(label, left + width / 2, top + room - _GAP / 2, _LABEL, PAPER, align=0.5)


class TextViewer:
    """In one of a disc's fonts, laid out as the console does, or in one of Coney's own faces."""

    focus = Focus.MENU

    def __init__(self, name: str, font: tuple[SpriteSheet, Texture] | Face, text: str) -> None:
        self._name, self._font, self._text = name, font, text

    def draw(self, renderer: Renderer, moment: Moment) -> bool:
        renderer.clear(_BACKGROUND)
        canvas = renderer.canvas
        if isinstance(self._font, Face):
            lines = canvas.wrap(plain_text(self._text), 36, canvas.width - 2 * _MARGIN, self._font)
            for row, line in enumerate(lines[:14]):
                canvas.text(line, _MARGIN, _MARGIN + row * 36 * LINE_HEIGHT, 36, face=self._font)
        else:
            sheet, texture = self._font
            across, down = canvas.height * _GUI_WIDTH, canvas.height * _GUI_HEIGHT
            for glyph in lay_out(sheet, texture.pixels.shape[1::-1], self._text):
                (x, y), (width, height) = glyph.centre, glyph.size
                box = _MARGIN + (x - width / 2) * across, _MARGIN + y * down, width * across, height * down
                canvas.sprite(texture, *box, uv=tuple(sheet.rectangles[glyph.rectangle].tolist()))
        draw_status(canvas, self._name, "")
        return True
