"""Cuffs, shadows and wounds: the rules that a level or a script switches on."""

import math

import pytest

from coney.assets.types import SurfaceFlag
from coney.sim.anims import Anim
from coney.sim.inputs import YAW_STEPS, Button
from coney.sim.seen import State
from tests.support.blockout import Blockout
from tests.support.scene import Scene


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
        scene.pad.yaw = round(float(scene.hero.mug_angle) / math.tau * YAW_STEPS) % YAW_STEPS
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
