import math

import numpy as np
import pytest

from coney.assets.store import LEVEL, SCRIPT, MemorySource
from coney.assets.types import Level, LinkKind, PathGraph
from coney.scripting.natives.signature import NIL_HANDLE
from coney.sim.cards import Burst, Knack, Prompt, SoundCue
from coney.sim.limits import MAX_HUMANS
from tests.support.arena import Arena
from tests.support.blockout import Blockout
from tests.support.scene import Scene
from tests.support.street import Street

UPRIGHT = "{0, 0, 0, 1}"


def doorway(kind="door", script="", y=1.2):
    """The door is across the hero's way."""
    half = {"double_door": 1.2, "shutter": 1.5, "barrier": 1.2}.get(kind, 0.6)
    return Scene(f"HuDelete(Victim) Door = SpawnDoor('{kind}', {{{half}, {y}, 0}}, {UPRIGHT}) {script}")


def gets_through(scene):
    scene.lua("Teleport(Hero, {0, 0, 0}, 0)")
    scene.push(0, 1)
    scene.run(1)
    scene.push(0, 0)
    return scene.hero.y > 2


def leaf(scene, side="Left"):
    return scene.world.things[(int(scene[f"Get{side}DoorHandle(Door)"]) >> 16) - MAX_HUMANS]


def degrees(scene, side="Left"):
    return round(math.degrees(leaf(scene, side).heading))


@pytest.mark.parametrize("kind", ["door", "double_door", "steel_door", "shutter", "dyn_door_of_a_disc_not_here"])
def test_a_door_stops_walkers_and_sight_only_while_it_is_shut(kind):
    scene = doorway(kind)
    for command, is_open in (("", False), ("OpenDoor(Door)", True), ("CloseDoor(Door)", False)):
        scene.lua(f"Teleport(Hero, {{0, 0, 0}}) {command}")
        scene.run(1.6)
        assert scene.simulation.is_in_sight((0, 0, 1), (0, 3, 1)) == is_open
        assert (gets_through(scene), bool(scene["IsDoorOpen(Door)"])) == (is_open, is_open)


def test_leaves_swing_as_mirror_images_and_the_way_clears_after_half_a_second():
    scene = doorway("double_door", "DoorOpenDegree(Door, -90)")
    assert [cue.sound for cue in scene.cues(SoundCue)] == ["door_open"]
    scene.run(0.4)
    assert (degrees(scene), degrees(scene, "Right"), scene["IsDoorOpen(Door)"]) == (-90, -90, None)
    scene.run(0.15)
    assert scene["IsDoorOpen(Door)"]
    assert doorway()["GetRightDoorHandle(Door)"] == NIL_HANDLE


def test_a_shutter_rises():
    scene = doorway("shutter", "OpenDoor(Door)")
    scene.run(2)
    assert (leaf(scene).z, degrees(scene)) == (pytest.approx(2.4), 0)


@pytest.mark.parametrize("native", ["DoorOpen", "OpenDoorAnimated"])
@pytest.mark.parametrize(("y", "angle"), [(1.2, -170), (-1.2, 170)])
def test_a_door_opens_away_from_whoever_opens_it(native, y, angle):
    scene = doorway("steel_door", f"{native}(Door, Hero)", y)
    scene.run(1.5)
    assert degrees(scene) == angle


def test_the_action_button_works_a_door_and_the_bat_stays_in_hand():
    scene = doorway(script="Bat = HuPlaceItemInHand(Hero, 'bat')")
    for prompt, angle in (("Open", -170), ("Close", 0)):
        assert [card.text for card in scene.board.slots(Prompt).values()] == [f"{{triangle}} {prompt}"]
        scene.tap("triangle")
        assert degrees(scene) == angle
    assert scene["HuGetHeldObject(Hero) == Bat"]


def test_a_steel_door_ignores_hands_and_blows():
    scene = doorway("steel_door", y=0.9)
    for button in ("triangle", "cross", "cross", "cross"):
        scene.tap(button)
    assert not gets_through(scene)


def test_two_blows_kick_a_door_open():
    scene = doorway(script="SetMsgHandler(Door, 1, 'Note')", y=1)
    scene.tap("square")
    assert (scene["GetHitpoints(Door)"], scene.heard()) == (4, [scene["{Door, Hero, 4}"]])
    scene.tap("square")
    assert (degrees(scene), gets_through(scene)) == (-170, True)


def test_a_barrier_never_opens_and_breaks_under_three_blows():
    scene = doorway("barrier", "SetMsgHandler(Door, 2, 'Note') OpenDoor(Door) Leaf = GetLeftDoorHandle(Door)", 1)
    for _ in range(3):
        assert (scene["ObjIsAlive(Door)"], scene.heard()) == (1, [])
        scene.tap("square")
    assert scene.heard() == [scene["{Door, Hero}"]]
    assert {card.effect for card in scene.board.slots(Burst).values()} == {"splinters"}
    assert (scene["ObjIsAlive(Leaf)"], gets_through(scene)) == (None, True)


@pytest.mark.parametrize(
    "script",
    [
        "DisableDoorCollision(Door)",
        "ObjDestroy(Door)",
        "BreakObjectsInRadius(Hero, 2)",
        "ObjectChangeState(Door, 10) ObjectChangeState(Door, 11) ObjectChangeState(Door, 2)",
    ],
)
def test_other_ways_to_clear_a_doorway(script):
    scene = doorway(script=script)
    scene.run(0.6)
    assert gets_through(scene)


def test_a_locked_door_keeps_the_angle_that_it_is_given():
    scene = doorway(script="SetDoorPickable(Door) OpenDoor(Door) DoorOpen(Door, Hero) DoorOpenDegree(Door, 60)")
    scene.run(1)
    assert degrees(scene) == 0
    scene.lua("SetDoorPickable(Door, false) DoorOpen(Door, Hero)")
    scene.run(1)
    assert degrees(scene) == 60


def test_the_camera_can_be_let_through_a_door():
    scene = doorway(script="CamGhostDoor(Door)")
    assert [switches & 0x200 for switches in scene.simulation.shared.collision.switches] == [0x200] * 2


def at_a_lock():
    handlers = "".join(
        f"function {name}(who, door) Note('{name}', who == Hero and door == Door) end " for name in "SLPM"
    )
    scene = doorway(
        "steel_door",
        handlers + "SetDoorPickable(Door) CfgSetLockPickHandler('S', 'L', 'P') CfgSetLockPickStageFailHandler('M')",
    )
    scene.tap("triangle", then=0.2)
    return scene


def stop_the_pin(scene, at):
    dial = scene.board.get(Knack, player=0)
    while abs(math.remainder(math.pi + dial.point[0] * (scene.world.tick - 1 - dial.since) - at, math.tau)) > 0.2:
        scene.run(1 / 30)
    scene.tap("cross", then=0.1)


def test_three_pins_in_a_row_pick_a_lock():
    scene = at_a_lock()
    for angle in (0, 1.2, 0, 0.5, -0.5):
        assert not scene["IsDoorOpen(Door)"]
        stop_the_pin(scene, angle)
    scene.run(0.6)
    assert scene.heard() == [["S", 1], ["M", 1], ["P", 1]]
    assert (scene.board.get(Knack, player=0), gets_through(scene)) == (None, True)


@pytest.mark.parametrize("ending", ["triangle", "SetDoorPickable(Door, false)", "HuKill(Hero)", "ObjDestroy(Door)"])
def test_a_lock_is_left_unpicked(ending):
    scene = at_a_lock()
    traits = Scene().hero.traits
    scene.tap(ending) if ending == "triangle" else (scene.lua(ending), scene.run(0.5))
    assert scene.heard() == [["S", 1], ["L", 1]]
    assert (scene.board.get(Knack, player=0), scene.hero.traits) == (None, traits)


def test_cuffs_end_the_picking_of_a_lock():
    scene = at_a_lock()
    scene.lua("HuSetArrested(Hero, true)")
    scene.run(0.2)
    assert (scene.heard(), scene.board.get(Knack, player=0)) == ([["S", 1], ["L", 1]], None)


@pytest.mark.parametrize("command", ["ObjHide(Door)", "Teleport(Door, {9, 9, 0})"])
def test_a_door_is_not_parted_from_its_triangles(command, capsys):
    scene = doorway(script=command)
    scene.run(0.2)
    assert not gets_through(scene)
    assert "stays where it was made" in "".join(capsys.readouterr())


def walled(gaps):
    """A wall along y = 0, with doorways 1.2 m wide at these x."""
    blockout, edges = Blockout(16), [-16, *(x + side for x in gaps for side in (-0.7, 0.7)), 16]
    for west, east in zip(edges[::2], edges[1::2], strict=True):
        blockout.box((west, -0.1, 0), (east, 0.1, 4))
    return Street(blockout)


@pytest.mark.parametrize(("kind", "gaps"), [("door", [0]), ("barrier", [0]), ("steel_door", [0, 9])])
def test_a_brain_kicks_through_what_gives_and_goes_round_what_does_not(kind, gaps):
    street = walled(gaps)
    street.add("Runner", "Reds", 0, -5)
    street.lua(f"SpawnDoor('{kind}', {{0.6, 0, 0}}, {UPRIGHT}) GoalMoveToFlag(Runner, Flag(0, 5), 4, 0, 0, 0.5)")
    assert street.reaches(10, "Runner", (0, 5))


def test_a_restart_takes_doors_and_their_triangles_away():
    scene = doorway()
    scene.simulation.restart()
    assert scene.simulation.shared.collision == Scene().simulation.shared.collision
    assert scene.simulation.is_in_sight((0, 0, 1), (0, 3, 1))


def test_scripts_steer_routes_to_and_from_a_doorway():
    nodes = np.array([(0, -1, 0), (0, 1, 0), (9, 0, 0)], np.float32)
    links = np.array([(0, 1), (1, 0), (0, 2), (2, 0), (2, 1), (1, 2)], np.uint32)
    graph = PathGraph(nodes, links, np.array([LinkKind.JUMP] * 2 + [LinkKind.WALK] * 4, np.uint8))
    level = Level("gap", Blockout(20).box((-5, -0.1, 0), (5, 0.1, 4)).collision(), paths=graph)
    arena = Arena("none", "gap", 0, sources=[MemorySource({(LEVEL, "gap"): level, (SCRIPT, "modes/none"): b""})])
    for script, metres in (
        ("DisableDoorLink({0, 0, 0})", 2),
        ("ConvertJumpToDoor({0, 6, 0}) DisableDoorLink({0, 0, 0})", 2),
        ("ConvertJumpToDoor({0, 4, 0}) DisableDoorLink({0, 0, 0})", 18),
        ("EnableDoorLink({1, 1, 0})", 2),
    ):
        arena.lua(script)
        assert round(arena.simulation.minds.route_length((0, -1, 0), (0, 1, 0))) == metres
