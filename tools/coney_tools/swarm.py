"""`coney-tools swarm`: a load test. Real connections that decode, acknowledge, seek each other out and fight."""

import argparse
import contextlib
import functools
import math
import statistics
import time

import numpy as np

from coney import net
from coney.assets.timing import TICK_HZ
from coney.errors import ConeyError
from coney.jit.prepare import prepare
from coney.net import messages
from coney.net.address import parse_remote
from coney.net.client import Client, DisconnectedError
from coney.net.conditioner import Link, conditioned
from coney.net.handshake import Identity
from coney.net.own import HUMAN, HUMAN_WORDS
from coney.net.udp import UdpClient
from coney.sim.ai import bot
from coney.sim.inputs import Input
from coney.sim.limits import HISTORY_TICKS, MAX_PLAYERS

_JOINS_A_TICK = 4
_REMEMBERED_MESSAGES = 256


class Drone:
    def __init__(self, client: Client, seed: int) -> None:
        self.client = client
        self.inputs = 0
        self._seed, self._bot, self._pad = seed, bot.Bot(seed), Input.new()
        self._words = np.zeros(HUMAN_WORDS, np.int32)
        self._own = self._words.view(HUMAN)[0]

    def act(self, now: float) -> None:
        client = self.client
        if (due := client.pump(now)) and (feed := client.feed):
            frame, own_id = client.history.frames[feed.view_tick % HISTORY_TICKS], int(feed.own[-1]) - 1
            self._words[:] = feed.own[:HUMAN_WORDS]
            for _ in range(due):
                self._bot.play(frame, own_id, self._own, self._pad)
                client.submit(self._pad)
            self.inputs += due
            client.board.take_changes()
        client.flush()


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--join", metavar="ADDR[:PORT]", required=True, help="a server of your own")
    parser.add_argument("--clients", metavar="N", type=int, default=16, help="how many connections; 16 by default")
    parser.add_argument("--seconds", metavar="S", type=float, default=math.inf, help="stop after this long")
    parser.add_argument("--link", metavar="latency=MS,...", help="a bad network for each, as for `coney`")
    parser.add_argument("--password", metavar="TEXT", default="", help="the server's")
    parser.add_argument("--net-name", metavar="NAME", default="Swarm", help="what their names begin with")
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="for their choices")


def run(options: argparse.Namespace) -> None:
    if not 1 <= options.clients <= MAX_PLAYERS:
        raise ConeyError(f"--clients must be from 1 to {MAX_PLAYERS}")
    if not options.seconds > 0:
        raise ConeyError("--seconds must be above 0")
    address, link = parse_remote(options.join).resolved(), Link.parse(options.link) if options.link else None
    prepare((*net.CLIENT_GROUPS, *bot.KERNEL_GROUPS))
    parse = functools.lru_cache(_REMEMBERED_MESSAGES)(messages.from_server)
    drones: list[Drone] = []
    lost: dict[Drone, DisconnectedError] = {}
    began = due = time.monotonic()
    with contextlib.ExitStack() as stack, contextlib.suppress(KeyboardInterrupt):
        while due - began < options.seconds and len(lost) < options.clients:
            for number in range(len(drones), min(len(drones) + _JOINS_A_TICK, options.clients)):
                who = Identity(f"{options.net_name} {number + 1}", options.password)
                client = stack.enter_context(Client(conditioned(UdpClient(address), link), who, str(address), parse))
                drones.append(Drone(client, options.seed + number))
            for drone in drones:
                try:
                    if drone not in lost:
                        drone.act(time.monotonic())
                except DisconnectedError as error:
                    lost[drone] = error
                    drone.client.close()
            now = time.monotonic()
            due = max(due + 1 / TICK_HZ, now)
            time.sleep(due - now)
    _report(drones)
    if lost:
        raise ConeyError(f"{len(lost)} of {options.clients} clients were cut off: {next(iter(lost.values()))}")


def _report(drones: list[Drone]) -> None:
    if feeds := [drone.client.feed for drone in drones if drone.inputs and drone.client.feed]:
        seconds = sum(drone.inputs for drone in drones) / TICK_HZ
        down = sum(drone.client.bytes_in for drone in drones) / seconds / 1000
        up = sum(drone.client.bytes_out for drone in drones) / seconds / 1000
        ping, loss = statistics.median(feed.ping_ms for feed in feeds), statistics.mean(feed.loss for feed in feeds)
        print(f"{len(feeds)} played: {down:.1f} KB/s down and {up:.1f} up each, ping {ping:.0f} ms, loss {loss:.1%}")
