"""Snapshots and prediction: a server and fighting clients in one process, at 100 ms round trip and 2 % loss."""

import statistics
from collections.abc import Iterator
from functools import lru_cache, partial

from coney import match, net
from coney.assets.builtin.sources import builtin_sources
from coney.assets.store import AssetStore
from coney.assets.timing import TICK_HZ
from coney.jit.prepare import prepare
from coney.net import messages
from coney.net.client import Client
from coney.net.conditioner import Conditioner, Link
from coney.net.handshake import Identity
from coney.net.server import Server
from coney.net.settings import ServerSettings
from coney.net.transport import Loopback
from coney.sim.ai import bot
from coney.sim.simulation import Simulation
from coney_tools.bench.timing import Figure, Setting, seconds_of
from coney_tools.swarm import Drone

_LINK = Link(latency=50, jitter=5, loss=2)
_SETTLING_TICKS, _TICKS = 10 * TICK_HZ, 10 * TICK_HZ
_REPLAYED_TICKS = 6  # a round trip of 200 ms


def _replay(simulation: Simulation, human: int) -> None:
    for _ in range(_REPLAYED_TICKS):
        simulation.predict(human)


def _measure_crowd(store: AssetStore, players: int, seed: int) -> Iterator[Figure]:
    played, loopback = match.Match(store, match.MatchOptions(ai=0, max_players=players, seed=seed)), Loopback()
    server = Server(played, loopback, ServerSettings())
    links = (Conditioner(loopback.connect(), _LINK, seed + number) for number in range(players))
    parse = lru_cache(players)(messages.from_server)
    drones = [Drone(Client(link, Identity(f"Drone {n}"), "the server", parse), n) for n, link in enumerate(links)]
    ticks, sent = [], []
    for tick in range(_SETTLING_TICKS + _TICKS):
        now = tick / TICK_HZ
        ticks.append(seconds_of(partial(server.tick, now)))
        sent.append(server.bytes_sent)
        for drone in drones[: 4 * tick]:
            drone.act(now)
    subject = f"{players} players"
    yield Figure("tick with snapshots", subject, 1000 * statistics.median(ticks[-_TICKS:]), "ms")
    yield Figure("snapshot", subject, (sent[-1] - sent[-1 - _TICKS]) / _TICKS / players, "bytes")
    replays = [seconds_of(partial(_replay, played.simulation, human)) for human in range(players)]
    yield Figure(
        "prediction replay", f"{_REPLAYED_TICKS} ticks among {subject}", 1000 * statistics.median(replays), "ms"
    )


def measure(setting: Setting) -> Iterator[Figure]:
    prepare((*match.KERNEL_GROUPS, *net.KERNEL_GROUPS, *bot.KERNEL_GROUPS))
    store = AssetStore(builtin_sources())
    for players in (8, 128):
        yield from _measure_crowd(store, players, setting.seed)
