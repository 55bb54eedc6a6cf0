"""The humans and things that a scene has taken over."""

import math
from dataclasses import dataclass

import numpy as np

from coney.assets.angles import angles_of
from coney.assets.reels import Reel
from coney.assets.types import Quat, Vec3
from coney.scripting.director import Director, pace_of
from coney.scripting.handles import HumanId
from coney.scripting.natives.brains import switch_off
from coney.scripting.places import point
from coney.scripting.stage import Stage
from coney.sim.ai.minds import Errand
from coney.sim.ai.state import PEACEFUL, Aim
from coney.sim.limits import FURTHEST, MAX_HUMANS, NOBODY
from coney.sim.seen import ThingState
from coney.sim.state import Trait

_ON_THE_MARK = 0.5  # metres
_PAD_TAKEN = Trait.PAD_LOCKED | Trait.BRAIN_DRIVEN


@dataclass
class _Member:
    human: HumanId
    gait: int
    was_off: bool
    had_player: bool
    goal: int = 0  # the token of the one that keeps him at his mark


class Company:
    def __init__(self, stage: Stage, reel: Reel) -> None:
        self._stage = stage
        self.reel = reel  # where it is to be played
        self._members: dict[int, _Member] = {}  # by role
        self._things: dict[int, int] = {}  # entities, by slot
        self._states = b""

    @property
    def humans(self) -> list[int]:
        return [member.human for member in self._members.values()]

    @property
    def entities(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """By role, and by object slot."""
        roles = (self._members[role].human if role in self._members else NOBODY for role in range(len(self.reel.clips)))
        return tuple(roles), tuple(self._things.get(slot, NOBODY) for slot in range(self.reel.objects.shape[1]))

    def has(self, entity: int) -> bool:
        return entity in self.humans or entity in self._things.values()

    def thing_in(self, slot: int) -> int | None:
        return self._things.get(slot)

    def cast(self, human: HumanId, role: int, gait: int, walks: bool) -> None:
        if not 0 <= role < len(self.reel.clips):
            return
        if role in self._members:
            self._let_go(self._members[role])
        stage, body = self._stage, self._stage.world.humans[human]
        was_off = bool(stage.part(Director).minds.minds[human].off)
        self._members[role] = member = _Member(human, gait, was_off, bool(body.player != NOBODY))
        stage.simulation.release(human)
        switch_off(stage, human, True)
        self._send(member, self.reel.marks[0, role].tolist() if walks else None)

    def add_thing(self, entity: int, slot: int) -> None:
        if 0 <= slot < self.reel.objects.shape[1]:
            self._things[slot] = entity

    def release(self, entity: int) -> None:
        for member in self._members.values():
            if member.human == entity:
                self._let_go(member)
        self.forget(entity)

    def forget(self, entity: int) -> None:
        self._members = {role: member for role, member in self._members.items() if member.human != entity}
        self._things = {slot: thing for slot, thing in self._things.items() if thing != entity}
        self._states = self._present_states()

    def fitted_place(self) -> tuple[Vec3, float]:
        """The origin and the heading that begin the first role where its human stands."""
        if not self._members:
            return (0.0, 0.0, 0.0), 0.0
        body = self._stage.world.humans[self._members[role := min(self._members)].human]
        x, y, z, heading = self.reel.marks[0, role].tolist()
        sine, cosine = math.sin(turn := float(body.heading) - heading), math.cos(turn)
        return point((body.x - x * cosine + y * sine, body.y - x * sine - y * cosine, body.z - z)), turn

    def go_to(self, position: Vec3, rotation: Quat) -> None:
        """Put the scene's origin there, and send everyone to his mark."""
        self.reel = self.reel.placed(position, rotation)
        for role, member in self._members.items():
            self._send(member, self.reel.marks[0, role].tolist())

    def is_on_its_marks(self) -> bool:
        humans, marks = self._stage.world.humans, self.reel.marks[0, list(self._members)]
        apart = np.hypot(humans["x"][self.humans] - marks[:, 0], humans["y"][self.humans] - marks[:, 1])
        return bool((apart < _ON_THE_MARK).all())

    def set_down(self, row: int) -> None:
        """Put everyone and everything at a frame, out of any hold or hand."""
        simulation = self._stage.simulation
        for role, member in self._members.items():
            *position, heading = self.reel.marks[row, role].tolist()
            simulation.teleport(member.human, point(position), heading)
        for thing in self._things.values() if row == 0 else ():
            if self._stage.world.things[thing - MAX_HUMANS].state != ThingState.BROKEN:
                simulation.move_thing(thing, point(self.reel.objects[0, 0].tolist()))
        self.move_things(row)
        self._states = self._present_states()

    def move_humans(self, row: int) -> None:
        if humans := self.humans:
            marks = np.clip(self.reel.marks[row, list(self._members)], -FURTHEST, FURTHEST)
            marks[:, 3] = (marks[:, 3] + math.pi) % math.tau - math.pi
            for name, values in zip(("x", "y", "z", "heading"), marks.T, strict=True):
                self._stage.world.humans[name][humans] = values

    def move_things(self, row: int) -> None:
        """But not one that has been picked up or broken meanwhile."""
        things, indices = self._stage.world.things, np.array(list(self._things.values()), int) - MAX_HUMANS
        resting = things["state"][indices] == ThingState.RESTING.value
        poses = self.reel.objects[row, list(self._things)][resting]
        columns = *np.clip(poses[:, :3], -FURTHEST, FURTHEST).T, *angles_of(poses[:, 3:])
        for name, values in zip(("x", "y", "z", "heading", "pitch", "roll"), columns, strict=True):
            things[name][indices[resting]] = values

    def was_disturbed(self) -> bool:
        """Whether one of them has been struck or seized since `set_down`."""
        return bool(self._members) and self._present_states() != self._states

    def dismiss(self) -> None:
        for member in self._members.values():
            self._let_go(member)
        self._members, self._things = {}, {}

    def _present_states(self) -> bytes:
        return bytes(self._stage.world.humans["state"][self.humans].tobytes())

    def _send(self, member: _Member, mark: list[float] | None) -> None:
        self._drop_goal(member)
        director, errand = self._stage.part(Director), Errand(Aim.IDLE)
        if mark:
            pace = pace_of(member.gait)
            errand = Errand(Aim.STAY, point=point(mark[:3]), radius=0.3, pace=pace, heading=mark[3], leash=PEACEFUL)
        director.send(member.human, errand, lambda _achieved: None)  # only a goal with an ending has a token
        mind = director.minds.minds[member.human]
        member.goal = int(mind.goals[mind.depth - 1].token)

    def _drop_goal(self, member: _Member) -> None:
        """Goals that scripts have given him since stay."""
        minds = self._stage.part(Director).minds
        goals = np.asarray(minds.minds[member.human].goals)[: minds.minds[member.human].depth]
        if member.goal and len(others := goals[goals["token"] != member.goal]) < len(goals):
            goals[:-1] = others
            minds.pop(member.human)

    def _let_go(self, member: _Member) -> None:
        """A player gets his pad back even if a script had taken it, as the original's scripts expect."""
        self._drop_goal(member)
        body = self._stage.world.humans[member.human]
        if member.had_player:  # who may have left
            body.traits &= ~_PAD_TAKEN
        if member.had_player or body.player != NOBODY or not member.was_off:
            switch_off(self._stage, member.human, False)
