"""Who is near, the tags over their heads, and the pointers over objectives."""

import bisect
import math
from enum import IntEnum, auto
from typing import Any, NamedTuple, cast

import numpy as np

from coney.client.game import Game
from coney.client.render.text import Face
from coney.client.ui.hud.nearby import Near, find_nearest
from coney.client.ui.painter import Painter
from coney.client.ui.theme import GREEN, PAPER, faded, health_colour, ramp
from coney.jit.records import Rows, dtype_of
from coney.sim.cards import RadarMark
from coney.sim.limits import LONE, MAX_HUMANS, NOBODY
from coney.sim.rules import Hold
from coney.sim.seen import State

_MOST_KNOWN = 32
_MOST_TAGS = 8
_NEAR = dtype_of(Near)
_PLAYER_TAG_METRES, _FRIEND_TAG_METRES, _HEALTH_TAG_METRES = 30.0, 16.0, 7.0
_TAG_HEIGHT, _KNEELING_TAG_HEIGHT, _FLOORED_TAG_HEIGHT = 2.05, 1.5, 0.7


class Side(IntEnum):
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


def nearest_rows(game: Game, first: int, end: int, metres: float) -> list[tuple[Any, ...]]:
    """The fields of `Near`, for the nearest few of a range of ids."""
    found = np.empty(_MOST_KNOWN, _NEAR)
    count = find_nearest(cast("Rows[Near]", found), game.picture, first, end, game.place[0], game.place[1], metres)
    return cast("list[tuple[Any, ...]]", found[:count].tolist())


class Crowd:
    """The nearest few of one frame's other humans."""

    def __init__(self, game: Game) -> None:
        own = game.session.own
        friends, enemies = (int(own.friends), int(own.enemies)) if own is not None and own.gang != LONE else (0, -1)
        rows = nearest_rows(game, 0, MAX_HUMANS, math.inf)
        sides = {gang: _side_of(gang, friends, enemies) for gang in {row[-1] for row in rows}}
        self._others = [it for row in rows if (it := Other._make((*row[:-1], sides[row[-1]]))).state < State.DYING]

    def nearest(self, count: int, metres: float) -> list[Other]:
        return self._others[: min(count, bisect.bisect(self._others, (metres,)))]


def _side_of(gang: int, friends: int, enemies: int) -> Side:
    if gang == LONE or enemies >> gang & 1:
        return Side.ENEMY
    return Side.FRIEND if friends >> gang & 1 else Side.BYSTANDER


def _tag_reach(other: Other) -> float:
    if other.player != NOBODY:
        return _PLAYER_TAG_METRES
    return _FRIEND_TAG_METRES if other.side is Side.FRIEND else _HEALTH_TAG_METRES * (other.health < 100)


def _tag_height(game: Game, other: Other) -> float:
    if other.state == State.LEADING and game.hold_led_by(other.human) is Hold.MOUNT:
        return _KNEELING_TAG_HEIGHT
    if other.state == State.FOLLOWING:
        leader = int(game.picture.entities[other.human].seen.partner)
        return _FLOORED_TAG_HEIGHT if game.hold_led_by(leader) is Hold.MOUNT else _TAG_HEIGHT
    return _FLOORED_TAG_HEIGHT if other.state >= State.DOWN else _TAG_HEIGHT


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
