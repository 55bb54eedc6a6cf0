"""A blocked-out level with two hostile gangs, where tests place people and direct them in Lua."""

import math

import numpy as np

from coney.assets.store import LEVEL, SCRIPT, MemorySource
from coney.assets.types import Level
from coney.match import Match, MatchOptions
from coney.scripting import console
from coney.scripting.cast import Cast
from coney.sim.state import Happening, Trait
from tests.support.arena import store
from tests.support.blockout import Blockout

_MODE = b"""
Reds, Blues, Greys = GangCreate(3, "reds"), GangCreate(19, "blues"), GangCreate(5, "greys")
GangMakeEnemies(Reds, Blues)
Heard = {}
function Note(...) tinsert(Heard, arg) end
function Flag(x, y, z, heading) return AddFlag("flag", {x, y, z or 0}, heading or 0) end
"""


class Street:
    def __init__(self, blockout=None, seed=0, **options):
        level = Level("street", (blockout or Blockout(40)).collision())
        own = MemorySource({(LEVEL, "street"): level, (SCRIPT, "modes/street"): _MODE})
        self.match = Match(store(sources=[own]), MatchOptions("street", "street", seed=seed, **options))
        self.simulation, self.stage = self.match.simulation, self.match.stage
        self.world, self.minds = self.simulation.world, self.simulation.minds
        self.soldier = self.simulation.tables.gangs[0].members[-1]
        self.blows = []  # tick, attacker, victim
        self._ids = {}

    def lua(self, text):
        """The first result of statements or an expression."""
        return next(iter(self.stage.lua.run(console.compile_entry(text))), None)

    def add(self, name, gang, x, y, z=0, heading=0, character=None, sturdy=False):
        """`name` becomes a Lua global. The heading is in degrees, anticlockwise from +y."""
        place, gang = (x, y, z), int(self.lua(gang))
        human = self._ids[name] = self.simulation.spawn_human(
            character or self.soldier, place, math.radians(heading), gang
        )
        self.lua(f"{name} = {self.stage.handles.of(human)}")
        self.world.humans[human].traits |= Trait.INVULNERABLE * sturdy
        return human

    def dummy(self, name, gang, x, y, z=0, **options):
        human = self.add(name, gang, x, y, z, **{"sturdy": True} | options)
        self.lua(f"BrSuspend({name})")
        return human

    def player(self, name, gang, x, y, **options):
        human = self.add(name, gang, x, y, **{"sturdy": True} | options)
        number = self.match.join(name)
        self.stage.part(Cast).give(number, human)
        self.pad = self.world.players[number].input
        return human

    def __getitem__(self, name):
        return self.world.humans[self._ids[name]]

    def mind(self, name):
        return self.minds.minds[self._ids[name]]

    def place(self, name):
        return (float(self[name].x), float(self[name].y), float(self[name].z)) if isinstance(name, str) else name

    def apart(self, one, other):
        return math.dist((*self.place(one), 0)[:3], (*self.place(other), 0)[:3])

    def put(self, name, x, y, z=0, heading=0):
        self.simulation.teleport(self._ids[name], (x, y, z), math.radians(heading))

    def run(self, seconds, until=lambda: False):
        """Whether `until` came true."""
        for _ in range(round(seconds * 30)):
            self.world.players["input"]["view_tick"] = self.world.tick - 1
            self.match.step()
            for kind, victim, attacker, *_ in np.asarray(self.world.events[: self.world.event_count]).tolist():
                if kind in (Happening.HIT, Happening.SEIZED):
                    self.blows.append((int(self.world.tick), attacker, victim))
            if until():
                return True
        return False

    def hit(self, attacker, victim):
        return any(blow[1:] == (self._ids[attacker], self._ids[victim]) for blow in self.blows)

    def hits_within(self, seconds, attacker, victim):
        self.blows.clear()
        return self.run(seconds, lambda: self.hit(attacker, victim))

    def reaches(self, seconds, name, place, radius=1.0):
        return self.run(seconds, lambda: self.apart(name, place) < radius)

    @property
    def heard(self):
        """The arguments of each call to `Note`."""
        return [tuple(call.sequence()) for call in self.lua("Heard").sequence()]

    @property
    def codes(self):
        return [int(call[1]) for call in self.heard]
