import pytest

from coney.sim.ai.state import Order
from coney.sim.inputs import STICK_REST, Button, stick_byte
from coney.sim.seen import ThingState
from tests.support.street import Street

CREW = ("A", "B", "C")
STICKS = {
    Order.FOLLOW: (0, 1),
    Order.DEFEND: (1, 1),
    Order.SCATTER: (1, -1),
    Order.HOLD: (0, -1),
    Order.WRECK: (-1, -1),
    Order.ATTACK: (-1, 1),
}


@pytest.fixture
def street():
    street = Street()
    street.player("P", "Reds", 0, 0)
    for place, name in enumerate(CREW):
        street.add(name, "Reds", 3 * place - 3, -5)
    street.run(0.1)
    return street


def give(street, order):
    """With the pad. Gives the order that is then in force."""
    pad, (right, up) = street.pad, STICKS[order]
    pad.buttons, pad.right_x, pad.right_y = Button.R2, stick_byte(right), stick_byte(-up)
    street.run(0.1)
    pad.buttons, pad.right_x, pad.right_y = 0, STICK_REST, STICK_REST
    street.run(0.1)
    return in_force(street)


def in_force(street):
    return street.minds.crews[street["P"].gang].order


def distances(street):
    return [street.apart(name, "P") for name in CREW]


def test_the_pad_gives_each_order_and_the_callback_hears(street):
    street.lua("WCSetCallback('Note')")
    assert [give(street, order) for order in STICKS] == list(STICKS) == street.codes


def test_followers_take_slots_behind_him_only_when_he_goes_far(street):
    street.run(2)
    assert street.apart("A", (-3, -5)) < 0.1
    street.put("P", 0, 25)
    street.run(8)
    assert max(distances(street)) < 4.5 and all(street[name].y < 25 for name in CREW)


def test_hold_stays_and_defend_closes_in(street):
    give(street, Order.HOLD)
    street.put("P", 0, 20)
    street.run(3)
    assert min(distances(street)) > 23
    street.lua("WCEnableAutomaticSwitching(nil) IssueWarriorCommand(2)")
    street.run(7)
    assert max(distances(street)) < 2.4


def test_scatter_spreads_them_out(street):
    street.lua("WCIssueCommand(P, 4)")
    street.run(6)
    assert min(distances(street)) > 9 and street.apart("A", "B") > 8


def test_wreck_breaks_things(street):
    street.simulation.spawn_thing("crate", (5, 0, 0), 0)
    crate = street.world.things[0]
    give(street, Order.WRECK)
    assert street.run(20, lambda: crate.generation == 0 or crate.state == ThingState.BROKEN)


def test_attack_sends_them_in_and_ends_with_the_last_enemy(street):
    street.dummy("E", "Blues", 0, 15, sturdy=False)
    street.run(2)
    assert not street.blows and give(street, Order.ATTACK) == Order.ATTACK
    assert street.run(60, lambda: in_force(street) == Order.FOLLOW) and street["E"].health <= 1


@pytest.mark.parametrize("automatic", [True, False])
def test_they_join_in_when_he_is_attacked(street, automatic):
    street.add("E", "Blues", 0, 3, heading=180, sturdy=True)
    street.lua(f"WCEnableAutomaticSwitching({automatic:d})")
    assert street.run(4, lambda: in_force(street) == Order.ATTACK) == automatic


@pytest.mark.parametrize(
    "call",
    ["WCEnableAllCommands(%d)", "TurnWarriorCommands(%d)", "WCEnableCommand(P, 3, %d)", "WCLockCommands(P, 1 - %d)"],
)
def test_scripts_forbid_and_allow_orders(street, call):
    street.lua(call % 0)
    assert give(street, Order.HOLD) == Order.FOLLOW
    street.lua(call % 1)
    assert give(street, Order.HOLD) == Order.HOLD


def test_the_crew_follows_whoever_is_made_chief(street):
    street.player("Q", "Reds", 20, 0)
    assert street.lua("HuSetWarChief(Q)") and not street.lua("HuSetWarChief(A)")
    street.run(8)
    assert street.apart("A", "Q") < 5


@pytest.mark.parametrize(
    "call",
    [
        "BrSetFollowSlot(P, 0, {4, 2}, 0)",
        "BrSetFollowSlot(P, 0, {4, 2}, 1) BrSetFollowSlotSet(P, 1)",
        "CfgSetDefaultFollowSlotSet(2, {4, 2}) BrSetFollowSlotSet(P, 2)",
    ],
)
def test_scripts_place_and_count_the_slots(street, call):
    street.lua(f"{call} BrSetNumFollowSlots(P, 1) GoalFollowFormation(A, P)")
    street.run(8)
    assert street.apart("A", (4, 2)) < 1


@pytest.mark.parametrize("locked", [False, True])
def test_a_warrior_turns_on_a_chief_who_keeps_hitting_him(locked):
    street = Street()
    street.player("P", "Reds", 0, 0)
    street.add("W", "Reds", 0, 1, heading=180)
    street.lua(f"BrSetType(W, 3) WCLockCommands(P, {str(locked).lower()})")
    for blows in range(4):
        assert not street.hit("W", "P") and len(street.blows) == blows
        street.put("W", *street.place("P")[:1], street["P"].y + 0.9, heading=180)
        street.pad.buttons = Button.SQUARE
        street.run(1)
        street.pad.buttons = 0
        street.run(0.2)
    assert street.hits_within(10, "W", "P") != locked
    street.run(20)
    assert not street.hits_within(5, "W", "P")
