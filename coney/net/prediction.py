"""A client's own human, stepped ahead of the server and replayed from the server's word when the two differ."""

import math
from typing import cast

import numpy as np

from coney.jit.records import Rows, Vector
from coney.net.own import HUMAN_WORDS, human_words
from coney.sim.inputs import Input
from coney.sim.limits import MAX_REWIND_TICKS, NOBODY
from coney.sim.simulation import Simulation
from coney.sim.state import Human, Trait

PATH_TICKS = 64


class Prediction:
    def __init__(self, simulation: Simulation, player: int, tick: int, own: Vector[np.int32]) -> None:
        self.path = Human.rows(PATH_TICKS)  # as each tick left him, by tick modulo the length
        self.own_id = NOBODY
        self.tick = self.confirmed = tick  # the newest in the path, and the newest that the server has told
        self.corrections, self.last_correction_m = 0, 0.0
        self._simulation, self._world = simulation, simulation.world
        self._humans, self._path_words = human_words(self._world.humans), human_words(self.path)
        self._pad = cast(Rows[Input], self._world.players["input"][player : player + 1])
        self._inputs: dict[int, Input] = {}  # those that the server has not answered, by tick
        self._restart(tick, own)

    @property
    def own(self) -> Human | None:
        return None if self.own_id == NOBODY else self.path[self.tick % PATH_TICKS]

    def predict(self, tick: int, pad: Input) -> None:
        self._inputs[tick] = cast(Input, cast(np.void, pad).copy())
        self._run_to(tick)

    def confirm(self, tick: int, own: Vector[np.int32]) -> None:
        """Take the server's word on a tick."""
        if tick <= self.confirmed:
            return
        self._inputs = {later: pad for later, pad in self._inputs.items() if later > tick}
        self.confirmed, reached, slot = tick, self.tick, tick % PATH_TICKS
        same_man = own[-1] - 1 == self.own_id
        if tick <= reached and same_man and own[:HUMAN_WORDS].tobytes() == self._path_words[slot].tobytes():
            return
        was = cast(Human, cast(np.void, self.path[reached % PATH_TICKS]).copy())
        self._restart(tick, own)
        self._run_to(reached)
        now = self.own
        # One who is frozen predicts nothing: a scene may be moving him.
        if (
            tick <= reached
            and same_man
            and now is not None
            and now.warps == was.warps
            and not now.traits & Trait.FROZEN
        ):
            self.corrections += 1
            self.last_correction_m = math.dist((was.x, was.y, was.z), (now.x, now.y, now.z))

    def _restart(self, tick: int, own: Vector[np.int32]) -> None:
        own_id, words = int(own[-1]) - 1, own[:HUMAN_WORDS]
        if own_id != self.own_id:
            self._humans[self.own_id], self._path_words[:] = 0, words
        for skipped in range(max(self.tick + 1, tick - PATH_TICKS), tick):
            self._path_words[skipped % PATH_TICKS] = words
        self._path_words[tick % PATH_TICKS] = self._humans[own_id] = words
        self.own_id, self.tick = own_id, tick

    def _run_to(self, last: int) -> None:
        for tick in range(self.tick + 1, last + 1):
            if (pad := self._inputs.get(tick)) is not None:
                self._pad[0] = pad
            else:  # the server holds the last input too
                self._pad["view_tick"][0] = min(max(self._pad[0].view_tick + 1, tick - MAX_REWIND_TICKS), tick - 1)
            if self.own_id != NOBODY:
                self._world.tick = tick
                self._simulation.predict(self.own_id)
                self._path_words[tick % PATH_TICKS] = self._humans[self.own_id]
            self.tick = tick
