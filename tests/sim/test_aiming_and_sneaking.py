"""Aimed throws, and getting about in a shadow."""

import math

import pytest
from pytest import approx

from coney.assets.types import SurfaceFlag
from coney.sim.anims import Anim
from coney.sim.seen import State, ThingState
from tests.support.blockout import Blockout
from tests.support.fights import armed
from tests.support.yard import Yard


def aiming(name, blockout=None):
    yard = Yard(blockout)
    yard.sim.give_thing(0, yard.sim.spawn_thing(name, (0, 0, 0)))
    yard.step(2)
    yard.press("l1")
    yard.step(12)
    return yard


@pytest.mark.parametrize(("name", "anim", "furthest"), [("brick", Anim.AIM, 20), ("trash_can", Anim.CARRY, 10)])
def test_a_throw_comes_down_on_the_mark(name, anim, furthest):
    yard = aiming(name)
    yard.point(-40)
    yard.step(90)
    yard.stick(0, 0)
    hero, thing = yard.hero, yard.world.things[0]
    assert (hero.anim, hero.x, hero.y) == (anim, 0, 0)
    assert math.hypot(hero.aim_x, hero.aim_y) == approx(furthest, abs=0.01) and hero.aim_x > 0.5 * furthest
    yard.tap("square")
    yard.until(lambda: thing.state == ThingState.RESTING, 90)
    assert (thing.x, thing.y) == approx((hero.aim_x, hero.aim_y), abs=0.15)


def test_a_lob_clears_a_wall_and_hits_the_man_behind_it():
    yard = aiming("bottle", Blockout().box((-5, 7, 0), (5, 7.3, 2.4)))
    victim = yard.add_dummy((0, 16, 0))
    yard.point(0)
    yard.until(lambda: yard.hero.aim_y > 16.2)
    yard.stick(0, 0)
    yard.tap("square")
    yard.step(60)
    assert victim.health == 540


def test_the_mark_keeps_to_a_locked_target_and_letting_go_frees_him():
    yard, victim = armed("bottle", 9)
    yard.press("l1")
    yard.step(20)
    victim.x = 4
    yard.step(20)
    assert (yard.hero.aim_x, yard.hero.aim_y) == approx((4, 9), abs=0.02)
    yard.release("l1")
    yard.point(180)
    yard.step(20)
    assert yard.hero.y < -1
    yard.stick(0, 0)
    yard.press("l1")
    yard.step(20)
    yard.tap("square")
    yard.step(30)
    assert victim.health == 540


def lurking():
    yard = Yard(Blockout(0).box((-30, -9, -1), (30, 3, 0), flags=SurfaceFlag.SHADOW).box((-30, 3, -1), (30, 40, 0)))
    yard.step(10)
    return yard


def test_in_a_shadow_he_lurks_and_sneaks_and_outside_it_walks():
    yard = lurking()
    assert yard.hero.anim == Anim.LURK
    yard.point(0, 0.5)
    assert (yard.speeds(15)[-1], yard.hero.anim) == (approx(2.31, abs=0.01), Anim.SNEAK)
    assert (yard.speeds(40)[-1], yard.hero.anim) == (approx(1.629, abs=0.01), Anim.WALK)


@pytest.mark.parametrize(("metres", "weapon", "kill"), [(7, None, 637), (7, "knife", 639), (15, None, None)])
def test_he_stalks_a_locked_target_for_four_seconds_beyond_the_shadow(metres, weapon, kill):
    yard = lurking()
    victim = yard.add_dummy((0, metres, 0), 0)
    if weapon:
        yard.sim.give_thing(0, yard.sim.spawn_thing(weapon, (0, 0, 0)))
    yard.press("l1")
    yard.point(0, 0.5)
    yard.until(lambda: yard.hero.y > 4)
    assert yard.hero.anim == Anim.SNEAK_READY
    yard.until(lambda: yard.hero.y > metres - 1.5)
    yard.tap("square")
    assert (yard.hero.anim if yard.hero.state == State.LEADING else None) == kill
    yard.step(60)
    assert (victim.health == 0) == bool(kill)


def test_nobody_hides_from_an_enemy_who_has_squared_up():
    yard = lurking()
    yard.sim.minds.minds[yard.sim.spawn_human(yard.sim.tables.gangs[0].members[-1], (0, 1.8, 0), math.pi)].weights[
        :
    ] = 0
    yard.step(30)
    assert (yard.hero.in_shadow, yard.hero.in_stance) == (0, 1)
