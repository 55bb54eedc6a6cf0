"""The shapes that the HUD and the menus share, and text with the current device's buttons in it."""

import functools
import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

from coney.client.input.bindings import CONTROLS, names_in
from coney.client.input.events import Device
from coney.client.render.canvas import LINE_HEIGHT, Canvas
from coney.client.render.text import Face
from coney.client.settings import Settings
from coney.client.ui.theme import BLOOD, CLEAR, GOLD, GREEN, ICE, INK, PANEL, PAPER, TROUGH, Rgba, faded, ramp

_TOKEN = re.compile(r"\{([^{}]+)\}")
_PINK: Rgba = (1.0, 0.5, 0.8, 1.0)
_CAP: Rgba = (0.13, 0.13, 0.18, 1.0)
_SLANT = 0.3
_SHADE_FADE = 90

# What a token is on a keyboard and on a pad, where no binding says. "key:" and "pad:" name a physical one.
_FIXED = {
    "start": ("key:escape", "pad:start"),
    "accept": ("key:return", "cross"),
    "back": ("key:escape", "circle"),
    "left_stick": ("moveforward moveleft moveback moveright", "pad:left stick"),
    "right_stick": ("key:mouse", "pad:right stick"),
}
_PAIRS = {"rage": "l1 r1", "special": "cross square"}
_SHOULDERS = (
    "leftshoulder",
    "rightshoulder",
    "lefttrigger",
    "righttrigger",
    "leftstick",
    "rightstick",
    "back",
    "start",
)
_PAD_CAPS = {
    Device.PLAYSTATION: ("L1", "R1", "L2", "R2", "L3", "R3", "SELECT", "START"),
    Device.XBOX: ("LB", "RB", "LT", "RT", "LS", "RS", "VIEW", "MENU"),
    Device.NINTENDO: ("L", "R", "ZL", "ZR", "LS", "RS", "-", "+"),
}
_LETTERS = {
    Device.XBOX: {"a": ("A", GREEN), "b": ("B", BLOOD), "x": ("X", ICE), "y": ("Y", GOLD)},
    Device.NINTENDO: {"a": ("B", PAPER), "b": ("A", PAPER), "x": ("Y", PAPER), "y": ("X", PAPER)},
}
_DIRECTIONS = {"dpup": (0, -1), "dpdown": (0, 1), "dpleft": (-1, 0), "dpright": (1, 0)}
_ROUND = {"a", "b", "x", "y", "left stick", "right stick", *_DIRECTIONS}
_MICE = {"mouse": None, "mouse left": 0.0, "mouse middle": 0.25, "mouse right": 0.5}
_SHORT_KEYS = {"Escape": "Esc", "Return": "Enter", "Left Shift": "Shift", "Left Ctrl": "Ctrl", "Left Alt": "Alt"}


Drawing = TypeVar("Drawing", bound=Callable[..., None])


def steady(draw: Drawing) -> Drawing:
    """For a drawing that depends on a painter and its other arguments alone, which seldom change between frames."""

    @functools.wraps(draw)
    def repeated(painter: "Painter", *arguments: Any) -> None:
        painter.canvas.repeat(draw, (painter, *arguments))

    return cast(Drawing, repeated)


class _Piece(NamedTuple):
    text: str
    width: float
    kind: str  # "text", "cap", "mouse" or "round"


class Painter:
    def __init__(self, canvas: Canvas, settings: Settings, key_cap: Callable[[str], str]) -> None:
        self.canvas = canvas
        self._settings = settings
        self._key_cap = key_cap
        self.device = Device.KEYBOARD
        self._pieces = functools.lru_cache(512)(self._lay_out)
        self.wrap = functools.lru_cache(64)(self._wrap)

    def lay_out_for(self, device: Device) -> None:
        """For when the device, a binding or the window's size has changed."""
        self.device = device
        self._pieces.cache_clear()
        self.wrap.cache_clear()
        self.canvas.forget_repeats()

    def slab(self, x: float, y: float, width: float, height: float, colour: Rgba) -> None:
        """A bar that leans forward."""
        self.canvas.rect(x, y, width, height, colour, skew=height * _SLANT)

    def shade(self, top: float, width: float, height: float, alpha: float = 1) -> None:
        """Darkens the scene behind text, in from the left edge, and fades out beyond the width."""
        width = self.canvas.snapped(width)
        self.canvas.rect(0, top, width, height, faded(PANEL, alpha))
        self.canvas.rect(width, top, _SHADE_FADE, height, faded(PANEL, alpha), right=CLEAR)

    def meter(self, x: float, y: float, width: float, height: float, share: float, colour: Rgba) -> None:
        self.canvas.rect(x - 2, y - 2, width + 4, height + 4, faded(INK, 0.75 * colour[3]))
        self.canvas.rect(x, y, width, height, faded(TROUGH, colour[3]))
        if share > 0:
            shade = colour[0] * 0.7, colour[1] * 0.7, colour[2] * 0.7, colour[3]
            self.canvas.rect(x, y, width * ramp(share), height, colour, bottom=shade)

    def measure(self, text: str, size: float, face: Face = Face.BODY) -> float:
        return sum(piece.width for piece in self._pieces(text, size, face))

    def say(
        self, text: str, x: float, y: float, size: float, colour: Rgba, align: float = 0, face: Face = Face.BODY
    ) -> None:
        """One line, in which "{square}" and the like are drawn as buttons. Never for what a player wrote."""
        x -= align and align * self.measure(text, size, face)
        for piece in self._pieces(text, size, face):
            if piece.kind == "text":
                self.canvas.text(piece.text, x, y, size, colour, face=face, outline=0.7)
            else:
                self._button(piece, x + piece.width / 2, y + size * LINE_HEIGHT / 2, size, colour[3])
            x += piece.width

    def _wrap(self, text: str, size: float, width: float) -> list[str]:
        lines = []
        for paragraph in text.split("\n"):
            line = ""
            for word in paragraph.split():
                if line and self.measure(f"{line} {word}", size) > width:
                    lines.append(line)
                    line = ""
                line = f"{line} {word}".lstrip()
            lines.append(line)
        return lines

    def _physical(self, token: str) -> list[str] | None:
        """The keys or buttons that a token stands for."""
        on_pad = self.device is not Device.KEYBOARD
        if token.startswith(("key:", "pad:")):
            return [token]
        if several := _FIXED[token][on_pad] if token in _FIXED else on_pad and _PAIRS.get(token):
            return (
                [several] if ":" in several else [key for part in several.split() for key in self._physical(part) or []]
            )
        if (control := CONTROLS.get(token)) is None:
            return None
        source, binding = ("pad", control.pad) if on_pad and control.pad else ("key", control.keys)
        return [f"{source}:{name}" for name in names_in(self._settings[binding])[:1]]

    def _lay_out(self, text: str, size: float, face: Face) -> list[_Piece]:
        pieces = []
        for index, part in enumerate(_TOKEN.split(text)):
            buttons = self._physical(part.lower()) if index % 2 else None
            if buttons is not None:
                pieces += [self._button_piece(*button.split(":", 1), size=size) for button in buttons]
            elif part:
                words = f"{{{part}}}" if index % 2 else part
                pieces.append(_Piece(words, self.canvas.measure(words, size, face), "text"))
        return pieces

    def _button_piece(self, source: str, name: str, *, size: float) -> _Piece:
        if source == "key" and name in _MICE:
            return _Piece(name, size * 1.1, "mouse")
        if source == "pad" and name in _ROUND:
            return _Piece(name, size * 1.35, "round")
        if source == "pad":
            caps = _PAD_CAPS.get(self.device, _PAD_CAPS[Device.XBOX])
            label = caps[_SHOULDERS.index(name)] if name in _SHOULDERS else name.upper()
        else:
            label = _SHORT_KEYS.get(label := self._key_cap(name), label)
        return _Piece(label, max(self.canvas.measure(label, size * 0.8, Face.BOLD) + size * 0.65, size * 1.3), "cap")

    def _button(self, piece: _Piece, x: float, y: float, size: float, alpha: float) -> None:
        """Centred on (x, y)."""
        canvas, paper, radius = self.canvas, faded(PAPER, alpha), size * 0.6
        if piece.kind == "cap":
            width = piece.width - size * 0.15
            canvas.rect(x - width / 2, y - radius, width, 2 * radius, paper, radius=size * 0.22)
            canvas.text(piece.text, x, y - size * 0.8 * LINE_HEIGHT / 2, size * 0.8, faded(INK, alpha), 0.5, Face.BOLD)
        elif piece.kind == "mouse":
            left, width = x - size * 0.45, size * 0.9
            canvas.rect(left, y - radius, width, 2 * radius, paper, radius=size * 0.35)
            if (offset := _MICE[piece.text]) is not None:
                canvas.rect(
                    left + offset * width, y - radius, width / 2, radius, faded(BLOOD, alpha), radius=size * 0.12
                )
            canvas.line(x, y - radius, x, y, faded(INK, alpha), 1.5)
            canvas.line(left, y, left + width, y, faded(INK, alpha), 1.5)
        else:
            canvas.circle(x, y, radius, faded(_CAP, alpha))
            canvas.circle(x, y, radius, faded(PAPER, 0.6 * alpha), border=1.5)
            self._face(piece.text, x, y, size, alpha)

    def _face(self, name: str, x: float, y: float, size: float, alpha: float) -> None:
        canvas, reach, stroke = self.canvas, size * 0.27, size * 0.11
        if name in _DIRECTIONS:
            right, down = (step * reach for step in _DIRECTIONS[name])
            base = (x - right * 0.7 - down, y - down * 0.7 - right), (x - right * 0.7 + down, y - down * 0.7 + right)
            canvas.triangle((x + right * 1.3, y + down * 1.3), *base, faded(PAPER, alpha))
        elif name.endswith("stick") or self.device is not Device.PLAYSTATION:
            letter, colour = _LETTERS.get(self.device, _LETTERS[Device.XBOX]).get(name, (name[0].upper(), PAPER))
            canvas.text(letter, x, y - size * 0.8 * LINE_HEIGHT / 2, size * 0.8, faded(colour, alpha), 0.5, Face.BOLD)
        elif name == "a":
            canvas.line(x - reach, y - reach, x + reach, y + reach, faded(ICE, alpha), stroke)
            canvas.line(x - reach, y + reach, x + reach, y - reach, faded(ICE, alpha), stroke)
        elif name == "b":
            canvas.circle(x, y, reach * 1.25, faded(BLOOD, alpha), border=stroke)
        elif name == "x":
            canvas.rect(x - reach * 1.1, y - reach * 1.1, reach * 2.2, reach * 2.2, faded(_PINK, alpha), border=stroke)
        else:
            corners = (x, y - reach * 1.25), (x + reach * 1.15, y + reach * 0.8), (x - reach * 1.15, y + reach * 0.8)
            for index in range(3):
                canvas.line(*corners[index - 1], *corners[index], faded(GREEN, alpha), stroke)
