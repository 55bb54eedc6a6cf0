"""Who is near, the tags over their heads, and the pointers over objectives."""

import math
from functools import partial
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from coney.client.game import Game
from coney.client.render.stamping import Stamp
from coney.client.render.text import Face
from coney.client.ui.hud.nearby import FRIEND_TAG, Near, Tag, find_crowd, find_nearest, pick_tags, stamp_tags
from coney.client.ui.painter import Painter
from coney.client.ui.theme import GREEN, PAPER, faded, health_colour
from coney.jit.records import Rows, dtype_of
from coney.sim.cards import RadarMark
from coney.sim.limits import LONE

MOST_KNOWN = 32
_MOST_TAGS = 8
_NEAR = dtype_of(Near)


def fields(rows: Rows[Any]) -> list[tuple[Any, ...]]:
    return cast("list[tuple[Any, ...]]", cast("NDArray[Any]", rows).tolist())


def nearest_rows(game: Game, first: int, end: int, metres: float) -> list[tuple[Any, ...]]:
    """The fields of `Near`, for the nearest few of a range of ids."""
    found = cast("Rows[Near]", np.empty(MOST_KNOWN, _NEAR))
    count = find_nearest(found, game.picture, first, end, game.place[0], game.place[1], metres)
    return fields(found[:count])


class Crowd:
    """The nearest few of a frame's other humans."""

    def __init__(self, painter: Painter) -> None:
        shares = (health / 100 for health in range(FRIEND_TAG))
        meters = (partial(painter.meter, -22, -4, 44, 4, share, health_colour(share)) for share in shares)
        pointer = partial(painter.canvas.triangle, (0, 0), (-7, -9), (7, -9), GREEN)
        self._drawings, self._stamps = painter.canvas.record([*meters, pointer]), Stamp.rows(_MOST_TAGS)
        self.near = self._room = Near.rows(MOST_KNOWN)
        self._tags, self._heads = Tag.rows(_MOST_TAGS), np.zeros((_MOST_TAGS, 3))

    def find(self, game: Game) -> None:
        own = game.session.own
        friends, enemies = (int(own.friends), int(own.enemies)) if own is not None and own.gang != LONE else (0, -1)
        self.near = self._room[: find_crowd(self._room, game.picture, *game.place[:2], friends, enemies)]

    def draw_tags(self, painter: Painter, game: Game) -> None:
        """A player has his name, a friend a green pointer, and a hurt enemy his health."""
        canvas, habits = painter.canvas, game.session.simulation.rules.habits
        if not (count := pick_tags(self._tags, self._heads, self.near, game.picture, habits)):
            return
        places = canvas.project(self._heads[:count])
        canvas.stamp(self._drawings, self._stamps[: stamp_tags(self._stamps, self._tags, places, canvas.width)])
        if not self._tags[0].is_player:
            return
        tags = zip(fields(self._tags[:count]), places.tolist(), strict=True)
        for (human, is_player, is_friend, _, alpha), (x, y, _) in reversed(list(tags)):
            if is_player and alpha:
                name = canvas.elide(game.name_of(human), 19, 200, Face.BOLD)
                colour = faded(GREEN if is_friend else PAPER, alpha)
                canvas.text(name, x, y - 30 - 10 * is_friend, 19, colour, 0.5, Face.BOLD, outline=0.9)


def draw_marks(painter: Painter, game: Game) -> None:
    """A pointer over each objective, which waits at the edge of the screen while its place is out of view."""
    canvas = painter.canvas
    for mark in game.cards(RadarMark).values():
        place, colour = game.place_of(mark), faded(mark.colour, 0.9)
        x, y, depth = canvas.project(np.array([(place[0], place[1], place[2] + 2.4)]))[0].tolist()
        if depth > 0 and 40 < x < canvas.width - 40:
            y = min(max(y, 120), canvas.height - 120) + 4 * math.sin(game.seconds * 5)
            corners, label_y = ((x, y), (x - 11, y - 16), (x + 11, y - 16)), y - 42
        else:
            eye, aim = game.view.eye, game.view.aim
            side = math.copysign(1, (place[0] - eye[0]) * (aim[1] - eye[1]) - (place[1] - eye[1]) * (aim[0] - eye[0]))
            x, y = canvas.width / 2 + side * (canvas.width / 2 - 36), canvas.height * 0.56
            corners, label_y = ((x + side * 12, y), (x - side * 6, y - 12), (x - side * 6, y + 12)), y - 40
        canvas.triangle(*corners, colour)
        if (distance := math.dist(place, game.place)) > 6:
            canvas.text(f"{distance:.0f} m", x, label_y, 18, colour, 0.5, Face.BOLD, outline=0.9)
