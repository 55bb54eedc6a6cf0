import pytest

from coney.sim.cards import Prompt
from coney.sim.inputs import Button
from tests.support.street import Street


@pytest.mark.parametrize(
    ("kind", "y", "money", "bought"),
    [(0, 1, 45, (2, 0, 5)), (0, 1, 100, (3, 0, 40)), (2, 1, 12, (0, 2, 2)), (0, 3, 45, (0, 0, 45))],
)
def test_a_player_buys_what_he_can_reach_afford_and_carry(kind, y, money, bought):
    street = Street()
    street.player("P", "Reds", 0, 0)
    street.add("D", "Greys", 0, y)
    street.lua(f"InvSetMoney({money}) GoalDealer(D, {kind})")
    for _ in range(8):
        street.pad.buttons ^= Button.TRIANGLE
        street.run(0.2)
    assert (street["P"].flashes, street["P"].paint, street["P"].money) == bought


def test_his_prompt_goes_when_he_is_knocked_out():
    street = Street()
    street.add("D", "Greys", 0, 0)
    street.lua("GoalDealer(D, 0)")
    assert [card.text for card in street.match.board.slots(Prompt, 0).values()] == ["{triangle} Buy flash, $20"]
    street.lua("HuKill(D)")
    street.run(0.5)
    assert not street.match.board.slots(Prompt, 0)


def customer(arguments):
    street = Street()
    street.player("P", "Reds", 0, 0)
    street.add("D", "Greys", 0, 1, heading=180, sturdy=True)
    street.lua(f"BrSetType(D, 5) InvSetMoney(120) GoalDealer(D, {arguments})")
    return street


def press(street, button, times=1):
    for _ in range(2 * times):
        street.pad.buttons ^= button
        street.run(0.2)


def holds(street, name):
    return street.lua(f"GetObjectName(HuGetHeldObject({name}))")


def test_knives_go_to_the_buyers_crew_and_then_to_him():
    street = customer("1")
    street.dummy("M", "Reds", 3, 0)
    press(street, Button.TRIANGLE, 2)
    assert (holds(street, "P"), holds(street, "M"), street["P"].money, street["D"].money) == ("knife", "knife", 20, 100)


def test_a_cheat_takes_the_money_and_leaves_once_he_is_unseen():
    street = customer("0, 10, 50, 100")
    press(street, Button.TRIANGLE, 2)
    assert (street["P"].flashes, street["P"].money) == (0, 100)
    assert street.run(6, lambda: street.apart("P", "D") > 15)
    street.put("P", 0, 0, heading=0)
    street.pad.yaw = 2048 * bool(street["D"].y > 0)
    assert street.run(30, lambda: not street["D"].generation)


@pytest.mark.parametrize("run_chance", [0, 100])
def test_one_who_is_hit_shuts_up_shop_and_runs_or_draws_a_knife(run_chance):
    street = customer(f"0, 10, {run_chance}, 0")
    street.run(0.1)
    press(street, Button.SQUARE)
    assert not street.match.board.slots(Prompt, 0)
    assert (street.hits_within(6, "D", "P"), holds(street, "D") == "knife") == (not run_chance, not run_chance)
    assert street.run(25, lambda: street.apart("P", "D") > 15)
