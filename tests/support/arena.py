"""A match on the built-in content, whose players are bots or pads that a test works."""

import functools

from coney.assets.builtin.sources import builtin_sources
from coney.assets.store import AssetStore
from coney.match import Match, MatchOptions
from coney.scripting import console
from coney.scripting.catalog import ModFolder
from coney.sim.ai.pilot import Pilot
from coney.sim.limits import HISTORY_TICKS, NOBODY


@functools.cache
def _content():
    return AssetStore(builtin_sources())


class _Cached:
    name = "cached"

    def ids(self, kind):
        return _content().ids(kind)

    def load(self, kind, asset):
        return _content().find(kind, asset)


def store(mods=None, sources=()):
    return AssetStore([*([ModFolder(mods)] if mods else []), *sources, _Cached()])


class Arena:
    def __init__(self, mode, level="fightyard", players=1, bots=False, mods=None, sources=(), **options):
        self.match = Match(store(mods, sources), MatchOptions(level, mode, **options))
        self.simulation, self.world, self.board = self.match.simulation, self.match.simulation.world, self.match.board
        self._pilots = {}
        for _ in range(players):
            self.join(bot=bots)

    def join(self, character="", bot=False):
        player = self.match.join(f"P{int(self.world.players['active'].sum()) + 1}", character)
        if bot:
            self._pilots[player] = Pilot(self.simulation.level, self.simulation.mesh, player)
        return player

    def lua(self, text):
        """The first result of statements or an expression."""
        return next(iter(self.match.stage.lua.run(console.compile_entry(text))), None)

    def body(self, player=0):
        """None while he watches."""
        human = self.world.players[player].human
        return None if human == NOBODY else self.world.humans[human]

    def run(self, seconds, until=lambda: False):
        """Whether `until` came true."""
        world = self.world
        for _ in range(round(seconds * 30)):
            frame = world.history.frames[(world.tick - 1) % HISTORY_TICKS]
            for player, pilot in self._pilots.items():
                seat = world.players[player]
                pilot.play(frame, seat.human, world.humans[seat.human], seat.input, self.board)
            world.players["input"]["view_tick"] = world.tick - 1
            self.match.step()
            if until():
                return True
        return False

    def result(self, seconds=5):
        assert self.run(seconds, lambda: self.match.stage.result)
        return self.match.stage.result
