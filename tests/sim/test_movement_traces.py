"""The traces that the research recorded from the original, by their numbers there. The camera's are tested with it."""

import math
from itertools import pairwise

import pytest
from pytest import approx

from coney.assets.types import SurfaceFlag
from coney.sim.anims import Anim
from coney.sim.seen import State
from tests.support.blockout import Blockout
from tests.support.yard import Yard

WALK, RUN, SPRINT = 1.629, 7.801, 10.245
CLIMBABLE = {"flags": SurfaceFlag.CLIMBABLE}


def moving(size=1.0, sprint=False, blockout=None, ticks=25, at=(0, 0, 0)):
    yard = Yard(blockout, at=at)
    yard.point(0, size)
    if sprint:
        yard.press("l2")
    yard.step(ticks)
    return yard


def speed(human):
    return math.hypot(human.vx, human.vy)


def clips(yard, ticks):
    """Each clip from the latest step on, with how many steps it had."""
    found = [[int(yard.hero.anim), 1]]
    for _ in range(ticks):
        yard.step()
        if found[-1][0] != yard.hero.anim:
            found.append([int(yard.hero.anim), 0])
        found[-1][1] += 1
    return [tuple(each) for each in found]


def test_01_a_stick_inside_the_dead_zone_moves_nobody():
    assert moving(0.10).speeds(20) == [0] * 20


@pytest.mark.parametrize("size", [0.35, 0.6])
def test_02_walk_start(size):
    assert moving(size, ticks=0).speeds(16) == approx([0, *[0.762] * 12, 1.562, WALK, WALK], abs=0.005)


@pytest.mark.parametrize(("size", "expected"), [(0.94, WALK), (0.96, RUN)])
def test_03_deflection_picks_a_gait_and_does_not_scale_it(size, expected):
    assert moving(size).speeds(3) == approx([expected] * 3, abs=0.002)


def test_04_run_start():
    start = [2.773, 2.486, 2.558, 2.629, 2.844, 3.346, 3.895, 4.540, 5.112, 5.399, 5.614, 5.686]
    assert moving(ticks=0).speeds(16) == approx([0, *start, 6.486, 7.286, RUN], abs=0.005)


def test_05_distance_from_rest():
    yard = moving(ticks=23)
    assert yard.hero.y == approx(4.10, abs=0.02)
    yard.step(23)
    assert yard.hero.y == approx(10.08, abs=0.02)


def test_06_a_walk_stops_at_once():
    yard = moving(0.5)
    yard.stick(0, 0)
    assert (yard.speeds(1), yard.hero.anim) == ([0], Anim.IDLE)


def test_07_a_sprint_skids():
    yard = moving(sprint=True)
    yard.stick(0, 0)
    skid = [2.244, 4.996, 5.101, 5.229, 5.382, 4.193, 3.190, 2.490, 2.163, 2.124, 2.056, 1.928, 1.740, 1.434, 1.143]
    skid += [0.886, 0.753, 0.645, 0.552, 0.469, 0.390, 0.296, 0.198]
    assert yard.speeds(24) == approx([0, *skid], abs=0.005)
    assert yard.hero.anim == Anim.RUN_STOP
    yard.step()
    assert yard.hero.anim == Anim.IDLE


def turns(yard, ticks):
    headings = [float(yard.hero.heading)]
    for _ in range(ticks):
        yard.step()
        headings.append(float(yard.hero.heading))
    return [math.degrees(after - before) for before, after in pairwise(headings)]


@pytest.mark.parametrize(("size", "sprint", "first", "limit"), [(1, 0, 16.0, 18), (0.5, 0, 17.9, 20), (1, 1, 14.3, 16)])
def test_08_a_quarter_turn(size, sprint, first, limit):
    yard = moving(size, sprint)
    yard.point(90, size)
    found = turns(yard, 8)
    assert found[:3] == approx([first, limit, limit], abs=0.1)
    assert sum(found[: 8 if sprint else 6]) == approx(90, abs=0.01)


def test_09_an_eighth_of_a_turn_with_the_camera_fixed():
    yard = moving()
    yard.point(45)
    assert turns(yard, 6) == approx([6.0, 9.5, 10.4, 9.5, 7.9, 1.7], abs=0.1)


def test_10_sprint_from_a_run():
    yard = moving()
    yard.press("l2")
    assert (yard.speeds(1), yard.hero.stamina) == (approx([8.601], abs=0.002), 135)
    assert yard.speeds(3) == approx([9.401, 10.201, SPRINT], abs=0.002)
    assert yard.hero.stamina == approx(133, abs=0.01)


def test_11_stamina_runs_out():
    yard = moving(at=(0, -90, 0))
    yard.press("l2")
    assert yard.until(lambda: yard.hero.stamina == 0) / 30 == approx(6.75, abs=0.06)
    assert yard.speeds(30) == approx([RUN] * 30, abs=0.002)
    assert yard.hero.stamina == 0


def test_12_stamina_refills():
    yard = Yard()
    yard.hero.stamina = 0
    yard.step(3)
    assert yard.hero.stamina == approx(4)
    assert (3 + yard.until(lambda: yard.hero.stamina == 135)) / 30 == approx(3.4, abs=0.02)


def test_13_running_into_a_wall_at_a_slant():
    yard = Yard(Blockout().box((-50, 8, 0), (50, 9, 4)))
    yard.point(19.8)
    yard.until(lambda: yard.world.tick > 20 and speed(yard.hero) < 7)
    found = [speed(yard.hero)]
    for _ in range(20):
        yard.step()
        found.append(speed(yard.hero))
    assert found[:6] == approx([2.64, 1.17, 0.67, 0.50, 0.44, 0.42], abs=0.02)
    assert found[-1] == approx(0.415, abs=0.01)


def test_14_a_wall_stops_him_at_his_radius():
    yard = moving(0.5, blockout=Blockout().box((-5, 2, 0), (5, 3, 4)), ticks=80)
    assert 0.47 <= 2 - yard.hero.y <= 0.481


@pytest.mark.parametrize("height", [0.10, 0.20, 0.245])
def test_15_a_kerb_is_stepped_up(height):
    yard = moving(0.5, blockout=Blockout().box((-5, 2, 0), (5, 9, height)))
    assert yard.speeds(40) == approx([WALK] * 40, abs=0.002)
    assert yard.hero.z == approx(height)


@pytest.mark.parametrize(("height", "short"), [(0.255, 0.395), (0.26, 0.399), (0.30, 0.423)])
def test_15_a_higher_step_stops_him(height, short):
    yard = moving(0.5, blockout=Blockout().box((-5, 2, 0), (5, 9, height)), ticks=80)
    assert (2 - yard.hero.y, yard.hero.z) == approx((short, 0), abs=0.012)


def test_16_a_slope_slows_him():
    rise = 10 * math.tan(math.acos(0.77))
    yard = moving(0.5, blockout=Blockout().quad((-5, 1, 0), (5, 1, 0), (5, 11, rise), (-5, 11, rise)), ticks=50)
    assert yard.speeds(3) == approx([1.107] * 3, abs=0.005)


@pytest.mark.parametrize(("sprint", "pace"), [(False, RUN), (True, SPRINT)])
def test_17_a_jump(sprint, pace):
    yard = moving(sprint=sprint)
    yard.tap("triangle")
    start, heights = float(yard.hero.y), []
    while yard.hero.state == State.AIRBORNE:
        heights.append(float(yard.hero.z))
        yard.step()
    assert (max(heights), heights[-1], len(heights)) == approx((1.06, -0.19, 24), abs=0.01)
    assert yard.hero.y - start == approx(24 * pace / 30, abs=0.01)
    if not sprint:
        assert yard.hero.stamina == approx(132, abs=1.4)


def test_18_a_jump_needs_a_run_up():
    walking, starting = moving(0.5), moving(ticks=6)
    walking.tap("triangle")
    starting.tap("triangle")
    assert (walking.hero.anim, starting.hero.anim) == (Anim.WALK, Anim.JUMP)


def test_19_landing_with_the_stick_held():
    yard = moving()
    yard.tap("triangle")
    yard.step(23)
    assert yard.speeds(13) == approx([RUN, *[4.23] * 10, 5.03, 5.83], abs=0.01)


@pytest.mark.parametrize(("height", "impact"), [(10, 17.25), (20, 24.6), (40, 35.0)])
def test_20_long_drops(height, impact):
    yard = Yard(at=(0, 0, height))
    falls = []
    while not falls or yard.hero.air_ticks:
        yard.step()
        falls.append(-float(yard.hero.vz))
    assert falls[:3] == approx([0, 0, 0.5227], abs=0.001)
    assert min(abs(fall - impact) for fall in falls[-3:]) < 0.06
    assert 0 < yard.hero.health < 900 if height == 10 else yard.hero.health == 0


def test_21_walking_off_a_ledge():
    yard = moving(0.5, blockout=Blockout().box((-5, -5, 0), (5, 2, 1.07)), at=(0, 0, 1.07))
    yard.until(lambda: yard.hero.anim == Anim.DROP)
    assert clips(yard, 30)[:2] == [(428, 12), (436, 11)]


def run_to_fence(distance):
    yard = moving(blockout=Blockout().box((-5, 20, 0), (5, 20.05, 2.2), **CLIMBABLE))
    yard.hero.y = 20 - distance - RUN / 30
    yard.tap("triangle")
    return yard


def test_22_a_fence_at_a_run():
    assert run_to_fence(4.80).hero.anim == Anim.RUN
    yard = run_to_fence(4.28)
    assert clips(yard, 39)[:3] == [(440, 11), (441, 15), (442, 13)]
    assert (yard.hero.state, yard.hero.y > 20.5, speed(yard.hero) > 3) == (State.FREE, True, True)


def climbing(blockout, at=(0, 0, 0)):
    yard = Yard(blockout, at=at)
    yard.point(0, 0.5)
    yard.tap("triangle")
    yard.stick(0, 0)
    return yard


def test_23_a_low_wall():
    yard = climbing(Blockout().box((-5, 0.7, 0), (5, 9, 1.28), **CLIMBABLE))
    assert clips(yard, 45)[:3] == [(455, 8), (456, 19), (457, 13)]
    assert (yard.hero.y, yard.hero.z) == approx((1.06, 1.28), abs=0.03)


def test_24_a_wall():
    yard = climbing(Blockout().box((-5, 0.585, 0), (5, 9, 2.64), **CLIMBABLE))
    (_, reach), (_, up), (_, rise) = clips(yard, 70)[:3]
    assert (reach, up / 30, rise / 30) == approx((12, 1.4, 0.37), abs=0.04)
    assert (yard.hero.y, yard.hero.z) == approx((0.98, 2.64), abs=0.03)


def test_25_a_railing_over_a_drop():
    roof = Blockout().box((-5, -5, 0), (5, 0.62, 3.2)).box((-5, 0.6, 3.2), (5, 0.62, 4.1), **CLIMBABLE)
    yard = climbing(roof, at=(0, 0, 3.2))
    played = clips(yard, 60)
    assert [anim for anim, _ in played if anim != Anim.IDLE] == [443, 444, 428, Anim.LAND]
    assert [ticks for _, ticks in played[:3]] == approx([13, 19, 20], abs=1)
    assert (yard.hero.y, yard.hero.z) == approx((1.0, 0), abs=0.2)
