"""What keeps a human standing at something until he has done it, gives up or is hit: a lock, a stereo or a tag.

The server reads the player's pad for these. A `Knack` card shows him how he is getting on.
"""

import math
from collections.abc import Callable
from typing import Any

from coney.scripting.cast import Cast
from coney.scripting.natives.callbacks import Callbacks
from coney.scripting.places import point, position_of
from coney.scripting.stage import Phase, Stage
from coney.sim.cards import Knack, SoundCue
from coney.sim.inputs import STICK_REST, Button, Input
from coney.sim.limits import NOBODY
from coney.sim.seen import State
from coney.sim.state import Trait

_STRAYED = 0.5
_HELPLESS = Trait.CUFFED | Trait.FROZEN  # the second is a scene's doing
_GIVING_UP = Button.TRIANGLE | Button.SQUARE | Button.CIRCLE | Button.R1 | Button.L2


def stick_of(pad: Input) -> tuple[float, float]:
    """Right and up, from -1 to 1."""
    return (int(pad.left_x) - STICK_REST) / 127, (STICK_REST - int(pad.left_y)) / 127


class Chore:
    CLIPS: tuple[int, ...] = ()  # he repeats the first of these that he has

    def __init__(self, stage: Stage, worker: int, subject: int, takes_pad: bool = True) -> None:
        self.stage, self.worker, self.subject = stage, worker, subject
        self.human = worker >> 16
        self.body = stage.world.humans[self.human]
        self.player, self._place = int(self.body.player), (float(self.body.x), float(self.body.y))
        self.pad = stage.world.players[self.player].input if takes_pad and self.player != NOBODY else None
        self._buttons = 0 if self.pad is None else int(self.pad.buttons)
        self._lock = 0 if self.pad is None else Trait.PAD_LOCKED & ~self.body.traits
        self.body.traits |= self._lock
        self.outcome: bool | None = None

    def work(self, pressed: int) -> bool | None:
        """One tick of it, with the buttons that have just gone down. Gives the outcome once there is one."""

    def ended(self, done: bool) -> None:
        pass

    def show(self, card: Knack) -> None:
        self.stage.board.post(card, player=self.player)

    def chime(self, sound: str) -> None:
        self.stage.board.cue(SoundCue(sound), self.player)

    def goes_on(self) -> bool:
        stage, body = self.stage, self.body
        there = stage.handles.human(self.worker) is not None and position_of(stage, self.subject) is not None
        if not there or body.state > State.BUSY or math.dist((body.x, body.y), self._place) > _STRAYED:
            return False
        if body.traits & _HELPLESS or (self.pad is not None and body.player != self.player):
            return False
        if body.state == State.FREE:
            any(stage.simulation.play(self.human, anim) for anim in self.CLIPS)
        buttons = 0 if self.pad is None else int(self.pad.buttons)
        pressed, self._buttons = buttons & ~self._buttons, buttons
        if self.outcome is None:
            self.outcome = False if pressed & _GIVING_UP else self.work(pressed)
        # His last press is spent here, or it would be a blow.
        return self.outcome is None or buttons & (_GIVING_UP | Button.CROSS) != 0

    def end(self) -> None:
        if self.pad is not None:
            self.stage.board.remove(Knack, player=self.player)
        if self.stage.handles.human(self.worker) is not None:
            self.body.traits &= ~self._lock
            if self.body.state == State.BUSY and self.body.anim in self.CLIPS:
                self.stage.simulation.release(self.human)
        self.ended(bool(self.outcome))


class Chores:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.by_worker: dict[int, Chore] = {}

    def face(self, human: int, subject: int) -> bool:
        """Turn him to something, if he is free to and it is there."""
        stage, body = self._stage, self._stage.world.humans[human]
        if (there := position_of(stage, subject)) is None or body.state > State.BUSY:
            return False
        heading = round(math.atan2(body.x - there[0], there[1] - body.y), 4)
        stage.simulation.teleport(human, point((body.x, body.y, body.z)), heading)
        return True

    def begin(self, kind: Callable[..., Chore], worker: int, subject: int, *details: Any) -> bool:
        human = self._stage.handles.human(worker)
        taken = worker in self.by_worker or any(chore.subject == subject for chore in self.by_worker.values())
        if human is None or taken or not self.face(human, subject):
            return False
        self.by_worker[worker] = kind(self._stage, worker, subject, *details)
        self._stage.each_tick(Phase.WORLD, self._run)
        return True

    def stop_all_at(self, subject: int) -> None:
        for chore in self.by_worker.values():
            if chore.subject == subject:
                chore.outcome = False

    def _run(self) -> None:
        for worker, chore in list(self.by_worker.items()):
            if not chore.goes_on():
                del self.by_worker[worker]
                chore.end()


class LockPicking(Chore):
    """Three pins turn in turn, each faster than the last. Cross stops one at the top; a miss starts them all again."""

    CLIPS = (688,)
    _PINS, _TURN, _BAND = 3, 0.1, 0.8  # radians: a tick for the first pin, and to each side of the top

    def __init__(self, stage: Stage, worker: int, door: int, picked: Callable[[], object]) -> None:
        super().__init__(stage, worker, door)
        self._picked = picked
        self._set_pin(0)
        stage.part(Callbacks).call_soon("lock start", worker, door)

    def _set_pin(self, pin: int) -> None:
        self._pin = pin
        self._dial = Knack("lock", pin / self._PINS, (self._TURN * (pin + 1), self._BAND), int(self.stage.world.tick))
        self.show(self._dial)

    def work(self, pressed: int) -> bool | None:
        if self.pad is None or not pressed & Button.CROSS:
            return None
        # He is judged by the dial as he saw it.
        angle = math.pi + self._dial.point[0] * max(int(self.pad.view_tick) - self._dial.since, 0)
        good = abs(math.remainder(angle, math.tau)) <= self._BAND
        self.chime("ui_accept" if good else "ui_back")
        if good and self._pin + 1 == self._PINS:
            return True
        self._set_pin(self._pin + 1 if good else 0)
        if not good:
            self.stage.part(Callbacks).call_soon("lock miss", self.worker, self.subject)
        return None

    def ended(self, done: bool) -> None:
        self.stage.part(Callbacks).call_soon("lock picked" if done else "lock left", self.worker, self.subject)
        if done:
            self._picked()


class StereoTheft(Chore):
    """Four screws, each undone by a turn of the stick anticlockwise."""

    CLIPS = (684,)
    _SCREWS, _PAUSE_TICKS, _FULL_STICK = 4, 8, 0.8

    def __init__(self, stage: Stage, worker: int, stereo: int, stolen: Callable[[int], object]) -> None:
        super().__init__(stage, worker, stereo)
        self._stolen, self._screws, self._turned, self._rest = stolen, 0, 0.0, 0
        self._angle: float | None = None

    def work(self, pressed: int) -> bool | None:
        x, y = (0.0, 0.0) if self.pad is None else stick_of(self.pad)
        # A stick at rest keeps its last angle, since fingers leave one key before they reach the next.
        before, self._angle = self._angle, math.atan2(y, x) if math.hypot(x, y) > self._FULL_STICK else self._angle
        self._rest -= 1
        if before is not None and self._angle is not None and self._rest < 0:
            step = math.remainder(self._angle - before, math.tau)
            self._turned += step * (0 < step < 0.55 * math.pi)  # a quarter turn is what two keys make
        if self._turned >= math.tau - 1e-6:
            self._screws, self._turned, self._rest = self._screws + 1, 0.0, self._PAUSE_TICKS
            self.chime("ui_accept")
        self.show(Knack("stereo", self._screws / self._SCREWS, (round(self._turned, 1), 0.0)))
        return self._screws == self._SCREWS or None

    def ended(self, done: bool) -> None:
        if done and (player := self.stage.part(Cast).player_of(self.human)) is not None:
            self._stolen(player)
