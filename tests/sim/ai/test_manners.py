"""Whom a brain notices and chooses, how he runs in, and when he lets his turn go by."""

import math
from itertools import pairwise

import pytest

from coney.assets.types import SurfaceFlag
from coney.sim.seen import State
from tests.support.blockout import Blockout
from tests.support.street import Street

TIMID, STEADY = 1011, 1012  # of category 11, and not


def chosen(street, name, among):
    street.run(0.2)
    return next((each for each in among if street.lua(each) // 65536 == street.mind(name).target), None)


def between_two(blockout=None):
    """L is the nearer by a little, so he is chosen unless something tells against him."""
    street = Street(blockout)
    street.dummy("L", "Blues", -3, 8)
    street.dummy("R", "Blues", 3, 8.5)
    street.add("A", "Reds", 0, 0)
    return street


def test_the_nearer_enemy_is_chosen():
    assert chosen(between_two(), "A", "LR") == "L"


def test_one_who_is_tagging_is_preferred():
    street = between_two()
    street.lua("HuTag(R, Flag(3, 10), 0) BrSuspend(A)")
    street.run(0.2)
    street.lua("BrSuspend(A, false)")
    assert chosen(street, "A", "LR") == "R"


@pytest.mark.parametrize(
    "call", ["HuMarkReachable(L, false)", "GangAddTurfBox(Reds, AddVolumeBox('turf', 0, {-1, -9, -1}, {20, 30, 5}))"]
)
def test_one_who_cannot_be_chased_is_passed_over_and_then_only_watched(call):
    street = between_two()
    street.lua(f"{call} BrSuspend(A)")
    street.run(0.6)
    street.lua("BrSuspend(A, false)")
    assert chosen(street, "A", "LR") == "R"
    street.lua("HuDelete(R)")
    assert not street.hits_within(6, "A", "L") and street.apart("A", "L") > 6
    street.put("L", -1.5, street["A"].y)
    assert street.hits_within(6, "A", "L")


def test_one_who_cannot_be_chased_is_thrown_at():
    street = Street()
    street.dummy("L", "Blues", 0, 6)
    street.add("A", "Reds", 0, 0)
    street.lua("HuMarkReachable(L, false) HuPlaceItemInHand(A, 'bottle')")
    assert street.hits_within(4, "A", "L") and street.apart("A", "L") > 4


def test_a_gang_with_its_turf_taken_away_goes_anywhere():
    street = between_two()
    street.lua("Box = AddVolumeBox('turf', 0, {-2, -2, -1}, {4, 4, 5}) GangAddTurfBox(Reds, Box)")
    assert not street.run(4, lambda: street.blows)
    street.lua("GangRemoveTurfBox(Reds, Box)")
    assert street.run(6, lambda: street.blows)


def test_one_behind_a_fence_is_passed_over():
    fence = Blockout(20).box((-6, 5, 0), (-0.5, 5.05, 2.3), flags=SurfaceFlag.SEE_THROUGH)
    assert chosen(between_two(fence), "A", "LR") == "R"


def test_an_enemy_who_steps_in_front_of_him_takes_him_over():
    street = Street()
    street.player("P", "Blues", 1.8, 0)
    street.dummy("B", "Blues", 20, 20)
    street.add("A", "Reds", 0, 0, heading=-90)
    assert chosen(street, "A", "PB") == "P"
    street.mind("A").attack, street.mind("A").rest_until, street.mind("A").scan_at = -1, 1000, 0
    street.put("A", 0, 0)
    street.put("B", 0, 1.2)
    assert chosen(street, "A", "PB") == "B"


@pytest.mark.parametrize(("behind", "noticed"), [(1.2, True), (2.2, False)])
def test_one_who_stands_behind_him_is_felt_only_when_very_near(behind, noticed):
    street = Street()
    street.add("A", "Reds", 0, 0)
    street.dummy("B", "Blues", 0, -behind)
    assert (chosen(street, "A", "B") == "B") == noticed


@pytest.mark.parametrize(("ahead", "seen"), [(1.8, True), (2.5, False), (-1.2, False)])
def test_a_man_in_shadow_is_seen_only_from_the_front_and_within_two_metres(ahead, seen):
    street = Street(Blockout(0).box((-9, -9, -1), (9, 9, 0), flags=SurfaceFlag.SHADOW))
    street.dummy("A", "Reds", 0, 0)
    street.player("P", "Blues", 0, ahead)
    street.run(0.2)
    assert bool(street.lua("HuCanSee(A, P)")) == seen


def test_runners_fan_out():
    street, names = Street(), "ABCD"
    street.dummy("V", "Blues", 0, 28)
    for place, name in enumerate(names):
        street.add(name, "Reds", 0, -2.5 * place)
    street.lua("TacticAttack(Reds)")
    sides = {}

    def note():
        sides.update({name: street["V"].x - street[name].x for name in names if street.apart(name, "V") > 7})

    street.run(5, note)
    assert abs(sides["A"]) < 0.3 and 0.8 < abs(sides["B"]) < abs(sides["C"]) < abs(sides["D"])
    assert min(sides.values()) < -1 and max(sides.values()) > 1


def test_runners_keep_in_line_where_there_is_no_room():
    street = Street(Blockout(30).box((-3, -9, 0), (-0.9, 25, 4)).box((0.9, -9, 0), (3, 25, 4)))
    street.dummy("V", "Blues", 0, 24)
    for place, name in enumerate("ABCD"):
        street.add(name, "Reds", 0, -2.5 * place)
    street.lua("TacticAttack(Reds)")
    assert street.reaches(5.5, "D", "V", 6)


@pytest.mark.parametrize(("weapon", "first"), [("bat", "B"), ("knife", "A")])
def test_a_mate_with_a_heavy_weapon_goes_first(weapon, first):
    street = Street()
    street.dummy("V", "Blues", 0, 0, heading=90)
    street.add("A", "Reds", 0, -1.2)
    street.add("B", "Reds", 0, 4, heading=180)
    street.lua(f"HuPlaceItemInHand(B, '{weapon}')")
    for name in "AB":
        street.mind(name).rest_until = 3
    street.run(4, lambda: street.blows)
    assert street.hit(first, "V") and street.hits_within(20, "A", "V")


@pytest.mark.parametrize(("heading", "waits"), [(180, True), (0, False)])
def test_an_unarmed_man_is_slow_to_face_an_armed_one(heading, waits):
    street = Street()
    street.dummy("V", "Blues", 0, 2, heading=heading)
    street.add("A", "Reds", 0, 0)
    street.lua("HuPlaceItemInHand(V, 'bat')")
    assert street.hits_within(1.5, "A", "V") != waits
    assert street.hits_within(10, "A", "V")


def test_he_does_not_throw_through_a_mate():
    street = Street()
    street.dummy("V", "Blues", 0, 5)
    street.dummy("M", "Reds", 0, 2.5)
    street.add("A", "Reds", 0, 0)
    street.lua("HuPlaceItemInHand(A, 'brick')")
    assert street.run(20, lambda: street["A"].state == State.ATTACKING)
    me = street["A"]
    assert abs(math.atan2(me.x, 5 - me.y) - math.atan2(me.x, 2.5 - me.y)) > math.radians(20)
    assert street.hits_within(2, "A", "V") and not street.hit("A", "M")


def test_the_boldest_gang_sets_how_many_swing_at_once():
    street = Street()
    street.lua("Huns = GangCreate(21, 'huns') GangMakeEnemies(Huns, Blues) GangMakeFriends(Huns, Reds)")
    street.dummy("V", "Blues", 0, 0)
    street.add("H", "Huns", 0, -3)
    street.mind("H").rest_until = 1000
    street.add("A", "Reds", 3, 0, heading=90)
    street.add("B", "Reds", -3, 0, heading=-90)
    assert street.run(1, lambda: street.mind("V").swinging == 2)


@pytest.mark.parametrize(
    ("gang", "call", "flees"), [("Reds", "", True), ("Reds", "GangCanFlee(Reds, false)", False), ("Blues", "", False)]
)
def test_the_timid_leave_a_gang_that_is_half_beaten(gang, call, flees):
    street = Street()
    street.dummy("V", "Blues" if gang == "Reds" else "Reds", 0, 5)
    for place, (name, character) in enumerate(zip("TSXY", (TIMID, STEADY, STEADY, STEADY), strict=True)):
        street.add(name, gang, 2 * place - 3, 0, character=character)
    street.lua(f"{call} TacticAttack({gang})")
    street.run(1)
    street.lua("HuKill(X)")
    street.run(5)
    assert street.apart("T", "V") < 8
    street.lua("HuKill(Y)")
    street.run(12)
    assert (street.apart("T", "V") > 20) == flees and street.apart("S", "V") < 8


@pytest.mark.parametrize(("brain", "takes"), [(2, True), (3, False)])
def test_a_warrior_goes_less_far_for_a_weapon(brain, takes):
    street = Street()
    street.dummy("V", "Blues", 0, 10)
    street.add("A", "Reds", 0, 0)
    street.simulation.spawn_thing("bat", (0, -1.8, 0), 0)
    street.lua(f"BrSetType(A, {brain})")
    assert street.run(3, lambda: street["A"].held >= 0) == takes


@pytest.mark.parametrize(("goal", "degrees"), [("GoalFight(A, V)", 24), ("GoalMoveToHuman(A, V, 4, 1)", 12)])
def test_he_turns_twice_as_fast_when_he_runs_at_an_enemy(goal, degrees):
    street, headings = Street(), []
    street.dummy("V", "Blues", 0, 30)
    street.add("A", "Reds", 0, 0)
    street.lua(goal)
    street.run(1.5)
    street.put("V", 15, street["A"].y - 5)
    street.run(1, lambda: headings.append(math.degrees(street["A"].heading)))
    assert max(abs(after - before) for before, after in pairwise(headings)) == pytest.approx(degrees, abs=0.1)
