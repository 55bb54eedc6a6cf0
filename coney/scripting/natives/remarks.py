"""Natives for the disc's speech commands: kinds of remark, for each of which a voice has some lines."""

from collections import Counter
from dataclasses import dataclass, field

from coney.assets import media
from coney.assets.store import SOUND
from coney.scripting.disc.configuration import Configuration
from coney.scripting.handles import HumanId
from coney.scripting.natives.flow import Dice
from coney.scripting.natives.sound import sound_id
from coney.scripting.natives.speech import Line, Speakers
from coney.scripting.natives.table import native
from coney.scripting.stage import Stage

_MOST_LINES, _COMMANDS, _VOICES = 54, range(207), range(350)
_EVERY_VOICE = -1


@dataclass
class Chances:
    """In per cent, by command and then by voice. They outlive the level."""

    by_command: dict[int, dict[int, int]] = field(default_factory=dict)

    def of(self, voice: int, command: int) -> int:
        by_voice = self.by_command.get(command, {})
        return by_voice.get(voice, by_voice.get(_EVERY_VOICE, 100))


class Remarks:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.voices: dict[int, int] = {}  # by handle, where a script has chosen one
        self.quiet: set[int] = set()
        self.said = 0
        self._turns: Counter[tuple[int, int]] = Counter()
        stage.on_forget(self.quiet.discard)
        stage.on_forget(lambda handle: self.voices.pop(handle, None))

    def voice_of(self, human: int) -> int:
        stage = self._stage
        own = stage.session.kept(Configuration).voice_of(int(stage.world.humans[human].character))
        return self.voices.get(stage.handles.of(human), own)

    def next_line(self, voice: int, command: int) -> str | None:
        stage = self._stage
        names = stage.store.find(media.SPEECH_COMMANDS, media.ONLY) or ()
        chance = stage.session.kept(Chances).of(voice, command)
        if not 0 < command < len(names) or (chance < 100 and stage.part(Dice).draw() % 100 > chance):
            return None
        lines = [f"vags/character/voices/{voice}/{names[command]}_{n:02}" for n in range(1, _MOST_LINES + 1)]
        turn = self._turns[voice, command]
        if turn == len(lines) or not stage.store.find(SOUND, sound_id(lines[turn])):
            turn = 0
        self._turns[voice, command] = turn + 1
        return lines[turn] if stage.store.find(SOUND, sound_id(lines[turn])) else None


@native("SoundPlayCommand")
def remark(
    stage: Stage,
    human: HumanId,
    command: int,
    callback: str | None,
    cuts_in: bool,
    listener: HumanId | None,
    yields: bool,
) -> int:
    """Makes a human say his voice's next line for one of the disc's speech commands, and returns a number, which is 0
    if he says none. The third argument names a callback, which gets him at the line's end, or at once if there is no
    line. With the fourth false he says nothing while he is speaking, and nothing is called. The listener and the last
    flag are as for `HuSpeak`. The original skips a few lines in certain levels; which ones is not known."""
    remarks, speakers, handle = stage.part(Remarks), stage.part(Speakers), stage.handles.of(human)
    if handle in remarks.quiet or (handle in speakers.lines and not cuts_in):
        return 0
    sound = remarks.next_line(remarks.voice_of(human), command)
    line = Line(sound, lambda: stage.scheduler.call(callback, handle), cuts_in, yields=yields, listener=listener)
    if not speakers.say(human, line):
        return 0
    remarks.said += 1
    return remarks.said


@native("HuEnableSoundCommands")
def allow_remarks(stage: Stage, human: HumanId, allowed: bool) -> None:
    """With false, `SoundPlayCommand` gets nothing out of a human."""
    quiet = stage.part(Remarks).quiet
    (quiet.discard if allowed else quiet.add)(stage.handles.of(human))


@native("HuSetVoiceIndex")
def set_voice(stage: Stage, human: HumanId, voice: int) -> None:
    """Gives a human another of the disc's voices than his type's."""
    if voice in _VOICES:
        stage.part(Remarks).voices[stage.handles.of(human)] = voice


@native("HuGetVoiceIndex", otherwise=2**32 - 1)
def get_voice(stage: Stage, human: HumanId) -> int:
    """The number of a human's voice."""
    return stage.part(Remarks).voice_of(human)


@native("SndSetCommandSoundPercent")
def set_chance(stage: Stage, voice: int, command: int, percent: int) -> None:
    """Sets the chance that a voice, or with -1 every voice, says a line for a speech command."""
    chances = stage.session.kept(Chances).by_command
    if command in _COMMANDS and voice == _EVERY_VOICE:
        chances[command] = {voice: percent}
    elif command in _COMMANDS and voice in _VOICES:
        chances.setdefault(command, {})[voice] = percent
