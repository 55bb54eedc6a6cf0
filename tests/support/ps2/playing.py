"""Plays the synthetic disc's levels in this process, with some of its entries replaced if need be."""

import functools
import io

from coney.assets.builtin.sources import builtin_sources
from coney.assets.store import AssetStore
from coney.match import Match, MatchOptions
from coney.scripting.cast import Cast
from coney.scripting.lua.state import read_script
from tests.support.ps2 import disc

_builtin = functools.cache(builtin_sources)


def store_of(folder, warn=None):
    return AssetStore([disc.open_source(folder, *[warn] * bool(warn)), *_builtin()])


def changed_disc(folder, entries=None, **scripts):
    """A script's text is added to its end, or is the whole of a new one. An entry of None is left out."""
    everything = disc.archive_entries() | (entries or {})
    for name, text in scripts.items():
        usual = disc.SCRIPTS / f"{name}.lua"
        everything[f"{name}.lua"] = disc.compiled(f"{usual.read_text() if usual.exists() else ''}\n{text}")
    return disc.write_disc(folder, disc.disc_files({name: data for name, data in everything.items() if data}))


class Played:
    def __init__(self, store, level, mode=None, players=1, character="", **options):
        self._trace = io.StringIO()
        self.match = Match(store, MatchOptions(level, mode, script_trace=self._trace, **options))
        self.simulation, self.board, self.world = self.match.simulation, self.match.board, self.match.simulation.world
        for number in range(players):
            self.match.join(f"Player {number + 1}", character)

    def player(self, number=0):
        return self.world.humans[self.world.players[number].human]

    def humans(self):
        return [self.world.humans[human] for human in self.match.stage.part(Cast).humans()]

    def things(self):
        things = self.world.things
        return [self.simulation.object_names[kind] for kind in things["type"][things["generation"] != 0]]

    def run(self, ticks):
        for _ in range(ticks):
            self.match.step()

    def lua(self, code):
        """Runs code in the level's state, and gives its first result."""
        stage = self.match.stage
        results = stage.lua.enter(stage.lua.closure(read_script(code.encode(), "test")))
        return results[0] if results else None

    def traced(self, kind):
        lines = (line.split(" ", 2) for line in self._trace.getvalue().splitlines())
        return [text.partition("(")[0] if kind != "error" else text for _, word, text in lines if word == kind]
