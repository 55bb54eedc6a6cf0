import pytest

from coney.scripting.lua.errors import LuaError
from coney.scripting.natives.signature import NIL_HANDLE
from coney.sim.limits import MAX_HUMANS
from coney.sim.seen import State
from tests.support.scene import Scene


def test_a_new_human_can_be_asked_about_at_once():
    scene = Scene("New = HuCreate('Ash', 1001, {3, 5, 0}, 0, nil, 0, Blues)")
    assert scene["{IsAHuman(New), HuIsAlive(New), HuGetCharType(New), HuGetGangType(New)}"] == [1, 1, 1001, 19]
    assert scene["{HuFind('Ash'), HuGet(2), HuGetGang(New)}"] == scene["{New, New, Blues}"]
    assert scene["GetDistanceTweenHumans(New, Victim)"] == 5
    scene.lua("HuSetName(New, 'Fox')")
    assert scene["{GetName(New), HuFind('Ash')}"] == ["Fox", NIL_HANDLE]
    assert scene["{HuGetGang(NilHandle), HuGetGangType(NilHandle)}"] == [65535, 65535]


def test_an_unknown_character_is_an_error_and_a_full_level_is_not():
    scene = Scene()
    with pytest.raises(LuaError, match="HuCreate: there is no character of type 7"):
        scene.lua("HuCreate('a', 7, {0, 0, 0})")
    scene.lua(f"for i = 1, {MAX_HUMANS} do Last = Extra(Blues, 9, 9) end")
    assert scene["{getn(Coney.Humans()), Last}"] == [MAX_HUMANS, NIL_HANDLE]


@pytest.mark.parametrize("native", ["HuDelete", "HuExitWorld"])
def test_a_removed_human_sends_no_message(native):
    scene = Scene(f"GangSetMsgHandler(Blues, 18, 'Note') {native}(Victim)")
    scene.run(0.2)
    assert scene["Coney.Humans()"] == scene["{Hero}"]
    assert scene.heard() == []


@pytest.mark.parametrize(
    ("down", "up"),
    [("HuKill(Victim)", "HuRevive(Victim)"), ("HuSetConscious(Victim, false)", "HuSetConscious(Victim, true)")],
)
def test_knocking_out_and_reviving(down, up):
    scene = Scene(f"SetMsgHandler(Victim, 18, 'Note') SetMsgHandler(Victim, 19, 'Note') {down}")
    scene.run(3)
    assert scene["{HuIsDead(Victim), HuIsProne(Victim), HuGetHealthPercent(Victim)}"] == [1, 1, 0]
    scene.lua(up)
    scene.run(0.1)
    assert scene["{HuIsAlive(Victim), HuIsProne(Victim) or 0, HuGetHealthPercent(Victim)}"] == [1, 0, 100]
    assert scene.heard() == [scene["{Victim, NilHandle}"]] * 2


def test_only_the_computers_fallen_are_culled():
    scene = Scene("Other = Extra(Blues, 5, 5) HuKill(Victim) HuKill(Hero)")
    scene.run(4)
    assert scene["{CullCorpses(), CullCorpses() or 0}"] == [1, 0]
    assert scene["Coney.Humans()"] == scene["{Hero, Other}"]


def test_health():
    scene = Scene("HuSetMaxHealth(Victim, 400) HuSetDamage(Victim, 100, Hero) SetMsgHandler(Victim, 1, 'Note')")
    scene.run(0.1)
    assert scene.heard() == [scene["{Victim, Hero, 100}"]]
    assert scene["HuGetHealthPercent(Victim)"] == 75
    for call, health in (("HuSetHealth(Victim, 9999)", 400), ("HuSetHealthPercent(Victim, 10)", 40)):
        scene.lua(call)
        assert scene.victim.health == health
    scene.lua("HuSetHealthPercent(Victim, 0)")
    assert scene.victim.health == 400


def test_rage_is_filled_started_and_ended():
    scene = Scene("CfgRageHandlers('Note', 'Note', 'Note') HuSetFullRage(Hero)")
    full = scene.hero.rage
    scene.run(1 / 30)
    scene.tap("l1", "r1")
    assert scene.hero.raging
    assert scene.run(60, lambda: not scene.hero.raging)
    assert scene.heard() == scene["{{Hero, 1}, {Hero}}"]
    scene.lua("HuSetRageFrac(Hero, 0.99)")
    assert scene.hero.rage == pytest.approx(0.99 * full)
    scene.lua("TeleportToFlag(Hero, Flag(0, 0))")
    scene.tap("square")
    assert scene.heard() == scene["{{Hero, 1}}"]


def test_rage_by_script_lasts_and_can_be_ended():
    scene = Scene("HuSetRageMode(Hero, true)")
    scene.run(2)
    assert scene.hero.raging
    scene.lua("HuSetRageMode(Hero, false)")
    assert (scene.hero.raging, scene.hero.rage) == (0, 0)


def test_a_grab_is_seen_and_ended():
    scene = Scene()
    assert scene["{HuIsGrabbed(Victim) or 0, HuAreActionsBlocked(Victim) or 0, HuInCombat(Hero) or 0}"] == [0, 0, 0]
    scene.tap("square", then=0.3)
    assert scene["HuInCombat(Hero)"]
    scene.run(1)
    scene.tap("circle")
    assert scene["{HuIsGrabbed(Victim), HuAreActionsBlocked(Victim)}"] == [1, 1]
    scene.lua("HuSetNormalMode(Victim)")
    scene.run(1.5)
    assert (scene.hero.state, scene.victim.state) == (State.FREE, State.FREE)


def test_a_player_moves_between_humans():
    scene = Scene("Far, Near = Extra(Reds, 9, 0), Extra(Reds, 3, 0)")
    assert scene["{HuGetPlayer(1) == Hero, HuIsAPlayer(Hero), HuGetHUD(Hero), HuGetHUD(Far)}"] == [1, 1, 0, NIL_HANDLE]
    assert scene["HuSwitchPlayer(Hero) == Near and HuGetPlayer(1) == Near and not HuIsAPlayer(Hero)"]
    scene.lua("SwapPlayerControl(Near, Victim)")
    assert scene.body() == scene.victim
    assert scene["HuSwitchPlayer(Victim)"] == NIL_HANDLE
    scene.lua("Coney.GiveHuman(1, nil)")
    assert scene.body() is None


def test_a_human_waits_for_the_player_who_is_to_have_him():
    scene = Scene("Second = HuCreate('ash', 1000, {5, 5, 0}, 0, nil, 2, Reds) SetMultiplayerCallback('Note')")
    assert not scene["HuIsAPlayer(Second)"]
    player = scene.join()
    assert scene["HuGetPlayer(2) == Second"]
    scene.match.leave(player)
    assert not scene["HuIsAPlayer(Second)"]
    assert scene.heard() == [[scene["Second"], 1], [scene["Second"], None]]


def test_anim_callbacks_fire_until_they_are_removed():
    scene = Scene("AddAnimCallback(Victim, 595, 'Note') AddAllAnimCallback(596, 'Note')")
    for call in ("Coney.Play(Hero, 595) Coney.Play(Victim, 595)", "Coney.Play(Hero, 596)"):
        scene.lua(call)
        scene.run(0.1)
    assert scene.heard() == scene["{{Victim, 595}, {Hero, 596}}"]
    scene.lua("DelAnimCallback(Victim, 595) DelAnimCallback(NilHandle, 596)")
    scene.lua("Coney.Play(Hero, 596) Coney.Play(Victim, 595)")
    scene.run(0.1)
    assert scene.heard() == []


def test_pad_commands_are_reported_even_when_forbidden():
    scene = Scene("PadSetHandlerEx('Note') EnableCommands(Hero, 0)")
    scene.tap("square")
    assert scene.heard() == [scene["{Hero, 15, 1}"]]
    assert scene.world.hits == 0


def test_a_button_is_reported_once_a_press():
    scene = Scene("PadSetHandler(0, 256, 'Note')")
    scene.tap("square")
    scene.pad.buttons = 256
    scene.run(1)
    assert scene.heard() == [[]]


def test_the_tutorial_hears_a_players_blows_on_enemies():
    scene = Scene("HUDSetTutorialCallback('Note')")
    scene.tap("square")
    scene.lua("GangMakeFriends(Reds, Blues)")
    scene.tap("square")
    assert scene.heard() == [scene["{12, Hero}"]]


def test_a_message_goes_to_the_human_and_then_to_his_gang():
    scene = Scene("""
        Extra(Blues, 9, 9) SetMsgHandler(Victim, 16, "Note") SetMsgHandler(Victim, 18, "Note")
        GangSetMsgHandler(Blues, 18, "Note") HuSetHealth(Victim, 1)""")
    scene.tap("square")
    assert scene.heard() == scene["{{Victim, Hero, 12}, {Victim, Hero}, {Victim, Hero, 1}}"]
    scene.lua("GangClearHandlers(Blues) HuKill(Coney.Humans(Blues)[2])")
    scene.run(0.2)
    assert scene.heard() == []


def test_locked_rage_does_not_run_down():
    scene = Scene("HuSetLockedRage(Hero, true) HuSetFullRage(Hero) HuSetFullRage(Victim)")
    full = scene.hero.rage, scene.victim.rage
    scene.run(20)
    assert (scene.hero.rage == full[0], scene.victim.rage < full[1]) == (True, True)


def test_a_player_is_described():
    scene = Scene()
    scene.join("1001")
    assert scene["Coney.Player(1)"] == {"name": "P1", "human": scene["Hero"]}
    assert scene["{Coney.Player(2), Coney.Player(3) or 0}"] == [{"name": "P2", "character": 1001}, 0]
