"""A server and its clients in one process, on a seeded bad network and a clock that only `run` moves."""

import functools
import math

from coney.assets.builtin.sources import builtin_sources
from coney.assets.store import AssetStore
from coney.match import Match, MatchOptions
from coney.net.conditioner import Conditioner, Link
from coney.net.handshake import Identity
from coney.net.server import Server
from coney.net.session import Session
from coney.net.settings import ServerSettings
from coney.net.transport import Loopback
from coney.sim.ai.bot import Bot
from coney.sim.inputs import STICK_REST, Input, stick_byte
from coney.sim.limits import HISTORY_TICKS

PERFECT = Link()
ORDINARY = Link(latency=50, jitter=5, loss=2)
AWFUL = Link(latency=75, jitter=15, loss=5, duplicate=5, reorder=5)


@functools.cache
def store():
    return AssetStore(builtin_sources())


def match(level="fightyard", mode="explore", **options):
    return Match(store(), MatchOptions(level, mode, **options))


def rest(_player, pad):
    pad.buttons, pad.left_x, pad.left_y = 0, STICK_REST, STICK_REST


def push(pad, heading, stick=1.0):
    pad.left_x, pad.left_y = stick_byte(-math.sin(heading) * stick), stick_byte(-math.cos(heading) * stick)


def circle(player, pad):
    push(pad, player.inputs / 12)


def fighter(seed):
    bot = Bot(seed)

    def play(player, pad):
        session = player.session
        if session.own is not None:
            bot.play(session.history.frames[session.view_tick % HISTORY_TICKS], session.own_id, session.own, pad)

    return play


class Player:
    """`hands(player, pad)` fills each input, and `eyes(player)` is called after each frame."""

    def __init__(self, session, hands=rest, fps=60):
        self.session, self.hands, self.fps = session, hands, fps
        self.eyes = lambda player: None
        self.pad, self.inputs, self.due = Input.new(), 0, 0.0

    def frame(self, now):
        for _ in range(self.session.pump(now)):
            self.hands(self, self.pad)
            self.session.submit(self.pad)
            self.inputs += 1
        self.picture = self.session.draw(now)
        if self.session.playing:
            self.eyes(self)


class Network:
    def __init__(self, played=None, seed=0, **settings):
        self.loopback, self.players, self.now = Loopback(), [], 0.0
        self.server = Server(played or match(), self.loopback, ServerSettings(**settings))
        self.after_tick = lambda: None
        self._seed, self._tick_due = seed, 0.0

    @property
    def world(self):
        return self.server.venue.world

    def call(self, name="Swan", link=PERFECT, password="", address="127.0.0.1", own_store=None, **options):
        self._seed += 1
        transport = Conditioner(self.loopback.connect(address), link, self._seed)
        player = Player(Session(transport, own_store or store(), Identity(name, password), "the server"), **options)
        player.due = self.now + self._seed * 0.0037 % 0.03
        self.players.append(player)
        return player

    def join(self, *arguments, **options):
        player, deadline = self.call(*arguments, **options), self.now + 5
        try:
            while not player.session.playing:
                assert self.now < deadline
                self.run(0.1)
        except Exception:
            self.players.remove(player)
            raise
        return player

    def place(self, player, x, y, heading=0.0):
        self.server.match.simulation.teleport(player.session.own_id, (x, y, 0.0), heading)

    def run(self, seconds):
        end = self.now + seconds
        while (due := min([self._tick_due, *(player.due for player in self.players)])) < end:
            self.now = due
            if due == self._tick_due:
                self.server.tick(due)
                self._tick_due += self.server.tick_seconds
                self.after_tick()
            for player in self.players:
                if player.due == due:
                    player.due += 1 / player.fps
                    player.frame(due)
        self.now = end
