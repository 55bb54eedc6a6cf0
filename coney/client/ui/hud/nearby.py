"""Kernels that find who or what is nearest to a place in the picture, and who gets a tag."""

import math
from enum import IntEnum, auto
from typing import TypeAlias

import numpy as np

from coney.client.motion import is_present
from coney.client.render.stamping import Stamp
from coney.jit.kernels import entry, kernel
from coney.jit.records import F32, I32, Matrix, Record, Rows
from coney.net.picture import Picture
from coney.sim.limits import LONE, MAX_HUMANS, NOBODY
from coney.sim.maths import length
from coney.sim.rules import Habit, Hold
from coney.sim.seen import State

_PLAYER_TAG_METRES, _FRIEND_TAG_METRES, _HEALTH_TAG_METRES = 30.0, 16.0, 7.0
_TAG_HEIGHT, _KNEELING_TAG_HEIGHT, _FLOORED_TAG_HEIGHT = 2.05, 1.5, 0.7
_NEAREST_TAG = 1.5
FRIEND_TAG = 101  # the drawing after those of each health

Pair: TypeAlias = tuple[float, float]


class Side(IntEnum):
    ENEMY = auto()
    FRIEND = auto()
    BYSTANDER = auto()


class Near(Record):
    distance: F32  # over the ground
    entity: I32
    x: F32
    y: F32
    z: F32
    state: I32
    health: I32
    player: I32
    gang: I32
    side: I32


class Tag(Record):
    human: I32
    is_player: I32
    is_friend: I32
    health: I32
    alpha: F32


@entry
def find_nearest(found: Rows[Near], picture: Picture, first: int, end: int, x: float, y: float, metres: float) -> int:
    """Fill `found` from a range of ids, the nearest first and without the own human, and give the count."""
    count = 0
    for entity in range(first, end):
        drawn = picture.entities[entity]
        if not is_present(drawn) or entity == picture.own:
            continue
        distance, place = length(drawn.x - x, drawn.y - y), min(count, len(found) - 1)
        if distance > metres or (count == len(found) and distance >= found[place].distance):
            continue
        while place > 0 and found[place - 1].distance > distance:
            found[place] = found[place - 1]
            place -= 1
        near, seen, count = found[place], drawn.seen, min(count + 1, len(found))
        near.distance, near.entity, near.x, near.y, near.z = distance, entity, drawn.x, drawn.y, drawn.z
        near.state, near.health, near.player, near.gang = seen.state, seen.health, seen.player, seen.gang
    return count


@kernel
def _side_of(gang: int, friends: int, enemies: int) -> int:
    if gang == LONE or enemies >> gang & 1:
        return Side.ENEMY.value
    return Side.FRIEND.value if friends >> gang & 1 else Side.BYSTANDER.value


@entry
def find_crowd(found: Rows[Near], picture: Picture, x: float, y: float, friends: int, enemies: int) -> int:
    """The nearest other humans who are still in the fight, each with his side. The gangs are masks of bits."""
    count = 0
    for number in range(find_nearest(found, picture, 0, MAX_HUMANS, x, y, math.inf)):
        if found[number].state < State.DYING:
            found[count] = found[number]
            found[count].side = _side_of(found[count].gang, friends, enemies)
            count += 1
    return count


@kernel
def _mounts(picture: Picture, habits: Rows[Habit], human: int) -> bool:
    seen = picture.entities[max(human, 0)].seen
    return human >= 0 and seen.state == State.LEADING and habits[seen.anim].ends_in == Hold.MOUNT


@kernel
def _tag_height(picture: Picture, habits: Rows[Habit], near: Near) -> float:
    if near.state == State.FOLLOWING:
        floored = _mounts(picture, habits, picture.entities[near.entity].seen.partner)
    else:
        floored = near.state >= State.DOWN
    if _mounts(picture, habits, near.entity):
        return _KNEELING_TAG_HEIGHT
    return _FLOORED_TAG_HEIGHT if floored else _TAG_HEIGHT


@kernel
def _tag_reach(near: Near) -> float:
    if near.player != NOBODY:
        return _PLAYER_TAG_METRES
    return _FRIEND_TAG_METRES if near.side == Side.FRIEND else _HEALTH_TAG_METRES * (near.health < 100)


@entry
def pick_tags(
    tags: Rows[Tag], heads: Matrix[np.float64], crowd: Rows[Near], picture: Picture, habits: Rows[Habit]
) -> int:
    """Fill `tags`, and `heads` with where they hang: players first, and the nearest first. Gives the count."""
    count = 0
    for is_computer in range(2):
        for number in range(len(crowd)):
            near = crowd[number]
            if (near.player == NOBODY) == is_computer and near.distance < _tag_reach(near) and count < len(tags):
                tag = tags[count]
                tag.human, tag.is_player, tag.is_friend = near.entity, not is_computer, near.side == Side.FRIEND
                tag.health, tag.alpha = near.health, min((_tag_reach(near) - near.distance) / 2, 1.0)
                heads[count, 0], heads[count, 1] = near.x, near.y
                heads[count, 2] = near.z + _tag_height(picture, habits, near)
                count += 1
    return count


@entry
def stamp_tags(stamps: Rows[Stamp], tags: Rows[Tag], places: Matrix[np.float64], width: float) -> int:
    """From the tags' places on the screen, the farthest first. An unseen tag gets an alpha of 0. Gives the count."""
    count = 0
    for number in range(len(places) - 1, -1, -1):
        tag, stamp = tags[number], stamps[count]
        if places[number, 2] < _NEAREST_TAG or not 0 < places[number, 0] < width:
            tag.alpha = 0.0
            continue
        stamp.drawing = FRIEND_TAG if tag.is_friend else min(max(tag.health, 0), FRIEND_TAG - 1)
        stamp.x, stamp.y, stamp.alpha, count = places[number, 0], places[number, 1], tag.alpha, count + 1
    return count


@entry
def stamp_blips(stamps: Rows[Stamp], crowd: Rows[Near], here: Pair, middle: Pair, turn: Pair, metres: float) -> int:
    """Those that near, the farthest first. `turn` is the sine and cosine of the view's yaw, in units a metre."""
    count = 0
    for number in range(len(crowd) - 1, -1, -1):
        near, stamp = crowd[number], stamps[count]
        if near.distance < metres:
            east, north = near.x - here[0], near.y - here[1]
            stamp.x = middle[0] + east * turn[1] + north * turn[0]
            stamp.y = middle[1] + east * turn[0] - north * turn[1]
            stamp.drawing, stamp.alpha, count = 2 * (near.side - 1) + (near.player != NOBODY), 1.0, count + 1
    return count
