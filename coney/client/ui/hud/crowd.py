"""Who is near, the tags over their heads, and the pointers over objectives."""

import bisect
import math
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from coney.client.game import Game
from coney.client.render.text import Face
from coney.client.ui.painter import Painter
from coney.client.ui.theme import GREEN, PAPER, faded, health_colour, ramp
from coney.sim.cards import RadarMark
from coney.sim.limits import LONE, MAX_HUMANS, NOBODY
from coney.sim.rules import Hold
from coney.sim.seen import Mark, State

_MOST_KNOWN = 32
_MOST_TAGS = 8
_PLAYER_TAG_METRES, _FRIEND_TAG_METRES, _HEALTH_TAG_METRES = 30.0, 16.0, 7.0
_TAG_HEIGHT, _KNEELING_TAG_HEIGHT, _FLOORED_TAG_HEIGHT = 2.05, 1.5, 0.7


class Side(Enum):
    ENEMY = auto()
    FRIEND = auto()
    BYSTANDER = auto()


class Other(NamedTuple):
    distance: float
    human: int
    x: float
    y: float
    z: float
    state: int
    health: int
    player: int
    side: Side


class Crowd:
    """The nearest few of one frame's other humans."""

    def __init__(self, game: Game) -> None:
        rows, own = game.picture.entities[:MAX_HUMANS], game.session.own
        seen, x, y = rows["seen"], rows["x"], rows["y"]
        present = (seen["generation"] != 0) & (seen["marks"] & Mark.HIDDEN.value == 0)
        present &= seen["state"] < State.DYING.value
        if own is not None:
            present[game.session.own_id] = False
        ids = np.flatnonzero(present)
        distances = np.hypot(x[ids] - game.place[0], y[ids] - game.place[1])
        order = distances.argsort()[:_MOST_KNOWN]
        ids = ids[order]
        friends, enemies = (int(own.friends), int(own.enemies)) if own is not None and own.gang != LONE else (0, -1)
        sides = [
            Side.ENEMY
            if gang == LONE or enemies >> gang & 1
            else Side.FRIEND
            if friends >> gang & 1
            else Side.BYSTANDER
            for gang in seen["gang"][ids].tolist()
        ]
        columns = (x, y, rows["z"], seen["state"], seen["health"], seen["player"])
        values = (distances[order].tolist(), ids.tolist(), *(column[ids].tolist() for column in columns), sides)
        self._others = list(map(Other._make, zip(*values, strict=True)))

    def nearest(self, count: int, metres: float) -> list[Other]:
        return self._others[: min(count, bisect.bisect(self._others, (metres,)))]


def _tag_reach(other: Other) -> float:
    if other.player != NOBODY:
        return _PLAYER_TAG_METRES
    return _FRIEND_TAG_METRES if other.side is Side.FRIEND else _HEALTH_TAG_METRES * (other.health < 100)


def _tag_height(game: Game, other: Other) -> float:
    if other.state == State.LEADING and game.hold_led_by(other.human) is Hold.MOUNT:
        return _KNEELING_TAG_HEIGHT
    leader = game.picture.entities[other.human].seen.partner if other.state == State.FOLLOWING else NOBODY
    return _FLOORED_TAG_HEIGHT if other.state >= State.DOWN or game.hold_led_by(leader) is Hold.MOUNT else _TAG_HEIGHT


def draw_tags(painter: Painter, game: Game, crowd: Crowd) -> None:
    """A player has his name, a friend a green pointer, and a hurt enemy his health."""
    canvas, near = painter.canvas, crowd.nearest(_MOST_KNOWN, _PLAYER_TAG_METRES)
    tagged = [other for other in near if other.distance < _tag_reach(other)]
    if not (tagged := sorted(tagged, key=lambda other: other.player == NOBODY)[_MOST_TAGS - 1 :: -1]):
        return
    heads = [(it.x, it.y, it.z + _tag_height(game, it)) for it in tagged]
    for other, (x, y, depth) in zip(tagged, canvas.project(heads).tolist(), strict=True):
        if depth < 1.5 or not 0 < x < canvas.width:
            continue
        alpha, health = ramp((_tag_reach(other) - other.distance) / 2), other.health / 100
        if other.side is Side.FRIEND:
            canvas.triangle((x, y), (x - 7, y - 9), (x + 7, y - 9), faded(GREEN, alpha))
            y -= 10
        else:
            painter.meter(x - 22, y - 4, 44, 4, health, faded(health_colour(health), alpha))
        if other.player != NOBODY:
            name = canvas.elide(game.name_of(other.human), 19, 200, Face.BOLD)
            colour = faded(GREEN if other.side is Side.FRIEND else PAPER, alpha)
            canvas.text(name, x, y - 30, 19, colour, 0.5, Face.BOLD, outline=0.9)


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
