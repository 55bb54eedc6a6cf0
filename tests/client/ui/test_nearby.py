import numpy as np
import pytest

from coney.client.ui.hud.nearby import Near, find_nearest
from coney.net.picture import Picture
from coney.sim.seen import Mark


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
