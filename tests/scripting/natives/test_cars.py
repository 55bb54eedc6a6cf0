import math

import pytest

from coney.sim.cards import Burst, Dents, Knack, Plume, Tint
from coney.sim.limits import MAX_HUMANS
from coney.sim.simulation import Shared
from tests.support.scene import Scene
from tests.support.street import Street

SIDEWAYS = "{0, 0, 0.70711, 0.70711}"  # its nose is toward -x, and its left side toward -y
BESIDE_THE_DRIVER, BEHIND = "{-0.4, 0.1, 0}, 0", "{3.2, 1.8, 0}, 270"


def parked(script="", hero=BESIDE_THE_DRIVER):
    scene = Scene(f"""Teleport(Victim, {{20, 20, 0}}) Teleport(Hero, {hero})
        Car = CarSpawn('car_osedan', {{0, 1.8, 1}}, {SIDEWAYS}) SetGeneralCarMsgHandler(25, 'Note') {script}""")
    scene.run(0.1)
    return scene


def parts(scene, field="dented"):
    mask = getattr(scene.board.get(Dents, MAX_HUMANS), field)
    return [part for part in range(26) if mask >> part & 1]


def test_a_car_is_solid_can_be_climbed_and_goes_without_trace():
    scene = parked(hero="{-1.9, -1, 0}, 0")
    scene.push(0, 0.6)
    scene.run(2)
    assert (scene.hero.y < 0.88, scene["GetRTTI(Car)"]) == (True, 0x100000)
    scene.tap("triangle", then=1)
    assert scene.hero.z > 0.9
    scene.lua("CarDestroy(Car)")
    assert (scene.simulation.shared.collision, scene.board.slots(Dents)) == (Shared().collision, {})


def test_a_window_goes_at_the_first_blow_and_then_the_door_dents():
    scene = parked()
    scene.tap("square")
    assert (parts(scene), scene.heard()) == ([15], [scene["{Car, Hero, 15, 1}"]])
    assert "glass" in {card.effect for card in scene.board.slots(Burst).values()}
    for _ in range(5):
        assert parts(scene) == [15]
        scene.tap("square")
    assert (parts(scene), scene.heard()) == ([14, 15], [scene["{Car, Hero, 14, 0}"]] * 5)


def test_three_swings_of_a_bat_break_the_boot_and_its_money_falls_out():
    scene = parked("HuPlaceItemInHand(Hero, 'bat') CarPlaceInTrunkOnDetach(Car, NilHandle, 35)", BEHIND)
    for _ in range(3):
        assert scene["InvGetMoney(1)"] == 0
        scene.tap("square", then=1.6)
    scene.lua("Teleport(Hero, {3.1, 1.8, 0})")
    scene.run(0.2)
    assert (parts(scene), scene["InvGetMoney(1)"]) == ([3, 5], 35)


def test_an_object_is_hidden_in_the_boot_until_that_breaks():
    scene = parked("Bat = Thing('bat', 9, 9) CarPlaceInTrunkOnDetach(Car, Bat) CarSetPartDamage(Car, 5, 0.6)", BEHIND)
    assert (parts(scene), scene["At(Bat)"]) == ([5], [9, 9, 0])
    scene.lua("CarSetPartDamage(Car, 5, 0.4)")
    scene.run(0.1)
    scene.tap("triangle", then=2)
    assert scene["HuGetHeldObject(Hero) == Bat"]


def test_a_thrown_brick_and_a_thrown_man_damage_it():
    scene = parked("HuPlaceItemInHand(Hero, 'brick')", "{0, -6, 0}, 0")
    scene.tap("square", then=2)
    assert len(scene.heard()) == 1
    healths = []
    for script in ("", "CarDestroy(Car)"):
        scene = parked(f"Teleport(Victim, {{1.8, -2, 0}}, 180) {script}", "{1.8, -3, 0}, 0")
        scene.tap("circle", then=1.5)
        scene.push(0, 1)
        scene.tap("circle", then=2)
        healths.append(scene.victim.health)
        assert script or parts(scene) == [12]
    assert healths[1] - healths[0] == 100


def test_paint_parts_and_repair():
    scene = parked("CarSetColor(Car, {1, 0.25, 0.5, 1}) CarRemovePart(Car, 18, true) BreakGlassInRadius(Hero, 3)")
    assert scene.board.get(Tint, MAX_HUMANS) == Tint((1, 0.5, 0.25))
    assert (parts(scene), parts(scene, "missing")) == ([6, 7, 15, 17, 19, 21], [18, 19])
    scene.lua("CarRemovePart(Car, 18, false)")
    assert parts(scene, "missing") == [19]
    scene.lua("CarMakeGoodAsNew(Car)")
    assert scene.board.get(Dents, MAX_HUMANS) == Dents()


def test_a_car_can_be_kept_for_one_gang_to_damage():
    scene = parked("CarCanBeDamagedBy(Car, Blues)")
    scene.tap("square")
    assert parts(scene) == []
    scene.lua("CarCanBeDamagedBy(Car, Reds)")
    scene.tap("square")
    assert parts(scene) == [15]


@pytest.mark.parametrize("quiet", [False, True])
def test_an_explosion(quiet):
    scene = parked("Pane = SpawnBreakableGlass(0, {8, 0, 0}, {8, 2, 0}, {8, 0, 2})")
    scene.lua(f"CarExplode(Car, {int(quiet)}) CarExplode(Car)")
    scene.run(0.2)
    assert (len(parts(scene)), scene.victim.health) == (26, scene.victim.max_health)
    assert (scene.hero.max_health - scene.hero.health, scene["GetHitpoints(Pane)"]) == ((0, 1) if quiet else (300, 0))
    assert (scene.heard(), len(scene.board.slots(Plume))) == (
        ([], 0) if quiet else ([scene["{Car, NilHandle, -1, 1}"]], 1)
    )


@pytest.mark.parametrize(("way", "stolen"), [(1, True), (-1, False)])
def test_a_stereo_is_unscrewed_through_the_broken_window(way, stolen):
    scene = parked("CarSpawnRadio(Car) CfgSetSteroTheftHandler('Note') SetGeneralCarMsgHandler(25)")
    scene.tap("triangle")
    assert scene.board.get(Knack, player=0) is None
    scene.tap("square")
    scene.tap("triangle", then=0.2)
    for step in range(100):
        if scene.board.get(Knack, player=0):
            scene.push(math.cos(way * step / 2), math.sin(way * step / 2))
        scene.run(1 / 30)
    assert scene.heard() == [scene["{Hero, Car}"]] * stolen
    assert scene["{InvGetMoney(1), InvNumberOf(11, 1)}"] == [15 * stolen, stolen]


def test_keys_turn_a_screw_though_each_is_let_go_before_the_next():
    scene = parked("CarSpawnRadio(Car)")
    scene.tap("square")
    scene.tap("triangle", then=0.2)
    for way in (0, 1), (-1, 0), (0, -1), (1, 0), (0, 1):
        for stick in way, (0, 0):
            scene.push(*stick)
            scene.run(0.1)
    assert scene.board.get(Knack, player=0).done == 0.25


def test_a_brain_goes_round_a_car():
    street = Street()
    street.add("Runner", "Reds", 0, -4)
    street.lua(f"CarSpawn('car', {{0, 0, 0}}, {SIDEWAYS}) GoalMoveToFlag(Runner, Flag(0, 4), 4, 0, 0, 0.5)")
    assert street.reaches(5, "Runner", (0, 4))


def test_cars_can_come_and_go_for_ever_but_only_so_many_fit():
    scene = Scene(f"for n = 1, 70 do CarDestroy(CarSpawn('car', {{5, 5, 0}}, {SIDEWAYS})) end")
    with pytest.raises(Exception, match="room for 1024 triangles"):
        scene.lua(f"for n = 1, 70 do CarSpawn('car', {{5, 5, 0}}, {SIDEWAYS}) end")
