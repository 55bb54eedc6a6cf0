"""Draws a page as a small panel in a corner, so that the game stays in sight behind it."""

from collections.abc import Iterator, Sequence

from coney.client.render.text import Face
from coney.client.ui.items import Choice, Heading, Info, Item, Link, Page, Plot, Slider, Toggle
from coney.client.ui.painter import Painter
from coney.client.ui.theme import DIM, GREEN, INK, PAPER, SODIUM, Rgba, faded

_LEFT, _TOP, _WIDTH, _ROW, _SIZE, _PAD = 20, 96, 440, 25, 17, 12
_MOST_ROWS = 16
_PLOT_WIDTH = 150


def draw_trainer(painter: Painter, pages: Sequence[Page]) -> Iterator[tuple[int, tuple[float, float, float, float]]]:
    """Draws the last page, and gives the index and the box of each row that can be chosen."""
    canvas, page = painter.canvas, pages[-1]
    rows = min(len(page.items), _MOST_ROWS, max(int((canvas.height - _TOP - 160) // _ROW), 3))
    first = max(min(page.cursor - rows // 2, len(page.items) - rows), 0)
    chosen = page.items[page.cursor]
    about = canvas.wrap(chosen.help, 15, _WIDTH - 2 * _PAD)[:4] if chosen.help else []
    foot = _TOP + 34 + rows * _ROW + 4
    canvas.rect(_LEFT, _TOP, _WIDTH, foot - _TOP + 19 * len(about) + 34, faded(INK, 0.88), radius=5)
    canvas.rect(_LEFT, _TOP, _WIDTH, 30, SODIUM, radius=5)
    trail = canvas.elide(" / ".join(each.title for each in pages[-2:]), 19, _WIDTH - 110, Face.BOLD)
    canvas.text(trail, _LEFT + _PAD, _TOP + 3, 19, INK, face=Face.BOLD)
    canvas.text(f"{page.cursor + 1}/{len(page.items)}", _LEFT + _WIDTH - _PAD, _TOP + 5, 16, INK, 1)
    for row, item in enumerate(page.items[first : first + rows]):
        box = _LEFT, _TOP + 34 + row * _ROW, _WIDTH, _ROW
        if item is chosen:
            canvas.rect(*box, PAPER)
        _draw_row(painter, item, box[1], INK if item is chosen else DIM if isinstance(item, Info) else PAPER)
        if not isinstance(item, Heading):
            yield first + row, box
    for index, line in enumerate(about):
        canvas.text(line, _LEFT + _PAD, foot + 19 * index, 15, SODIUM)
    painter.say("{accept} Choose    {back} Back", _LEFT + _PAD, foot + 19 * len(about) + 7, 15, DIM)


def _draw_row(painter: Painter, item: Item, y: float, ink: Rgba) -> None:
    canvas, right, value = painter.canvas, _LEFT + _WIDTH - _PAD, item.text()
    if isinstance(item, Heading):
        canvas.text(canvas.elide(item.label, 15, _WIDTH - 2 * _PAD), _LEFT + _PAD, y + 5, 15, SODIUM, face=Face.BOLD)
        return
    value = ">" if isinstance(item, Link) else f"< {value} >" if isinstance(item, Choice | Slider) else value
    room = max(_WIDTH / 2, _WIDTH - 4 * _PAD - canvas.measure(item.label, _SIZE))
    colour = GREEN if isinstance(item, Toggle) and item.get() and ink is not INK else ink
    used = canvas.text(canvas.elide(value, _SIZE, room), right, y + 2, _SIZE, colour, 1) if value else 0
    canvas.text(canvas.elide(item.label, _SIZE, _WIDTH - 3 * _PAD - used), _LEFT + _PAD, y + 2, _SIZE, ink)
    if isinstance(item, Plot):
        samples = list(item.samples())[-_PLOT_WIDTH // 2 :]
        scale = (_ROW - 5) / (max(samples, default=0) or 1)
        for index, sample in enumerate(samples):
            canvas.rect(right - 64 - _PLOT_WIDTH + 2 * index, y + _ROW - 2 - sample * scale, 2, sample * scale, SODIUM)
