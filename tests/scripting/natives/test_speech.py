import numpy as np

from coney.assets.store import SOUND, MemorySource
from coney.assets.types import Sound
from coney.sim.cards import SoundCue
from tests.support.scene import Scene

SECOND = Sound(np.zeros((8000, 1), np.int16), 8000)


def talk(script):
    return Scene(script, sources=[MemorySource({(SOUND, "hello"): SECOND, (SOUND, "bye"): SECOND})])


def test_a_line_plays_at_the_speaker_and_then_calls_back():
    scene = talk("HuSpeak(Victim, 'hello', 'Note', 7)")
    assert scene.cues(SoundCue) == [SoundCue("hello", True, (0, 1, 1.6))]
    scene.run(0.9)
    assert scene.heard() == []
    scene.run(0.2)
    assert scene.heard() == [[7]]


def test_a_line_that_cannot_play_calls_back_at_once():
    scene = talk("HuSpeak(Victim, 'hello') HuSpeak(Victim, 'bye', 'Note', 1) HuSpeak(Hero, 'missing', 'Note')")
    scene.run(1 / 30)
    assert (len(scene.cues(SoundCue)), scene.heard()) == (1, [[1], []])


def test_a_line_is_cut_off():
    scene = talk("HuSpeak(Victim, 'hello', 'Note', 1) HuSpeakNI(Victim, 'bye', 'Note', 2) HuShutUp(Victim)")
    scene.run(1 / 30)
    assert scene.heard() == [[1], [2]]


def test_a_dialogue_takes_both_lines():
    scene = talk("HuActionDialog(Hero, 'hello', Victim, 'bye', 'Note')")
    assert scene.run(3, scene.heard)
    assert (scene.world.tick, [cue.sound for cue in scene.cues(SoundCue)]) == (60, ["hello", "bye"])
