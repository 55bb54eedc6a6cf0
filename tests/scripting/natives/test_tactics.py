import pytest

from coney.sim.ai.state import Code
from coney.sim.seen import State, ThingState
from tests.support.street import Street

REDS = ("A", "B", "C")


@pytest.fixture
def street():
    street = Street()
    for place, name in enumerate(REDS):
        street.add(name, "Reds", 2 * place - 2, 0)
    return street


def farthest(street, place):
    return max(street.apart(name, place) for name in REDS)


@pytest.mark.parametrize("call", ["TacticAttack(Reds, 'Note')", "TacticPursue(Reds, Blues, 5, 4, 0, 0, 'Note')"])
def test_they_hunt_down_an_unseen_enemy_and_say_when_none_is_left(street, call):
    street.dummy("E", "Blues", 0, -35, sturdy=False)
    street.lua(call)
    assert street.run(60, lambda: Code.NO_ENEMIES in street.codes) and street["E"].state >= State.DYING


def test_they_confront_without_fighting(street):
    street.dummy("E", "Blues", 0, 20)
    street.lua("TacticConfront(Reds, Blues, 10, 2, 0, -1, 'Note')")
    street.run(15)
    assert street.codes[:2] == [Code.IN_RANGE, Code.CLOSE] and not street.blows


@pytest.mark.parametrize(
    ("call", "radius", "arrives"),
    [
        ("TacticDomination(Reds, F, 3, 'Note')", 3, True),
        ("TacticMoveToFlag(Reds, F, 4, -1, 'Note')", 5, True),
        ("TacticWalkinTall(Reds, F, 5, 'Note')", 5, True),
        ("TacticHanginOut(Reds, F, 'Note', 4)", 5, False),
        ("TacticUseFlag(Reds, F, 4, 10, 'Note')", 5, False),
        ("TacticHoldTheLine(Reds, Flag(-3, 12), Flag(3, 12), F, 5, 20, 10, 'Note')", 3.6, False),
        ("TacticDefend(Reds, W, 2.25, 'Note')", 2.4, False),
    ],
)
def test_they_gather_at_a_place(street, call, radius, arrives):
    street.dummy("W", "Greys", 0, 12.5)
    street.lua(f"F = Flag(0, 12) {call}")
    street.run(35)
    assert farthest(street, (0, 12.3)) < radius + 0.3 and (Code.ARRIVED in street.codes) == arrives


@pytest.mark.parametrize(
    "call",
    [
        "TacticStandGround(Reds, 'Note')",
        "TacticScout(Reds, 0, 0, 40, 10, 30, 'Note')",
        "TacticManWeaponPile(Reds, 5, 20, 0, 0, 'Note')",
    ],
)
def test_they_stand_their_ground(street, call):
    street.dummy("E", "Blues", 0, 12)
    street.lua(call)
    street.run(4)
    assert street.codes == [Code.SAW_ENEMY] and farthest(street, (0, 0)) < 2.5
    street.put("E", 0, 2)
    assert street.run(6, lambda: street.blows)


def test_two_gangs_fight_over_a_spot_without_leaving_it(street):
    names = (*REDS, "D", "E", "F")
    for place, name in enumerate(names[3:]):
        street.add(name, "Blues", 2 * place - 2, 24)
    street.lua("Top = Flag(0, 12) for gang = 0, 1 do GangInvincible(gang, true) TacticDomination(gang, Top, 2) end")
    street.run(5)
    on_it = []
    street.run(60, lambda: on_it.append(sum(street.apart(name, (0, 12)) < 3 for name in names)))
    assert sum(on_it) > 3 * len(on_it) and len(street.blows) > 50


def test_those_who_hold_a_spot_throw_others_away_from_it(street):
    street.dummy("E", "Blues", 0, 3)
    street.lua("BrSetNumAttackSlots(E, 1) TacticDomination(Reds, Flag(0, 0), 60)")
    for name in REDS:
        street.lua(f"for kind = 0, 44 do BrSetAttackWeight({name}, kind, (kind == 22 or kind == 25) and 255 or 0) end")
    assert street.run(45, lambda: street.apart("E", (0, 0)) > 22)


def test_idlers_report_a_player_and_a_blow(street):
    street.player("P", "Blues", 0, 15)
    street.lua("TacticIdle(Reds, nil, nil, nil, 'Note')")
    street.run(2)
    assert sorted(street.codes) == [Code.SAW_ENEMY, Code.SAW_PLAYER] and not street.blows
    street.add("E", "Blues", 0, -3)
    assert street.run(8, lambda: {Code.ATTACKED, Code.DAMAGED} <= set(street.codes))


def test_a_fallen_ward_and_a_fallen_member_are_reported(street):
    street.add("E", "Blues", 0, 2, sturdy=True)
    street["B"].health = 1
    street.lua("GangSuspend(Reds, true) TacticAttack(Reds, 'Note') TacticDefend(Greys, B, 2, 'Note') GoalFight(E, B)")
    assert street.run(10, lambda: {Code.MEMBER_DIED, Code.WARD_DEAD} <= set(street.codes))


def test_they_run_from_an_enemy(street):
    street.dummy("E", "Blues", 0, 2)
    street.lua("TacticAvoidEnemies(Reds, nil, nil, 9)")
    street.run(5)
    assert min(street.apart(name, "E") for name in REDS) >= 9


def test_they_wander_together(street):
    street.lua("TacticWander(Reds, 2)")
    assert street.run(30, lambda: street.apart("A", (-2, 0)) > 8) and farthest(street, "A") < 7


@pytest.mark.parametrize("call", ["TacticVandalize(Reds, 0)", "TacticSteal(Reds, 0)", "GoalRiot(A)"])
def test_vandals_break_what_is_near(street, call):
    street.simulation.spawn_thing("crate", (0, 8, 0), 0)
    crate = street.world.things[0]
    street.lua(call)
    assert street.run(20, lambda: crate.generation == 0 or crate.state == ThingState.BROKEN)


def test_codes_have_names(street):
    assert street.lua("TacticGetString(8)") == "TacArrived"
