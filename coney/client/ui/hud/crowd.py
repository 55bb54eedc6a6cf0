"""Where everyone is: the radar, the tags over heads, and objectives' marks."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coney.assets.types import Vec3
from coney.client.game import Game
from coney.client.render.text import Face
from coney.client.ui.painter import Painter
from coney.client.ui.theme import BLOOD, DIM, GREEN, ICE, INK, PANEL, PAPER, TROUGH, faded, health_colour, ramp
from coney.sim.cards import RadarMark
from coney.sim.limits import LONE, MAX_ENTITIES, MAX_HUMANS, NOBODY
from coney.sim.seen import Mark, State

RADAR_RADIUS = 76
_MOST_BLIPS = 32
_MOST_TAGS = 8
_PLAYER_TAG_METRES, _HEALTH_TAG_METRES = 30.0, 8.0
_TAG_HEIGHT = 2.05


class Crowd:
    """The other humans of one frame, nearest to the camera's aim first."""

    def __init__(self, game: Game) -> None:
        self._game = game
        rows = game.picture.entities[:MAX_HUMANS]
        seen = rows["seen"]
        present = (
            (seen["generation"] != 0) & (seen["marks"] & Mark.HIDDEN.value == 0) & (seen["state"] < State.DYING.value)
        )
        if game.session.own_id != NOBODY:
            present[game.session.own_id] = False
        ids = np.flatnonzero(present)
        x, y, _ = self._centre = game.place
        self._east, self._north = rows["x"][ids] - x, rows["y"][ids] - y
        distances = np.hypot(self._east, self._north)
        order = distances.argsort()
        self._ids: NDArray[Any] = ids[order]
        self._east, self._north, self._distances = self._east[order], self._north[order], distances[order]
        self._rows, self._seen = rows, seen

    def draw_tags(self, painter: Painter) -> None:
        game, canvas = self._game, painter.canvas
        players, healths = self._seen["player"][self._ids], self._seen["health"][self._ids]
        reach = np.where(players != NOBODY, _PLAYER_TAG_METRES, _HEALTH_TAG_METRES * (healths < 100))
        chosen = np.flatnonzero(self._distances < reach)[_MOST_TAGS - 1 :: -1]
        if not len(chosen):
            return
        ids = self._ids[chosen]
        heads = np.stack([self._rows["x"][ids], self._rows["y"][ids], self._rows["z"][ids] + _TAG_HEIGHT], axis=1)
        columns = ids, canvas.project(heads), players[chosen], healths[chosen], self._distances[chosen], reach[chosen]
        for human, (x, y, depth), player, health, distance, limit in zip(*(c.tolist() for c in columns), strict=True):
            if depth > 1.5 and 0 < x < canvas.width:
                alpha = ramp((limit - distance) / 2)
                painter.meter(x - 24, y - 4, 48, 4, health / 100, faded(health_colour(health / 100), alpha))
                if player != NOBODY:
                    name = canvas.elide(game.name_of(human), 19, 200, Face.BOLD)
                    canvas.text(name, x, y - 32, 19, faded(PAPER, alpha), 0.5, Face.BOLD, outline=0.9)

    def draw_radar(self, painter: Painter, x: float, y: float) -> None:
        """Centred on (x, y), with the view's direction up."""
        game, canvas, own = self._game, painter.canvas, self._game.session.own
        canvas.circle(x, y, RADAR_RADIUS, PANEL)
        canvas.circle(x, y, RADAR_RADIUS / 2, TROUGH, border=1)
        canvas.arc(x, y, RADAR_RADIUS, -0.57, 1.14, faded(TROUGH, 0.6), RADAR_RADIUS)
        canvas.circle(x, y, RADAR_RADIUS + 2, faded(PAPER, 0.7), border=2.5)
        eye, aim = game.view.eye, game.view.aim
        yaw = math.atan2(eye[0] - aim[0], aim[1] - eye[1])
        metres = 50 + 25 * ramp(game.speed / 12)
        sin, cos = math.sin(yaw) * RADAR_RADIUS / metres, math.cos(yaw) * RADAR_RADIUS / metres

        count = min(int(self._distances.searchsorted(metres * 0.95)), _MOST_BLIPS)
        east, north, ids = self._east[:count], self._north[:count], self._ids[:count]
        blips = (
            x + east * cos + north * sin,
            y + east * sin - north * cos,
            self._seen["gang"][ids],
            self._seen["player"][ids],
        )
        friends, enemies = (own.friends, own.enemies) if own is not None and own.gang != LONE else (0, -1)
        for left, top, gang, player in zip(*(column.tolist() for column in blips), strict=True):
            hostile = gang == LONE or enemies >> gang & 1
            colour = BLOOD if hostile else GREEN if friends >> gang & 1 else DIM
            if player != NOBODY:
                canvas.circle(left, top, 4.5, PAPER)
            canvas.circle(left, top, 3, colour)

        for mark in game.cards(RadarMark).values():
            place = self._place_of(mark)
            east_of, north_of = place[0] - self._centre[0], place[1] - self._centre[1]
            inside = metres / max(math.hypot(east_of, north_of), metres)
            left, top = x + (east_of * cos + north_of * sin) * inside, y + (east_of * sin - north_of * cos) * inside
            canvas.circle(left, top, 7.5, INK)
            canvas.circle(left, top, 5.5, faded(mark.colour, 1))
        if own is not None:
            turn = own.heading - yaw
            corners = ((turn, 8), (turn + 2.5, 7), (turn - 2.5, 7))
            tip, port, starboard = ((x - far * math.sin(angle), y - far * math.cos(angle)) for angle, far in corners)
            canvas.triangle(tip, port, starboard, ICE)

    def draw_marks(self, painter: Painter, seconds: float) -> None:
        """A pointer over each objective, which waits at the edge of the screen while its place is out of view."""
        canvas = painter.canvas
        for mark in self._game.cards(RadarMark).values():
            place, colour = self._place_of(mark), faded(mark.colour, 0.9)
            x, y, depth = canvas.project(np.array([(place[0], place[1], place[2] + 2.4)]))[0].tolist()
            if depth > 0 and 40 < x < canvas.width - 40:
                y = min(max(y, 120), canvas.height - 120) + 4 * math.sin(seconds * 5)
                corners, label_y = ((x, y), (x - 11, y - 16), (x + 11, y - 16)), y - 42
            else:
                eye, aim = self._game.view.eye, self._game.view.aim
                side = math.copysign(
                    1, (place[0] - eye[0]) * (aim[1] - eye[1]) - (place[1] - eye[1]) * (aim[0] - eye[0])
                )
                x, y = canvas.width / 2 + side * (canvas.width / 2 - 36), canvas.height * 0.56
                corners, label_y = ((x + side * 12, y), (x - side * 6, y - 12), (x - side * 6, y + 12)), y - 40
            canvas.triangle(*corners, colour)
            if (distance := math.dist(place, self._centre)) > 6:
                canvas.text(f"{distance:.0f} m", x, label_y, 18, colour, 0.5, Face.BOLD, outline=0.9)

    def _place_of(self, mark: RadarMark) -> Vec3:
        if 0 <= mark.entity < MAX_ENTITIES and (drawn := self._game.picture.entities[mark.entity]).seen.generation:
            return float(drawn.x), float(drawn.y), float(drawn.z)
        return mark.position
