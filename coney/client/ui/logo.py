"""The game's name as a funfair's sign, and the loading screen that it heads."""

import math

from coney.client.render.text import Face
from coney.client.ui.painter import Painter
from coney.client.ui.theme import DIM, GOLD, ICE, INK, NEON, PAPER, SODIUM, faded

WIDTH, HEIGHT = 430, 190
_BULB_SPACING = 24


def draw_logo(painter: Painter, x: float, y: float, seconds: float) -> None:
    canvas, middle = painter.canvas, x + WIDTH / 2
    canvas.rect(x, y, WIDTH, HEIGHT, faded(INK, 0.8), radius=18)
    across, down = (WIDTH - 28) // _BULB_SPACING, (HEIGHT - 28) // _BULB_SPACING
    rim = [(step / across, 0.0) for step in range(across)] + [(1.0, step / down) for step in range(down)]
    rim += [(1 - right, 1 - lower) for right, lower in rim]
    for index, (right, lower) in enumerate(rim):
        bulb = x + 14 + right * (WIDTH - 28), y + 14 + lower * (HEIGHT - 28)
        lit = (index - int(seconds * 7)) % 4 != 0
        if lit:
            canvas.circle(*bulb, 9, faded(SODIUM, 0.25))
        canvas.circle(*bulb, 4, GOLD if lit else faded(SODIUM, 0.35))
    hum = 0.85 + 0.15 * math.sin(seconds * 2.1)
    for step in range(12):
        angle, spread = step * math.tau / 12, 7 if step % 2 else 3.5
        glow = faded(NEON, hum * (0.12 if step % 2 else 0.5))
        canvas.text(
            "CONEY", middle + spread * math.cos(angle), y + 22 + spread * math.sin(angle), 112, glow, 0.5, Face.TITLE
        )
    canvas.text("CONEY", middle, y + 22, 112, PAPER, 0.5, Face.TITLE)
    canvas.text("N E W   Y O R K   ·   1 9 7 9", middle, y + 142, 18, ICE, 0.5, Face.BOLD)


def draw_loading(painter: Painter, text: str, share: float, seconds: float) -> None:
    canvas = painter.canvas
    left, top = (canvas.width - WIDTH) / 2, canvas.height / 2 - HEIGHT + 20
    draw_logo(painter, left, top, seconds)
    painter.meter(left, top + HEIGHT + 50, WIDTH, 10, share, SODIUM)
    canvas.text(text, canvas.width / 2, top + HEIGHT + 76, 22, DIM, 0.5)
