"""The 2D layer. Calls collect quads, which are drawn together at the window's resolution.

The origin is at the top left, and colours are red, green, blue and alpha from 0 to 1.
"""

import bisect
import contextlib
import math
import struct
from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from coney.assets.types import Texture
from coney.client.render.aiming import project_points
from coney.client.render.gpu import Gpu, Quads, Unit, bind_texture, gl, new_texture
from coney.client.render.lens import Lens
from coney.client.render.stamping import Stamp, stamp_quads
from coney.client.render.text import LONGEST_LINE, Face, Fonts
from coney.client.render.textures import TextureArray, Textures
from coney.jit.records import Matrix, Rows, Vector

Rgba: TypeAlias = tuple[float, float, float, float]
Point: TypeAlias = tuple[float, float]

STANDARD_HEIGHT = 720
_NARROWEST = 840  # that the HUD fits side by side in
LINE_HEIGHT = 1.25  # of a text's size
_BASELINE = 0.98
_WHITE: Rgba = (1, 1, 1, 1)
_ATLAS_SIDE = 2048
_LARGEST_LETTERS = 256  # pixels; larger ones are stretched
_MOST_MEASURES, _MOST_REPEATS, _MOST_STAMPED = 4096, 256, 256
_LAYOUT = np.dtype([(name, np.float32, 4) for name in ("corner", "side", "numbers", "colour", "second_colour")])
_pack = struct.Struct("20f").pack


class _Form(IntEnum):
    """canvas.frag knows these numbers."""

    BOX = 0
    ARC = 1
    TRIANGLE = 2
    TEXT = 3
    SPRITE = 4
    DISC = 5


class _Line(NamedTuple):
    """A line of text in the atlas. Lengths are in the window's pixels."""

    left: float
    top: float
    width: float
    height: float
    advance: float
    uv: tuple[float, ...]


class Recorded(NamedTuple):
    quads: Matrix[np.float32]
    firsts: Vector[np.int64]


class Canvas:
    def __init__(self, gpu: Gpu, textures: Textures, lens: Lens) -> None:
        self.width, self.height = STANDARD_HEIGHT * 4 / 3, float(STANDARD_HEIGHT)
        self._gpu, self._textures, self._lens = gpu, textures, lens
        self._quads, self._fonts = Quads(_LAYOUT), Fonts()
        self._waiting: list[bytes] = []
        self._sheet: TextureArray | None = None
        self._zoom = 1.0  # pixels in a unit
        self._pointer = (1.0, 0.0, 0.0)
        self._lines: dict[tuple[str, int, Face, bool], _Line] = {}
        self._widths: dict[tuple[str, int, Face], float] = {}
        self._shelves: dict[int, tuple[int, int]] = {}  # by height: where the next line goes
        self._stamped = np.zeros((_MOST_STAMPED, _LAYOUT.itemsize // 4), np.float32)
        self._repeats: dict[Hashable, bytes] = {}
        self._atlas_used = self._sprite_count = 0
        self._atlas = new_texture(Unit.LETTERS)
        gl.glTexImage2D(
            gl.GL_TEXTURE_2D, 0, gl.GL_RG8, _ATLAS_SIDE, _ATLAS_SIDE, 0, gl.GL_RG, gl.GL_UNSIGNED_BYTE, None
        )

    def fit(self, box: tuple[int, int, int, int], hud_scale: float, pixels_per_point: float) -> None:
        """Cover a box of the window's pixels."""
        left, top, width, height = box
        self.height = max(STANDARD_HEIGHT / hud_scale, _NARROWEST * height / width)
        self._zoom = height / self.height
        self.width = width / self._zoom
        self._pointer = pixels_per_point, left, top
        self.forget_repeats()

    def snapped(self, x: float) -> float:
        """The nearest edge of a pixel, where two shapes meet without a seam."""
        return round(x * self._zoom) / self._zoom

    def from_window(self, x: float, y: float) -> Point:
        """Where a mouse event is."""
        scale, left, top = self._pointer
        return (x * scale - left) / self._zoom, (y * scale - top) / self._zoom

    def project(self, points: ArrayLike) -> NDArray[Any]:
        """For each point of the world, x and y here and its depth in metres, which is not above 0 behind the eye."""
        placed = np.array(points, float, order="C").reshape(-1, 3)
        project_points(placed, self._lens.matrix, self.width, self.height)
        return placed

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: Rgba,
        radius: float = 0,
        border: float = 0,
        bottom: Rgba | None = None,
        right: Rgba | None = None,
        skew: float = 0,
    ) -> None:
        """With a `border`, only that. It shades toward `bottom` or `right`, and `skew` moves its top edge sideways."""
        if width > 0 and height > 0:
            sides = x + skew, y, width, 0, -skew, height
            second = bottom or right or colour
            self._waiting.append(_pack(*sides, _Form.BOX, 0, radius, border, bottom is None, 0, *colour, *second))

    def circle(self, x: float, y: float, radius: float, colour: Rgba, border: float = 0) -> None:
        if (side := 2 * radius) > 0:
            quad = _pack(x - radius, y - radius, side, 0, 0, side, _Form.BOX, 0, radius, border, 0, 0, *colour, *colour)
            self._waiting.append(quad)

    def line(self, x0: float, y0: float, x1: float, y1: float, colour: Rgba, width: float = 2) -> None:
        if length := math.hypot(x1 - x0, y1 - y0):
            across_x, across_y = (y0 - y1) * width / length, (x1 - x0) * width / length
            sides = x0 - across_x / 2, y0 - across_y / 2, x1 - x0, y1 - y0, across_x, across_y
            self._waiting.append(_pack(*sides, _Form.BOX, 0, 0, 0, 0, 0, *colour, *colour))

    def arc(self, x: float, y: float, radius: float, start: float, sweep: float, colour: Rgba, width: float) -> None:
        """Angles are radians clockwise from up. The width lies inside the radius."""
        if sweep and radius > 0:
            sides = x - radius, y - radius, 2 * radius, 0, 0, 2 * radius
            numbers = start + sweep / 2, abs(sweep) / 2, width, 0
            self._waiting.append(_pack(*sides, _Form.ARC, 0, *numbers, *colour, *colour))

    def triangle(self, first: Point, second: Point, third: Point, colour: Rgba) -> None:
        (x, y), (x1, y1), (x2, y2) = first, second, third
        self._waiting.append(_pack(x, y, x1 - x, y1 - y, x2 - x, y2 - y, _Form.TRIANGLE, *[0] * 5, *colour, *colour))

    def sprite(
        self,
        texture: str | Texture,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: Rgba = _WHITE,
        uv: tuple[float, float, float, float] = (0, 0, 1, 1),
    ) -> None:
        self._textured(texture, (x, y, width, 0, 0, height, _Form.SPRITE), uv, colour)

    def disc(
        self, texture: Texture, x: float, y: float, radius: float, turn: float, colour: Rgba, uv: tuple[float, ...]
    ) -> None:
        """The round middle of a sprite, turned clockwise."""
        sin, cos = radius * math.sin(turn), radius * math.cos(turn)
        sides = x - cos + sin, y - sin - cos, 2 * cos, 2 * sin, -2 * sin, 2 * cos
        self._textured(texture, (*sides, _Form.DISC), uv, colour)

    def _textured(self, texture: str | Texture, shape: tuple[float, ...], uv: tuple[float, ...], colour: Rgba) -> None:
        resolved = self._textures.resolve(texture)
        if self._sheet not in (None, resolved.array):
            self.flush()
        self._sheet, self._sprite_count = resolved.array, self._sprite_count + 1
        self._waiting.append(_pack(*shape, resolved.layer, *uv, *colour, *colour))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: Rgba = _WHITE,
        align: float = 0,
        face: Face = Face.BODY,
        outline: float = 0,
        scale: float = 1,
    ) -> float:
        """One line, whose top is at `y`; gives its width. `align` is the share of it that lies left of `x`.

        `outline` is the opacity of a black rim. Each size is set anew, so animate `scale` instead.
        """
        zoom = self._zoom
        key = (text, max(round(size * zoom), 1), face, outline > 0)
        left, top, width, height, advance, uv = self._lines.get(key) or self._set_line(*key)
        x, y = x * zoom - advance * align * scale, (y + size * _BASELINE * scale) * zoom
        if scale == 1:
            x, y = round(x), round(y)
        unit = scale / zoom
        sides = x / zoom + left * unit, y / zoom + top * unit, width * unit, 0, 0, height * unit
        self._waiting.append(_pack(*sides, _Form.TEXT, outline, *uv, *colour, *colour))
        return advance * unit

    def measure(self, text: str, size: float, face: Face = Face.BODY) -> float:
        key = (text, max(round(size * self._zoom), 1), face)
        if key not in self._widths:
            if len(self._widths) >= _MOST_MEASURES:
                self._widths.clear()
            self._widths[key] = self._fonts.width(*key)
        return self._widths[key] / self._zoom

    def wrap(self, text: str, size: float, width: float, face: Face = Face.BODY) -> list[str]:
        """Breaks at line ends and spaces, and inside a word only when it is too long alone."""
        lines = []
        for rest in text.splitlines() or [""]:
            while (fitting := max(self._fitting(rest, "", size, width, face), 1)) < len(rest):
                space = rest.rfind(" ", 0, fitting + 1)
                end = space if space > 0 else fitting
                lines.append(rest[:end])
                rest = rest[end:].lstrip(" ")
            lines.append(rest)
        return lines

    def elide(self, text: str, size: float, width: float, face: Face = Face.BODY) -> str:
        if self.measure(text, size, face) <= width:
            return text
        return text[: self._fitting(text, "…", size, width, face)].rstrip() + "…"

    def _fitting(self, text: str, ending: str, size: float, width: float, face: Face) -> int:
        """How many of the first characters fit, with `ending` after them."""
        counts = range(1, min(len(text), LONGEST_LINE) + 1)
        return bisect.bisect_right(counts, width, key=lambda count: self.measure(text[:count] + ending, size, face))

    def repeat(self, draw: Callable[..., None], arguments: tuple[Hashable, ...]) -> None:
        """Call `draw`, or use again what it drew for the same arguments. It must depend on nothing else."""
        if (quads := self._repeats.get((draw, arguments))) is not None:
            self._waiting.append(quads)
            return
        waiting, first, sprites = self._waiting, len(self._waiting), self._sprite_count
        draw(*arguments)
        if waiting is self._waiting and sprites == self._sprite_count:  # a sprite needs its sheet bound
            if len(self._repeats) >= _MOST_REPEATS:
                self.forget_repeats()
            self._repeats[draw, arguments] = b"".join(waiting[first:])

    @contextlib.contextmanager
    def fading(self, alpha: float) -> Iterator[None]:
        """Makes all that is drawn inside it that much fainter."""
        waiting, first = self._waiting, len(self._waiting)
        yield
        if alpha < 1 and waiting is self._waiting:
            quads = np.frombuffer(bytearray().join(waiting[first:]), _LAYOUT)
            for colours in (quads["colour"], quads["second_colour"]):
                colours[:, 3] *= alpha
            waiting[first:] = [quads.tobytes()]

    def record(self, drawings: Iterable[Callable[[], None]]) -> Recorded:
        """For `stamp`. Each draws plain shapes, with no text or sprite, about the origin."""
        waiting, self._waiting, firsts = self._waiting, [], [0]
        for draw in drawings:
            draw()
            firsts.append(len(self._waiting))
        quads, self._waiting = np.frombuffer(bytearray().join(self._waiting), np.float32), waiting
        return Recorded(quads.reshape(firsts[-1], -1), np.array(firsts, np.int64))

    def stamp(self, recorded: Recorded, stamps: Rows[Stamp]) -> None:
        self._waiting.append(self._stamped[: stamp_quads(self._stamped, *recorded, stamps)].tobytes())

    def forget_repeats(self) -> None:
        self._repeats.clear()

    def flush(self) -> None:
        """Draw what is waiting into the bound target."""
        if quads := b"".join(self._waiting):
            gl.glUniform3f(self._gpu.use("canvas", "canvas")["extent"], self.width, self.height, self._zoom)
            if self._sheet:
                self._textures.bind(self._sheet)
            gl.glEnable(gl.GL_BLEND)
            self._quads.draw(self._gpu, np.frombuffer(quads, _LAYOUT))
        self.discard()

    def discard(self) -> None:
        self._waiting = []
        self._sheet = None

    def _set_line(self, text: str, pixels: int, face: Face, outlined: bool) -> _Line:
        advance = self._fonts.width(text, pixels, face)
        # A line too large for the atlas is set smaller and stretched.
        fitted = max(min(pixels, _LARGEST_LETTERS, int(pixels * 0.9 * _ATLAS_SIDE / (advance + pixels))), 1)
        image, left, top = self._fonts.set_line(text, fitted, face, outlined * max(1, round(fitted / 14)))
        width, height = min(image.width, _ATLAS_SIDE), image.height
        x, y = self._make_room(width, height)
        bind_texture(Unit.LETTERS, self._atlas)
        texels = image.crop((0, 0, width, height)).tobytes()
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, x, y, width, height, gl.GL_RG, gl.GL_UNSIGNED_BYTE, texels)
        stretch = 1.0 if fitted == pixels else advance / max(self._fonts.width(text, fitted, face), 1)
        # The quad ends in the middle of the clear border, so that stretching it never samples a neighbour.
        uv = tuple(edge / _ATLAS_SIDE for edge in (x + 0.5, y + 0.5, x + width - 0.5, y + height - 0.5))
        box = (length * stretch for length in (left + 0.5, top + 0.5, width - 1, height - 1))
        line = self._lines[text, pixels, face, outlined] = _Line._make((*box, advance, uv))
        return line

    def _make_room(self, width: int, height: int) -> tuple[int, int]:
        height += -height % 8
        x, y = self._shelves.get(height, (_ATLAS_SIDE, 0))
        if x + width > _ATLAS_SIDE:
            if self._atlas_used + height > _ATLAS_SIDE:
                self.flush()
                self._lines.clear()
                self.forget_repeats()
                self._shelves.clear()
                self._atlas_used = 0
            x, y = 0, self._atlas_used
            self._atlas_used += height
        self._shelves[height] = x + width, y
        return x, y
