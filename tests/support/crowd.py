"""A server with many clients that decode and fight but draw nothing, on a clock that only `run` moves."""

import functools
import random

from coney.assets.timing import TICK_HZ
from coney.net import messages
from coney.net.address import LOOPBACK, Address
from coney.net.client import Client
from coney.net.conditioner import Conditioner
from coney.net.handshake import Identity
from coney.net.server import Server
from coney.net.settings import ServerSettings
from coney.net.transport import Loopback, Signal
from coney.net.udp import UdpClient, UdpServer
from coney_tools.swarm import Drone
from tests.support.network import ORDINARY


class Crowd:
    def __init__(self, played, names=1 << 30, udp=False):
        end = UdpServer(Address(LOOPBACK, 0)) if udp else Loopback()
        self._connect = functools.partial(UdpClient, end.address) if udp else end.connect
        self._parse = functools.lru_cache(16)(messages.from_server)
        self.server, self.drones, self.ticks = Server(played, end, ServerSettings()), [], 0
        self._joins, self._names, self._chance = 0, names, random.Random(0)

    def join(self):
        self._joins += 1
        transport = Conditioner(self._connect(), ORDINARY, self._joins)
        client = Client(transport, Identity(f"Player {self._joins % self._names}"), "the server", self._parse)
        self.drones.append(Drone(client, self._joins))

    def replace_one(self):
        """Someone leaves, or loses his connection, and someone new comes."""
        gone = self.drones.pop(self._chance.randrange(len(self.drones)))
        gone.client._hang_up(self._chance.choice([Signal.CLOSED, Signal.LOST]))
        self.join()

    def run(self, seconds):
        for _ in range(round(seconds * TICK_HZ)):
            self.ticks += 1
            self.server.tick(self.ticks / TICK_HZ)
            for drone in self.drones:
                drone.act(self.ticks / TICK_HZ)
