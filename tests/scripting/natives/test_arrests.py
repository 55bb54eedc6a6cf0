"""Cuffs, shadows and wounds: the rules that a level or a script switches on."""

import math
from dataclasses import replace

import pytest

from coney.assets.types import SurfaceFlag
from coney.sim.anims import Anim
from coney.sim.inputs import YAW_STEPS, Button, stick_byte
from coney.sim.seen import State
from tests.support.blockout import Blockout
from tests.support.scene import Scene
from tests.support.street import Street


@pytest.mark.parametrize(
    ("script", "arrested"),
    [
        ("", None),
        ("HuGiveCuffs(Hero, 1)", 1),
        ("InvGiveItem(5, 1, 1)", 1),
        ("HuGiveCuffs(Hero, 1) HuSetUnarrestable(Victim, true)", None),
    ],
)
def test_cuffs_go_on_a_mounted_man_when_the_race_is_won(script, arrested):
    scene = Scene(script)
    scene.tap("circle")
    scene.tap("circle", then=2.5)
    scene.tap("r1", then=0)
    for _ in range(160):
        scene.push(0, 1)
        scene.pad.yaw = round(float(scene.hero.race_angle) / math.tau * YAW_STEPS) % YAW_STEPS
        scene.run(1 / 30)
    assert scene["HuIsArrested(Victim)"] == arrested
    if arrested:
        scene.lua("HuSetDamage(Victim, 10)")
        scene.run(0.1)
        assert (scene["InvNumberOf(5, 1)"], scene.victim.max_health - scene.victim.health) == (0, 30)


@pytest.mark.parametrize("flags", [0, SurfaceFlag.SHADOW])
def test_a_man_is_taken_from_behind_out_of_a_shadow(flags):
    scene = Scene(blockout=Blockout(0).box((-9, -9, -1), (9, 9, 0), flags=flags))
    scene.victim.heading = 0
    scene.pad.buttons = Button.L1
    scene.run(0.4)
    scene.pad.buttons |= Button.SQUARE
    scene.run(3)
    assert (bool(scene["HuIsHidden(Hero)"]), scene.victim.health == 0) == (bool(flags), bool(flags))


@pytest.mark.parametrize("woundable", [True, False])
def test_a_woundable_man_crawls_before_he_passes_out(woundable):
    scene, anims = Scene(f"HuSetWoundable(Victim, {str(woundable).lower()}) HuSetDamage(Victim, 100000)"), set()
    scene.run(5, lambda: anims.add(int(scene.victim.anim)))
    assert (Anim.CRAWL in anims, scene.victim.state) == (woundable, State.OUT)


def tackled_by_the_police(player):
    street = Street()
    (street.player if player else street.dummy)("V", "Reds", 0, 0, sturdy=True)
    street.add("Cop", "Blues", 0, 2, heading=180, sturdy=True)
    street.lua("BrSetType(Cop, 1) SetMsgHandler(V, 17, 'Note') BrSetAttackWeight(Cop, 21, 5000)")
    assert street.run(30, lambda: street["Cop"].anim in (Anim.CUFF_STRUGGLE, Anim.CUFF_START))
    return street


def test_the_police_cuff_a_computers_man_at_once_and_then_leave_him():
    street, anims = tackled_by_the_police(player=False), []
    assert street.run(4, lambda: anims.append(int(street["V"].anim)) or street.heard)
    assert list(dict.fromkeys(anims))[:3] == [253, 261, 267]
    assert street.heard == [(street.lua("V"), street.lua("Cop"), 1)]
    assert not street.hits_within(8, "Cop", "V")


@pytest.mark.parametrize("resists", [True, False])
def test_a_player_races_the_police_for_his_freedom(resists):
    street, anims = tackled_by_the_police(player=True), set()

    def struggle():
        street.pad.left_y = stick_byte(-1 * resists)
        street.pad.yaw = round(float(street["V"].race_angle) / math.tau * YAW_STEPS) % YAW_STEPS
        anims.add(int(street["Cop"].anim))

    street.run(8.4, struggle)
    assert (Anim.MOUNT_BREAK in anims, bool(street.lua("HuIsArrested(V)"))) == (resists, not resists)


@pytest.mark.parametrize(("script", "stays"), [("", False), ("HuSetArrested(V, true)", True)])
def test_a_player_with_no_friend_slips_the_cuffs_unless_a_script_keeps_him(script, stays):
    street = tackled_by_the_police(player=True)
    assert street.run(9, lambda: street.heard)
    street.lua(f"HuDelete(Cop) {script}")
    street.run(14.5)
    assert street.lua("HuIsArrested(V)")
    street.run(1)
    assert bool(street.lua("HuIsArrested(V)")) == stays


def mash(scene, ticks, buttons=(Button.L1, Button.R1)):
    """How many presses, that many ticks apart, it takes for the meter to fill or to run out."""
    for press in range(40):
        if scene.hero.anim != Anim.UNCUFFING:
            return press
        scene.pad.buttons = buttons[press % len(buttons)]
        scene.run(ticks / 30)
    return None


def at_the_cuffs(script="", skill=2):
    scene = Scene(f"HuDelete(Victim) Mate = Extra(Reds, 0, 1.5) HuSetArrested(Mate, true) {script}")
    scene.simulation.define_character(1000, replace(scene.simulation.tables.characters[1000], mashing_skill=skill))
    scene.run(0.1)
    scene.tap("triangle", then=0.5)
    return scene


@pytest.mark.parametrize(
    ("script", "skill", "presses"), [("", 1, 7), ("", 2, 12), ("", 3, 23), ("CfgButtonMash(0, 100, 1000)", 2, 20)]
)
def test_the_presses_that_take_cuffs_off(script, skill, presses):
    scene = at_the_cuffs(script, skill)
    assert (mash(scene, 4), scene["HuIsArrested(Mate)"]) == (presses, None)


@pytest.mark.parametrize(
    ("ticks", "buttons"), [(10, (Button.L1, Button.R1)), (2, (Button.L1, 0)), (2, (Button.L1, Button.R1, Button.CROSS))]
)
def test_cuffs_stay_on_if_he_is_slow_or_uses_one_button_or_gives_up(ticks, buttons):
    scene = at_the_cuffs()
    assert mash(scene, ticks, buttons) < 6
    scene.pad.buttons = 0
    scene.run(1)
    assert (scene["HuIsArrested(Mate)"], scene.hero.state) == (1, State.FREE)


def test_mashing_does_not_set_off_rage():
    scene = at_the_cuffs("HuSetRageFrac(Hero, 1)")
    assert scene.hero.rage == 78
    mash(scene, 2, (Button.L1, Button.L1 | Button.R1, Button.R1, Button.L1 | Button.R1))
    assert (scene["HuIsArrested(Mate)"], scene.hero.raging) == (None, 0)


def test_a_cuffed_man_is_walked_through_and_a_friend_frees_him():
    scene = Scene(
        "HuDelete(Victim) Mate = Extra(Reds, 0, 1.5) HuSetArrested(Mate, true) SetMsgHandler(Mate, 17, 'Note')"
    )
    scene.push(0, 0.5)
    scene.run(2)
    assert (scene.hero.y > 2.2, scene["At(Mate)"]) == (True, [0, 1.5, 0])
    scene.push(0, 0)
    scene.tap("triangle", then=0.5)
    mash(scene, 4)
    assert (scene["HuIsArrested(Mate)"], scene.heard()) == (None, [[scene["Mate"], scene["Hero"], 0]])


def test_others_back_away_from_an_arrest():
    street = tackled_by_the_police(player=True)
    street.add("A", "Blues", street["V"].x + 3, street["V"].y)
    street.lua("GoalFight(A, V)")
    assert not street.hits_within(4, "A", "V") and street.apart("A", "V") > 7
