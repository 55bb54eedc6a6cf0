"""The facts that the research measured in the original's fights, by their numbers there."""

import math

import pytest
from pytest import approx

from coney.sim.inputs import Command
from coney.sim.seen import State
from coney.sim.state import Trait
from tests.support.blockout import Blockout
from tests.support.fights import (
    armed,
    attacked,
    both,
    chain,
    facing,
    floored,
    free_at,
    holding,
    landed,
    mounting,
    press_at,
    throw,
)
from tests.support.yard import Yard, apart


def test_01_a_jab():
    yard, victim = facing()
    yard.tap("square")
    assert (landed(yard), victim.anim, victim.health) == ((12, 2, 17), 272, 583)
    assert free_at(yard) == 20


def test_02_a_jab_slides_in():
    yard, _ = facing(1.5)
    yard.tap("square")
    assert landed(yard) == (12, 3, 17)


def test_03_a_press_in_the_wind_up_waits_for_the_window():
    yard, victim = facing()
    yard.tap("square")
    start = int(yard.hero.anim_start)
    press_at(yard, 5, "square")
    assert (landed(yard), yard.hero.anim_start - start, victim.anim) == ((16, 4, 36), 6, 273)


@pytest.mark.parametrize("step", [16, 18, 19, 20])
def test_04_a_late_press_is_lost(step):
    yard, _ = facing()
    yard.tap("square")
    press_at(yard, step, "square")
    yard.step(5)
    assert (yard.hero.state == State.ATTACKING, len(yard.hits)) == (step == 20, 1 + (step == 20))


def test_05_three_squares():
    yard, victim = facing()
    starts = {}
    for _ in range(7):
        yard.tap("square")
        yard.step()
        starts[int(yard.hero.anim)] = yard.hero.anim_start - 2
    assert starts == {12: 0, 16: 6, 19: 12}
    assert (landed(yard), victim.anim) == ((19, 7, 53), 276)
    yard.until(lambda: victim.state == State.STUNNED)
    assert yard.until(lambda: victim.anim == 357) == math.ceil(0.750 * 30)


@pytest.mark.parametrize(
    ("buttons", "hit", "reaction", "stunned", "rage"),
    [
        (("square", "square", "cross"), (17, 7, 61), 279, False, 15),
        (("square", "cross"), (15, 7, 44), 272, True, 13),
        (("cross", "square"), (14, 9, 44), 281, False, 10),
    ],
    ids=["06", "07", "10"],
)
def test_mixed_chains(buttons, hit, reaction, stunned, rage):
    yard, victim = facing()
    before = chain(yard, *buttons)
    assert landed(yard) == hit
    assert (victim.anim, victim.stun_until > yard.world.tick, yard.hero.rage - before) == (reaction, stunned, rage)


def test_08_a_cross():
    yard, victim = facing()
    yard.tap("cross")
    assert (yard.hero.anim, yard.ticks_in()) == (11, 0)
    assert landed(yard) in [(11, 7, 26), (11, 8, 26)]
    assert (victim.anim, free_at(yard)) == (275, 30)


def test_09_a_cross_at_the_end_of_the_window():
    yard, victim = facing()
    yard.tap("cross")
    press_at(yard, 19, "cross")
    assert (yard.hero.anim, yard.ticks_in()) == (13, 0)
    assert (landed(yard), victim.anim) == ((13, 10, 53), 273)


@pytest.mark.parametrize("distance", [1.0, 1.3, 1.6, 1.91])
def test_11_the_range_of_a_cross(distance):
    yard, victim = facing(distance)
    yard.tap("cross")
    free_at(yard)
    assert len(yard.hits) == (distance < 1.9)
    if yard.hits:
        assert apart(yard.hero, victim) == approx(0.88, abs=0.03)


@pytest.mark.parametrize(("held_from", "blocks_at"), [(10, 15), (16, 20)])
def test_12_a_block_cuts_only_the_end_phase(held_from, blocks_at):
    yard, _ = facing()
    yard.tap("square")
    yard.step_to(held_from)
    yard.press("r1")
    assert held_from - 1 + yard.until(lambda: yard.hero.state == State.BLOCKING) == blocks_at


@pytest.mark.parametrize(("position", "degrees", "anim"), [((-0.9, 0, 0), 90, 27), ((0, -1, 0), 180, 29)])
def test_13_snaps(position, degrees, anim):
    yard, _ = facing()
    yard.add_dummy(position, degrees + 180)
    yard.step(2)
    yard.point(degrees)
    yard.tap("square")
    assert (landed(yard), yard.hits[-1].victim) == ((anim, 4, 31), 2)


@pytest.mark.parametrize(("side", "anim"), [(-90, 31), (90, 32)])
def test_14_strafe_attacks(side, anim):
    yard, victim = facing(0.85)
    yard.press("l1")
    for step in range(11):
        yard.point(math.degrees(yard.hero.heading) + side)
        yard.tap("square") if step == 10 else yard.step()
    assert apart(yard.hero, victim) == approx(1.2, abs=0.2)
    assert landed(yard) == (anim, 9, 30)


@pytest.mark.parametrize("distance", [1.0, 1.6, 1.9])
def test_15_the_special(distance):
    yard, victim = facing(distance)
    both(yard, "cross", "square")
    assert yard.hero.power == 300
    yard.step(3)
    assert apart(yard.hero, victim) == approx(1.617, abs=0.1)
    assert landed(yard) == (653, 7, 6)
    assert yard.until(lambda: victim.state == State.RISING) == 60


@pytest.mark.parametrize(("button", "hit"), [("square", (193, 12, 34)), ("cross", (194, 15, 34))])
def test_16_ground_attacks(button, hit):
    yard, victim = facing()
    victim.state, victim.anim, victim.down_until = State.DOWN, 196, 500
    yard.step()
    yard.tap(button)
    assert landed(yard) == hit


def rushing(button, distance):
    yard = Yard()
    yard.point(0)
    yard.step(25)
    victim = yard.add_dummy((0, yard.hero.y + distance + (7.8 + 8.6) / 30, 0))
    both(yard, "l2", button)
    return yard, victim


def test_17_the_charge():
    yard, victim = rushing("cross", 3.8)
    assert (landed(yard), victim.anim, free_at(yard), yard.hero.health) == ((0, 9, 31), 296, 27, 900 - 20)


def test_18_the_dive():
    yard, victim = rushing("square", 2.7)
    assert (landed(yard), victim.anim) == ((1, 5, 26), 300)


def test_19_a_grab_and_a_tackle_at_nobody():
    yard = Yard()
    yard.tap("circle")
    assert free_at(yard) == 21
    yard.press("circle")
    yard.step(7)
    assert free_at(yard) == 66


def test_20_the_grab():
    yard, victim = facing()
    yard.tap("circle")
    assert (yard.hero.anim, yard.until(lambda: yard.hero.anim == 72), yard.until(lambda: yard.hero.anim == 82)) == (
        71,
        5,
        19,
    )
    assert (victim.x - yard.hero.x, victim.y - yard.hero.y) == approx((0.379, 1.012), abs=0.005)
    assert (victim.anim, victim.health) == (83, 600)


@pytest.mark.parametrize("button", ["square", "cross"])
def test_21_strikes_in_the_hold(button):
    yard, _ = holding()
    power = float(yard.hero.power)
    yard.tap(button)
    assert power - yard.hero.power == approx(40, abs=1.01)
    assert landed(yard)[1:] == (1, 57)


def test_22_power_strikes():
    yard, _ = holding()
    power = float(yard.hero.power)
    both(yard, "cross", "square")
    assert (landed(yard), power - yard.hero.power) == ((57, 0, 57), approx(100, abs=1.01))
    for step in (9, 17):
        press_at(yard, step, "cross")
        assert yard.hero.anim == 57
    press_at(yard, 25, "cross")
    assert landed(yard) == (59, 0, 79)


@pytest.mark.parametrize("distance", [1.0, 2.9, 3.4])
def test_23_the_strong_grapple(distance):
    yard, victim = facing(distance)
    both(yard, "circle", "cross")
    assert yard.until(lambda: yard.hero.anim != 71) == 5
    if distance > 3:
        assert yard.hero.anim == 69
    else:
        assert (yard.hero.anim, yard.until(lambda: yard.hero.anim == 82), victim.health) == (657, 34, 540)


def test_24_throws():
    yard, victim = holding()
    throw(yard)
    assert landed(yard) == (147, 0, 66)
    yard.step(48)
    assert (victim.state, victim.y - yard.hero.y) == (State.DOWN, approx(6.86, abs=0.1))
    yard, _ = holding(blockout=Blockout().box((-5, 2, 0), (5, 3, 4)))
    throw(yard)
    assert landed(yard) == (155, 0, 264)


def test_25_into_the_mount():
    yard, victim, steps = mounting()
    assert (steps, victim.anim) == (65, 207)
    for button in ("square", "cross"):
        yard.tap(button)
        assert landed(yard)[2] == 61
        yard.until(lambda: yard.hero.anim == 210)


def test_26_the_mounts_power_strike():
    yard, victim, _ = mounting()
    both(yard, "cross", "square")
    assert (landed(yard), free_at(yard)) == ((225, 1, 79), 80)
    assert yard.until(lambda: victim.state == State.RISING) == 60


def test_27_countering_a_grab():
    yard, enemy = attacked(Command.GRAB)
    yard.step(4)
    yard.tap("square")
    assert (landed(yard), yard.hero.power, enemy.anim) == ((76, 0, 100), 300, 77)


def test_28_struggling_free():
    yard, enemy = attacked(Command.GRAB)
    yard.until(lambda: enemy.anim == 82)
    for _ in range(2):
        power = float(enemy.power)
        yard.tap("square")
        assert power - enemy.power == approx(66.7, abs=0.6)
        yard.until(lambda: enemy.anim == 82)
    yard.tap("square")
    yard.step()
    assert {enemy.anim, yard.hero.anim} == {94, 95}


def jabbed_from(position, *held):
    """The hero faces +y throughout."""
    yard = Yard()
    yard.hero.traits |= Trait.NO_AUTO_LOCK
    enemy = yard.add_dummy(position, math.degrees(math.atan2(position[0], -position[1])))
    yard.press(*held)
    yard.step(2)
    yard.order(enemy, Command.SQUARE)
    yard.until(lambda: yard.hits or yard.blocks, 20)
    return yard


@pytest.mark.parametrize(
    ("position", "anim"), [((0, 1, 0), 608), ((-1, 0, 0), 611), ((0, -1, 0), 610), ((1, 0, 0), 609)]
)
def test_29_a_block_covers_every_side(position, anim):
    yard = jabbed_from(position, "r1")
    assert (yard.hero.anim, yard.hero.health, len(yard.blocks)) == (anim, 900, 1)


@pytest.mark.parametrize("step", [6, 7, 17, 18])
def test_30_the_counter_from_a_duck(step):
    yard, enemy = attacked(Command.CROSS)
    yard.press("r1")
    yard.until(lambda: yard.hero.anim == 616, 10)
    press_at(yard, step, "square")
    if step in (6, 18):
        yard.step(5)
        assert (yard.hero.anim, yard.hits) == (616, [])
    else:
        assert (landed(yard), enemy.anim) == ((617, 7, 50), 288)


@pytest.mark.parametrize("step", [14, 15, 17, 18])
def test_31_the_counter_from_a_rise(step):
    yard, enemy = floored()
    yard.until(lambda: yard.hero.anim == 199)
    enemy.x, enemy.y = yard.hero.x, yard.hero.y + 1.2
    press_at(yard, step, "square")
    assert yard.hero.anim == (617 if step in (15, 17) else 199)
    if yard.hero.anim == 617:
        assert (landed(yard)[2], enemy.state) == (50, State.FALLING)


def test_32_hit_armour():
    yard, enemy = attacked(Command.SQUARE)
    yard.tap("square")
    yard.step(4)
    assert (yard.hero.anim, yard.hero.health < 900, enemy.health) == (12, True, 583)
    yard = Yard()
    yard.tap("square")
    yard.step_to(12)
    enemy = yard.add_dummy()
    yard.step()
    yard.order(enemy, Command.SQUARE)
    yard.until(lambda: yard.hits, 10)
    assert (yard.world.tick - 1 >= 15, yard.hero.state) == (True, State.REELING)


def test_33_a_floored_player_rises():
    yard, _ = floored()
    assert yard.until(lambda: yard.hero.state == State.RISING) == 83


@pytest.mark.parametrize(
    ("position", "anim"), [((0, 1, 0), 272), ((-1, 0, 0), 275), ((0, -1, 0), 274), ((1, 0, 0), 273)]
)
def test_34_reactions_by_side(position, anim):
    assert jabbed_from(position).hero.anim == anim


@pytest.mark.parametrize(("period", "gains"), [(30, [5] * 6 + [2, 2]), (155, [5] * 8)])
def test_35_rage_tires_of_one_move(period, gains):
    yard, victim = facing()
    found = []
    for _ in range(8):
        victim.health = 600
        yard.tap("cross")
        yard.step(6)
        before = float(yard.hero.rage)
        yard.step(3)
        found.append(round(yard.hero.rage - before))
        yard.step(period - 11)
    assert found == gains


@pytest.mark.parametrize(("strikes", "rage"), [(2, 13 + 11), (0, 8 + 7)])
def test_36_strikes_raise_the_rage_for_a_throw(strikes, rage):
    yard, _ = holding()
    for _ in range(strikes):
        yard.tap("square")
        yard.until(lambda: yard.hero.anim == 82)
    before = float(yard.hero.rage)
    throw(yard)
    assert yard.hero.rage - before == rage


def test_37_rage():
    yard, _ = facing()
    yard.hero.rage, yard.hero.rage_held_until = 78, 100
    both(yard, "l1", "r1")
    start = yard.world.tick
    assert free_at(yard) == 64
    yard.tap("square")
    assert (landed(yard)[2], free_at(yard)) == (17, 20)
    both(yard, "cross", "square")
    assert (yard.hero.anim, yard.hero.power) == (645, 400)
    yard.until(lambda: not yard.hero.raging)
    assert (yard.world.tick - start) / 30 == approx(8.34, abs=0.04)


@pytest.mark.parametrize("size", [0.35, 0.7, 1.0])
def test_38_the_combat_walk_has_one_speed(size):
    yard, _ = facing(1.5)
    yard.tap("l1")
    yard.point(90, size)
    assert yard.speeds(4) == approx([3.429] * 4, abs=0.002)


@pytest.mark.parametrize(("button", "anim", "free"), [("square", 34, 37), ("cross", 36, 35)])
def test_39_the_bat(button, anim, free):
    yard, victim = armed("bat", 1.5)
    yard.tap(button)
    played, step, damage = landed(yard)
    assert (played, damage, victim.state, free_at(yard)) == (anim, 64, State.FALLING, free)
    assert button == "square" or step == 13


@pytest.mark.parametrize(("name", "distance", "damage", "flight"), [("knife", 5, 200, 5), ("bottle", 4, 60, 2)])
def test_40_thrown_things(name, distance, damage, flight):
    yard, victim = armed(name, distance)
    both(yard, "cross", "square") if name == "knife" else yard.tap("square")
    yard.until(lambda: yard.hero.held < 0)
    assert (yard.until(lambda: yard.hits), yard.hits[0].damage, victim.anim) == (flight, damage, 280)
