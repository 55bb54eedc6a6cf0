import math

import pytest

from coney.sim.seen import State
from tests.support.street import Street

PATH = "AddPath('path', {Flag(5, 0), Flag(5, 5), Flag(0, 5)})"
CORNERS = [(5, 0), (5, 5), (0, 5)]


@pytest.fixture
def street():
    """A, and a stranger B who does nothing."""
    street = Street()
    street.add("A", "Reds", 0, 0)
    street.dummy("B", "Greys", -8, -8)
    return street


def facing(street, name="A"):
    return pytest.approx(math.degrees(math.remainder(street[name].heading, math.tau)), abs=17)


@pytest.mark.parametrize(
    ("call", "place", "radius"),
    [
        ("GoalMoveToFlag(A, Flag(9, 3), 4, 0, 0, 0.5)", (9, 3), 0.8),
        ("GoalMoveToFlag(A, Flag(9, 3), 4, 90, 3, 0.5)", (12, 3), 0.8),
        ("GoalMoveToUseFlag(A, Flag(9, 3), 4, 0, 0, 0.5)", (9, 3), 0.8),
        ("GoalPlayDynIdle(A, Flag(4, 3))", (4, 3), 0.8),
        ("GoalGuardFlag(A, Flag(9, 3), 1, 0)", (9, 3), 1.1),
        ("GoalHoldPosition(A, {9, 3, 0}, 1)", (9, 3), 1.1),
        ("ActMoveTo(A, {9, 3, 0}, 4, 0.5)", (9, 3), 0.8),
        ("GoalMoveToHuman(A, B, 4, 2)", (-8, -8), 2.1),
        ("GoalFollowObject(A, B, 3)", (-8, -8), 3.1),
        ("GoalFollowPlayer(A, B, 3)", (-8, -8), 4.5),
        ("GoalTrackHuman(A, B, 3)", (-8, -8), 4.5),
        ("GoalFollowFormation(A, B)", (-8, -8), 4.5),
    ],
)
def test_he_goes_there_and_stays(street, call, place, radius):
    street.lua(call)
    street.run(7)
    assert street.apart("A", place) < radius and street["A"].vx == street["A"].vy == 0


@pytest.mark.parametrize(("gait", "speed"), [(2, 1.63), (3, 4.86), (4, 7.8), (5, 10.25)])
def test_the_gait_is_his_speed(street, gait, speed):
    street.lua(f"GoalMoveToFlag(A, Flag(0, 35), {gait}, 0, 0, 0.5)")
    street.run(2)
    assert math.hypot(street["A"].vx, street["A"].vy) == pytest.approx(speed, abs=0.05)


def test_the_flag_hears_of_his_arrival_and_he_faces_its_way(street):
    street.lua("F = Flag(0, 5, 0, 90) SetMsgHandler(F, 8, 'Note') GoalMoveToFlag(A, F, 3, 0, 0, 0.5, 0, true)")
    street.run(4)
    assert street.heard == [(street.lua("F"), street.lua("A"))] and facing(street) == -90


@pytest.mark.parametrize(
    ("call", "order"),
    [
        (f"GoalTravelPath(A, {PATH}, 0, nil, 3, 0.5)", [0, 1, 2]),
        (f"GoalTravelPath(A, {PATH}, 0, true, 3, 0.5)", [2, 1, 0]),
        (f"GoalTravelPath(A, {PATH}, 1, nil, 3, 0.5)", [0, 1, 2, 0, 1]),
        (f"GoalTravelPath(A, {PATH}, 2, nil, 3, 0.5)", [0, 1, 2, 1, 0]),
        (f"GoalTravelPath2(A, {PATH}, 1, nil, 3, 0.5)", [1, 2]),
        (f"GoalRunCarrotRun(A, {PATH}, 1, nil, 3, 0.5)", [1, 2]),
        (f"GoalDevilRun(A, {PATH}, Greys, 3)", [0, 1, 2]),
        (f"GoalCopperPatrol(A, {PATH}, 2)", [0, 1, 2, 1, 0]),
        ("TacticPathScout(Reds, 3, 0, 10, {Flag(5, 0), Flag(5, 5), Flag(0, 5)})", [0, 1, 2, 0, 1]),
        (f"TacticTravelPath(Reds, {PATH}, nil, 3)", [0, 1, 2, 0, 1]),
    ],
)
def test_a_path_is_visited_in_order(street, call, order):
    visited = []

    def note():
        visited.extend(n for n, at in enumerate(CORNERS) if street.apart("A", at) < 1.1 and visited[-1:] != [n])
        return len(visited) == 5

    street.lua(call)
    street.run(18, note)
    assert visited == order


@pytest.mark.parametrize("call", ["GoalFight", "GoalEngageEnemy", "GoalBoxer", "GoalMelee", "GoalGrabTarget"])
def test_he_attacks_even_a_stranger(street, call):
    street.lua(f"{call}(A, B)")
    assert street.hits_within(8, "A", "B")


def test_a_gang_engages_one_man(street):
    street.add("C", "Reds", 3, 0)
    street.lua("GangEngageEnemy(Reds, B)")
    assert street.run(20, lambda: street.hit("A", "B") and street.hit("C", "B"))


def test_a_fight_ends_when_the_target_is_out(street):
    street.dummy("C", "Greys", 0, 3, sturdy=False)
    street.lua("GoalFight(A, C)")
    assert street.run(90, lambda: not street.lua("BrHasGoals(A)")) and street["C"].state >= State.DYING


@pytest.mark.parametrize(("kind", "anims"), [(0, [11]), (1, [12]), (2, [11, 13]), (6, [12, 16, 17]), (16, [653])])
def test_one_attack_of_a_kind(street, kind, anims):
    played = []
    street.put("B", 0, 3, heading=180)
    street.lua(f"ActExecuteAttack(A, B, {kind})")
    street.run(6, lambda: street["A"].state == State.ATTACKING and played.append(int(street["A"].anim)))
    assert list(dict.fromkeys(played)) == anims and street.hit("A", "B")


def test_he_fetches_a_thing_and_throws_it(street):
    bottle = street.simulation.spawn_thing("bottle", (4, 4, 0), 0)
    street.lua(f"GoalGetItem(A, 3, {street.stage.handles.of(bottle)})")
    assert street.run(6, lambda: street["A"].held == bottle)
    street.lua("GoalThrowObject(A, B, 16, 2, 'Note')")
    assert street.hits_within(8, "A", "B") and len(street.heard) == 1


@pytest.mark.parametrize(
    ("call", "degrees"),
    [
        ("ActLookAt(A, B)", 135),
        ("GangLookAt(Reds, B)", 135),
        ("GoalAddressPerson(A, B, 1, 5)", 135),
        ("ActTurnToDir(A, 90)", -90),
        ("ActTurn(A, -60)", 60),
    ],
)
def test_he_turns_on_the_spot(street, call, degrees):
    street.lua(call)
    street.run(1.5)
    assert facing(street) == degrees and street.apart("A", (0, 0)) < 0.1


def test_flushing_actions_leaves_goals(street):
    street.lua("GoalMoveToFlag(A, Flag(6, 0), 4, 0, 0, 0.5) ActMoveTo(A, {-9, 0, 0}, 4, 0.5) BrFlushActions(A)")
    assert street.reaches(2.5, "A", (6, 0))


@pytest.mark.parametrize(
    ("call", "gap"), [("GoalBackoff(A, C, 6)", 6), ("GoalAvoidEnemies(A, nil, 8)", 8), ("ActGiveWay(A, C)", 1.5)]
)
def test_he_keeps_his_distance(street, call, gap):
    street.dummy("C", "Blues", 0, 1)
    street.lua(call)
    assert street.run(4, lambda: street.apart("A", "C") >= gap) and not street.blows


def test_a_stroller_keeps_to_his_area(street):
    places = []
    street.lua("GoalAreaWalker(A, Flag(0, 0), 10, 0, 0)")
    street.run(40, lambda: places.append(street.apart("A", (0, 0))))
    assert 2 < max(places) < 10


def test_a_guard_fights_only_near_his_flag(street):
    street.dummy("C", "Blues", 0, 12)
    street.lua("GoalGuardFlag(A, Flag(0, 0), 1, 0)")
    assert not street.hits_within(4, "A", "C")
    street.put("C", 0, 4)
    assert street.hits_within(6, "A", "C")


@pytest.mark.parametrize("call", ["GoalPlayDynAnimation(A, 'wave', 'Note')", "GoalGuardFlag(A, A, 1, 0, 'Note', 2000)"])
def test_a_timed_goal_calls_back(street, call):
    street.lua(call)
    assert not street.run(1.8, lambda: street.heard) and street.run(0.5, lambda: street.heard)


@pytest.mark.parametrize("call", ["GoalMoveToExitFlag(A, Flag(8, 0), 4, 0, 0, 1)", "GangExitWorld(Reds, Flag(8, 0))"])
def test_he_leaves_the_level_at_the_exit(street, call):
    street.lua(call)
    assert street.reaches(4, "A", (8, 0), 2) and street.run(2, lambda: street["A"].generation == 0)
