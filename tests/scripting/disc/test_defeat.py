"""A disc's mission fails by itself once every player is out, unless the crew can help."""

import pytest

from coney.sim.inputs import Button
from tests.support.ps2.playing import Played

MATE = "Mate = HuCreate('Mate', 40, {-5, -5, 0}, 0, nil, 0, Warriors) "


def beaten(disc_store, script):
    played = Played(disc_store, "level99", checkpoint=2)
    played.run(5)
    played.lua(f"BrDead(Rival) HuDelete(Second) {script}")
    return played


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("HuKill(Player)", "You were knocked out."),
        ("HuSetArrested(Player, true)", "You were arrested."),
        (MATE + "HuKill(Player)", "You were knocked out."),
        (MATE + "HuSetArrested(Mate, true) InvGiveRevive(1, 1) HuKill(Player)", "You were knocked out."),
    ],
)
def test_it_fails_six_seconds_after_there_is_no_hope(disc_store, script, reason):
    played = beaten(disc_store, script)
    played.run(180)
    assert played.match.result is None
    played.run(40)
    assert played.match.result["reason"] == reason


def test_cross_hurries_the_failure_and_a_script_can_forbid_it(disc_store):
    played = beaten(disc_store, "EnableGameOverCheck(false) HuKill(Player)")
    played.world.players[0].input.buttons = Button.CROSS
    played.run(260)
    assert played.match.result is None
    played.lua("EnableGameOverCheck(true)")
    played.run(50)
    assert played.match.result


@pytest.mark.parametrize(("script", "flashes"), [("HuKill(Player)", 0), ("HuSetArrested(Player, true)", 1)])
def test_a_crewman_comes_and_helps(disc_store, script, flashes):
    played = beaten(disc_store, f"{MATE} InvGiveRevive(1, 1) {script}")
    played.run(400)
    assert played.lua("return HuIsAlive(Player) and not HuIsArrested(Player)")
    assert (played.match.result, played.player().flashes) == (None, flashes)


def test_a_crewman_with_no_way_to_him_only_delays_it(disc_store):
    played = Played(disc_store, "level99", checkpoint=2)  # its second hero is kept under the street
    played.lua("BrDead(Rival) HuSetArrested(Player, true)")
    played.run(3 * 37 + 180)
    assert played.match.result is None
    played.run(20)
    assert played.match.result["reason"] == "You were arrested."
