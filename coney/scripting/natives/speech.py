"""Natives for spoken lines. Scripts wait on their callbacks, so a line that no source has ends at once."""

from collections.abc import Callable
from typing import NamedTuple

from coney.assets.store import SOUND
from coney.scripting.handles import HumanId
from coney.scripting.natives.sound import sound_id
from coney.scripting.natives.table import native
from coney.scripting.places import moved, position_of
from coney.scripting.stage import Phase, Stage
from coney.sim.cards import Voice

_MOUTH = (0.0, 0.0, 1.6)
_CARD_LINGERS_MS = 1000  # a client hears a line a little late, and would lose its end


class _Line(NamedTuple):
    ends_ms: float
    then: Callable[[], object]


class Speakers:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.lines: dict[int, _Line] = {}  # by handle
        self._cards_down_at: dict[int, float] = {}
        self._hushed = False
        self.mute: set[int] = set()
        stage.on_forget(self.mute.discard)
        stage.each_tick(Phase.WORLD, self._listen)

    def say(self, handle: int, line: str | None, then: Callable[[], object]) -> None:
        stage, position = self._stage, position_of(self._stage, handle)
        may_speak = not self._hushed and handle not in self.mute
        if line and position and may_speak and (sound := stage.store.find(SOUND, sound_id(line))):
            self.silence(handle)
            self.lines[handle] = _Line(stage.time_ms + 1000 * len(sound.samples) / sound.rate, then)
            self._cards_down_at[handle] = self.lines[handle].ends_ms + _CARD_LINGERS_MS
            stage.board.post(Voice(sound_id(line), stage.tick, moved(position, _MOUTH)), handle)
        else:
            stage.scheduler.soon(then)

    def silence(self, handle: int) -> None:
        self._finish(handle)
        self._cards_down_at.pop(handle, None)
        self._stage.board.remove(Voice, handle)

    def hush(self, hushed: bool) -> None:
        """Nobody talks over a cinematic."""
        self._hushed = hushed
        for handle in list(self.lines) if hushed else ():
            self.silence(handle)

    def _finish(self, handle: int) -> None:
        if handle in self.lines:
            self._stage.scheduler.soon(self.lines.pop(handle).then)

    def _listen(self) -> None:
        for handle, down_at in list(self._cards_down_at.items()):
            if down_at <= self._stage.time_ms:
                self.silence(handle)
            elif handle in self.lines and self.lines[handle].ends_ms <= self._stage.time_ms:
                self._finish(handle)


@native("HuSpeak")
def speak(stage: Stage, handle: int, line: str | None, callback: str | None, argument: int) -> None:
    """Makes a human say a sound, unless he is speaking. At its end the callback gets the argument, unless that is 0."""
    interrupt(stage, handle, None if handle in stage.part(Speakers).lines else line, callback, argument)


@native("HuSay")
def say(stage: Stage, handle: int, line: str | None) -> None:
    """`HuSpeak` with no callback."""
    speak(stage, handle, line, None, 0)


@native("HuSpeakNI")
def interrupt(stage: Stage, handle: int, line: str | None, callback: str | None, argument: int) -> None:
    """`HuSpeak`, even if he is speaking. The earlier line is cut off, and its callback is called. The original
    cuts off only a line of `HuSpeak`, and drops that callback."""
    stage.part(Speakers).say(handle, line, lambda: stage.scheduler.call(callback, *[argument] * (argument != 0)))


@native("HuEnableSoundCommands", "HuEnableSpeaking")
def allow_speech(stage: Stage, human: HumanId, allowed: bool) -> None:
    """With false, a human says none of the lines that he is given, and each ends at once."""
    mute = stage.part(Speakers).mute
    (mute.discard if allowed else mute.add)(stage.handles.of(human))


@native("HuShutUp")
def shut_up(stage: Stage, human: HumanId) -> None:
    """Cuts off a human's line, and its callback is called. The original must be forced for a line of `HuSpeakNI`."""
    stage.part(Speakers).silence(stage.handles.of(human))


@native("HuActionDialog", partial=True)
def converse(stage: Stage, one: int, line: str | None, other: int, reply: str | None, callback: str | None) -> None:
    """One human says a line, another replies, and then the callback is called. They make no gestures."""
    say = stage.part(Speakers).say
    say(one, line, lambda: say(other, reply, lambda: stage.scheduler.call(callback)))
