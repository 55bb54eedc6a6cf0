"""Natives for spoken lines. Scripts wait on their callbacks, so a line that no source has ends at once."""

from collections.abc import Callable
from typing import NamedTuple

from coney.assets.store import SOUND
from coney.scripting.handles import HumanId
from coney.scripting.natives.sound import sound_id
from coney.scripting.natives.table import native
from coney.scripting.places import moved, point
from coney.scripting.stage import Phase, Stage, ticks_in
from coney.sim.cards import MOUTH, Gaze, Voice
from coney.sim.limits import NOBODY

_CARD_LINGERS_MS = 1000  # a client hears a line a little late, and would lose its end
_GAZE_LINGERS_MS = 500


class Line(NamedTuple):
    sound: str | None
    then: Callable[[], object]
    cuts_in: bool = False  # on a line that is not firm
    firm: bool = False  # only a forced `HuShutUp` stops it
    yields: bool = True  # to one that does not, by being turned down
    listener: int | None = None  # a human


class Speakers:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.lines: dict[int, Line] = {}  # by handle, as is the rest
        self._ends_ms: dict[int, float] = {}  # until its cards are taken down
        self._pausing: set[int] = set()  # from the end of a firm line until its callback has returned
        self._hushed = False
        self.mute: set[int] = set()
        stage.on_forget(self._forget)
        stage.each_tick(Phase.WORLD, self._listen)

    def _forget(self, handle: int) -> None:
        self.mute.discard(handle)
        if handle in self._ends_ms:
            self.silence(handle)

    def say(self, human: int | None, line: Line) -> bool:
        """Whether it plays. One that is refused calls back at once, as in the original."""
        stage = self._stage
        if human is None or not line.sound or self._refuses(handle := stage.handles.of(human), line):
            line.then()
            return False
        if not (sound := stage.store.find(SOUND, sound_id(line.sound))):
            stage.scheduler.soon(line.then)  # not at once, or a script that repeats it would never return
            return False
        body, length_ms = stage.world.humans[human], 1000 * len(sound.samples) / sound.rate
        self.lines[handle], self._ends_ms[handle] = line, stage.time_ms + length_ms
        mouth, yields = moved(point((body.x, body.y, body.z)), MOUTH), line.yields and body.player == NOBODY
        stage.board.post(Voice(sound_id(line.sound), stage.tick, mouth, human, not line.yields, bool(yields)), handle)
        stage.board.remove(Gaze, human)
        if line.listener not in (None, human):
            stage.board.post(Gaze(line.listener or 0, stage.tick + ticks_in(length_ms + _GAZE_LINGERS_MS)), human)
        return True

    def _refuses(self, handle: int, line: Line) -> bool:
        if self._hushed or handle in self.mute:
            return True
        if handle in self.lines:
            return self.lines[handle].firm or not line.cuts_in
        return handle in self._pausing and not line.firm

    def silence(self, handle: int) -> None:
        self._finish(handle)
        self._ends_ms.pop(handle, None)
        if voice := self._stage.board.get(Voice, handle):
            self._stage.board.remove(Gaze, voice.speaker)
            self._stage.board.remove(Voice, handle)

    def hush(self, hushed: bool) -> None:
        """Nobody talks over a cinematic."""
        self._hushed = hushed
        for handle in list(self.lines) if hushed else ():
            self.silence(handle)

    def _finish(self, handle: int) -> None:
        if line := self.lines.pop(handle, None):
            self._stage.scheduler.soon(line.then)
            if line.firm:
                self._stage.scheduler.soon(lambda: self._pausing.discard(handle))
                self._pausing.add(handle)

    def _listen(self) -> None:
        for handle, ends_ms in list(self._ends_ms.items()):
            if ends_ms + _CARD_LINGERS_MS <= self._stage.time_ms:
                self.silence(handle)
            elif ends_ms <= self._stage.time_ms:
                self._finish(handle)


def _calling(stage: Stage, callback: str | None, argument: int = 0) -> Callable[[], object]:
    return lambda: stage.scheduler.call(callback, *[argument] * (argument != 0))


@native("HuSpeak")
def speak(
    stage: Stage,
    human: HumanId | None,
    sound: str | None,
    callback: str | None,
    argument: int,
    yields: bool,
    listener: HumanId | None,
) -> None:
    """Makes a human say a sound, unless he is speaking, and turn his head to the listener. At its end, or at once if he
    does not say it, the callback gets the argument, unless that is 0. With the flag false, the lines of the computer's
    other humans drop to a fifth meanwhile."""
    stage.part(Speakers).say(human, Line(sound, _calling(stage, callback, argument), yields=yields, listener=listener))


@native("HuSay")
def say(stage: Stage, human: HumanId, sound: str | None) -> None:
    """`HuSpeak` with no callback."""
    speak(stage, human, sound, None, 0, True, None)


@native("HuSpeakNI")
def speak_firmly(
    stage: Stage,
    human: HumanId | None,
    sound: str | None,
    callback: str | None,
    argument: int,
    yields: bool,
    listener: HumanId | None,
) -> None:
    """As `HuSpeak`, but it cuts off a line of `HuSpeak`, whose callback is then lost. Its own line gives way to no
    other, and a `HuSpeak` from inside its callback is dropped too."""
    then = _calling(stage, callback, argument)
    stage.part(Speakers).say(human, Line(sound, then, cuts_in=True, firm=True, yields=yields, listener=listener))


@native("HuEnableSpeaking")
def allow_speech(stage: Stage, human: HumanId, allowed: bool) -> None:
    """With false, a human says none of the lines that he is given, and each ends at once."""
    mute = stage.part(Speakers).mute
    (mute.discard if allowed else mute.add)(stage.handles.of(human))


@native("HuShutUp")
def shut_up(stage: Stage, human: HumanId, forced: bool) -> None:
    """Cuts off a human's line, whose callback is still called. For a line of `HuSpeakNI` it must be forced."""
    speakers, handle = stage.part(Speakers), stage.handles.of(human)
    if forced or handle not in speakers.lines or not speakers.lines[handle].firm:
        speakers.silence(handle)


@native("HuActionDialog")
def converse(
    stage: Stage, one: HumanId | None, sound: str | None, other: HumanId | None, reply: str | None, callback: str | None
) -> None:
    """Two humans each start a line, as by `HuSpeakNI` with the flag false. The callback is the second's."""
    speak_firmly(stage, one, sound, None, 0, False, None)
    if other is not None:
        speak_firmly(stage, other, reply, callback, 0, False, None)
