"""The menus that scripts open, on the server: with a host to answer, and with none."""

import pytest

from coney.scripting.natives.menus import Menus
from coney.scripting.natives.rumble import SetUp
from coney.sim.cards import ScriptMenu
from tests.support.ps2.playing import Played
from tests.support.scene import Scene

ASK = """function Cancel() Answer = "cancel" end
function Start(arena)
  Answer, Data = arena, {}
  GetRumbleModeData(Data)
  Name = GetRumbleModeGangName(2)
  MenuLoadLevel("level" .. arena)
end
ShowRumbleModeInterface("Cancel", "Start", 0)"""


def choose(match, level, mode, *gangs):
    match.stage.part(Menus).choose_match(SetUp(level, mode, gangs, True, "hard", None))


@pytest.mark.parametrize(("level", "mode"), [("level99", "story"), ("level102", "rumble-duel")])
def test_the_choice_is_the_scripts_to_read_and_to_load(disc_store, level, mode):
    played = Played(disc_store, level, mode, attended=True)
    played.lua(ASK)
    played.run(200)
    assert played.board.get(ScriptMenu).gangs == ("Home Side", "Strays", "Rooks")
    choose(played.match, "level102", "rumble-brawl", "Strays", "Home Side")
    data = [played.lua(f"return Data[{place}]") for place in (2, 3, 4, 5, 6, 15)]
    assert (played.lua("return Answer"), played.lua("return Name"), data) == (102, "Home Side", [14, 5, 2, 0, 228, 32])
    played.run(1)
    assert played.board.get(ScriptMenu) is None
    terms, humans = played.match.sequel.options, played.match.sequel.simulation.world.humans
    assert (terms.level, terms.mode, terms.difficulty) == ("level102", "rumble-brawl", "hard")
    assert sorted(humans["character"][humans["generation"] != 0]) == [30, 30, 30, 32, 40, 224, 225, 226, 227, 228]


def test_a_choice_holds_only_for_its_own_arena(disc_store):
    played = Played(disc_store, "level102", attended=True)
    played.lua("ShowRumbleModeInterface()")
    choose(played.match, "level102", "rumble-brawl")
    played.lua("MenuLoadLevel('level99')")
    played.run(1)
    assert played.match.sequel.options.mode == "story"


def test_a_built_in_level_can_ask_too():
    scene = Scene(ASK, attended=True)
    first, second = scene.simulation.tables.gangs[2:0:-1]
    choose(scene.match, "rooftops", "brawl", first.name, second.name)
    assert scene["{Answer, Name, Data[2], Data[6]}"] == [0, second.name, 14, first.members[0]]
    scene.run(1 / 30)
    assert (scene.match.sequel.options.level, scene.match.sequel.options.gangs) == (
        "rooftops",
        (first.name, second.name),
    )


def test_a_cancelled_set_up_goes_back_to_the_main_menu():
    scene = Scene(f"function Rumble() {ASK} end ShowProfileManager('Rumble', 'Note')", attended=True)
    menus = scene.match.stage.part(Menus)
    menus.choose_match(None)
    assert not scene.board.get(ScriptMenu).is_rumble, "an answer to another menu is passed over"
    menus.choose_story(False)
    assert scene.board.get(ScriptMenu).is_rumble
    menus.choose_match(None)
    assert (scene["Answer"], scene.board.get(ScriptMenu).is_rumble) == ("cancel", False)
    menus.choose_story(True)
    assert (scene.heard(), scene.board.get(ScriptMenu)) == ([[]], None)


@pytest.mark.parametrize(("level", "mode", "answer"), [("level99", "story", "cancel"), ("level102", "rumble-war", 102)])
def test_with_no_host_the_server_keeps_to_its_terms(disc_store, level, mode, answer):
    played = Played(disc_store, level, mode)
    played.lua(ASK)
    played.run(89)
    assert played.lua("return Answer") is None
    played.run(1)
    assert played.lua("return Answer") == answer
    assert (played.match.sequel or played.match).options == played.match.options


@pytest.mark.parametrize(("level", "called"), [("level99", "Story"), ("level102", "Quick")])
def test_with_no_host_the_main_menu_answers_itself(disc_store, level, called):
    played = Played(disc_store, level)
    played.lua("function Story() end function Quick() end ShowProfileManager('Quick', 'Story')")
    played.run(90)
    assert [name for name in played.traced("call") if name in ("Story", "Quick")] == [called]
