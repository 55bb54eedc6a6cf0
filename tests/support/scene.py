"""A bare floor for trying natives: `Hero`, a player's, is at the origin and faces `Victim`, who does nothing."""

import numpy as np

from coney.assets.store import LEVEL, SCRIPT, MemorySource
from coney.assets.types import Level, Marker, PathGraph
from coney.scripting.lua.values import Table
from coney.sim.inputs import Button, stick_byte
from tests.support.arena import Arena
from tests.support.blockout import Blockout

_MODE = b"""
Reds, Blues = GangCreate(3, "reds"), GangCreate(19, "blues")
GangMakeEnemies(Reds, Blues)
Hero = HuCreate("hero", 1000, {0, 0, 0}, 0, nil, 1, Reds)
Victim = HuCreate("victim", 1001, {0, 1, 0}, 180, nil, 0, Blues)
BrDead(Victim)
Heard = {}
function Note(...) tinsert(Heard, arg) end
function Flag(x, y, heading) return AddFlag("flag", {x, y, 0}, heading or 0) end
function Thing(kind, x, y) return ObjSpawn(kind, {x, y, 0}, {0, 0, 0, 1}) end
function Extra(gang, x, y)
  local human = HuCreate("extra", 1001, {x, y, 0}, 0, nil, 0, gang)
  BrDead(human)
  return human
end
function At(object)
  local at = GetPosition(object)
  return {at.x, at.y, at.z}
end
"""
_MARKERS = (Marker("door", (5.0, 6.0, 0.0)), Marker("pen", (10.0, 10.0, -1.0), size=(4.0, 2.0, 3.0)))


def _python(value):
    if not isinstance(value, Table):
        return round(value, 2) if isinstance(value, float) else value
    named = {key: _python(item) for key, item in value.pairs.items() if isinstance(key, str) and key != "n"}
    length = int(value.pairs.get("n", len(value.sequence())))
    return named or [_python(value.pairs.get(index + 1.0)) for index in range(length)]


class Scene(Arena):
    def __init__(self, script="", blockout=None, scripts=None, **options):
        paths = PathGraph(np.zeros((1, 3), np.float32), np.zeros((0, 2), np.uint32), np.zeros(0, np.uint8))
        level = Level("scene", (blockout or Blockout(40)).collision(), paths=paths, markers=_MARKERS)
        files = {(SCRIPT, name): text.encode() for name, text in (scripts or {}).items()}
        own = MemorySource({(LEVEL, "scene"): level, (SCRIPT, "modes/scene"): _MODE, **files})
        super().__init__("scene", "scene", sources=[own, *options.pop("sources", ())], **options)
        self.hero, self.victim, self.pad = self.world.humans[0], self.world.humans[1], self.world.players[0].input
        self.lua(script)

    def __getitem__(self, expression):
        """Its value, with tables as lists or dicts and numbers to two places."""
        return _python(self.lua(expression))

    def heard(self):
        """The arguments of each call to `Note` since this was last asked."""
        heard = self["Heard"]
        self.lua("Heard = {}")
        return heard

    def cues(self, kind):
        return [change.card for change in self.board.take_changes() if change.once and change.kind is kind]

    def tap(self, *names, then=1.0):
        self.pad.buttons = sum(Button[name.upper()] for name in names)
        self.run(1 / 30)
        self.pad.buttons = 0
        self.run(then)

    def push(self, x, y):
        self.pad.left_x, self.pad.left_y = stick_byte(x), stick_byte(-y)

    def mug(self):
        self.tap("circle")
        self.tap("triangle", then=0)
        for _ in range(300):
            self.push(0, 1)
            self.pad.yaw = round(float(self.hero.race_angle) * 4096 / 6.2832) % 4096
            self.run(1 / 30)
