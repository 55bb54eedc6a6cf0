"""Draws the menus as a subway line, with a stop for each item, and lets the mouse work them."""

import functools
from collections.abc import Callable

from coney.client.input.events import Device, Nav, Typed
from coney.client.render.canvas import LINE_HEIGHT
from coney.client.render.text import Face
from coney.client.ui import logo
from coney.client.ui.items import Action, Binding, Choice, Heading, Info, Item, Link, Page, Plot, Slider, Text, Toggle
from coney.client.ui.menus import Menus
from coney.client.ui.painter import Painter
from coney.client.ui.text_entry import COLUMNS, GRID, TextEntry
from coney.client.ui.theme import CLEAR, DIM, GREEN, INK, PAPER, SODIUM, TROUGH, Rgba, eased, faded
from coney.client.ui.trainer import draw_trainer

_LEFT, _TRACK, _LABEL = 48, 76, 108
_WIDTH = 680
_SLIDER = 170
_SLIDE_SECONDS = 0.18
_CELL = 42
_ROOM_FOR_LOGO = 640
# Told how far across the box the pointer is, and whether it clicked.
_Reaction = Callable[[float, bool], object]


class MenuView:
    def __init__(self, painter: Painter, menus: Menus) -> None:
        self._painter, self._canvas, self._menus = painter, painter.canvas, menus
        self._boxes: list[tuple[float, float, float, float, _Reaction]] = []
        self._page: Page | None = None
        self._opened = 0.0
        self._first_row = 0

    def point(self, x: float, y: float, clicked: bool) -> None:
        for left, top, width, height, react in reversed(self._boxes):
            if left <= x < left + width and top <= y < top + height:
                if clicked:
                    self._boxes = []  # what they show may be gone
                react((x - left) / width, clicked)
                return

    def draw(self, seconds: float) -> None:
        self._boxes = []
        page = self._menus.pages[-1] if self._menus.pages else None
        if page is not self._page:
            self._page, self._opened, self._first_row = page, seconds, 0
        if self._menus.in_trainer:
            rows = draw_trainer(self._painter, self._menus.pages)
            self._boxes = [(*box, functools.partial(self._on_row, index)) for index, box in rows]
        elif page:
            self._draw_page(page, seconds)
        if entry := self._menus.entry:
            self._draw_entry(entry, seconds, dim=page is not None)
        elif binding := self._menus.binding:
            top = self._dialog(560, 130, dim=True)
            self._canvas.text(binding.label, self._canvas.width / 2, top + 18, 32, SODIUM, 0.5, Face.TITLE)
            wanted = "a controller's button" if binding.on_pad else "a key or a mouse button"
            self._painter.say(f"Press {wanted}.  {{start}} cancels.", self._canvas.width / 2, top + 76, 20, PAPER, 0.5)

    def _draw_page(self, page: Page, seconds: float) -> None:
        canvas = self._canvas
        large = len(page.items) <= 8 and all(isinstance(item, Action | Link) and not item.text() for item in page.items)
        right = min(_LEFT + (logo.WIDTH if large else _WIDTH), canvas.width - 16)
        if not page.logo:
            canvas.rect(0, 0, canvas.width, canvas.height, faded(INK, 0.25 if large else 0.6))
        canvas.rect(0, 0, right + 240, canvas.height, faded(INK, 0.8), right=CLEAR)
        with_logo = page.logo and canvas.height >= _ROOM_FOR_LOGO
        if with_logo:
            logo.draw_logo(self._painter, _LEFT, 40, seconds)
        else:
            self._draw_sign(page, right)
        top = 66 + logo.HEIGHT if with_logo else 150
        help_top = canvas.height - 108
        pitch = min(max((help_top - top) / len(page.items), 42), 54) if large else 38
        rows = max(int((help_top - top + 1) // pitch), 1)
        margin = 1 if rows > 3 else 0
        first = min(max(self._first_row, page.cursor + 1 + margin - rows), page.cursor - margin)
        self._first_row = first = max(min(first, len(page.items) - rows), 0)
        shown = page.items[first : first + rows]

        line_top = top + (0 if first else pitch / 2)
        line_bottom = top + len(shown) * pitch - (pitch / 2 if first + rows >= len(page.items) else 0)
        canvas.rect(_TRACK - 4, line_top, 8, line_bottom - line_top, page.colour)
        if len(page.items) > rows:
            canvas.rect(right + 22, top, 4, rows * pitch, TROUGH)
            span = rows * pitch / len(page.items)
            canvas.rect(right + 22, top + first * span, 4, max(rows * span, 6), page.colour)
        for row, item in enumerate(shown):
            slide = 40 * (1 - eased((seconds - self._opened) / _SLIDE_SECONDS + 0.3 - row * 0.04))
            self._draw_row(page, first + row, _LABEL + slide, top + row * pitch, right, pitch, large)
            if isinstance(item, Heading):
                continue
            self._boxes.append(
                (_LEFT, top + row * pitch, right - _LEFT, pitch, functools.partial(self._on_row, first + row))
            )
            if isinstance(item, Slider):
                self._boxes.append(
                    (
                        right - _SLIDER - 8,
                        top + row * pitch,
                        _SLIDER,
                        pitch,
                        functools.partial(self._on_slider, first + row),
                    )
                )

        lines = canvas.wrap(
            page.items[page.cursor].help, 20, max(right - _LEFT, min(620, canvas.width - 2 * _LEFT)), Face.BODY
        )
        lines = lines[: 2 + int(max(help_top - top - len(shown) * pitch, 0) // 25)]
        for index, line in enumerate(lines, min(2 - len(lines), 0)):
            canvas.text(line, _LEFT, help_top + 6 + index * 25, 20, PAPER, outline=0.8)
        self._painter.say("{accept} Choose", _LEFT, canvas.height - 42, 18, DIM)
        if not page.logo:
            self._painter.say("{back} Back", _LEFT + 170, canvas.height - 42, 18, DIM)
            self._boxes.append(
                (_LEFT + 170, canvas.height - 46, 110, 32, functools.partial(self._on_click, Nav.ESCAPE))
            )

    def _draw_sign(self, page: Page, right: float) -> None:
        canvas = self._canvas
        canvas.rect(_LEFT - 8, 44, right - _LEFT + 24, 84, (0.0, 0.0, 0.0, 0.92))
        canvas.rect(_LEFT - 8, 54, right - _LEFT + 24, 2, PAPER)
        canvas.circle(_TRACK + 2, 92, 25, page.colour)
        canvas.text(page.title[:1].upper(), _TRACK + 2, 92 - 32 * LINE_HEIGHT / 2, 32, INK, 0.5, Face.BOLD)
        title = canvas.elide(page.title, 40, right - _LABEL, Face.BOLD)
        canvas.text(title, _LABEL + 8, 92 - 40 * LINE_HEIGHT / 2, 40, PAPER, face=Face.BOLD)

    def _draw_row(self, page: Page, index: int, x: float, y: float, right: float, pitch: float, large: bool) -> None:
        canvas, item, middle, chosen = self._canvas, page.items[index], y + pitch / 2, index == page.cursor
        if isinstance(item, Heading):
            canvas.text(item.label.upper(), x, middle - 22 * LINE_HEIGHT / 2 + 3, 22, page.colour, face=Face.TITLE)
            return
        if chosen:
            self._painter.slab(_LABEL - 20, y + 3, right - _LABEL + 20, pitch - 6, page.colour)
        canvas.circle(_TRACK, middle, 11 if chosen else 7.5, INK)
        canvas.circle(_TRACK, middle, 8.5 if chosen else 5, PAPER)
        colour, text = INK if chosen else PAPER, item.text()
        size, face = (34, Face.TITLE) if large else (22, Face.BOLD)
        room = right - _LABEL - (_SLIDER + 90 if isinstance(item, Slider | Plot) else 140 if text else 8)
        label = canvas.elide(item.label.upper() if large else item.label, size, room, face)
        used = canvas.text(label, x, middle - size * LINE_HEIGHT / 2 + 2 * large, size, colour, face=face)
        self._draw_value(item, text, right - 8, middle, right - _LABEL - used - 32, colour, page.colour)

    def _draw_value(self, item: Item, text: str, right: float, y: float, room: float, ink: Rgba, accent: Rgba) -> None:
        canvas, top = self._canvas, y - 22 * LINE_HEIGHT / 2
        accent = INK if ink is INK else accent
        if isinstance(item, Binding) or (isinstance(item, Info) and item.buttons):
            self._painter.say(text, right, top + 1, 20, ink, 1)
            return
        if isinstance(item, Toggle):
            canvas.rect(right - 44, y - 11, 44, 22, GREEN if text == "On" else faded(ink, 0.3), radius=11)
            canvas.circle(right - (11 if text == "On" else 33), y, 8, ink)
            right -= 56
        elif isinstance(item, Slider):
            canvas.rect(right - _SLIDER, y - 3, _SLIDER, 6, faded(ink, 0.3), radius=3)
            share = min(max(item.share(), 0), 1)
            canvas.rect(right - _SLIDER, y - 3, _SLIDER * share, 6, accent, radius=3)
            canvas.circle(right - _SLIDER * (1 - share), y, 8, ink)
            right -= _SLIDER + 16
        elif isinstance(item, Plot):
            samples = list(item.samples())[-_SLIDER // 2 :]
            tallest = max(samples, default=0) or 1
            for index, sample in enumerate(samples):
                canvas.rect(
                    right - _SLIDER + index * 2, y + 13 - 26 * sample / tallest, 2, 26 * sample / tallest, accent
                )
            right -= _SLIDER + 16
        elif isinstance(item, Choice):
            text = canvas.elide(text, 22, room - 44, Face.BODY)
            left = right - 44 - canvas.measure(text, 22, Face.BODY)
            canvas.triangle((right, y), (right - 11, y + 8), (right - 11, y - 8), accent)
            canvas.triangle((left, y), (left + 11, y - 8), (left + 11, y + 8), accent)
            self._boxes.append((left - 10, y - 16, 30, 32, functools.partial(self._on_click, Nav.LEFT)))
            right -= 22
        elif isinstance(item, Text):
            canvas.rect(right - min(room, 280), y + 13, min(room, 280), 1.5, faded(ink, 0.5))
        if text:
            canvas.text(canvas.elide(text, 22, room, Face.BODY), right, top, 22, ink, 1)

    def _dialog(self, width: float, height: float, dim: bool) -> float:
        """Gives its top. Over a page it is centred; over the game it keeps low, out of the way."""
        canvas = self._canvas
        left, top = (canvas.width - width) / 2, (canvas.height - height) / 2 if dim else canvas.height - height - 20
        self._boxes = []
        if dim:
            canvas.rect(0, 0, canvas.width, canvas.height, faded(INK, 0.6))
        canvas.rect(left, top, width, height, faded(INK, 0.94), radius=8)
        canvas.rect(left, top, width, height, SODIUM, radius=8, border=2)
        return float(top)

    def _draw_entry(self, entry: TextEntry, seconds: float, dim: bool) -> None:
        canvas, on_pad = self._canvas, self._painter.device is not Device.KEYBOARD
        width, grid_height = COLUMNS * _CELL + 48, len(GRID) // COLUMNS * _CELL + 8 if on_pad else 0
        top = self._dialog(width, 128 + grid_height, dim)
        left = (canvas.width - width) / 2 + 24
        canvas.text(entry.label, left, top + 10, 20, SODIUM, face=Face.BOLD)
        canvas.rect(left - 6, top + 40, width - 36, 40, TROUGH, radius=4)
        text = "•" * len(entry.text) if entry.secret else entry.text[-80:]
        while canvas.measure(text, 24, Face.BODY) > width - 56:
            text = text[1:]
        used = canvas.text(text, left, top + 45, 24, PAPER)
        if seconds % 1 < 0.6:
            canvas.rect(left + used + 2, top + 47, 2, 26, PAPER)
        for cell, letter in enumerate(GRID if on_pad else ""):
            x, y = left + cell % COLUMNS * _CELL, top + 90 + cell // COLUMNS * _CELL
            canvas.rect(x + 2, y + 2, _CELL - 4, _CELL - 4, SODIUM if cell == entry.cell else TROUGH, radius=4)
            canvas.text(letter, x + _CELL / 2, y + 7, 22, INK if cell == entry.cell else PAPER, 0.5, Face.BOLD)
            self._boxes.append((x, y, _CELL, _CELL, functools.partial(self._on_click, Typed(letter))))
        prompts = "{cross} Type    {square} Erase    {start} Done" if on_pad else "{accept} Done"
        self._painter.say(f"{prompts}    {{back}} Cancel", left, top + 94 + grid_height, 18, DIM)

    def _point_at(self, index: int) -> Item | None:
        page = self._page
        if page is None or page not in self._menus.pages[-1:] or index >= len(page.items):
            return None
        page.cursor = index
        return page.items[index]

    def _on_row(self, index: int, _across: float, clicked: bool) -> None:
        if self._point_at(index) and clicked:
            self._menus.handle(Nav.ENTER)

    def _on_slider(self, index: int, across: float, clicked: bool) -> None:
        if isinstance(item := self._point_at(index), Slider) and clicked:
            item.move_to(item.low + round(across * (item.high - item.low) / item.step) * item.step)

    def _on_click(self, event: Nav | Typed, _across: float, clicked: bool) -> None:
        if clicked:
            self._menus.handle(event)
