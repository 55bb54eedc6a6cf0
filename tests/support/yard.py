"""A simulation on a small test level, played through pads."""

import math
from dataclasses import dataclass

import numpy as np

from coney.assets.store import LEVEL, MemorySource
from coney.assets.types import Level, PathGraph
from coney.sim.inputs import YAW_STEPS, Button, stick_byte
from coney.sim.simulation import Simulation
from coney.sim.state import Happening
from tests.support import arena
from tests.support.blockout import Blockout

HERO, VICTIM = 1000, 1001


@dataclass(frozen=True)
class Hit:
    tick: int
    victim: int
    anim: int
    damage: int


class Yard:
    """`hero` stands at the origin and faces +y, with the camera level behind him."""

    def __init__(self, blockout=None, seed=0, at=(0, 0, 0)):
        paths = PathGraph(np.zeros((1, 3), np.float32), np.zeros((0, 2), np.uint32), np.zeros(0, np.uint8))
        level = Level("test", (blockout or Blockout()).collision(), paths=paths)
        store = arena.store(sources=[MemorySource({(LEVEL, "test"): level})])
        self.sim = Simulation(store, "test", store.tables(), seed)
        self.world, self.hits, self.blocks, self.events, self.pads = self.sim.world, [], [], [], {}
        self.hero_id = self.add_player(at, 0)
        self.hero = self.world.humans[self.hero_id]

    def add_player(self, position, degrees=180, character=HERO):
        player = len(self.pads)
        self.world.players[player].active = 1
        human = self.sim.spawn_human(character, position, math.radians(degrees), player=player)
        self.pads[human] = self.world.players[player].input
        return human

    def add_dummy(self, position=(0, 1, 0), degrees=180, character=VICTIM):
        """A human who does nothing unless `order` tells him to."""
        human = self.sim.spawn_human(character, position, math.radians(degrees))
        self.sim.minds.minds[human].off = 1
        return self.world.humans[human]

    def order(self, dummy, command, target=0):
        number = next(index for index in range(self.world.human_end) if self.world.humans[index] == dummy)
        self.world.intents[number].command, self.world.intents[number].target = command, target

    def stick(self, x, y, who=0):
        self.pads[who].left_x, self.pads[who].left_y = stick_byte(x), stick_byte(-y)

    def point(self, degrees, size=1.0, who=0):
        """Push the stick along a heading, exactly, by turning the camera."""
        self.stick(0, size, who)
        self.pads[who].yaw = round(degrees / 360 * YAW_STEPS) % YAW_STEPS

    def press(self, *names, who=0):
        self.pads[who].buttons |= sum(Button[name.upper()] for name in names)

    def release(self, *names, who=0):
        self.pads[who].buttons &= ~sum(Button[name.upper()] for name in names)

    def tap(self, *names, who=0):
        """Step until the tap's command has arrived: cross and circle act as they come up."""
        self.press(*names, who=who)
        self.step()
        self.release(*names, who=who)
        if names in (("cross",), ("circle",)):
            self.step()

    def step(self, ticks=1):
        world = self.world
        for _ in range(ticks):
            for pad in self.pads.values():
                pad.view_tick = world.tick - 1
            self.sim.step()
            for kind, subject, _other, value, amount in world.events[: world.event_count].tolist():
                self.events.append((Happening(kind), subject))
                if kind in (Happening.HIT, Happening.BLOCKED):
                    hit = Hit(world.tick - 1, subject, value, amount)
                    (self.hits if kind == Happening.HIT else self.blocks).append(hit)

    def until(self, condition, most=400):
        """How many steps it takes."""
        for count in range(1, most + 1):
            self.step()
            if condition():
                return count
        raise AssertionError("it never happened")

    def ticks_in(self, human=None):
        """How far the latest step was into his clip."""
        return self.world.tick - 1 - (self.hero if human is None else human).anim_start

    def step_to(self, ticks_in):
        """Stop so that the next step is that far into the hero's clip."""
        self.step(ticks_in - 1 - self.ticks_in())

    def speeds(self, ticks):
        """His speed over the ground on each of the coming steps."""
        found = []
        for _ in range(ticks):
            before = (float(self.hero.x), float(self.hero.y))
            self.step()
            found.append(30 * math.dist(before, (self.hero.x, self.hero.y)))
        return found


def apart(first, second):
    return math.dist((first.x, first.y), (second.x, second.y))
