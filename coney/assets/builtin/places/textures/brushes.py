"""What the painters share: noise that tiles, and a sheet to draw shapes on."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

Dice: TypeAlias = np.random.Generator
Pixels: TypeAlias = NDArray[np.floating]  # (height, width, channels), 0 to 1
Point: TypeAlias = tuple[float, float]

_FINE = 3  # shapes are drawn this much larger, and shrunk to smooth their edges
# Each stroke is a run of x, y digit pairs on a grid 4 wide and 6 tall, y up.
_STROKES = {
    "A": "0004264440 0242", "B": "00063645443303 3342413000", "C": "4536160501103041", "D": "00063645413000",
    "E": "46060040 0333", "F": "460600 0333", "G": "45361605011030414323", "H": "0006 4046 0343",
    "I": "1636 2620 1030", "J": "4641301001", "K": "0006 461340 0313", "L": "060040", "M": "0006234640",
    "N": "00064046", "O": "100105163645413010", "P": "00063645443303", "Q": "100105163645413010 2240",
    "R": "00063645443303 2340", "S": "453616050413334241301001", "T": "0646 2620", "U": "060110304146",
    "V": "062046", "W": "0610233046", "X": "0046 0640", "Y": "062346 2320", "Z": "06460040",
    "0": "100105163645413010", "1": "152620 1030", "2": "0516364544010040", "3": "05163645443323 334241301001",
    "4": "30360242", "5": "460604344341301001", "6": "36160501103041423303", "7": "064610",
    "8": "13040516364544331302011030414233", "9": "10304145361605041343", "'": "2624", "-": "1333", ".": "2020",
    "!": "2622 2020", "*": "0125410444 4401", "<": "250321 0343", ">": "254321 0343", " ": "",
}  # fmt: skip


def coordinates(size: int) -> tuple[Pixels, Pixels]:
    """x and y of each texel's centre from 0 to 1, shaped to broadcast against colours."""
    y, x = (np.mgrid[:size, :size][..., None] + 0.5) / size
    return x, y


def blurred(pixels: Pixels, across: float, down: float | None = None) -> Pixels:
    """A Gaussian blur that wraps round the edges."""
    height, width = pixels.shape[:2]
    spread = (np.fft.rfftfreq(width) * across) ** 2 + (np.fft.fftfreq(height)[:, None] * (down or across)) ** 2
    spectrum = np.fft.rfft2(pixels, axes=(0, 1)) * np.exp(-2 * np.pi**2 * spread)[..., None]
    return np.fft.irfft2(spectrum, (height, width), axes=(0, 1))


def noise(dice: Dice, size: int, across: float, down: float | None = None) -> Pixels:
    """Tiling noise with a deviation of 1, and features of about so many texels."""
    field = blurred(dice.standard_normal((size, size, 1)), across, down)
    return np.asarray((field - field.mean()) / field.std())


def mottle(dice: Dice, size: int, strength: float) -> Pixels:
    """A factor near 1 with blotches at every scale."""
    return np.asarray(1 + strength * sum(noise(dice, size, scale) for scale in (0.5, 1.5, 5, size / 18)) / 2)


def ramp(value: Pixels, start: float, end: float) -> Pixels:
    return np.clip((value - start) / (end - start), 0, 1)


def blend(under: ArrayLike, over: ArrayLike, share: Pixels) -> Pixels:
    return np.asarray(np.multiply(under, 1 - share) + np.multiply(over, share))


def gradient(position: Pixels, stops: dict[float, tuple[float, ...]]) -> Pixels:
    channels = zip(*stops.values(), strict=True)
    return np.concatenate([np.interp(position, list(stops), channel) for channel in channels], axis=2)


def with_alpha(colour: ArrayLike, alpha: Pixels) -> Pixels:
    return np.concatenate([np.ones((*alpha.shape[:2], 3)) * np.asarray(colour), alpha], axis=2)


def weathered(dice: Dice, pixels: Pixels, strength: float = 0.07) -> Pixels:
    height, width = pixels.shape[:2]
    pixels[..., :3] *= mottle(dice, max(height, width), strength)[:height, :width]
    return pixels


def sheet_of(pictures: Sequence[Pixels], columns: int, rows: int) -> Pixels:
    cells = [*pictures, *[np.zeros_like(pictures[0])] * (columns * rows - len(pictures))]
    return np.vstack([np.hstack(cells[row * columns : (row + 1) * columns]) for row in range(rows)])


def strokes(text: str, left: float, top: float, right: float, bottom: float) -> list[list[Point]]:
    """The lines that write `text` in a box."""
    across, down = (right - left) / (6 * len(text) - 2), (bottom - top) / 6
    return [
        [
            (left + (6 * place + int(x)) * across, bottom - int(y) * down)
            for x, y in zip(run[::2], run[1::2], strict=True)
        ]
        for place, letter in enumerate(text)
        for run in _STROKES[letter].split()
    ]


class Sheet:
    """A picture to draw on, with x and y from 0 to 100 and colours as Pillow names them."""

    def __init__(self, width: int, height: int, colour: str = "#0000") -> None:
        self._image = Image.new("RGBA", (width * _FINE, height * _FINE), colour)
        self._draw = ImageDraw.Draw(self._image)

    def _at(self, x: float, y: float) -> Point:
        return x * self._image.width / 100, y * self._image.height / 100

    def box(self, colour: str, left: float, top: float, right: float, bottom: float, rounding: float = 0) -> None:
        self._draw.rounded_rectangle((self._at(left, top), self._at(right, bottom)), self._at(rounding, 0)[0], colour)

    def oval(self, colour: str, x: float, y: float, across: float, down: float | None = None) -> None:
        down = down or across * self._image.width / self._image.height
        self._draw.ellipse((self._at(x - across, y - down), self._at(x + across, y + down)), colour)

    def shape(self, colour: str, *points: Point) -> None:
        self._draw.polygon([self._at(*point) for point in points], colour)

    def line(self, colour: str, width: float, *points: Point) -> None:
        for start, end in pairwise(points):
            self._draw.line((self._at(*start), self._at(*end)), colour, round(self._at(width, 0)[0]))
        for point in points:
            self.oval(colour, *point, width / 2)

    def write(self, colour: str, width: float, text: str, left: float, top: float, right: float, bottom: float) -> None:
        for run in strokes(text, left, top, right, bottom):
            self.line(colour, width, *run)

    def pixels(self) -> Pixels:
        return np.asarray(self._image.reduce(_FINE), np.float32) / np.float32(255)

    def coverage(self) -> Pixels:
        return self.pixels()[..., 3:]


def cracks(dice: Dice, size: int, count: int, width: float = 0.35) -> Pixels:
    sheet = Sheet(size, size)
    for _ in range(count):
        steps = dice.normal(dice.normal(0, 1.3, 2), 1.3, (14, 2))
        sheet.line("white", width, *map(tuple, dice.uniform(25, 75, 2) + steps.cumsum(axis=0)))
    return np.roll(sheet.coverage(), dice.integers(size), axis=0)
