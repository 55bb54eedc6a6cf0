"""The radar: the streets, everyone on them and the objectives, with the view's direction up."""

import math
from functools import partial

from coney.client.game import Game
from coney.client.render.canvas import Canvas
from coney.client.render.stamping import Stamp
from coney.client.ui.hud.crowd import MOST_KNOWN, Crowd
from coney.client.ui.hud.nearby import Side, stamp_blips
from coney.client.ui.hud.street_map import draw_street_map
from coney.client.ui.painter import Painter, steady
from coney.client.ui.theme import BLOOD, DIM, GREEN, ICE, INK, PANEL, PAPER, TROUGH, faded, ramp
from coney.sim.cards import RadarMark
from coney.sim.mesh import Mesh

RADIUS = 76
_METRES_AT_REST, _METRES_AT_SPEED = 24.0, 38.0
_COLOURS = {Side.ENEMY: BLOOD, Side.FRIEND: GREEN, Side.BYSTANDER: DIM}


@steady
def _draw_rim(painter: Painter, x: float, y: float) -> None:
    painter.canvas.arc(x, y, RADIUS, -0.57, 1.14, faded(TROUGH, 0.6), RADIUS)
    painter.canvas.circle(x, y, RADIUS + 3, faded(INK, 0.9), border=5)
    painter.canvas.circle(x, y, RADIUS + 2, faded(PAPER, 0.8), border=2)


def _draw_blip(canvas: Canvas, side: Side, is_player: bool) -> None:
    canvas.circle(0, 0, 5 * is_player, PAPER)
    canvas.circle(0, 0, 3.4, _COLOURS[side])


class Radar:
    def __init__(self, canvas: Canvas, mesh: Mesh) -> None:
        blips = (partial(_draw_blip, canvas, side, is_player) for side in Side for is_player in (False, True))
        self._blips, self._stamps = canvas.record(blips), Stamp.rows(MOST_KNOWN)
        self._map = draw_street_map(mesh)
        self._metres, self._seconds = _METRES_AT_REST, 0.0

    def draw(self, painter: Painter, game: Game, crowd: Crowd, x: float, y: float, scale: float) -> None:
        """Centred on (x, y). `scale` is a script's factor on how far it sees."""
        wanted = _METRES_AT_REST + (_METRES_AT_SPEED - _METRES_AT_REST) * ramp(game.speed / 10)
        self._metres += (wanted - self._metres) * ramp(game.seconds - self._seconds)
        self._seconds, metres = game.seconds, self._metres * min(max(scale, 0.1), 10)
        canvas, eye, aim, (here_x, here_y, _) = painter.canvas, game.view.eye, game.view.aim, game.place
        yaw = math.atan2(eye[0] - aim[0], aim[1] - eye[1])
        sin, cos = math.sin(yaw) * RADIUS / metres, math.cos(yaw) * RADIUS / metres
        canvas.circle(x, y, RADIUS, PANEL)
        canvas.disc(self._map.texture, x, y, RADIUS, yaw, (1, 1, 1, 0.75), self._map.window(here_x, here_y, metres))
        _draw_rim(painter, x, y)

        count = stamp_blips(self._stamps, crowd.near, (here_x, here_y), (float(x), float(y)), (sin, cos), metres * 0.95)
        canvas.stamp(self._blips, self._stamps[:count])
        for mark in game.cards(RadarMark).values():
            place = game.place_of(mark)
            east, north = place[0] - here_x, place[1] - here_y
            inside = metres / max(math.hypot(east, north), metres)
            left, top = x + (east * cos + north * sin) * inside, y + (east * sin - north * cos) * inside
            canvas.circle(left, top, 7.5, INK)
            canvas.circle(left, top, 5.5, faded(mark.colour, 1))
        if (own := game.session.own) is not None:
            turn = float(own.heading) - yaw
            corners = ((turn, 8), (turn + 2.5, 7), (turn - 2.5, 7))
            tip, port, starboard = ((x - far * math.sin(angle), y - far * math.cos(angle)) for angle, far in corners)
            canvas.triangle(tip, port, starboard, ICE)
