"""The dial of a lock or a stereo, and the line of a tag, while the player is at one."""

import functools
import math
from itertools import pairwise

from coney.client.game import Game
from coney.client.ui.painter import Painter
from coney.client.ui.theme import DIM, GREEN, PANEL, PAPER, SODIUM, TROUGH, faded
from coney.sim.cards import Knack, Stencil

TIPS = {
    "lock": "{cross} Stop the pin in the green    {triangle} Give up",
    "stereo": "Turn {left_stick} anticlockwise    {triangle} Give up",
    "tag": "Follow the line with {left_stick}    {triangle} Give up",
}
_DIAL, _SHEET, _MOST_POINTS = 56, 256, 300


def draw_knack(painter: Painter, game: Game, knack: Knack) -> None:
    canvas, done = painter.canvas, min(max(knack.done, 0), 1)
    first, second = (min(max(value, -_SHEET), _SHEET) for value in knack.point)
    x, y = canvas.width / 2 + 170, canvas.height * 0.5
    if knack.game == "tag":
        _draw_tag(painter, game, x - 70, y - _SHEET / 2, done, (first, second))
        return
    canvas.circle(x, y, _DIAL + 12, PANEL)
    canvas.circle(x, y, _DIAL + 9, TROUGH, border=6)
    canvas.arc(x, y, _DIAL + 9, 0, math.tau * done, SODIUM, 6)
    if knack.game == "lock":
        angle = math.pi + first * max(game.tick - knack.since, 0)
        canvas.arc(x, y, _DIAL, -second, 2 * second, faded(GREEN, 0.85), _DIAL - 14)
    else:
        angle = -first
        canvas.arc(x, y, _DIAL, angle, first, faded(GREEN, 0.85), _DIAL - 14)
    canvas.line(x, y, x + math.sin(angle) * _DIAL, y - math.cos(angle) * _DIAL, PAPER, 5)
    canvas.circle(x, y, 9, PAPER)


@functools.lru_cache(1)
def _points(stencil: Stencil) -> list[tuple[int, int]]:
    try:
        cells = bytes.fromhex(stencil.cells)[: 2 * _MOST_POINTS]
    except ValueError:
        return []
    return list(zip(cells[::2], cells[1::2], strict=False))


def _draw_tag(painter: Painter, game: Game, left: float, top: float, done: float, cursor: tuple[float, float]) -> None:
    canvas, points = painter.canvas, _points(game.card(Stencil) or Stencil(""))
    canvas.rect(left - 14, top - 14, _SHEET + 28, _SHEET + 28, PANEL, radius=12)
    strokes = list(enumerate(pairwise(points[::2])))
    for number, ((x0, y0), (x1, y1)) in reversed(strokes):
        ahead = number - done * len(strokes)
        colour = SODIUM if ahead < 0 else GREEN if ahead < 5 else DIM
        canvas.line(left + x0, top + y0, left + x1, top + y1, colour, 9 if ahead < 5 else 5)
    canvas.circle(left + cursor[0], top + cursor[1], 8, PAPER, border=3)
