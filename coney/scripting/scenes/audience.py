"""The vote to skip a scene. It takes more than half the players, so no one of many can spoil it or hold it up."""

import numpy as np

from coney.scripting.players import Players
from coney.scripting.stage import Stage
from coney.sim.cards import SkipVote
from coney.sim.inputs import Button


class Audience:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._present = stage, stage.session.kept(Players).present
        self._voters: set[int] = set()
        self._impatient: set[int] = set()  # they asked with START, which is a vote against the chained scenes too

    def begin(self, chained: bool) -> bool:
        """Whether the scene is already voted down."""
        self._impatient &= self._present.keys() if chained else set()
        self._voters = set(self._impatient)
        return self._is_carried()

    def poll(self) -> bool:
        """Whether to skip now."""
        buttons = self._stage.world.players["input"]["buttons"]
        self._impatient |= set(np.flatnonzero(buttons & Button.START.value).tolist()) & self._present.keys()
        self._voters |= set(np.flatnonzero(buttons & int(Button.CROSS | Button.START)).tolist())
        self._voters &= self._present.keys()
        self._stage.board.post(SkipVote(tuple(sorted(self._voters)), self._needed))
        return self._is_carried()

    def end(self) -> None:
        self._stage.board.remove(SkipVote)

    @property
    def _needed(self) -> int:
        return len(self._present) // 2 + 1

    def _is_carried(self) -> bool:
        return len(self._voters) >= self._needed
