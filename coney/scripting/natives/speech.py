"""Natives for spoken lines. Scripts wait on their callbacks, so a line that no source has ends at once."""

from collections.abc import Callable

from coney.assets.store import SOUND
from coney.scripting.handles import HumanId
from coney.scripting.natives.sound import sound_id
from coney.scripting.natives.table import native
from coney.scripting.places import moved, position_of
from coney.scripting.stage import Phase, Stage
from coney.sim.cards import SoundCue

_MOUTH = (0.0, 0.0, 1.6)


class Speakers:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.lines: dict[int, tuple[float, Callable[[], object]]] = {}  # by handle: when it ends, and what follows
        self.mute: set[int] = set()
        stage.on_forget(self.mute.discard)
        stage.each_tick(Phase.WORLD, self._listen)

    def say(self, handle: int, line: str | None, then: Callable[[], object]) -> None:
        stage, position = self._stage, position_of(self._stage, handle)
        if line and position and handle not in self.mute and (sound := stage.store.find(SOUND, sound_id(line))):
            self.silence(handle)
            self.lines[handle] = stage.time_ms + 1000 * len(sound.samples) / sound.rate, then
            stage.board.cue(SoundCue(sound_id(line), True, moved(position, _MOUTH)))
        else:
            stage.scheduler.soon(then)

    def silence(self, handle: int) -> None:
        if handle in self.lines:
            self._stage.scheduler.soon(self.lines.pop(handle)[1])

    def _listen(self) -> None:
        for handle in [handle for handle, (end, _) in self.lines.items() if end <= self._stage.time_ms]:
            self.silence(handle)


@native("HuSpeak")
def speak(stage: Stage, handle: int, line: str | None, callback: str | None, argument: int) -> None:
    """Makes a human say a sound, unless he is speaking. At its end the callback gets the argument, unless that is 0."""
    interrupt(stage, handle, None if handle in stage.part(Speakers).lines else line, callback, argument)


@native("HuSpeakNI", partial=True)
def interrupt(stage: Stage, handle: int, line: str | None, callback: str | None, argument: int) -> None:
    """`HuSpeak`, even if he is speaking. The earlier line ends for scripts, but its sound plays out."""
    stage.part(Speakers).say(handle, line, lambda: stage.scheduler.call(callback, *[argument] * (argument != 0)))


@native("HuEnableSoundCommands")
def allow_speech(stage: Stage, human: HumanId, allowed: bool) -> None:
    """With false, a human says none of the lines that he is given, and each ends at once."""
    mute = stage.part(Speakers).mute
    (mute.discard if allowed else mute.add)(stage.handles.of(human))


@native("HuShutUp", partial=True)
def shut_up(stage: Stage, human: HumanId) -> None:
    """Ends a human's line for scripts. Its sound plays out."""
    stage.part(Speakers).silence(stage.handles.of(human))


@native("HuActionDialog", partial=True)
def converse(stage: Stage, one: int, line: str | None, other: int, reply: str | None, callback: str | None) -> None:
    """One human says a line, another replies, and then the callback is called. They make no gestures."""
    say = stage.part(Speakers).say
    say(one, line, lambda: say(other, reply, lambda: stage.scheduler.call(callback)))
