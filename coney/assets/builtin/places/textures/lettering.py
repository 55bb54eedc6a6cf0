"""Whatever has writing on it: sign letters, neon, graffiti and posters. The names are invented."""

import numpy as np

from coney.assets.builtin.places.materials import FIRST_TAGS, GLYPHS
from coney.assets.builtin.places.textures.brushes import (
    Dice,
    Pixels,
    Point,
    Sheet,
    blend,
    blurred,
    coordinates,
    noise,
    ramp,
    sheet_of,
    strokes,
    weathered,
    with_alpha,
)

# The word, its fill from top to bottom, and the cloud behind it.
_MURALS = (
    ("VOLT", (1, 0.95, 0.3), (1, 0.35, 0.1), (0.35, 0.2, 0.75)),
    ("JINX", (1, 0.75, 0.9), (0.95, 0.15, 0.55), (0.1, 0.7, 0.75)),
    ("MOTH", (0.85, 1, 1), (0.15, 0.55, 1), (0.9, 0.25, 0.2)),
    ("KAZ", (0.85, 1, 0.4), (0.1, 0.7, 0.3), (0.95, 0.5, 0.1)),
    ("RUBY", (1, 1, 1), (0.95, 0.2, 0.2), (0.15, 0.3, 0.8)),
    ("ECHO", (0.95, 0.95, 1), (0.6, 0.62, 0.72), (0.85, 0.2, 0.6)),
    ("ZORA", (1, 0.9, 0.5), (1, 0.5, 0.6), (0.1, 0.5, 0.45)),
    ("HEX", (0.7, 1, 0.9), (0.1, 0.75, 0.7), (0.55, 0.15, 0.6)),
    ("FLUX", (1, 0.6, 0.2), (0.85, 0.1, 0.2), (0.95, 0.85, 0.3)),
    ("OPAL", (0.9, 0.8, 1), (0.55, 0.25, 0.95), (0.4, 0.8, 0.25)),
    ("TIK", (1, 1, 0.8), (1, 0.8, 0.1), (0.1, 0.35, 0.85)),
    ("WASP", (1, 0.95, 0.2), (0.95, 0.65, 0.05), (0.2, 0.2, 0.25)),
    ("NOVA", (1, 1, 1), (0.3, 0.8, 1), (0.95, 0.4, 0.55)),
    ("DUSK", (1, 0.55, 0.4), (0.5, 0.2, 0.7), (0.95, 0.75, 0.45)),
)
_TAGS = ("SLY 79", "NIX", "PEPPER", "OZ 12", "LUPE", "WREN 5", "DUKE", "BIX*")
# Two lines of text, then the paper, the burst and the ink.
_POSTERS = (
    ("FIGHT", "NIGHT", "#e8d8a8", "#c8402c", "#1c1820"),
    ("DISCO", "FRIDAY", "#2c1c50", "#d0409c", "#ffe070"),
    ("SNAKE", "LADY", "#e0b030", "#2c7c48", "#581818"),
    ("FIZZ", "COLA", "#c02828", "#f0e0c0", "#ffffff"),
    ("LIVE!", "TONITE", "#202028", "#40a8c0", "#f0f0e0"),
    ("VOTE", "OKAFOR", "#e8e4d8", "#3858a8", "#b02828"),
    ("FIRE", "EATER", "#401820", "#f07820", "#ffe8a0"),
    ("MAGIC", "SHOW", "#206068", "#f0c848", "#fff4e0"),
)


def _alphabet(size: int, width: float) -> Pixels:
    glyphs = [Sheet(size, size) for _ in GLYPHS]
    for sheet, glyph in zip(glyphs, GLYPHS, strict=True):
        sheet.write("white", width, glyph, 33, 25, 67, 75)
    return sheet_of([sheet.coverage() for sheet in glyphs], 8, 8)


def letters(dice: Dice) -> Pixels:
    return with_alpha(1, _alphabet(64, 11))


def neon(dice: Dice) -> Pixels:
    return with_alpha(1, _alphabet(64, 6.5))


def neon_haze(dice: Dice) -> Pixels:
    return with_alpha(1, np.minimum(0.49, 0.9 * blurred(_alphabet(32, 14), 2.4)))


def _scrawled(dice: Dice, word: str, box: tuple[float, float, float, float], shake: float) -> list[list[Point]]:
    """A word's strokes as a hand would make them: leaning, and uneven from letter to letter."""
    middle, phase = (box[1] + box[3]) / 2, dice.uniform(0, 6)

    def moved(x: float, y: float) -> Point:
        return x + (middle - y) * 0.1 + shake * np.sin(y / 9 + x / 5 + phase), y + 3 * shake * np.sin(x / 7 + phase)

    return [[moved(*point) for point in run] for run in strokes(word, *box)]


def _mural(dice: Dice, word: str, *colours: tuple[float, float, float]) -> Pixels:
    runs = _scrawled(dice, word, (15, 27, 85, 72), 1.5)

    def sprayed(width: float, right: float = 0, down: float = 0) -> Pixels:
        sheet = Sheet(256, 128)
        for run in runs:
            sheet.line("white", width, *((x + right, y + down) for x, y in run))
        return sheet.coverage()

    cloud = Sheet(256, 128)
    for x in range(14, 90, 8):
        cloud.oval("white", x, 50 + dice.uniform(-14, 14), dice.uniform(9, 13))
        cloud.line("white", 0.7, (x + 2, 60), (x + 2, dice.uniform(75, 97)))
    top, bottom, behind = colours
    height = coordinates(256)[1][::2] + 0.05 * noise(dice, 256, 4)[:128]
    outline, rim = np.maximum(sprayed(8), sprayed(8, 1.3, 3)), sprayed(10.5, 0.6, 1.5)
    colour = blend(blend(behind, 0.95, rim), 0.05, outline)
    colour = blend(
        blend(colour, blend(top, bottom, ramp(height, 0.3, 0.65)), sprayed(5.6)), 1, 0.6 * sprayed(0.8, -1.2, -2)
    )
    return with_alpha(colour, np.maximum(rim, 0.85 * blurred(cloud.coverage(), 1)))


def _tags(dice: Dice, words: tuple[str, ...]) -> Pixels:
    sheet = Sheet(256, 128)
    for place, (word, ink) in enumerate(zip(words, ("#15151a", "#f0f0f0", "#e03030", "#30b0e8"), strict=True)):
        left, top = 6 + 45 * (place % 2) + dice.uniform(0, 5), 12 + 42 * (place // 2) + dice.uniform(-3, 8)
        right = left + 6.3 * len(word)
        for run in [*_scrawled(dice, word, (left, top, right, top + 22), 1), [(left, top + 32), (right, top + 26)]]:
            sheet.line(ink, 1.2, *run)
    return sheet.pixels()


def graffiti(dice: Dice) -> Pixels:
    murals = [_mural(dice, *mural) for mural in _MURALS[:FIRST_TAGS]]
    return _worn(dice, [*murals, _tags(dice, _TAGS[:4]), _tags(dice, _TAGS[4:])])


def more_graffiti(dice: Dice) -> Pixels:
    return _worn(dice, [_mural(dice, *mural) for mural in _MURALS[FIRST_TAGS:]])


def _worn(dice: Dice, pictures: list[Pixels]) -> Pixels:
    sheet = weathered(dice, sheet_of(pictures, 2, 4), 0.05)
    sheet[..., 3:] *= 1 - 0.5 * ramp(noise(dice, 512, 1.2), 1.2, 2.5)
    return sheet


def _poster(dice: Dice, index: int, first: str, second: str, paper: str, burst: str, ink: str) -> Pixels:
    sheet = Sheet(128, 256)
    sheet.box(paper, 3, 3, 97, 97)
    points = (5, 16, 9, 24)[index % 4]
    for colour, size in ((burst, 1.0), (ink, 0.55), (burst, 0.3)):
        angles = np.arange(2 * points) * np.pi / points
        radii = size * np.resize((1, 0.42 if points == 5 else 0.7), 2 * points)
        sheet.shape(colour, *zip(50 + 38 * radii * np.sin(angles), 51 - 26 * radii * np.cos(angles), strict=True))
    sheet.write(ink, 4.5, first, 12, 10, 88, 23)
    sheet.write(ink, 3.6, second, 12, 79, 88, 90)
    sheet.shape("#0000", (100, 100), (dice.uniform(65, 95), 100), (92, 92), (100, dice.uniform(65, 95)))
    return sheet.pixels()


def posters(dice: Dice) -> Pixels:
    return weathered(dice, sheet_of([_poster(dice, index, *each) for index, each in enumerate(_POSTERS)], 4, 2), 0.08)


PAINTERS = (letters, neon, neon_haze, graffiti, more_graffiti, posters)
