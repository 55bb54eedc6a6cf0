"""The figures of docs/networking.md that need no real time: `python -m benchmarks.network [PART...]`.

Server and clients share one process and a simulated clock, so the figures do not depend on the machine.
"""

import resource
import sys

import numpy as np

from coney.net.conditioner import Link
from coney.sim.inputs import Button
from tests.support.crowd import Crowd
from tests.support.fairness import Pursuit
from tests.support.film import Film
from tests.support.network import AWFUL, ORDINARY, Network, fighter, match

_ROUNDS = 200


def fairness() -> None:
    for name, button in (("strikes", Button.SQUARE), ("grabs", Button.CIRCLE)):
        for link in (Link(), ORDINARY, Link(latency=100, jitter=5, loss=2)):
            fair, plain = (Pursuit(link, button, compensated).play(_ROUNDS) for compensated in (True, False))
            small = np.mean(np.array(fair.corrections_m) < 0.05)
            print(
                f"{name} at {2 * link.latency:.0f} ms: of {len(fair.on_screen)} on screen, {fair.landed:.1%} land"
                f" ({plain.landed:.1%} with no rewind); {len(fair.on_server - fair.on_screen)} land unseen;"
                f" {small:.1%} of {len(fair.corrections_m)} corrections are under 5 cm"
            )


def picture() -> None:
    for link in (ORDINARY, AWFUL):
        network = Network(match("boardwalk", "free-for-all", ai=127))
        player = network.join(link=link, hands=fighter(1))
        network.run(3)
        film = Film(network, player)
        network.run(60)
        usual, rare, worst = 100 * np.percentile(film.errors(), [50, 99, 100])
        print(f"{link}: off by {usual:.1f} cm (median), {rare:.1f} (99th percentile), {worst:.1f} (worst)")


def size() -> None:
    for players, ai in ((64, 0), (128, 0), (128, 128)):
        crowd = Crowd(match("boardwalk", "free-for-all", ai=ai, max_players=players))
        for _ in range(players):
            crowd.join()
        crowd.run(15)
        before = sum(drone.client.bytes_in for drone in crowd.drones)
        crowd.run(10)
        each = (sum(drone.client.bytes_in for drone in crowd.drones) - before) / players / 10
        bits = 8 * crowd.server.venue.replication.log.sizes.mean() / (players + ai)
        print(f"{players} players and {ai} computer fighters: {each / 1000:.1f} KB/s each, {bits:.1f} bits a fighter")


def memory() -> None:
    """Every five seconds of an hour, one of four players is replaced. They use real sockets, since ENet can leak."""
    crowd = Crowd(match("boardwalk", "free-for-all", ai=12), udp=True)
    for _ in range(4):
        crowd.join()
    for minutes in range(10, 61, 10):
        for _ in range(120):
            crowd.replace_one()
            crowd.run(5)
        print(
            f"{minutes} minutes: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.1f} MB at most", flush=True
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (fairness, picture, size, memory)}
    for wanted in sys.argv[1:] or parts:
        parts[wanted]()
