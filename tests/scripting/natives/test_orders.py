import pytest

from coney.assets.types import SurfaceFlag
from coney.sim.ai.state import Order
from coney.sim.inputs import STICK_REST, Button, stick_byte
from coney.sim.seen import ThingState
from tests.support.blockout import Blockout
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


def test_followers_whose_ways_would_cross_swap_slots():
    street = Street()
    street.player("P", "Reds", 0, 0)
    street.add("A", "Reds", 0.5, -8)  # he chooses first, and the right-hand slot is the nearer
    street.add("B", "Reds", 4, -8)
    street.lua("BrSetFollowSlot(P, 0, {-2, -1}, 0) BrSetFollowSlot(P, 1, {2, -1}, 0) BrSetNumFollowSlots(P, 2)")
    for name in "AB":
        street.lua(f"GoalFollowFormation({name}, P)")
        street.run(0.1)
    assert not street.run(6, lambda: street["A"].x > street["B"].x)
    assert street.apart("A", (-2, -1)) < 1 and street.apart("B", (2, -1)) < 1


def test_a_slot_lies_on_the_slope_behind_him():
    street = Street(Blockout(30).quad((-9, 0, 0), (9, 0, 0), (9, 12, 4), (-9, 12, 4)))
    street.player("P", "Reds", 0, 9, z=3)
    street.add("A", "Reds", 0, -5)
    street.lua("BrSetFollowSlot(P, 0, {3, -4.5}, 0) BrSetNumFollowSlots(P, 1)")
    street.run(8)
    assert street.apart("A", (3, 4.5, 1.5)) < 1


def among_shadows(*places, crew=CREW, blockout=None):
    blockout = blockout or Blockout(40)
    for x, y in places:
        corners = (x - 2, y - 2), (x + 2, y - 2), (x + 2, y + 2), (x - 2, y + 2)
        blockout.quad(*((*corner, 0.01) for corner in corners), flags=SurfaceFlag.SHADOW)
    street = Street(blockout)
    street.player("P", "Reds", 0, 0)
    for place, name in enumerate(crew):
        street.add(name, "Reds", place - 1, -2)
    street.run(0.1)
    return street


def hidden(street, crew=CREW):
    return [bool(street.lua(f"HuIsHidden({name})")) for name in crew]


def test_told_to_hold_they_hide_in_a_shadow_nearby_and_are_overlooked():
    street = among_shadows((0, -7))
    give(street, Order.HOLD)
    street.run(5)
    street.put("P", 0, 38)
    street.add("E", "Blues", 0, -12)
    assert not street.run(4, lambda: street.blows) and all(hidden(street)) and not street.lua("BrHasEnemies(E)")
    street.put("P", 0, -4)
    give(street, Order.FOLLOW)
    assert street.run(0.3, lambda: not any(hidden(street)))


def test_they_scatter_to_six_shadows_at_most_and_none_near_him():
    places, crew = [(0, 5), *((7 * number - 28, -18) for number in range(9))], "ABCDFGHI"
    street = among_shadows(*places, crew=crew)
    give(street, Order.SCATTER)
    street.run(12)
    used = {min(places, key=lambda place: street.apart(name, place)) for name in crew}
    assert all(hidden(street, crew)) and len(used) == 6 and places[0] not in used


def test_they_scatter_anyway_from_a_shadow_that_cannot_be_reached():
    walls = Blockout(40)
    for least, most in ((-3, 17), (3, 17.2)), ((-3, 23), (3, 23.2)), ((-3, 17), (-2.8, 23)), ((3, 17), (3.2, 23)):
        walls.box((*least, 0), (*most, 4))
    street = among_shadows((0, 20), blockout=walls)
    give(street, Order.SCATTER)
    street.run(14)
    assert not any(hidden(street)) and min(street.apart(name, (0, 20)) for name in CREW) > 8


def test_wreck_loots_for_the_chief_before_it_breaks_things(street):
    for kind, x, y in ("crate", 0, -7), ("money", 8, 2), ("paint", -8, 2), ("flash", 0, 9), ("money", 0, 14):
        street.simulation.spawn_thing(kind, (x, y, 0), 0)
    chief, things = street["P"], street.world.things
    give(street, Order.WRECK)
    assert street.run(6, lambda: (chief.money, chief.paint, chief.flashes) == (10, 1, 1)) and things[0].blows == 0
    assert street.run(20, lambda: things[0].generation == 0) and things[4].generation != 0


def test_looters_break_the_glass_that_is_in_their_way():
    street = among_shadows(
        blockout=Blockout(20).box((-3, 5, 0), (-1, 9, 4)).box((1, 5, 0), (3, 9, 4)).box((-3, 9, 0), (3, 10, 4))
    )
    street.lua("SpawnBreakableGlass(0, {-1, 5.2, 0}, {1, 5.2, 0}, {-1, 5.2, 2.5})")
    street.simulation.spawn_thing("money", (0, 8, 0), 0)
    give(street, Order.WRECK)
    assert street.run(15, lambda: street["P"].money == 10)


def test_a_looter_gives_up_on_what_he_cannot_reach():
    street = among_shadows(crew="A", blockout=Blockout(20).box((-2, 3, 0), (2, 7, 4)))
    street.simulation.spawn_thing("money", (0, 5, 0), 0)
    street.simulation.spawn_thing("money", (0, -11, 0), 0)
    give(street, Order.WRECK)
    assert street.run(16, lambda: street["P"].money == 10)


def test_a_gang_that_steals_keeps_what_it_takes():
    street = Street()
    street.add("A", "Greys", 0, 0)
    street.simulation.spawn_thing("money", (0, 9, 0), 0)
    before = int(street["A"].money)
    street.lua("TacticSteal(Greys, 0)")
    assert street.run(6, lambda: street["A"].money == before + 10)


def test_they_defend_him_while_he_tags(street):
    street["P"].paint = 1
    street.lua("HuTag(P, Flag(0, 1), 0)")
    assert street.run(2, lambda: in_force(street) == Order.DEFEND)
    assert street.run(10, lambda: in_force(street) == Order.FOLLOW)


def test_defenders_get_him_out_of_cuffs(street):
    street.lua("WCEnableAutomaticSwitching(nil) HuSetArrested(P, true)")
    street.run(3)
    assert street.lua("HuIsArrested(P)")
    street.lua("WCIssueCommand(P, 2)")
    assert street.run(10, lambda: not street.lua("HuIsArrested(P)"))
