import numpy as np
import pytest

from coney.assets.store import SOUND, MemorySource
from coney.assets.types import Sound
from coney.sim.cards import Gaze, Voice
from tests.support.scene import Scene

SECOND = Sound(np.zeros((8000, 1), np.int16), 8000)


def talk(script):
    return Scene(script, sources=[MemorySource({(SOUND, "hello"): SECOND, (SOUND, "bye"): SECOND})])


def voices(scene):
    return list(scene.board.slots(Voice).values())


def test_a_line_plays_at_the_speaker_and_then_calls_back():
    scene = talk("HuSpeak(Victim, 'hello', 'Note', 7)")
    assert voices(scene) == [Voice("hello", 0, (0, 1, 1.8), speaker=1, yields=True)]
    scene.run(0.9)
    assert scene.heard() == []
    scene.run(0.2)
    assert (scene.heard(), len(voices(scene))) == ([[7]], 1)
    scene.run(1)
    assert (scene.heard(), voices(scene)) == ([], [])


def said(scene):
    return [voice.sound for voice in voices(scene)]


def test_a_line_that_is_refused_calls_back_inside_the_call():
    scene = talk("HuSpeak(Victim, 'hello') HuSpeak(Victim, 'bye', 'Note', 1) HuSpeak(Hero, nil, 'Note', 2)")
    scene.lua("HuSpeakNI(NilHandle, 'bye', 'Note', 3)")
    assert (said(scene), scene.heard()) == (["hello"], [[1], [2], [3]])


def test_a_line_that_no_source_has_may_be_repeated_from_its_callback():
    scene = talk("function Again() Note() HuSpeakNI(Hero, 'missing', 'Again') end Again()")
    scene.run(3 / 30)
    assert len(scene.heard()) == 4


def test_a_line_that_another_cuts_off_loses_its_callback():
    scene = talk("HuSpeak(Victim, 'hello', 'Note', 1) HuSpeakNI(Victim, 'bye', 'Note', 2)")
    assert said(scene) == ["bye"]
    scene.run(3)
    assert scene.heard() == [[2]]


@pytest.mark.parametrize(
    ("attempt", "at_once"),
    [
        ("HuSpeakNI(Victim, 'bye', 'Note', 2)", [[2]]),
        ("HuSpeak(Victim, 'bye', 'Note', 2)", [[2]]),
        ("HuShutUp(Victim)", []),
    ],
)
def test_a_firm_line_resists(attempt, at_once):
    scene = talk(f"HuSpeakNI(Victim, 'hello', 'Note', 1) {attempt}")
    assert scene.heard() == at_once
    scene.run(0.9)
    assert (said(scene), scene.heard()) == (["hello"], [])
    scene.run(0.2)
    assert scene.heard() == [[1]]


@pytest.mark.parametrize(
    ("speak", "stop"),
    [("HuSpeak", "HuShutUp(Victim)"), ("HuSpeakNI", "HuShutUp(Victim, true)"), ("HuSpeakNI", "HuDelete(Victim)")],
)
def test_a_line_that_is_stopped_calls_back_on_the_next_tick(speak, stop):
    scene = talk(f"{speak}(Victim, 'hello', 'Note', 1, true, Hero) {stop}")
    assert (scene.heard(), voices(scene), scene.board.slots(Gaze)) == ([], [], {})
    scene.run(1 / 30)
    assert scene.heard() == [[1]]


@pytest.mark.parametrize(
    ("first", "second", "heard"),
    [("HuSpeakNI", "HuSpeak", "hello"), ("HuSpeakNI", "HuSpeakNI", "bye"), ("HuSpeak", "HuSpeak", "bye")],
)
def test_only_a_firm_line_follows_from_the_callback_of_one(first, second, heard):
    scene = talk(f"function Next() {second}(Victim, 'bye') end {first}(Victim, 'hello', 'Next')")
    scene.run(1.2)
    assert said(scene) == [heard]
    scene.lua("HuSpeak(Victim, 'bye')")
    assert said(scene) == ["bye"]


def test_a_speaker_looks_at_his_listener_until_half_a_second_after_the_line():
    scene = talk("HuSpeak(Victim, 'hello', nil, 0, true, Hero)")
    assert scene.board.slots(Gaze) == {1: Gaze(0, 45)}
    scene.run(2.1)
    assert not scene.board.slots(Gaze)


def test_only_the_computers_lines_yield():
    scene = talk("HuSay(Hero, 'hello') HuSay(Victim, 'hello') HuSpeak(Extra(Reds, 5, 5), 'bye', nil, 0, false)")
    assert sorted((voice.speaker, voice.insists, voice.yields) for voice in voices(scene)) == [
        (0, False, False),
        (1, False, True),
        (2, True, False),
    ]


def test_a_human_may_be_forbidden_to_speak():
    scene = talk("HuEnableSpeaking(Victim, nil) HuSay(Victim, 'hello') HuSay(Hero, 'bye')")
    assert [voice.sound for voice in voices(scene)] == ["bye"]


def test_a_dialogue_starts_both_lines_and_calls_back_once():
    scene = talk("HuActionDialog(Hero, 'hello', Victim, 'bye', 'Note')")
    assert sorted((voice.speaker, voice.sound) for voice in voices(scene)) == [(0, "hello"), (1, "bye")]
    scene.run(1.1)
    assert scene.heard() == [[]]
