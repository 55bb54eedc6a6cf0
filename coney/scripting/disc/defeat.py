"""Fails a disc's mission once every player is out or cuffed, unless one of the crew can come and help."""

import math
from dataclasses import replace

from coney.scripting.cast import Cast
from coney.scripting.director import Director, walk_to
from coney.scripting.handles import HumanId
from coney.scripting.natives.humans import is_alive
from coney.scripting.natives.poses import is_arrested, set_arrested
from coney.scripting.natives.results import GameOverCheck, fail
from coney.scripting.players import Players
from coney.scripting.stage import Phase, Stage
from coney.sim.inputs import Button
from coney.sim.limits import LONE, NOBODY
from coney.sim.seen import State
from coney.sim.state import Trait

_GLANCE_TICKS, _CHECK_TICKS, _MOST_MISSES = 15, 37, 4
_FURTHEST_CREW, _HELPING_RANGE, _LEAST_PROGRESS = 50.0, 1.5, 0.5
_SCREEN_TICKS, _HURRIED_TICKS = 180, 10
_RUN = 4


class Defeat:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._cast = stage, stage.part(Cast)
        self._misses = self._look_at = 0
        self._route_length = math.inf
        self._ticks_left: int | None = None
        stage.each_tick(Phase.WORLD, self._watch)

    def _watch(self) -> None:
        stage = self._stage
        if self._ticks_left is None and stage.tick < self._look_at:
            return
        self._look_at = stage.tick + _GLANCE_TICKS
        seated = map(self._cast.human_of, stage.session.kept(Players).present)
        players = [human for human in seated if human is not None]
        if not players or any(map(self._is_free, players)) or not stage.part(GameOverCheck).on or stage.is_over:
            self._misses, self._ticks_left, self._route_length = 0, None, math.inf
        elif self._ticks_left is None:
            self._look_at = stage.tick + _CHECK_TICKS
            self._seek_help(players)
        elif self._ticks_left > 0:
            hurried = (stage.world.players["input"]["buttons"] & Button.CROSS).any()
            self._ticks_left = min(self._ticks_left - 1, _HURRIED_TICKS if hurried else _SCREEN_TICKS)
        else:
            fail(stage, "You were arrested." if is_arrested(stage, HumanId(players[0])) else "You were knocked out.")

    def _is_free(self, human: int) -> bool:
        return is_alive(self._stage, HumanId(human))

    def _place(self, human: int) -> tuple[float, float, float]:
        body = self._stage.world.humans[human]
        return float(body.x), float(body.y), float(body.z)

    def _helpers(self, player: int) -> list[int]:
        body, place = self._stage.world.humans[player], self._place(player)
        beyond_help = int(body.state) >= State.DYING and (not body.flashes or body.traits & Trait.UNREVIVABLE)
        crew = [] if beyond_help or body.gang == LONE else self._stage.part(Director).crew(body.gang)
        return [mate for mate in crew if self._is_free(mate) and math.dist(self._place(mate), place) <= _FURTHEST_CREW]

    def _seek_help(self, players: list[int]) -> None:
        director, pairs = self._stage.part(Director), [(mate, it) for it in players for mate in self._helpers(it)]
        routes = [
            (length, mate, player)
            for mate, player in pairs
            if (length := director.minds.route_length(self._place(mate), self._place(player))) is not None
        ]
        length, mate, player = min(routes, default=(math.inf, NOBODY, NOBODY))
        # A route is not enough: scripts park men under the street, and switch brains off.
        before, self._route_length = self._route_length, length
        fights = routes and int(self._stage.world.humans[mate].state) > State.BUSY
        self._misses = 0 if length + _LEAST_PROGRESS < before < math.inf else self._misses + (not fights)
        if routes and math.dist(self._place(mate), self._place(player)) <= _HELPING_RANGE + 0.5:
            self._help(mate, player)
        elif not pairs or self._misses == _MOST_MISSES:
            self._ticks_left = _SCREEN_TICKS
        elif routes:  # only until the next look, which may choose someone else
            errand = walk_to(_RUN, _HELPING_RANGE)
            director.send(mate, replace(errand, point=self._place(player), ticks=_CHECK_TICKS))

    def _help(self, mate: int, player: int) -> None:
        stage, body = self._stage, self._stage.world.humans[player]
        set_arrested(stage, HumanId(player), False, stage.handles.of(mate))
        if int(body.state) >= State.DYING:
            body.flashes -= 1
            stage.simulation.revive(player)
