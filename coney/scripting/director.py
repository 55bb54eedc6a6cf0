"""Gives brains their goals on behalf of scripts, and carries the brains' reports back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, cycle

import numpy as np

from coney.scripting.messages import Message
from coney.scripting.places import heading_of, position_of
from coney.scripting.stage import Phase, Stage, ticks_in
from coney.sim.ai.minds import Errand, Minds
from coney.sim.ai.state import GOAL_DEPTH, Aim, Code, News
from coney.sim.ai.walkers import JOG, RUN, SPRINT, WALK
from coney.sim.limits import NOBODY
from coney.sim.seen import State

Ending = Callable[[bool], object]  # told whether the goal was achieved
ONCE, LOOP, TO_AND_FRO = 0, 1, 2  # what happens at the end of a path

_PACES = {3: JOG, 4: RUN, 5: SPRINT}
_LEAST_RADIUS = 0.3


def pace_of(gait: int) -> float:
    return _PACES.get(gait, WALK)


def limit_of(ms: int) -> int | None:
    return ticks_in(ms) if ms > 0 else None


def stops_of(path: object, ending: int, reverse: bool, start: int = 0) -> Iterator[int]:
    """The flags of an `AddPath` path in the order that they are visited."""
    flags: Sequence[int] = path if isinstance(path, tuple) else ()
    first = max(0, start) if not reverse else len(flags) - 1 - start if 0 < start < len(flags) else 0
    flags = flags[::-1] if reverse else flags
    if ending == ONCE or len(flags) < 2:
        return iter(flags[first:])
    return chain(flags[first:], cycle(flags if ending == LOOP else (*flags[-2::-1], *flags[1:])))


@dataclass
class Tactic:
    token: int
    hear: Callable[[Code], object]
    leader: int = NOBODY  # who was given a goal of his own to lead the rest by


class Director:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.minds: Minds = stage.simulation.minds
        self.order_callback: str | None = None
        self.tactics: dict[int, Tactic] = {}
        self._tokens = count(1)
        self._endings: dict[int, dict[int, Ending]] = {}  # by human and token
        self.minds.take_reports()  # an earlier stage's
        stage.each_tick(Phase.WORLD, self._hear)

    def members(self, gang: int) -> list[int]:
        humans = self._stage.world.humans
        return np.flatnonzero((humans["generation"] != 0) & (humans["gang"] == gang)).tolist()

    def crew(self, gang: int) -> list[int]:
        """The members who are in the fight and are not players', the gang's leader first."""
        world = self._stage.world
        crew = [who for who in self.members(gang) if world.humans[who].player == NOBODY]
        crew = [who for who in crew if world.humans[who].state < State.DYING]
        return sorted(crew, key=lambda who: who != world.gangs[gang].leader)

    def at(self, handle: int, errand: Errand, *, facing: bool = False) -> Errand | None:
        """The errand with its anchor on a human, thing, flag or box. `facing` takes on its heading too."""
        if (point := position_of(self._stage, handle)) is None:
            return None
        entity = self._stage.handles.entity(handle)
        heading = heading_of(self._stage, handle) if facing else errand.heading
        radius = max(errand.radius, _LEAST_RADIUS)
        return replace(errand, point=point, entity=NOBODY if entity is None else entity, heading=heading, radius=radius)

    def send(self, human: int, errand: Errand | None, ending: Ending | None = None) -> None:
        if errand is None:
            return
        if ending:
            errand = replace(errand, token=next(self._tokens))
            endings = self._endings.setdefault(human, {})
            if len(endings) > 4 * GOAL_DEPTH:  # goals that were flushed never report
                for token in set(endings) - set(self.minds.minds[human].goals["token"].tolist()):
                    del endings[token]
            endings[errand.token] = ending
        self.minds.push(human, errand)

    def calling(self, callback: str | None, human: int) -> Ending | None:
        """An ending that calls a script's function with the human and whether he succeeded."""
        handle = self._stage.handles.of(human)
        return (lambda achieved: self._stage.scheduler.call(callback, handle, achieved)) if callback else None

    def arrive(self, human: int, flag: int) -> None:
        self._stage.messages.send(flag, Message.REACHED, flag, self._stage.handles.of(human))

    def tour(self, human: int, stops: Iterator[int], errand: Errand) -> None:
        """Send him to each flag in turn."""
        flag = next(stops, None)

        def reached(achieved: bool) -> None:
            if achieved and flag is not None:
                self.tour(human, stops, errand)
                self.arrive(human, flag)

        if flag is not None:
            self.send(human, self.at(flag, errand), reached)

    def begin_tactic(self, gang: int, duty: Errand, hear: Callable[[Code], object]) -> Errand:
        """End the gang's tactic and its members' goals. Returns the duty to hand to `Minds.set_tactic`."""
        self.end_tactic(gang)
        for human in self.crew(gang):
            if not self.minds.minds[human].off:
                self.minds.flush(human)
        self.tactics[gang] = Tactic(next(self._tokens), hear)
        return replace(duty, token=self.tactics[gang].token)

    def end_tactic(self, gang: int) -> None:
        tactic = self.tactics.pop(gang, None)
        if tactic and tactic.leader in self.crew(gang):
            self.minds.flush(tactic.leader)
        self.minds.clear_tactic(gang)

    def _hear(self) -> None:
        stage = self._stage
        for news, subject, value, token in self.minds.take_reports():
            if news == News.GOAL_ENDED:
                if ending := self._endings.get(subject, {}).pop(token, None):
                    ending(bool(value))
            elif news == News.TACTIC:
                if (tactic := self.tactics.get(subject)) and tactic.token == token and not stage.is_over:
                    tactic.hear(Code(value))
            elif news == News.ORDER:
                stage.scheduler.call(self.order_callback, stage.handles.of(subject), value)
            else:
                spotter = stage.handles.of(subject)
                stage.messages.send(spotter, Message.SPOTTED, spotter, stage.handles.of(value))
                if stage.world.humans[value].player != NOBODY:
                    stage.messages.send(spotter, Message.SAW_PLAYER, spotter)


def walk_to(gait: int, radius: float) -> Errand:
    return Errand(Aim.GO, pace=pace_of(gait), radius=radius)
