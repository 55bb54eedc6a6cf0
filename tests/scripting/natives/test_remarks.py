import numpy as np

from coney.assets import media
from coney.assets.store import SOUND, MemorySource
from coney.assets.types import Sound
from coney.sim.cards import Voice
from tests.support.scene import Scene

SECOND = Sound(np.zeros((8000, 1), np.int16), 8000)


def talk(script=""):
    lines = {(SOUND, f"vags/character/voices/5/attack_0{number}"): SECOND for number in (1, 2)}
    source = MemorySource({**lines, (media.SPEECH_COMMANDS, media.ONLY): ["nothing", "attack", "follow"]})
    return Scene(f"HuSetVoiceIndex(Victim, 5) {script}", sources=[source])


def said(scene):
    return [voice.sound[-2:] for voice in scene.board.slots(Voice).values()]


def test_a_voices_lines_are_said_in_turn_and_the_last_calls_back_with_the_speaker():
    scene = talk()
    for number in ("01", "02", "01"):
        assert scene["SoundPlayCommand(Victim, 1, 'Note')"] > 0 and said(scene) == [number]
    scene.run(1.1)
    assert scene.heard() == [[scene["Victim"]]]
    assert scene["{HuGetVoiceIndex(Victim), HuGetVoiceIndex(NilHandle)}"] == [5, 2**32 - 1]


def test_without_a_line_the_callback_comes_at_once():
    scene = talk()
    assert [scene[f"SoundPlayCommand(Victim, {command}, 'Note')"] for command in (0, 2, 999)] == [0, 0, 0]
    assert (len(scene.heard()), said(scene)) == (3, [])


def test_one_who_is_busy_or_kept_quiet_says_nothing_and_calls_nothing():
    scene = talk("SoundPlayCommand(Victim, 1) SoundPlayCommand(Victim, 1, 'Note', false)")
    scene.lua("HuEnableSoundCommands(Victim, false) SoundPlayCommand(Victim, 1, 'Note')")
    scene.run(1.1)
    assert (scene.heard(), said(scene)) == ([], ["01"])


def test_a_command_has_a_chance_which_one_voice_may_have_its_own_of():
    scene = talk("""function Count() local said = 0
        for _ = 1, 200 do if SoundPlayCommand(Victim, 1) > 0 then said = said + 1 end end
        return said end""")
    counts = []
    for chance in ("-1, 1, 25", "5, 1, 100", "-1, 1, 75"):
        scene.lua(f"SndSetCommandSoundPercent({chance})")
        counts.append(round(scene["Count()"] / 50))
    assert counts == [1, 4, 3]
