"""Finds a human for each player of a level whose own scripts know of two at most, or failed to make any."""

import math

import numpy as np
from numpy.typing import NDArray

from coney.scripting.cast import Cast
from coney.scripting.handles import HumanId
from coney.scripting.natives.humans import is_alive
from coney.scripting.places import Markers, heading_of, position_of
from coney.scripting.players import Players
from coney.scripting.stage import Stage
from coney.sim.limits import LONE, NOBODY

_OUT_OF_SIGHT = 5.0  # metres below the first player: where scripts keep the second until he is wanted
_ABYSS = 1000.0
_LATE_MS = 5000  # until then a player may only have been slow to load


def hold_parked(stage: Stage, air_ticks: NDArray[np.int32]) -> None:
    """Scripts keep humans for later under the street. One who was put over nothing at all stays there."""
    for human in (air_ticks == 1).nonzero()[0].tolist():
        body = stage.world.humans[human]
        x, y, z = float(body.floor_x), float(body.floor_y), float(body.floor_z)  # where he last stood
        if body.player == NOBODY and stage.simulation.ground_at(x, y, z + 1, _ABYSS) is None:
            stage.simulation.teleport(human, (x, y, z))


class Seating:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._cast = stage, stage.part(Cast)
        self._open = True
        self._waiting: dict[int, bool] = {}

    def allow_joining(self, allowed: bool) -> None:
        self._open, waiting, self._waiting = allowed, self._waiting, {}
        for player, chooses in waiting.items():
            if player in self._stage.session.kept(Players).present:
                self.seat(player, chooses)

    def seat(self, player: int, chooses: bool) -> None:
        """With `chooses`, he plays as the character that he asked for."""
        stage, cast = self._stage, self._cast
        present = stage.session.kept(Players).present
        others = (cast.human_of(other) for other in sorted({0, *present}) if other != player)
        leader = next((human for human in others if human is not None), None)
        wanted, human = present[player].character, cast.human_of(player)
        if human is None:
            if leader is not None and not self._open and stage.time_ms > _LATE_MS:
                self._waiting[player] = chooses
                return
            if (human := self._team_mate(leader)) is None:
                self._newcomer(player, wanted, leader)
                return
            cast.give(player, human)
        elif leader is not None and stage.world.humans[leader].z - stage.world.humans[human].z > _OUT_OF_SIGHT:
            stage.simulation.teleport(human, position_of(stage, stage.handles.of(leader)))
        if chooses and wanted is not None:
            with cast.keeping_health(human):
                stage.simulation.set_character(human, wanted)

    def _team_mate(self, leader: int | None) -> int | None:
        if leader is None or (gang := int(self._stage.world.humans[leader].gang)) == LONE:
            return None
        free = (human for human in self._cast.humans(gang) if self._cast.player_of(human) is None)
        return next((human for human in free if is_alive(self._stage, HumanId(human))), None)

    def _newcomer(self, player: int, wanted: int | None, leader: int | None) -> None:
        stage = self._stage
        tables, starts = stage.simulation.tables, stage.part(Markers).named("player")
        if leader is not None:
            at, body = stage.handles.of(leader), stage.world.humans[leader]
            usual, gang = int(body.character), int(body.gang)
        elif starts:
            at, usual, gang = starts[0], tables.gangs[0].members[0], LONE
        else:
            stage.wants_restart = stage.time_ms > 0  # everyone had left, so the level starts over for him
            return
        x, y, z = position_of(stage, at) or (0, 0, 0)
        # A hand's breadth apart is enough for the crowd's pushing to part them, and too little to reach through a wall.
        place = x + 0.1 * math.cos(player), y + 0.1 * math.sin(player), z
        self._cast.create("", usual if wanted is None else wanted, place, heading_of(stage, at), gang, player)
