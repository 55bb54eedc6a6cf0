import gc

import numpy as np

from tests.support.crowd import Crowd
from tests.support.network import match


def test_64_fighting_players_cost_each_under_5_kb_a_second():
    crowd = Crowd(match("boardwalk", "free-for-all", ai=0))
    for _ in range(64):
        crowd.join()
    crowd.run(4)
    before, hits = sum(drone.client.bytes_in for drone in crowd.drones), crowd.server.hits
    crowd.run(3)
    assert crowd.server.hits - hits > 64
    assert (sum(drone.client.bytes_in for drone in crowd.drones) - before) / 64 / 3 < 5000


def test_players_who_come_and_go_leave_nothing_behind():
    def objects_after(changes):
        for _ in range(changes):
            crowd.replace_one()
            crowd.run(0.7)
        gc.collect()
        return len(gc.get_objects())

    crowd = Crowd(match(mode="free-for-all", ai=2, max_players=4), names=5)
    for _ in range(3):
        crowd.join()
    # Caches fill and scripts are translated once, but a leak shows in every spell.
    assert np.diff([objects_after(20) for _ in range(6)]).min() < 20
    assert crowd.server.humans <= 6
