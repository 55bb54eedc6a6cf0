import math
import random

import numpy as np
import pytest

from coney.assets.types import SurfaceFlag
from coney.sim.ai.minds import Errand
from coney.sim.ai.state import Aim
from tests.support.arena import Arena
from tests.support.blockout import Blockout
from tests.support.street import Street

CLIMBABLE = {"flags": SurfaceFlag.CLIMBABLE}


def across(depth, height, **options):
    return Blockout(12).box((-12, 0, 0), (12, depth, height), **options)


COURSES = {
    "round a wall": (Blockout(12).box((-8, 0, 0), (8, 1, 4)), 0, 0),
    "through a doorway": (Blockout(12).box((-12, 0, 0), (5.3, 0.3, 4)).box((6.3, 0, 0), (12, 0.3, 4)), 0, 0),
    "over a low fence": (across(0.05, 1.0, **CLIMBABLE), 0, 0),
    "over a tall fence": (across(0.05, 2.3, **CLIMBABLE), 0, 0),
    "onto a step": (across(12, 0.5), 0, 0.5),
    "onto a low wall": (across(12, 1.2, **CLIMBABLE), 0, 1.2),
    "onto a tall wall": (across(12, 2.6, **CLIMBABLE), 0, 2.6),
    "over a block": (across(2, 1.2, **CLIMBABLE), 0, 0),
    "down a drop": (Blockout(12).box((-12, -12, 0), (12, 0, 3)), 3, 0),
    "across a gap": (Blockout(0).box((-12, -12, 0), (12, 0, 12)).box((-12, 3.5, 0), (12, 14, 12)), 12, 12),
}


@pytest.mark.parametrize("course", COURSES)
@pytest.mark.parametrize("walkers", [1, 5])
def test_everyone_gets_there_unhurt(course, walkers):
    blockout, start, end = COURSES[course]
    street, names = Street(blockout), [f"A{number}" for number in range(walkers)]
    for number, name in enumerate(names):
        street.add(name, "Reds", number - 1.7, -6, start, heading=70 * number)
        street.lua(f"GoalMoveToFlag({name}, Flag({2 * number - 4}, 8, {end}), 4, 0, 0, 0.5)")
    places = [(2 * number - 4, 8, end) for number in range(walkers)]
    assert street.run(9 + 2 * walkers, lambda: max(map(street.apart, names, places)) < 1.2)
    assert all(street[name].health == street[name].max_health for name in names)


def test_two_crowds_pass_through_each_other():
    street, trips = Street(), {}
    for number in range(16):
        x, y = 8 * math.sin(number * math.pi / 8), 8 * math.cos(number * math.pi / 8)
        street.add(f"A{number}", "Reds", x, y)
        street.lua(f"GoalMoveToFlag(A{number}, Flag({-x}, {-y}), 3, 0, 0, 0.5)")
        trips[f"A{number}"] = -x, -y
    assert street.run(10, lambda: max(map(street.apart, trips, trips.values())) < 1.2)


def test_he_climbs_a_fence_to_fight():
    street = Street(across(0.05, 2.3, flags=SurfaceFlag.CLIMBABLE | SurfaceFlag.SEE_THROUGH))
    street.add("A", "Reds", 0, -0.6)
    street.dummy("B", "Blues", 0, 0.7)
    assert street.hits_within(10, "A", "B") and street["A"].y > 0


@pytest.mark.parametrize("each", [1, 5])
def test_enemies_on_two_sides_of_a_fence_do_not_swap_sides_for_ever(each):
    street = Street(across(0.05, 2.3, **CLIMBABLE))
    for number in range(each):
        street.add(f"A{number}", "Reds", 1.5 * number, -5)
        street.add(f"B{number}", "Blues", 1.5 * number, 5, heading=180)
    street.lua("TacticAttack(Reds) TacticAttack(Blues)")
    assert street.run(12, lambda: len(street.blows) > 3 * each)


def test_he_waits_at_the_edge_for_one_whom_he_cannot_reach():
    street = Street(Blockout(0).box((-9, -9, 0), (9, 0, 12)).box((-9, 9, 0), (9, 18, 12)))
    street.add("A", "Reds", 0, -6, 12)
    street.dummy("B", "Blues", 0, 10, 12)
    street.run(15)
    assert street["A"].z == 12 and -3 < street["A"].y < 0


def test_he_smashes_what_blocks_a_doorway():
    street = Street(Blockout(12).box((-12, 0, 0), (-0.6, 0.3, 4)).box((0.6, 0, 0), (12, 0.3, 4)))
    street.simulation.spawn_thing("crate", (0, 0.15, 0))
    street.add("A", "Reds", 0, -5)
    street.lua("GoalMoveToFlag(A, Flag(0, 5), 4, 0, 0, 0.5)")
    assert street.reaches(12, "A", (0, 5))


def test_he_scrambles_out_of_a_crack():
    ring = [((-2, -2), (2, -0.5)), ((-2, 0.5), (2, 2)), ((-2, -0.5), (-1, 0.5)), ((1, -0.5), (2, 0.5))]
    blockout = Blockout(12)
    for least, most in ring:
        blockout.box((*least, 0), (*most, 1.5))
    street = Street(blockout)
    street.add("A", "Reds", 0, 0)
    street.lua("GoalMoveToFlag(A, Flag(0, 9), 4, 0, 0, 0.5)")
    assert street.reaches(20, "A", (0, 9))


@pytest.mark.parametrize("level", ["boardwalk", "trainyard", "rooftops", "parkour"])
def test_a_crowd_gets_everywhere_in_a_level_unhurt(level):
    arena, choose = Arena("explore", level, players=0), random.Random(0).choice
    simulation, minds = arena.simulation, arena.simulation.minds
    start = next(marker.position for marker in simulation.level.markers if marker.name == "player")
    places = minds.regions.nodes[minds.regions.around(start, len(minds.regions.nodes))].tolist()
    crowd = [simulation.spawn_human(1011, choose(places)) for _ in range(24)]
    for human in crowd:
        minds.push(human, Errand(Aim.IDLE))
    for human in crowd * 3:
        minds.push(human, Errand(Aim.GO, point=choose(places), radius=1.5))
    assert arena.run(90, lambda: minds.minds["depth"].max() == 1)
    assert np.array_equal(arena.world.humans["health"][crowd], arena.world.humans["max_health"][crowd])


def two_doorways():
    """The doorway at x = 0 is the nearer way by a few metres."""
    wall = Blockout(14).box((-14, 0, 0), (-0.8, 1, 4)).box((0.8, 0, 0), (5.2, 1, 4)).box((6.8, 0, 0), (14, 1, 4))
    return Street(wall)


def doorways_taken(street, count):
    taken = {}
    for number in range(count):
        street.add(f"A{number}", "Reds", number % 3 - 5, -6 - number // 3)
        street.lua(f"GoalMoveToFlag(A{number}, Flag(-4, 10), 4, 0, 0, 3)")

    def all_through():
        taken.update({number: round(man.x / 6) for number in range(count) if 0 < (man := street[f"A{number}"]).y < 1})
        return len(taken) == count

    assert street.run(20, all_through)
    return set(taken.values())


@pytest.mark.parametrize(("count", "doorways"), [(2, {0}), (12, {0, 1})])
def test_a_crowd_spills_over_to_a_longer_way(count, doorways):
    assert doorways_taken(two_doorways(), count) == doorways


def test_no_crowd_makes_a_locked_door_the_better_way():
    street = two_doorways()
    street.lua("SpawnDoor('shutter', {7.5, 0.5, 0}, {0, 0, 0, 1})")
    assert doorways_taken(street, 24) == {0}


def with_a_car():
    street = Street(Blockout(30))
    street.lua("CarSpawn('car', {0, 0, 0}, {0, 0, 0, 1})")
    return street


@pytest.mark.parametrize("start", [(-9, 0), (7, 7), (0, -9), (1, 9)])
def test_a_man_on_a_car_is_not_safe(start):
    street = with_a_car()
    street.dummy("V", "Blues", 0, 0, 1.4)
    street.add("A", "Reds", *start)
    street.lua("TacticAttack(Reds)")
    assert not street.run(0.5, lambda: street.minds.state.traffic.search_debt > 500) and street.hits_within(6, "A", "V")


@pytest.mark.parametrize("goal", [(-9, 0), (7, 7), (0, -9), (1, 9)])
def test_he_gets_down_from_a_car_without_a_setback(goal):
    street = with_a_car()
    human = street.add("A", "Reds", 0, 0, 1.4)
    street.minds.push(human, Errand(Aim.GO, point=(*goal, 0)))
    assert street.reaches(5, "A", goal) and street.minds.state.traffic.walkers[human].stuck == 0


def test_nobody_is_placed_inside_a_car():
    places = with_a_car().minds.standing_places(200, (3, 0, 0))
    assert not any(abs(x) < 1 and abs(y) < 2.5 for x, y, _ in places)


def test_one_who_misses_the_side_of_a_ramp_tries_another_line():
    arena = Arena("explore", "boardwalk", players=0)
    human = arena.simulation.spawn_human(1011, (-2.59, -12.4, -1.2))
    arena.simulation.minds.push(human, Errand(Aim.GO, point=(-11.5, 64.5, 0)))
    assert arena.run(8, lambda: arena.world.humans[human].y > -8)


@pytest.mark.parametrize("start", [(-9, 0, 0), (-5, -7, 0), (0, 9, 0), (0, 0, 1.4), (0.5, 2, 0.92)])
def test_he_gets_to_a_place_right_beside_a_car(start):
    street = Street(Blockout(30))
    street.lua("CarSpawn('car', {0.25, 0, 0}, {0, 0, 0, 1})")
    human = street.add("A", "Reds", *start)
    street.minds.push(human, Errand(Aim.GO, point=(1.5, 0.5, 0), radius=1.5))
    assert street.run(6, lambda: street.mind("A").depth == 0)
