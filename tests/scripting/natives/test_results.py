import pytest

from coney.sim.cards import Intro, Result
from tests.support.scene import Scene


def test_the_intro_counts_down_for_four_seconds():
    scene = Scene("ShowRumbleModeIntro('Note', {'Us', 'Them', 'Brawl'})")
    assert scene.board.get(Intro) == Intro("Brawl", "Us", "Them", 120)
    assert scene.run(5, scene.heard)
    assert scene.world.tick == 120


def test_a_result_silences_messages_and_waits_for_a_new_press():
    scene = Scene("Coney.On('result', Note) Coney.SetWinners(Reds) HUDLaunchRumbleWin('Reds win', 'Easily')")
    assert scene.board.get(Result) == Result("Reds win", "Easily", 0, gang=0)
    scene.lua("SetMsgHandler(Victim, 18, 'Note') HuKill(Victim)")
    scene.tap("cross", then=20)
    assert scene.heard() == [["Reds win", "Easily"]]
    assert scene["GameIsOver()"]
    scene.tap("cross")
    assert scene["{GameIsOver() or 0, Coney.Options().round, HuIsAlive(Victim), HuIsAPlayer(Hero)}"] == [0, 2, 1, 1]
    assert scene.board.get(Result) is None
    assert scene.match.result == {"winner": "Reds win", "reason": "Easily", "tick": 0}


def test_nobody_can_keep_other_players_waiting():
    scene = Scene("HUDLaunchRumbleWin('Draw')", players=2)
    scene.run(16)
    assert scene["Coney.Options().round"] == 2


@pytest.mark.parametrize("native", ["HUDLaunchMissionComplete", "MissionComplete"])
def test_a_finished_mission_is_a_win_and_starts_again_from_the_top(native):
    scene = Scene(f"{native}() HUDLaunchMissionFailed('too late')", checkpoint=3)
    assert scene.board.get(Result) == Result("Mission complete", "", 0, gang=0, human=0)
    assert scene.match.session.checkpoint == 1


def test_a_failed_mission_can_be_retried_by_the_script():
    scene = Scene("HUDSetMissionFailedCallbacks('Note') HUDLaunchMissionFailed('Caught')")
    assert scene.board.get(Result) == Result("Mission failed", "Caught", 0)
    scene.run(4)
    scene.tap("cross")
    assert scene.heard() == [[]]
    assert scene["{GameIsOver() or 0, Coney.Options().round}"] == [0, 1]


def test_a_restart_makes_a_fresh_state():
    scene = Scene("Leftover = Extra(Blues, 5, 5) Coney.Restart()")
    scene.run(0.1)
    assert scene["{Leftover or 0, getn(Coney.Humans())}"] == [0, 2]
