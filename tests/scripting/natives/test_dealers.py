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
