"""Sources of new gang members. A spawner decides when, where and whom; its owner makes the human."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from coney.assets.timing import TICK_HZ
from coney.assets.types import Vec3
from coney.sim.ai.paths import Regions
from coney.sim.ai.views import is_on_screen
from coney.sim.limits import NOBODY
from coney.sim.mesh import Mesh
from coney.sim.seen import State
from coney.sim.state import World

InTurf = Callable[..., NDArray[np.bool_]]  # of a gang, and arrays of x, y and z

NO_END = -1
_SEARCHED_NODES = 6000
_TRIES = 17
_RETRY_TICKS = 10
_UNSEEN_DISTANCE = 15  # for a spawner that names none


class Spawning(IntEnum):
    """The original's spawner states. `value` is in seconds for LATER, and in metres otherwise."""

    OFF = 0
    ON = 1
    LATER = 2
    PLAYER_NEAR = 3
    ON_CALL = 4
    PLAYER_FAR = 5
    DISPATCHING = 6
    UNSEEN_ON_CALL = 7
    UNSEEN = 8
    SQUAD_ON_CALL = 9
    SQUAD_DISPATCHING = 10
    TOPPING_UP = 11


@dataclass
class Spawner:
    gang: int
    characters: tuple[int, ...]  # used in turn, starting with the second as the original does
    position: Vec3
    heading: float = 0.0
    total: int = NO_END
    delay_ticks: int = 0
    limit: int = 1  # alive at once; -n makes waves of n
    state: Spawning = Spawning.OFF
    value: int = 0
    off_screen: bool = False
    due: int = 0  # the tick of its next turn
    made: int = 0
    _wave: int = 0
    _brood: list[tuple[int, int]] = field(default_factory=list)  # ids and generations

    @property
    def exhausted(self) -> bool:
        return 0 <= self.total <= self.made or not self.characters

    @property
    def next_character(self) -> int:
        return self.characters[(self.made + 1) % len(self.characters)]

    def start(self, state: Spawning, tick: int) -> None:
        self.state, self.due = state, tick + (self.value * TICK_HZ if state == Spawning.LATER else 0)

    def alive(self, world: World) -> int:
        humans = world.humans
        self._brood = [
            (who, born)
            for who, born in self._brood
            if humans[who].generation == born and humans[who].state < State.DYING
        ]
        return len(self._brood)

    def place(self, world: World, mesh: Mesh, regions: Regions, in_turf: InTurf) -> Vec3 | None:
        """Where its next human is to stand, if one is wanted on this tick."""
        if world.tick < self.due or self.exhausted:
            return None
        self.due = world.tick + _RETRY_TICKS
        humans = world.humans[: world.human_end]
        playing = humans[(humans["generation"] != 0) & (humans["player"] != NOBODY)]
        players = [(float(human.x), float(human.y), float(human.z)) for human in playing]
        if not self._is_running(players) or not self._has_room(world):
            return None
        if self.state in (Spawning.UNSEEN, Spawning.UNSEEN_ON_CALL) and players:
            return self._unseen_place(world, mesh, regions, players, in_turf)
        return None if self.off_screen and is_on_screen(world, mesh, *self.position) else self.position

    def adopt(self, world: World, human: int) -> None:
        """Count a human that was made at `place`."""
        self._brood.append((human, world.humans[human].generation))
        self.made, self._wave, self.due = self.made + 1, self._wave + 1, world.tick + max(1, self.delay_ticks)

    def _is_running(self, players: list[Vec3]) -> bool:
        nearest = min((math.dist(player, self.position) for player in players), default=None)
        if self.state in (Spawning.PLAYER_NEAR, Spawning.PLAYER_FAR):
            return nearest is not None and (nearest <= self.value) == (self.state == Spawning.PLAYER_NEAR)
        return self.state not in (Spawning.OFF, Spawning.ON_CALL, Spawning.SQUAD_ON_CALL)

    def _has_room(self, world: World) -> bool:
        alive = self.alive(world)
        if self.state == Spawning.TOPPING_UP:
            humans = world.humans[: world.human_end]
            members = (humans["generation"] != 0) & (humans["gang"] == self.gang) & (humans["state"] < State.DYING)
            return int(members.sum()) < abs(self.limit)
        if self.limit >= 0:
            return alive < self.limit
        if alive == 0 and self._wave >= -self.limit:
            self._wave = 0
        return self._wave < -self.limit

    def _unseen_place(
        self, world: World, mesh: Mesh, regions: Regions, players: list[Vec3], in_turf: InTurf
    ) -> Vec3 | None:
        """An unseen place on its gang's turf that leads to a player, `value` from them all or as far as can be."""
        points = regions.nodes[regions.around(players[self.made % len(players)], _SEARCHED_NODES)].astype(np.float64)
        points = points[in_turf(self.gang, *points.T)]
        nearest = np.full(len(points), np.inf)
        for player in players:
            nearest = np.minimum(nearest, np.square(points - player).sum(axis=1))
        wanted = min((self.value or _UNSEEN_DISTANCE) ** 2, nearest.max(initial=0) / 2)
        points = points[nearest >= wanted]
        # Nearer ones first, and others each time.
        for attempt in range(_TRIES if len(points) else 0):
            x, y, z = points[(world.tick * 31 + attempt * 97) % min(len(points), 150 * (attempt + 1))].tolist()
            if not is_on_screen(world, mesh, x, y, z):
                return x, y, z
        return None
