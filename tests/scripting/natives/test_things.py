import math

import pytest

from coney.scripting.natives.signature import NIL_HANDLE
from coney.sim.cards import Tint
from coney.sim.limits import MAX_HUMANS
from tests.support.scene import Scene


def test_an_object_is_made_asked_about_and_destroyed():
    scene = Scene("Crate = ObjSpawn('crate', {5, 5, 0}, {0, 0, 0, 1})")
    assert scene["{GetObjectName(Crate), ObjIsA(Crate, 'crate'), ObjIsA(Crate, 'bat') or 0}"] == ["crate", 1, 0]
    assert scene["GetHitpoints(Crate)"] == scene.simulation.tables.objects["crate"].hit_points
    assert scene["{ObjGetIndex('crate'), ObjGetIndex('piano')}"] == [scene.world.things[0].type, -1]
    scene.lua("ObjDestroy(Crate)")
    assert scene["{ObjIsAlive(Crate) or 0, Thing('piano', 0, 0)}"] == [0, NIL_HANDLE]


def test_a_hand_holds_one_object():
    scene = Scene("Bat = HuPlaceItemInHand(Hero, 'bat')")
    scene.run(0.1)
    assert scene["{HuGetHeldObject(Hero), HuPlaceItemInHand(Hero, 'knife')}"] == scene["{Bat, NilHandle}"]
    scene.lua("HuDropWeapon(Hero)")
    scene.run(2)
    assert scene["{HuGetHeldObject(Hero), ObjIsAlive(Bat), At(Bat)[3] < 0.3}"] == [NIL_HANDLE, 1, 1]


def test_a_tint_goes_with_its_owner():
    scene = Scene("Bat = Thing('bat', 5, 5) ObjColor(Bat, {255, 0, 0, 255}) HuColor(Victim, {0, 0, 255, 255})")
    assert scene.board.slots(Tint) == {1: Tint((0, 0, 1)), MAX_HUMANS: Tint((1, 0, 0))}
    scene.lua("ObjDestroy(Bat) HuDelete(Victim)")
    assert not scene.board.slots(Tint)


@pytest.mark.parametrize(
    ("script", "question", "expected"),
    [
        ("GiveMoney(30, 1) TakeMoney(10, 1)", "{InvGetMoney(1), HuGetMoney(Hero), InvNumberOf(2, 1)}", [20, 20, 20]),
        ("InvSetMoney(99999, 1)", "InvGetMoney(1)", 9999),
        ("InvSetMoney(5, 1) TakeMoney(10, 1)", "InvGetMoney(1)", 0),
        ("InvGiveRevive(20, 1)", "InvNumberRevives(1)", 9),
        ("InvSetSpraycanCharges(3, 1)", "InvGetSpraycanCharges(1)", 3),
        ("InvGiveSkeletonKey(2, 1)", "{InvNumberSkeletonKeys(1), InvNumberSkeletonKeys(2)}", [2, 0]),
        ("InvGiveItem(10, 1, 1)", "{InvPlayerHasItem(10, 1), InvPlayerHasItem(11, 1) or 0}", [1, 0]),
        ("GangSetMoney(Blues, 12) HuSetMoney(Hero, 4)", "{HuGetMoney(Victim), InvGetMoney(1)}", [12, 4]),
    ],
)
def test_what_players_carry(script, question, expected):
    assert Scene(script)[question] == expected


def test_flash_that_a_script_gives_heals():
    scene = Scene("HuDelete(Victim) InvGiveRevive(1, 1) HuSetHealthPercent(Hero, 10)")
    scene.tap("right", then=3)
    assert scene["{InvNumberRevives(1), HuGetHealthPercent(Hero) > 10}"] == [0, 1]


def test_a_change_of_money_is_reported():
    assert Scene("CfgMoneyCallback('Note') GiveMoney(5, 1)").heard() == [[0, 5]]


def test_objects_in_a_radius_break():
    scene = Scene("Near, Far = Thing('crate', 5, 5), Thing('crate', 9, 5) SetMsgHandler(Near, 2, 'Note')")
    scene.lua("BreakObjectsInRadius(Flag(4, 5), 2)")
    scene.run(0.1)
    assert scene["{ObjIsAlive(Near) or 0, ObjIsAlive(Far)}"] == [0, 1]
    assert scene.heard() == [scene["{Near, NilHandle}"]]


def test_a_zone_takes_its_objects_with_it():
    scene = Scene("ObjEnableZone(3, true) Bat = ObjSpawn('bat', {5, 5, 0}, {0, 0, 0, 1}, 0, 3)")
    assert scene["{ObjIsZoneEnabled(3), ObjIsAlive(Bat)}"] == [1, 1]
    scene.lua("ObjEnableZone(3, false)")
    assert scene["{ObjIsZoneEnabled(3) or 0, ObjIsAlive(Bat) or 0}"] == [0, 0]


@pytest.mark.parametrize(
    ("rotation", "degrees"),
    [
        ("{0, 0, 0, -1}", (0, 0, 0)),
        ("{0, 0, 1, 1}", (90, 0, 0)),
        ("{0, 0.5, 0, 0.866025}", (0, 0, 60)),
        ("{0.5, 0.5, 0.5, 0.5}", (90, 90, 0)),
        ("nil", (0, 0, 0)),
    ],
)
def test_an_object_lies_at_any_rotation(rotation, degrees):
    scene = Scene(f"ObjSpawn('bat', {{5, 5, 0}}, {rotation})")
    scene.run(0.5)
    thing = scene.world.things[0]
    assert tuple(round(math.degrees(angle)) for angle in (thing.heading, thing.pitch, thing.roll)) == degrees


def test_an_object_is_spawned_with_a_tint_that_no_later_one_inherits():
    scene = Scene(f"ObjSpawn('money', {{0, 0, 0}}, nil, -1, 0, 0, {0xFF3300FF}) Thing('bat', 5, 5)")
    assert scene.board.slots(Tint) == {MAX_HUMANS: Tint((1, 0.2, 0))}
    scene.run(0.5)
    assert not scene.board.slots(Tint)


@pytest.mark.parametrize(("kind", "data"), [("dyn_key", 13), ("dyn_key_b", 13), ("dyn_powercuffs", 14)])
def test_keys_and_power_cuffs_are_withheld_until_they_are_unlocked(kind, data):
    scene = Scene(
        f"CfgObj('{kind}') UM_SetUnlockable(0, 1, 0, 0, 6, 0, {data}) UM_SetUnlockable(1, 2, 0, 0, 6, 0, {27 - data})"
    )
    scene.lua("UM_Unlock(2, 0, 0)")
    assert scene[f"Thing('{kind}', 5, 5) == NilHandle"]
    assert scene[f"GetObjectName(HuPlaceItemInHand(Hero, '{kind}'))"] == kind
    scene.lua("UM_Unlock(1, 0, 0)")
    assert scene[f"GetObjectName(Thing('{kind}', 5, 5))"] == kind
