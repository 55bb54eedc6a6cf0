import pytest

from coney.scripting.lua.errors import LuaError
from coney.scripting.scheduler import MOST_WAITING
from tests.support.scene import Scene


@pytest.mark.parametrize("native", ["doFile", "doInclude"])
def test_a_file_runs_before_the_call_returns(native):
    scene = Scene(f"{native}('chapter') Note('after')", scripts={"chapter": "Note('chapter')"})
    assert scene.heard() == [["chapter"], ["after"]]


def test_a_missing_file_is_reported_once(capsys):
    Scene("doFile('nowhere') doFile('nowhere')")
    assert capsys.readouterr().err == "script error: there is no script named 'nowhere'\n"


def test_a_preloaded_file_runs_after_its_caller_and_before_its_callback():
    scene = Scene("preLoadFile('chapter', 'Note') Note('after')", scripts={"chapter": "Note('chapter')"})
    scene.run(1 / 30)
    assert scene.heard() == [["after"], ["chapter"], []]


def test_scheduled_calls_come_on_time_and_in_order():
    scene = Scene("""
        function Late() Note("late", GetGameTime()) end
        ScheduleFunc("Late", 1000)
        ScheduleFuncArg1("Note", 7.9, 500) ScheduleFuncArg1("Note", Hero, 500)""")
    scene.run(0.4)
    assert scene.heard() == []
    scene.run(1)
    assert scene.heard() == [[7], [scene["Hero"]], ["late", 1000]]


def test_a_call_that_schedules_itself_runs_once_a_tick():
    scene = Scene("function Again() Note() ScheduleFunc('Again', 0) end ScheduleFunc('Again', 0)")
    scene.run(1)
    assert len(scene.heard()) == 30


def test_a_name_is_looked_up_when_it_fires():
    scene = Scene("ScheduleFunc('Menu:go', 0) ScheduleFunc('No.such', 0) Menu = {title = 'x'}")
    scene.lua("function Menu:go() Note(self.title) end")
    scene.run(0.1)
    assert scene.heard() == [["x"]]


def test_flushing_cancels_one_name_or_all():
    scene = Scene("Other = Note ScheduleFuncArg1('Note', 1, 10) ScheduleFuncArg1('Other', 2, 10)")
    scene.lua("FlushScheduledFuncs('Note')")
    scene.run(0.1)
    scene.lua("ScheduleFunc('Other', 10) FlushScheduledFuncs(nil)")
    scene.run(0.1)
    assert scene.heard() == [[2]]


def test_the_schedule_has_a_limit():
    with pytest.raises(LuaError, match=f"more than {MOST_WAITING} calls"):
        Scene("while 1 do ScheduleFunc('Note', 1000) end")


def test_a_tick_enters_scripts_in_the_originals_order():
    scene = Scene(scripts={"file": "Note('file')"})
    scene.lua("""
        function Teller(name) setglobal(name, function() Note(%name) end) return name end
        Coney.On("tick", function() Note("mod") end)
        RegisterUpdate(Teller("update"))
        ScheduleFunc(Teller("schedule"), 0)
        for index = 1, 5 do SetMsgHandler(AddVolumeBox("", 2, {-1, -1, -1}, {2, 2, 2}), 3, Teller("box")) end
        preLoadFile("file")
        SetMsgHandler(Victim, 1, Teller("message")) HuSetDamage(Victim, 5)
        W_SetStopWatch(0, 1, Teller("stopwatch")) W_StartStopWatch(true)""")
    scene.run(1 / 30)
    assert [name for (name,) in scene.heard()] == ["stopwatch", "message", "file", "box", "schedule", "update", "mod"]


def test_the_update_function_gets_each_ticks_length():
    scene = Scene("RegisterUpdate('Note')")
    scene.run(0.1)
    scene.lua("RegisterUpdate(nil)")
    scene.run(0.1)
    assert scene.heard() == [[33], [33], [34]]


def test_the_start_callback_follows_the_files_that_were_asked_for(tmp_path):
    (tmp_path / "a.lua").write_text("SetStartGameCallback('Note') preLoadFile('chapter')")
    assert Scene(mods=tmp_path, scripts={"chapter": "Note('chapter')"}).heard() == [["chapter"], []]


def test_random_covers_both_ends_and_follows_the_seed():
    draws = [Scene("for i = 1, 40 do Note(random(3, 5)) end", seed=seed).heard() for seed in (1, 1, 2)]
    assert {value for (value,) in draws[0]} == {3, 4, 5}
    assert draws[0] == draws[1] != draws[2]


def test_the_releases_fixed_answers():
    scene = Scene()
    assert scene["{GetPlatform(), isRelease(), IsDongleValid(), CreateDongle(), CreateDongleChallengeKey()}"] == [
        *(1, 1, 1, 0, 0)
    ]
    assert scene["{ToInt(2.9), ToInt(-2.9), ToInt(2.99999999999)}"] == [2, -2, 3]


def test_what_does_nothing_in_the_release_does_nothing():
    scene = Scene("HideHud()")
    before = scene.simulation.state_hash(), list(scene.board.standing())
    scene.lua("""
        ShowHud() HUDShowMissionSummaryText() KillHumans() HuClearLook(Hero) HuSetLookPos(Hero) HuSetLookAtTarget(Hero)
        DoorCRCCheck() EnableShadow() SetShadowColor() SetShadowLightOffset() SetGammaRamp() StartFilmGrain()
        SoundSetSoundVolume() FlagNetValidate() CNSEnableMissionInfo()""")
    assert (scene.simulation.state_hash(), list(scene.board.standing())) == before
    assert not scene.match.stubs_called
