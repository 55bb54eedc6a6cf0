"""Boxes, spheres and prompts: what sends messages 3, 4, 5, 6 and 0."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from coney.assets.types import Vec3
from coney.scripting.happenings import Heard
from coney.scripting.messages import Message
from coney.scripting.places import Box, moved, point, position_of
from coney.scripting.stage import Phase, Stage
from coney.sim.cards import Prompt
from coney.sim.inputs import Command
from coney.sim.limits import NOBODY
from coney.sim.seen import State
from coney.sim.state import Happening

ANYONE, PLAYERS_ONLY = 0, 2  # kinds of box
REACH = 1.1  # of a prompt
_EVERY_TICKS = 5
_INSIDE_MS = 1000
_PROMPT_MOVES = 0.25  # before its card is posted again
_REACH_HEIGHT = 1.5
_SIGHT_HEIGHTS = {1: (0.3, 0.6), 2: (1.6, 1.6)}  # by mode, above the centre and the feet. The original's are not known
_CLEAR_OF_THE_EYE = 0.15


@dataclass
class _Watch:
    occupants: list[int] = field(default_factory=list)  # handles
    inside_at: int = 0


@dataclass
class Sphere:
    radius: float = 0.0
    enabled: bool = False
    mode: int = 1  # 0 goes by distance alone; 1 needs a clear line, and 2 one at the height of the eyes


class Triggers:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.spheres: dict[int, Sphere] = {}  # by the handle of the object at the centre
        self._watches: list[dict[int, _Watch]] = [{} for _ in range(_EVERY_TICKS)]
        self._prompts: dict[int, str] = {}
        stage.on_forget(self._forget)

    def _wake(self) -> None:
        self._stage.each_tick(Phase.TRIGGERS, self._update)
        self._stage.happenings.listen(Happening.COMMANDED, self._act, Command.ACTION)
        self._stage.happenings.listen(Happening.BROKE, self.vandalised)

    def watch(self, handle: int) -> None:
        """Only those with handlers are tested."""
        self._wake()
        self._watches[handle % _EVERY_TICKS].setdefault(handle, _Watch())

    def empty(self, handle: int) -> None:
        if watch := self._watches[handle % _EVERY_TICKS].get(handle):
            watch.occupants = []

    def set_prompt(self, handle: int, text: str | None) -> None:
        self._prompts.pop(handle, None)
        if text is not None:
            self._wake()
        if text and (position := position_of(self._stage, handle)):
            self._prompts[handle] = text
            self._stage.board.post(Prompt(text, position, REACH), handle)
        else:
            self._stage.board.remove(Prompt, handle)

    def _forget(self, handle: int) -> None:
        self.spheres.pop(handle, None)
        self._watches[handle % _EVERY_TICKS].pop(handle, None)
        self.set_prompt(handle, None)

    def _update(self) -> None:
        stage = self._stage
        for handle, watch in list(self._watches[stage.tick % _EVERY_TICKS].items()):
            box, sphere = stage.handles.find(handle, Box), self.spheres.get(handle)
            if box and box.enabled and box.kind in (ANYONE, PLAYERS_ONLY):
                self._tell(handle, watch, self.occupants(box.holds, box.kind == PLAYERS_ONLY))
            elif sphere and sphere.enabled:
                self._tell(handle, watch, self._noticed(handle, sphere))
        for handle, text in list(self._prompts.items()) if stage.tick % _EVERY_TICKS == 0 else ():
            card, position = stage.board.get(Prompt, handle), position_of(stage, handle)
            if not card or not position or math.dist(card.position, position) > _PROMPT_MOVES:
                self.set_prompt(handle, text)

    def occupants(self, holds: Callable[[Any, Any, Any], Any], players_only: bool = False) -> list[int]:
        """The handles of those in the fight whose place passes a test."""
        humans = self._stage.world.humans[: self._stage.world.human_end]
        found = holds(humans["x"], humans["y"], humans["z"]) & (humans["generation"] != 0)
        found &= (humans["state"] < State.DYING.value) & (humans["player"] != NOBODY if players_only else True)
        return list(map(self._stage.handles.of, np.flatnonzero(found).tolist()))

    def near(self, handle: int, radius: float) -> list[int]:
        if (centre := position_of(self._stage, handle)) is None:
            return []
        return [human for human in self.within(centre, radius) if human != handle]

    def within(self, centre: Vec3, radius: float) -> list[int]:
        cx, cy, cz = centre
        return self.occupants(lambda x, y, z: np.sqrt((x - cx) ** 2 + (y - cy) ** 2 + (z - cz) ** 2) <= radius)

    def sees(self, eye: Vec3, human: int, height: float) -> bool:
        """Whether nothing hides the point so high above his feet. The eye may be on a wall or a door."""
        target = moved(position_of(self._stage, human) or eye, (0, 0, height))
        clear_of_it = min(_CLEAR_OF_THE_EYE / (math.dist(eye, target) + 1e-6), 1)
        start = point([near + (far - near) * clear_of_it for near, far in zip(eye, target, strict=True)])
        return bool(self._stage.simulation.is_in_sight(start, target))

    def _noticed(self, handle: int, sphere: Sphere) -> list[int]:
        found = self.near(handle, sphere.radius)
        if not (found and sphere.mode in _SIGHT_HEIGHTS and (centre := position_of(self._stage, handle))):
            return found
        eye, height = _SIGHT_HEIGHTS[sphere.mode]
        return [human for human in found if self.sees(moved(centre, (0, 0, eye)), human, height)]

    def _tell(self, handle: int, watch: _Watch, inside: list[int]) -> None:
        stage, before, watch.occupants = self._stage, watch.occupants, inside
        again = stage.time_ms >= watch.inside_at
        if again or not before:
            watch.inside_at = stage.time_ms + _INSIDE_MS
        for human in inside:
            if human not in before or again:
                stage.messages.send(handle, Message.INSIDE if human in before else Message.ENTERED, handle, human)
        for human in before:
            if human not in inside and stage.handles.human(human) is not None:
                stage.messages.send(handle, Message.LEFT, handle, human)

    def _act(self, heard: Heard) -> None:
        stage = self._stage
        if not (here := position_of(stage, heard.subject)):
            return
        places = ((position_of(stage, handle), handle) for handle in stage.messages.of_objects[Message.ACTION])
        level = [
            (math.dist(at[:2], here[:2]), handle)
            for at, handle in places
            if at and abs(at[2] - here[2]) < _REACH_HEIGHT
        ]
        for distance, handle in sorted(level):
            in_reach = distance <= REACH and handle != heard.subject
            if in_reach and stage.messages.send(handle, Message.ACTION, handle, heard.subject):
                break

    def vandalised(self, heard: Heard) -> None:
        stage = self._stage
        if here := position_of(stage, heard.other):
            for handle in list(stage.messages.of_objects[Message.VANDALISED]):
                box = stage.handles.find(handle, Box)
                if box and box.enabled and box.kind == ANYONE and box.holds(*here):
                    stage.messages.send(handle, Message.VANDALISED, heard.other, handle, heard.subject)
