from statistics import mean

import pytest

from coney.sim.ai.attacks import Attack
from coney.sim.ai.bot import Bot
from coney.sim.inputs import stick_byte
from coney.sim.seen import State
from tests.support.blockout import Blockout
from tests.support.street import Street


@pytest.fixture
def street():
    """A faces B, an enemy who does nothing, from 10 m."""
    street = Street()
    street.add("A", "Reds", 0, 0)
    street.dummy("B", "Blues", 0, 10, heading=180)
    return street


@pytest.mark.parametrize(
    ("stop", "start"),
    [
        ("BrDead(A)", "BrDead(A, nil)"),
        ("BrSuspend(A)", "BrSuspend(A, nil)"),
        ("BrEnable(A, nil)", "BrEnable(A, true)"),
        ("BrSetThreatResponse(A, 0)", "BrSetThreatResponse(A, 1)"),
        ("BrSetType(A, 4)", "BrSetType(A, 2)"),
        ("HuSetLOSRange(A, 5)", "HuSetLOSRange(A, 30)"),
        ("BrSetNumAttackSlots(B, 0)", "BrSetNumAttackSlots(B, 1)"),
        ("GoalStandIdle(A)", "BrFlush(A)"),
        ("GoalCower(A)", "BrFlushGoals(A)"),
        ("GoalStandIdle(A)", "BrPopGoal(A)"),
        ("GoalStandIdle(A)", "GangBrFlush(Reds)"),
        ("GoalBackoff(A, B, 3)", "BrClearBackoff(A)"),
        ("GangBrDead(Reds, true)", "GangBrDead(Reds, nil)"),
        ("GangSuspend(Reds, true)", "GangSuspend(Reds, nil)"),
        ("GangSetThreatResponse(Reds, 0)", "GangSetThreatResponse(Reds, 1)"),
        ("GangSetLOS(Reds, 5)", "GangSetLOS(Reds, 30)"),
        ("GangSetAttackable(Blues, nil)", "GangSetAttackable(Blues)"),
        ("TacticCrowd(Reds)", "TacticClear(Reds)"),
    ],
)
def test_one_call_keeps_him_from_attacking_and_another_lets_him(street, stop, start):
    street.lua(stop)
    assert not street.hits_within(5, "A", "B")
    street.lua(start)
    assert street.hits_within(8, "A", "B")


def test_he_sees_only_within_his_field_of_view(street):
    street.put("A", 0, 0, heading=100)
    assert not street.hits_within(4, "A", "B") and not street.lua("HuCanSee(A, B)")
    street.lua("BrSetFOV(A, 220)")
    assert street.lua("HuCanSee(A, B)") and street.hits_within(8, "A", "B")


def test_the_questions_follow_a_fight(street):
    def answers():
        return [bool(street.lua(call)) for call in ("BrHasEnemies(A)", "BrHasAttackers(B)", "GangGoodToGo(Reds)")]

    assert answers() == [False, False, True]
    street.run(1)
    assert answers() == [True, True, False] and street.lua("GangGoodToGo(Reds, true)")
    assert not street.lua("BrHasGoals(A)") and street.lua("GoalStandIdle(A) return BrHasGoals(A)")


@pytest.mark.parametrize(
    ("call", "helps"),
    [
        ("", True),
        ("BrSetReactToViolence(C, nil)", False),
        ("HuSetHelpHearRange(C, 3)", False),
        ("GangSetReactToViolence(Reds, nil)", False),
        ("GangCanSaveAllys(Reds, nil)", False),
        ("GangSetHearRange(Reds, true, 3)", False),
    ],
)
def test_a_friend_with_his_back_turned_comes_to_help(street, call, helps):
    street.add("C", "Reds", 0, -8, heading=180)
    street.lua(call)
    assert street.reaches(4, "C", "B", 6) == helps


@pytest.mark.parametrize("call", ["", "BrSetDamageResponse(C, 0)", "GangSetDamageResponse(Greys, 0)"])
def test_a_stranger_hits_back(call):
    street = Street()
    street.add("A", "Reds", 0, 0, sturdy=True)
    street.add("C", "Greys", 0, 2, heading=180)
    street.lua(f"{call} ActExecuteAttack(A, C, 1)")
    assert street.hits_within(4, "A", "C")
    assert street.hits_within(8, "C", "A") == (not call)


def test_weights_decide_his_attacks(street):
    street.lua(f"for kind = 0, 44 do BrSetAttackWeight(A, kind, 0) end BrSetAttackWeight(A, {Attack.HEAVY:d}, 50)")
    street.put("A", 0, 8)
    seen = set()
    street.run(15, lambda: street["A"].state == State.ATTACKING and seen.add(int(street["A"].anim)))
    assert seen == {11}


@pytest.mark.parametrize("wants", [True, False])
def test_he_picks_up_a_weapon_on_his_way(street, wants):
    street.simulation.spawn_thing("bat", (0.5, 2, 0), 0)
    street.lua(f"BrSetThugWantsWeapon(A, {wants:d})")
    assert street.run(6, lambda: street["A"].held >= 0) == wants


def test_the_melee_range_is_where_he_waits_when_there_is_no_slot(street):
    street.put("B", 0, 25)
    street.lua("BrSetNumAttackSlots(B, 0) BrSetMeleeRange(A, 3, 12)")
    street.run(8)
    assert 9 < street.apart("A", "B") < 15


def test_a_player_whose_brain_is_off_loses_his_pad_and_follows_goals():
    street = Street()
    street.player("P", "Reds", 0, 0)
    street.pad.left_y = stick_byte(-1)
    street.lua("BrDead(P) GoalMoveToFlag(P, Flag(6, 0), 4, 0, 0, 0.5)")
    assert street.reaches(4, "P", (6, 0))
    street.lua("BrDead(P, nil)")
    assert street.run(3, lambda: street["P"].y > 5)


def test_routes_are_measured_round_walls():
    street = Street(Blockout(20).box((-10, 0, 0), (10, 1, 8)))
    assert 20 < street.lua("WalkingDistance(Flag(0, -2), Flag(0, 3))") < 28
    assert street.lua("PathValid(Flag(0, -2), Flag(0, 3))")
    assert not street.lua("PathValid(Flag(0, -2), Flag(0, 0.5, 8))")


def bout(call, seed, **options):
    """How many ticks a bot lasts against three who cannot be hurt."""
    street, bot = Street(seed=seed, **options), Bot(seed)
    street.lua(call)
    own, frames = street.player("P", "Reds", 0, 0, sturdy=False), street.world.history.frames
    for number in range(3):
        street.add(f"A{number}", "Blues", 2 * number - 2, -4, sturdy=True)

    def is_beaten():
        bot.play(frames[(street.world.tick - 1) % len(frames)], own, street["P"], street.pad)
        return street["P"].health <= 0

    street.run(150, is_beaten)
    return int(street.world.tick)


def test_difficulty_orders_how_long_a_player_lasts():
    bouts = {0: 3, 1: 12, 2: 12}  # one bout says little, and an easy one is long
    easy, normal, hard = ([bout(f"SetDifficulty({level})", seed) for seed in range(bouts[level])] for level in bouts)
    assert mean(easy) / 1.15 > mean(normal) > 1.15 * mean(hard)
    assert (bout("", 0, difficulty="easy"), bout("SetDifficulty(0)", 0, difficulty="hard")) == (easy[0], normal[0])
    assert Street().lua("SetDifficulty(2) return GetDifficulty()") == 2
