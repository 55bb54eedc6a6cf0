import pytest

from coney.scripting.natives.signature import NIL_HANDLE
from coney.sim.cards import Prompt
from tests.support.arena import Arena
from tests.support.blockout import Blockout
from tests.support.scene import Scene

BOX = "Box = AddVolumeBox('box', 0, {10, 10, -1}, {4, 2, 3})"


def test_flags_are_found_and_moved():
    scene = Scene("A = AddFlag('a', {1, 2, 3}, 0) B = AddFlag('a', {0, 0, 0}, 0)")
    assert scene["{FindFlag('a') == A, FindFlag('A'), GetName(A), GetFlagPos(A).z}"] == [1, NIL_HANDLE, "a", 3]
    scene.lua("SetFlagPos(A, {4, 5, 6})")
    assert scene["At(A)"] == [4, 5, 6]
    assert scene["At(FindFlag('door'))"] == [5, 6, 0]


def test_places_and_kinds_of_handles():
    scene = Scene(f"{BOX} Bat = Thing('bat', 3, 4)")
    assert scene["{HuGetPosition(Victim).y, GetPosition(Bat).x, GetPosition(Box).x}"] == [1, 3, 12]
    assert scene["At(NilHandle)"] == [0, 0, 0]
    assert scene["GetFlagPos(NilHandle)"] is None
    handles = "Hero", "Bat", "Flag(0, 0)", "Box", "CamSetupFollow()", "12345"
    assert [scene[f"GetRTTI({handle})"] for handle in handles] == [0x60, 8, 0x80, 0x100, 0x200, 0]
    assert scene["{TestDistance(Hero, Bat, 5.01), TestDistance(Hero, Bat, 5) or 0}"] == [1, 0]


def test_flags_turn_clockwise_and_new_humans_anticlockwise():
    scene = Scene("TeleportToFlag(Hero, Flag(5, 5, 90)) New = HuCreate('new', 1000, {9, 9, 0}, 90, nil, 0, -1)")
    assert scene["{At(Hero), HuGetHeading(Hero), HuGetHeading(New)}"] == [[5, 5, 0], 90, 270]


def test_a_teleport_keeps_the_heading_unless_told_and_finds_the_ground():
    scene = Scene("Bat = Thing('bat', 3, 4) Teleport(Victim, {7, 8, 0.4}, -1) Teleport(Bat, {1, 2, 0}, 0)")
    assert scene["{At(Victim), HuGetHeading(Victim), At(Bat)}"] == [[7, 8, 0], 180, [1, 2, 0]]


def test_a_human_is_brought_beside_another():
    arena = Arena("explore")
    arena.lua("Hero, Victim = HuGet(0), HuGet(1) Teleport(Hero, {10, 10, 0}) HuTeleportNearHuman(Victim, Hero)")
    assert 0.7 < arena.lua("GetDistanceTweenHumans(Hero, Victim)") < 4


def test_a_wall_can_be_taken_out_of_the_way():
    scene = Scene("HuDelete(Victim)", Blockout(40).box((-5, 2, 0.1), (5, 3, 5)))
    scene.push(0, 1)
    scene.run(1.5)
    assert scene.hero.y < 2
    scene.lua("ChangeCollision(AddVolumeBox('', 3, {-6, 1, 0.05}, {12, 3, 6}), false)")
    scene.run(1.5)
    assert (scene.hero.y > 4, scene.hero.z) == (True, 0)


def test_a_path_holds_its_flags():
    scene = Scene("A, B = Flag(1, 1), Flag(2, 2) Path = AddPath('path', {A, B})")
    assert scene.lua("Path").content == (scene["A"], scene["B"])


def test_a_box_can_be_turned():
    scene = Scene(f"{BOX} Teleport(Hero, {{13.5, 11, 0}}) Teleport(Victim, {{12, 12.5, 0}})")
    inside = "{IsInsideBox(Box, Hero) or 0, IsInsideBox(Box, Victim) or 0}"
    assert scene[inside] == [1, 0]
    scene.lua("RotateVolumeBox(Box, 0, -1, 1, 0)")
    assert scene[inside] == [0, 1]
    assert scene["AddVolumeBox('refused', 1, {0, 0, 0}, {1, 1, 1})"] == NIL_HANDLE


WATCH = """
function Watch(object)
  for message, name in {[3] = "entered", [4] = "left", [5] = "inside"} do
    setglobal(name, function(self, human) Note(%name, GetName(human)) end)
    SetMsgHandler(object, message, name)
  end
end
"""


@pytest.mark.parametrize(
    ("make", "switch"),
    [
        (BOX, "EnableVolumeBox"),
        (
            "Box = Flag(12, 11) TriggerSphereCfg(Box, true, 0.1, 0) TriggerSphereSetRadius(Box, 2)",
            "TriggerSphereEnable",
        ),
    ],
)
def test_boxes_and_spheres_tell_who_enters_stays_and_leaves(make, switch):
    scene = Scene(f"{WATCH} {make} Watch(Box) Teleport(Victim, {{11, 11, 0}})")
    scene.run(1.4)
    assert scene.heard() == [["entered", "victim"], ["inside", "victim"]]
    scene.lua(f"{switch}(Box, false)")
    scene.run(1.4)
    assert scene.heard() == []
    scene.lua(f"{switch}(Box, true)")
    scene.run(0.2)
    scene.lua("HuKill(Victim)")
    scene.run(0.3)
    assert scene.heard() == [["entered", "victim"], ["left", "victim"]]


def test_a_players_box_ignores_the_computers_humans():
    scene = Scene(f"{WATCH} Watch(AddVolumeBox('box', 2, {{-5, -5, -1}}, {{10, 10, 3}}))")
    scene.run(0.2)
    assert scene.heard() == [["entered", "P1"]]


def test_a_prompt_shows_and_triangle_answers_it_only_within_reach():
    scene = Scene("HuDelete(Victim) Door = Flag(0, 3) SetMsgHandlerEx(Door, 0, 'Note', '<B>Open')")
    assert [card.text for card in scene.board.slots(Prompt).values()] == ["Open"]
    scene.tap("triangle")
    scene.lua("Teleport(Hero, {0, 2.2, 0})")
    scene.tap("triangle")
    assert scene.heard() == [scene["{Door, Hero}"]]
    scene.lua("SetMsgHandler(Door, 0, nil)")
    assert not scene.board.slots(Prompt)


def test_a_box_hears_of_what_is_broken_from_inside_it():
    scene = Scene("""
        HuDelete(Victim) Crate = Thing("crate", 0, 1) Box = AddVolumeBox("box", 0, {-1, -1, -1}, {2, 1.5, 3})
        SetMsgHandler(Box, 6, "Note") SetMsgHandler(Crate, 2, "Note")""")
    for _ in range(8):
        scene.tap("square")
    assert sorted(scene.heard(), key=len) == scene["{{Crate, Hero}, {Hero, Box, Crate}}"]
    assert scene["ObjIsAlive(Crate)"] is None


def test_markers_become_flags_and_boxes():
    scene = Scene("Pen = Coney.Markers('pen')[1] Teleport(Victim, {11, 11, 0})")
    assert scene["{Coney.Markers('none'), At(Coney.Markers('door')[1])}"] == [[], [5, 6, 0]]
    assert scene["Coney.BoxSize(Pen)"] == {"x": 4, "y": 2, "z": 3, "w": 1}
    assert scene["{Coney.HumansAt(Pen), Coney.HumansAt(Flag(0, 1), 1.5)}"] == scene["{{Victim}, {Hero}}"]


@pytest.mark.parametrize(("wall", "noticing"), [(0.1, [0, 1, 2]), (1, [0, 2]), (3, [0])])
def test_a_spheres_mode_says_what_hides_a_man_from_it(wall, noticing):
    scene = Scene("HuDelete(Victim)", Blockout(40).box((-2, 1, 0), (2, 1.2, wall)))
    for mode in range(3):
        scene.lua(f"function Saw{mode}() Note({mode}) end Spot = Flag(0, 2) SetMsgHandler(Spot, 3, 'Saw{mode}')")
        scene.lua(f"TriggerSphereCfg(Spot, true, 3, {mode})")
    scene.run(0.3)
    assert sorted(mode for (mode,) in scene.heard()) == noticing


def test_a_sphere_on_a_shut_door_sees_both_sides():
    scene = Scene(
        "Door = SpawnDoor('door', {0.6, 0.5, 0}) SetMsgHandler(Door, 3, 'Note') TriggerSphereCfg(Door, 1, 2, 1)"
    )
    scene.run(0.3)
    assert scene.heard() == scene["{{Door, Hero}, {Door, Victim}}"]
