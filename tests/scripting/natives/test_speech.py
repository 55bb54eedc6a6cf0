import numpy as np

from coney.assets.store import SOUND, MemorySource
from coney.assets.types import Sound
from coney.sim.cards import Voice
from tests.support.scene import Scene

SECOND = Sound(np.zeros((8000, 1), np.int16), 8000)


def talk(script):
    return Scene(script, sources=[MemorySource({(SOUND, "hello"): SECOND, (SOUND, "bye"): SECOND})])


def voices(scene):
    return list(scene.board.slots(Voice).values())


def test_a_line_plays_at_the_speaker_and_then_calls_back():
    scene = talk("HuSpeak(Victim, 'hello', 'Note', 7)")
    assert voices(scene) == [Voice("hello", 0, (0, 1, 1.6))]
    scene.run(0.9)
    assert scene.heard() == []
    scene.run(0.2)
    assert (scene.heard(), len(voices(scene))) == ([[7]], 1)
    scene.run(1)
    assert (scene.heard(), voices(scene)) == ([], [])


def test_a_line_that_cannot_play_calls_back_at_once():
    scene = talk("HuSpeak(Victim, 'hello') HuSpeak(Victim, 'bye', 'Note', 1) HuSpeak(Hero, 'missing', 'Note')")
    scene.run(1 / 30)
    assert (len(voices(scene)), scene.heard()) == (1, [[1], []])


def test_a_line_is_cut_off():
    scene = talk("HuSpeak(Victim, 'hello', 'Note', 1) HuSpeakNI(Victim, 'bye', 'Note', 2)")
    assert [voice.sound for voice in voices(scene)] == ["bye"]
    scene.lua("HuShutUp(Victim)")
    scene.run(1 / 30)
    assert (scene.heard(), voices(scene)) == ([[1], [2]], [])


def test_a_human_may_be_forbidden_to_speak():
    scene = talk("HuEnableSpeaking(Victim, nil) HuSay(Victim, 'hello') HuSay(Hero, 'bye')")
    assert [voice.sound for voice in voices(scene)] == ["bye"]


def test_a_dialogue_takes_both_lines():
    scene = talk("HuActionDialog(Hero, 'hello', Victim, 'bye', 'Note')")
    assert scene.run(3, scene.heard)
    assert (scene.world.tick, [(voice.sound, voice.since) for voice in voices(scene)]) == (60, [("bye", 30)])
