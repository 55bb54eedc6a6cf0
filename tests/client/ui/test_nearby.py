import numpy as np
import pytest

from coney.client.ui.hud.nearby import Near, Side, Tag, find_crowd, find_nearest, pick_tags
from coney.net.picture import Picture
from coney.sim.limits import NOBODY
from coney.sim.rules import Habit
from coney.sim.seen import Mark, State


@pytest.mark.parametrize(("room", "metres"), [(8, 100.0), (64, 6.0), (1, 100.0)])
def test_the_nearest_come_in_order_without_the_player_or_the_hidden(room, metres):
    picture, found = Picture.new(), Near.rows(room)
    men = picture.entities[:50]
    men["x"][:], men["y"][:] = np.random.default_rng(0).uniform(-10, 10, (2, 50))
    men["seen"]["generation"] = 1
    order = np.argsort(distances := np.hypot(men["x"] - 1, men["y"] - 2)).tolist()
    picture.own, men[order[1]].seen.marks, men[order[3]].seen.generation = order[0], Mark.HIDDEN, 0
    wanted = [man for man in [order[2], *order[4:]] if distances[man] <= metres][:room]
    count = find_nearest(found, picture, 0, 50, 1.0, 2.0, metres)
    assert found["entity"][:count].tolist() == wanted


def test_players_friends_and_hurt_enemies_are_tagged_each_within_his_reach():
    picture, crowd, tags, heads = Picture.new(), Near.rows(8), Tag.rows(8), np.zeros((8, 3))
    men = picture.entities[:7]
    picture.own, men["seen"]["generation"] = 0, 1
    men["x"][:] = 0, 2, 3, 8, 15, 29, 1
    men["seen"]["gang"] = 1, 2, 2, 2, 1, 2, 2
    men["seen"]["health"] = 100, 50, 100, 50, 100, 100, 0
    men["seen"]["player"] = 0, NOBODY, NOBODY, NOBODY, NOBODY, 1, NOBODY
    men[1].seen.state, men[6].seen.state = State.DOWN, State.OUT
    count = find_crowd(crowd, picture, 0.0, 0.0, 1 << 1, 1 << 2)
    assert crowd["side"][:count].tolist() == [Side.ENEMY] * 3 + [Side.FRIEND, Side.ENEMY]
    count = pick_tags(tags, heads, crowd[:count], picture, Habit.rows(1))
    assert tags[:count].tolist() == [(5, 1, 0, 100, 0.5), (1, 0, 0, 50, 1.0), (4, 0, 1, 100, 0.5)]
    assert heads[:count].tolist() == [[29, 0, 2.05], [2, 0, 0.7], [15, 0, 2.05]]
