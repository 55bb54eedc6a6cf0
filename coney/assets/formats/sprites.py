"""Sprite sheets, and how one that is a font lays out text."""

import re
from dataclasses import dataclass

from construct import Float32l, Int32sl, Int32ul, Padding

from coney.assets.formats.binary import Data, Layout, measures
from coney.assets.media import SpriteSheet

SHEET = Layout("sprite sheet", Padding(4), "count" / Int32ul, "first_glyph" / Int32sl, Padding(8))
RECTANGLE = Layout("sprite rectangle", "corners" / Float32l[4])

# Button pictures are the characters from 0x91 on, which tags stand for.
_BUTTON_TAGS = ("L3", "R3", "SELECT", "R2", "L2", "T", "START", "DR", "DD", "DL", "DU", "R1", "O", "X", "S", "L1")
_BUTTONS = {tag: code for code, tag in enumerate(_BUTTON_TAGS, start=0x91)}
_TAG = re.compile(r"<([^<>]*)>")
_BLANKS = "\x20\xac"
_SPACING = 0.003
_GUI_ASPECT = 640 / 448


def read_sprite_sheet(chunk: Data, texture: str) -> SpriteSheet:
    header = SHEET.read(chunk)
    rectangles = measures(RECTANGLE.rows(chunk, header.count, SHEET.size)["corners"], "a sprite")
    return SpriteSheet(texture, rectangles, header.first_glyph if header.first_glyph >= 0 else None)


def plain_text(marked_up: str) -> str:
    """Without its tags, for a font that has no button pictures."""
    return _TAG.sub(lambda tag: "\n" if tag[1] == "CR" else "", marked_up)


@dataclass(frozen=True)
class Glyph:
    rectangle: int
    centre: tuple[float, float]  # in GUI units, which run about 0 to 1 across and down the screen
    size: tuple[float, float]


def lay_out(font: SpriteSheet, texture_size: tuple[int, int], marked_up: str, scale: float = 1.0) -> list[Glyph]:
    """Proportional text from the origin. A font has no table of widths: they come from its rectangles."""
    width = scale / 30
    height = width * _GUI_ASPECT
    text = plain_text(_TAG.sub(lambda tag: chr(_BUTTONS[tag[1]]) if tag[1] in _BUTTONS else tag[0], marked_up))
    glyphs = []
    for row, line in enumerate(text.split("\n")):
        pen = 0.0
        for letter in line:
            rectangle = (font.first_glyph or 0) + ord(letter)
            if letter in _BLANKS or rectangle >= len(font.rectangles):
                pen += 0.28 * (width + _SPACING)
                continue
            u0, v0, u1, v1 = font.rectangles[rectangle].tolist()
            drawn = width * (abs(u1 - u0) * texture_size[0] + 0.5) / (abs(v1 - v0) * texture_size[1] + 0.5)
            glyphs.append(Glyph(rectangle, (pen + (drawn + _SPACING) / 2, row * height * 6 / 7), (drawn, height)))
            pen += drawn + _SPACING
    return glyphs
