"""The net graph, and the lines of chat."""

from coney.client.game import Game
from coney.client.render.text import Face
from coney.client.ui.painter import Painter
from coney.client.ui.theme import BLOOD, DIM, GOLD, GREEN, ICE, PANEL, PAPER, faded, ramp

_CHAT_SECONDS = 10
_CHAT_LINES = 7
_GRAPH_WIDTH, _GRAPH_HEIGHT = 240, 44


def draw_chat(painter: Painter, game: Game, left: float, bottom: float, width: float, typing: bool) -> None:
    canvas, room = painter.canvas, _CHAT_LINES
    for said, line in reversed(game.chat):
        if room <= 0 or (alpha := 1.0 if typing else ramp(_CHAT_SECONDS - (game.seconds - said))) <= 0:
            return
        name = f"{canvas.elide(line.name, 19, 180, Face.BOLD)}: " if line.name else ""
        indent = canvas.measure(name, 19, Face.BOLD)
        rows = canvas.wrap(line.text, 19, width - indent, Face.BODY)[:3]
        bottom, room = bottom - 24 * len(rows), room - len(rows)
        canvas.text(name, left, bottom, 19, faded(ICE, alpha), face=Face.BOLD, outline=0.9)
        for index, row in enumerate(rows):
            canvas.text(row, left + indent, bottom + 24 * index, 19, faded(PAPER if name else GOLD, alpha), outline=0.9)


def draw_ping(painter: Painter, game: Game, right: float, top: float) -> None:
    ping = game.session.stats.ping_ms
    colour = GREEN if ping < 80 else GOLD if ping < 160 else BLOOD
    painter.canvas.text(f"{ping:.0f} ms", right, top, 18, colour, 1, Face.BOLD, outline=0.9)


def draw_net_graph(painter: Painter, game: Game, right: float, bottom: float) -> None:
    """A bar for each sample's ping: red where packets were lost, with a mark above for a correction."""
    canvas, stats, history = painter.canvas, game.session.stats, game.link_history
    figures = (
        ("Ping", f"{stats.ping_ms:.0f} ms"),
        ("Loss", f"{stats.loss:.1%}"),
        ("In / out", f"{history.rate_in / 1000:.1f} / {history.rate_out / 1000:.1f} KB/s"),
        ("Buffer / delay", f"{stats.buffer_ticks:.1f} / {stats.delay_ticks:.1f} ticks"),
        ("Corrections", f"{stats.corrections} ({stats.last_correction_m * 100:.0f} cm)"),
    )
    left, top = right - _GRAPH_WIDTH, bottom - _GRAPH_HEIGHT - 22 * len(figures) - 12
    canvas.rect(left - 10, top - 6, _GRAPH_WIDTH + 20, bottom - top + 14, PANEL, radius=6)
    for index, (label, value) in enumerate(figures):
        canvas.text(label, left, top + 22 * index, 17, DIM)
        canvas.text(value, right, top + 22 * index, 17, PAPER, 1)
    tallest, step = max([100, *(sample.ping_ms for sample in history.samples)]), _GRAPH_WIDTH / history.LENGTH
    for index, sample in enumerate(history.samples):
        height = max(_GRAPH_HEIGHT * sample.ping_ms / tallest, 2)
        canvas.rect(left + index * step, bottom - height, step - 1, height, BLOOD if sample.lossy else GREEN)
        if sample.corrected:
            canvas.rect(left + index * step, bottom - _GRAPH_HEIGHT - 6, step - 1, 4, GOLD)
