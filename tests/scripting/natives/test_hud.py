import pytest

from coney.scripting.natives.signature import NIL_HANDLE
from coney.sim import cards
from coney.sim.limits import NOBODY
from tests.support.scene import Scene


def tallies(scene):
    return [(card.label, card.value, card.out_of) for card in scene.board.slots(cards.Tally).values()]


@pytest.mark.parametrize(
    ("show", "card", "hide", "afterwards"),
    [
        ("HideHud()", cards.HudHidden(), "RestoreHud()", None),
        ("HUDTurnOffRadar()", cards.HudOptions(radar=False), "HUDTurnOnRadar()", cards.HudOptions()),
        ("HidePlayerHud()", cards.HudOptions(panel=False), "ShowPlayerHud()", cards.HudOptions()),
        ("HidePlayerHud()", cards.HudOptions(panel=False), "ForceShowPlayerHud(0, true)", cards.HudOptions()),
        ("HUDSetRadarZoomScale(2)", cards.HudOptions(radar_scale=2), "HUDSetRadarZoomScale(1)", cards.HudOptions()),
        (
            "HuForceEnableReticule(Hero, true)",
            cards.HudOptions(rings_forced=True),
            "HuForceEnableReticule(Hero, false)",
            cards.HudOptions(),
        ),
        ("HUDSetObjective(0, 'Run')", cards.Objective("Run", False, 0), "HUDRemoveAllGoalText()", None),
        (
            "HUDSetObjective(0, 'Run') HUDSetObjective(0, nil, 2)",
            cards.Objective("Run", True, 0),
            "HUDSetObjective(0, nil, 1)",
            None,
        ),
        ("SoundLoopMusicTrack('score/fight')", cards.Music("score/fight"), "SoundStopMusicTrack()", cards.Music("")),
        (
            "SndCfgMusicInfo('tune', 2000, 0.5) SoundPlayMusicTrack('tune')",
            cards.Music("tune", 2000, 0.5, loop=False),
            "SoundEnableSystemMusic(true)",
            None,
        ),
        ("SoundEnableSystemMusic(false)", cards.Music(""), "SoundEnableSystemMusic(true)", None),
        ("SoundPlayAmbientTrack('surf')", cards.Ambience("surf"), "SoundStopAmbientTrack()", None),
        ("SoundPauseSound(true)", cards.SoundOptions(paused=True), "SoundPauseSound(false)", cards.SoundOptions()),
        (
            "SoundSetMusicVolume(0.5)",
            cards.SoundOptions(music_volume=0.5),
            "SoundSetMusicVolume(7)",
            cards.SoundOptions(),
        ),
        ("StartRain()", cards.Weather("rain"), "EndRain()", None),
        ("Start3DFog() EndRain()", cards.Weather("mist"), "End3DFog()", None),
        ("StartFog()", cards.Weather("mist"), "EndFog()", None),
        ("StartGarbage()", cards.Weather("litter"), "EndGarbage()", None),
        ("StartRoomSmoke()", cards.Weather("smoke"), "EndRoomSmoke()", None),
    ],
)
def test_a_native_posts_its_card_and_its_opposite_undoes_it(show, card, hide, afterwards):
    scene = Scene(show)
    assert scene.board.get(type(card)) == card
    scene.lua(hide)
    assert scene.board.get(type(card)) == afterwards


def test_sounds_are_cued():
    scene = Scene("SoundPlay2D('bell') SoundPlay('cheer', {1, 2, 3})")
    assert scene.cues(cards.SoundCue) == [cards.SoundCue("bell"), cards.SoundCue("cheer", True, (1, 2, 3))]


def test_announcements_reach_everyone_or_one_player():
    scene = Scene("HUDSetAnnounceMsg(5, '<DISPLAYTIME 1000>Go') Coney.Announce('You', 2000, 2)")
    assert list(scene.board.slots(cards.Announcement, 0).values()) == [cards.Announcement("Go", 30)]
    assert cards.Announcement("You", 60) in scene.board.slots(cards.Announcement, 1).values()


def test_hints_queue_by_priority_and_expire():
    scene = Scene("""
        HUDSetTutorialText("last", 3) HUDSetTutorialText("second", 2)
        HUDSetTutorialText("<DISPLAYTIME 500>first", 1)""")
    assert scene.board.get(cards.Hint).text == "first"
    scene.run(0.6)
    assert scene.board.get(cards.Hint).text == "second"
    scene.lua("HUDSetTutorialText(nil)")
    assert scene["{HUDCheckTutorialText('last'), HUDCheckTutorialText('second') or 0}"] == [1, 0]
    scene.lua("HUDFlushTutorialText(3)")
    assert scene.board.get(cards.Hint) is None


@pytest.mark.parametrize(
    ("add", "remove"),
    [
        ("HUDAddRadarMissionObjective", "HUDDeleteRadarMissionObjective"),
        ("HUDAddSecondaryRadarMissionObjective", "HUDDeleteRadarItem"),
        ("HUDAddRadarObject", "HUDDeleteRadarObject"),
        ("HUDChangeRadarMissionObjective", "HUDDeleteRadarObject"),
        ("Coney.Mark", "HUDDeleteRadarObject"),
    ],
)
def test_radar_marks(add, remove):
    scene = Scene(f"Door = Flag(3, 4) {add}(Door, {{255, 0, 0}}) {add}(Victim, {{255, 0, 0}})")
    marks = scene.board.slots(cards.RadarMark, 0).values()
    assert [(mark.entity, mark.position) for mark in marks] == [(1, (0, 1, 0)), (NOBODY, (3, 4, 0))]
    scene.lua(f"{remove}(Door) HuDelete(Victim)")
    assert not scene.board.slots(cards.RadarMark, 0)


def test_a_human_is_marked():
    assert [mark.entity for mark in Scene("HUDAddRadarHuman(Victim)").board.slots(cards.RadarMark).values()] == [1]


def test_particles_start_stop_and_go():
    scene = Scene("Fire = SpawnParticle('part_Fire_big', {1, 2, 3}) SpawnParticle('part_moths', {0, 0, 0})")
    burning = [cards.Plume("fire", (1, 2, 3), 1)]
    for script, plumes in (("", burning), ("EndParticle(Fire)", []), ("StartParticle(Fire)", burning)):
        scene.lua(script)
        assert list(scene.board.slots(cards.Plume).values()) == plumes
    scene.lua("KillParticle(Fire) StartParticle(Fire)")
    assert not scene.board.slots(cards.Plume)


def test_counter_panels():
    scene = Scene("""
        Loot, Bar = HUDGetNewPH(0, "Loot"), HUDGetNewPH(3, "Heat")
        HUDSetPHValue(Loot, 2, 5) HUDSetPHValue(Loot, 1, 2, true, 0) HUDSetPHValue(Bar, 1, 0.25, true, 500)""")
    assert tallies(scene) == [("Loot", 2, 5), ("Heat", 25, 100)]
    scene.run(0.6)
    scene.lua("HUDReleasePH(Loot)")
    assert tallies(scene) == []
    assert [scene["HUDGetNewPH(0, '')"] for _ in range(5)] == [0, 2, 3, 4, NIL_HANDLE]


def test_bars():
    scene = Scene("HUDEnableBar(3, true, {'a', 'b'}, 2) HUDSetBarPercentage(3, 0.5, 0, 1)")
    scene.lua("HUDSetBarProperty(0, true, {0, 255, 0, 255})")
    assert tallies(scene) == [("a", 100, 100), ("b", 50, 100)]
    assert next(iter(scene.board.slots(cards.Tally).values())).colour == (0, 1, 0)
    scene.lua("HUDEnableBar(3, false) HUDEnableGenBar(true, 'c', 0)")
    assert tallies(scene) == [("c", 0, 100)]


def test_scores_and_head_counts():
    scene = Scene("""
        HUDEnableTextProgress(true, {"us", "them"}, 2) HUDSetTextProgress("them", 7, {255, 0, 0, 255})
        HUDSetNumIndicator(0, true, Blues) Coney.Tally(1, "Wave", 2, 9)""")
    scene.run(0.2)
    assert tallies(scene) == [("us", 0, 0), ("them", 7, 0), ("blues", 1, 0), ("Wave", 2, 9)]
    scene.lua("HUDEnableTextProgress(false) HUDSetNumIndicator(0, false) Coney.Tally(1, nil)")
    assert tallies(scene) == []


def test_the_stopwatch_runs_to_its_target_and_calls_back():
    scene = Scene("W_SetStopWatch(2000, 500, 'Note') W_ShowStopWatch(true, 'Left') W_StartStopWatch(true)")
    assert scene.board.get(cards.Stopwatch) == cards.Stopwatch("Left", 2000, 0, -1)
    scene.run(1)
    assert (scene["W_GetStopWatchTime()"], scene.heard()) == (1000, [])
    scene.run(1)
    assert (scene["W_GetStopWatchTime()"], scene.heard()) == (500, [[]])
    assert scene.board.get(cards.Stopwatch) == cards.Stopwatch("Left", 500, 45, 0)


def test_the_scoreboard_and_graffiti():
    scene = Scene("Coney.Standing(Hero, 3, 1) Coney.Graffiti(Flag(0, 5), 'US', {255, 0, 0}, 0.5)")
    assert scene.board.slots(cards.Standing) == {0: cards.Standing("P1", 3, 1)}
    (tag,) = scene.board.slots(cards.Graffiti).values()
    assert (tag.text, tag.painted, round(tag.position[1])) == ("US", 0.5, 6)
