"""Sets lines of text in whichever of the bundled fonts has their letters."""

import itertools
import unicodedata
from enum import IntEnum
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

LONGEST_LINE = 1000  # characters; the rest is cut
_MOST_FONTS = 96
_PROBE_SIZE = 24
_UNASSIGNED = "\U0010ffff"


class Face(IntEnum):
    BODY = 0
    BOLD = 1
    TITLE = 2  # heavy and condensed


_WEIGHTS = {Face.BODY: 500, Face.BOLD: 700, Face.TITLE: 700}


class Lettering(NamedTuple):
    image: Image.Image  # two channels: the letters, and the letters with their rim
    left: int  # of the image, from where the baseline begins
    top: int


class Fonts:
    def __init__(self) -> None:
        self._noto = Path(str(resources.files("manimgx_fonts")))
        self._plain = self._noto / "NotoSans[wght].ttf"
        self._title = Path(str(resources.files("font_fjallaone")), "files", "FjallaOne-Regular.ttf")
        cjk = Path(str(resources.files("manimgx_fonts_cjk")), "NotoSansCJK-VF.otf.ttc")
        self._last_resorts = self._noto / "NotoSansSymbols[wght].ttf", cjk, self._noto / "NotoEmoji[wght].ttf"
        self._fonts: dict[tuple[Path, int, Face], ImageFont.FreeTypeFont] = {}
        self._files: dict[tuple[str, bool], Path] = {}

    def width(self, text: str, pixels: int, face: Face) -> float:
        return sum(font.getlength(run) for run, font in self._runs(text, pixels, face))

    def set_line(self, text: str, pixels: int, face: Face, rim: int) -> Lettering:
        runs = self._runs(text, pixels, face)
        starts = [0.0, *itertools.accumulate(font.getlength(run) for run, font in runs)]
        left, top = -rim - pixels // 4 - 1, -rim - pixels * 5 // 4
        size = round(starts[-1]) - 2 * left, rim + pixels // 2 - top
        channels = Image.new("L", size), Image.new("L", size)
        for channel, stroke in zip(channels, {0: (0,)}.get(rim, (0, rim)), strict=False):
            pen = ImageDraw.Draw(channel)
            for (run, font), start in zip(runs, starts, strict=False):
                pen.text((round(start) - left, -top), run, 255, font, "ls", stroke_width=stroke)
        x0, y0, x1, y1 = channels[bool(rim)].getbbox() or (0, 0, 0, 0)
        # A clear border keeps a neighbour in the atlas from bleeding in.
        return Lettering(
            Image.merge("LA", channels).crop((x0 - 1, y0 - 1, x1 + 1, y1 + 1)), left + x0 - 1, top + y0 - 1
        )

    def _runs(self, text: str, pixels: int, face: Face) -> list[tuple[str, ImageFont.FreeTypeFont]]:
        runs: list[tuple[Path, list[str]]] = []
        for letter in text[:LONGEST_LINE]:
            category = unicodedata.category(letter)
            if category in ("Cc", "Cs", "Zl", "Zp"):
                letter = " " if letter.isspace() else "\ufffd"
            # Spaces, marks and joiners stay with their word, so that it is shaped and ordered as one.
            joins = runs and (letter == " " or category in ("Mn", "Mc", "Me", "Cf"))
            file = runs[-1][0] if joins else self._file_for(letter, face == Face.TITLE)
            if not runs or runs[-1][0] != file:
                # The space between two scripts stands alone, or a right-to-left run would carry it to its far end.
                if runs and len(runs[-1][1]) > 1 and runs[-1][1][-1] == " ":
                    runs.append((self._plain, [runs[-1][1].pop()]))
                runs.append((file, []))
            runs[-1][1].append(letter)
        return [("".join(letters), self._font(file, pixels, face)) for file, letters in runs]

    def _file_for(self, letter: str, title: bool) -> Path:
        if (letter, title) not in self._files:
            script = unicodedata.name(letter, "").partition(" ")[0].partition("-")[0].title()
            files = [self._title] * title + [self._plain, self._noto / f"NotoSans{script}[wght].ttf"]
            having = (file for file in (*files, *self._last_resorts) if letter.isascii() or self._has(file, letter))
            self._files[letter, title] = next(having, self._plain)
        return self._files[letter, title]

    def _has(self, file: Path, letter: str) -> bool:
        """Pillow does not give a font's character map, but draws the same box for all that is not in it."""
        if not file.is_file():
            return False
        font = self._font(file, _PROBE_SIZE, Face.BODY)
        return bytes(font.getmask(letter)) != bytes(font.getmask(_UNASSIGNED))

    def _font(self, file: Path, pixels: int, face: Face) -> ImageFont.FreeTypeFont:
        if (file, pixels, face) not in self._fonts:
            if len(self._fonts) >= _MOST_FONTS:
                self._fonts.clear()
            font = self._fonts[file, pixels, face] = ImageFont.truetype(file, pixels)
            if file != self._title:
                font.set_variation_by_axes([_WEIGHTS[face]])
        return self._fonts[file, pixels, face]
