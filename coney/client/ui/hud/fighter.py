"""The player's own panel, his target's, his crew's orders and the card of controls."""

import math

from coney.client.game import Game
from coney.client.render.canvas import LINE_HEIGHT
from coney.client.render.text import Face
from coney.client.ui.painter import Painter, steady
from coney.client.ui.theme import (
    BLOOD,
    DIM,
    GOLD,
    GREEN,
    ICE,
    INK,
    NEON,
    PANEL,
    PAPER,
    SODIUM,
    faded,
    health_colour,
    mixed,
    ramp,
)
from coney.sim.cards import PanelRule
from coney.sim.inputs import Button
from coney.sim.limits import MAX_HUMANS
from coney.sim.state import Human

PANEL_WIDTH = 280
_TRAIL_PER_SECOND = 0.35
_IDLE_SECONDS = 3  # after which a panel that fades is gone; it fades in the last
# Clockwise from up.
_ORDERS = (("Follow", 0), ("Defend", 45), ("Scatter", 135), ("Hold", 180), ("Wreck", 225), ("Attack", 315))
_ORDER_STICK = 0.87
_CONTROLS = (
    ("{left_stick}", "Move"),
    ("{right_stick}", "Look"),
    ("{square}", "Light attack"),
    ("{cross}", "Heavy attack"),
    ("{circle}", "Grab"),
    ("{r1}", "Block"),
    ("{triangle}", "Jump, climb, pick up"),
    ("{l2}", "Sprint"),
    ("{start}", "Menu, move list"),
    ("{down}", "This card"),
)


class FighterPanel:
    def __init__(self) -> None:
        self._trail = 0.0  # health that was lost a moment ago
        self._seconds = self._changed_at = 0.0
        self._showing: object = None

    def draw(self, painter: Painter, game: Game, own: Human, left: float, top: float, seconds: float) -> float:
        """Gives the next free line."""
        if (rule := game.card(PanelRule)) is None or not rule.fades:
            self._showing = None
            return self._draw(painter, game, own, left, top, seconds)
        showing = game.meters, int(own.money), int(own.flashes), int(own.paint)
        if showing != self._showing or game.pad.buttons & Button.SELECT:
            self._showing, self._changed_at = showing, seconds
        with painter.canvas.fading(ramp(self._changed_at + _IDLE_SECONDS - seconds)):
            return self._draw(painter, game, own, left, top, seconds)

    def _draw(self, painter: Painter, game: Game, own: Human, left: float, top: float, seconds: float) -> float:
        canvas, meters = painter.canvas, game.meters
        self._trail = max(meters.health, self._trail - (seconds - self._seconds) * _TRAIL_PER_SECOND)
        self._seconds = seconds
        blink = meters.health <= 0.25 and seconds % 0.464 < 0.232
        _draw_name_and_health(painter, game.name_of(game.session.own_id), meters.health, blink, left, top)
        canvas.rect(
            left + PANEL_WIDTH * meters.health, top + 40, PANEL_WIDTH * (self._trail - meters.health), 14, PAPER
        )
        full = meters.rage >= 1 and not own.raging
        colour = (
            GOLD if own.raging else mixed(BLOOD, GOLD, 0.5 + 0.5 * math.sin(seconds * math.tau / 0.4)) if full else NEON
        )
        painter.meter(left, top + 61, PANEL_WIDTH * 0.62, 7, meters.rage, colour)
        painter.meter(left + PANEL_WIDTH * 0.62 + 8, top + 61, PANEL_WIDTH * 0.38 - 8, 7, meters.stamina, ICE)

        x, top = left, top + 88
        counts = (
            (own.money, "${}", GREEN),
            (own.flashes, "{{right}} Flash {}", PAPER),
            (own.paint, "Paint {}", SODIUM),
        )
        notes = [(form.format(count), colour) for count, form, colour in counts if count > 0]
        for note, colour in [("{rage} RAGE", GOLD)] * bool(full) + notes:
            painter.say(note, x, top, 20, colour, face=Face.BOLD)
            x += painter.measure(note, 20, Face.BOLD) + 18
        return top + (34 if x > left else 4)


@steady
def _draw_name_and_health(painter: Painter, name: str, health: float, blink: bool, left: float, top: float) -> None:
    painter.shade(top - 6, left + PANEL_WIDTH - 60, 88, 0.8)
    name = painter.canvas.elide(name.upper(), 30, PANEL_WIDTH, Face.TITLE)
    painter.canvas.text(name, left, top - 2, 30, PAPER, face=Face.TITLE, outline=0.9)
    painter.meter(left, top + 40, PANEL_WIDTH, 14, health, PAPER if blink else health_colour(health))


def draw_target(painter: Painter, game: Game, own: Human, top: float) -> None:
    if 0 <= own.target < MAX_HUMANS and (seen := game.picture.entities[own.target].seen).generation:
        _draw_opponent(painter, game.name_of(own.target), int(seen.health) / 100, top)


@steady
def _draw_opponent(painter: Painter, name: str, health: float, top: float) -> None:
    middle, name = painter.canvas.width / 2, painter.canvas.elide(name.upper(), 20, 220, Face.TITLE)
    painter.canvas.text(name, middle, top, 20, PAPER, 0.5, Face.TITLE, outline=0.9)
    painter.meter(middle - 90, top + 28, 180, 8, health, health_colour(health))


def draw_orders(painter: Painter, game: Game) -> None:
    canvas, (right, up) = painter.canvas, game.pad.right
    x, y = canvas.width / 2, canvas.height * 0.68
    pointed = math.degrees(math.atan2(right, up))
    nearest = min(_ORDERS, key=lambda order: abs((pointed - order[1] + 180) % 360 - 180))
    canvas.circle(x, y, 52, PANEL)
    canvas.circle(x, y, 52, DIM, border=2)
    canvas.circle(x + right * 34, y - up * 34, 10, SODIUM)
    for order in _ORDERS:
        chosen = order is nearest and math.hypot(right, up) > _ORDER_STICK
        left, top = x + 190 * math.sin(math.radians(order[1])), y - 92 * math.cos(math.radians(order[1]))
        painter.slab(left - 62, top - 18, 114, 36, SODIUM if chosen else PANEL)
        canvas.text(order[0].upper(), left, top - 24 * LINE_HEIGHT / 2, 24, INK if chosen else PAPER, 0.5, Face.TITLE)


@steady
def draw_controls(painter: Painter, left: float, top: float, alpha: float) -> None:
    column = max(painter.measure(buttons, 18) for buttons, _ in _CONTROLS)
    height = 20 + 27 * len(_CONTROLS)
    top = min(top, painter.canvas.height - height)
    painter.shade(top, left + column + 130, height, alpha)
    for index, (buttons, label) in enumerate(_CONTROLS):
        painter.say(buttons, left + column, top + 12 + 27 * index, 18, faded(PAPER, alpha), 1)
        painter.canvas.text(label, left + column + 12, top + 12 + 27 * index, 18, faded(PAPER, alpha), outline=0.7)
