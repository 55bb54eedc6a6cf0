"""Corners, friends in the way, limp falls, and how a brain's human sets off and turns."""

import dataclasses
import itertools
import math

import pytest
from pytest import approx

from coney.sim.anims import Anim
from coney.sim.inputs import stick_byte
from coney.sim.seen import State
from coney.sim.state import Trait
from tests.support.blockout import Blockout
from tests.support.fights import throw
from tests.support.street import Street
from tests.support.yard import Yard


@pytest.mark.parametrize(
    ("ends_at", "hint", "passes"),
    [(-0.25, 0, True), (0.25, 0, False), (-0.25, 0x4000, True), (-0.25, 0xC000, False)],
)
def test_a_shoulder_that_catches_a_corner_slides_round_it(ends_at, hint, passes):
    wall = Blockout().quad((-5, 3, 0), (ends_at, 3, 0), (ends_at, 3, 3), (-5, 3, 3), flags=hint)
    wall.flags[-1] |= 0xC000 * bool(hint)  # the other triangle has only a corner at that end
    yard = Yard(wall)
    yard.point(0)
    yard.step(75)
    assert (yard.hero.y > 4) == passes


def test_a_seam_in_a_wall_is_no_corner():
    yard = Yard(Blockout().box((-5, 3, 0), (-0.1, 4, 3)).box((-0.1, 3, 0), (5, 4, 3)))
    yard.point(0)
    yard.step(75)
    assert yard.hero.x == approx(0, abs=1e-3)


@pytest.mark.parametrize(("gang", "heading", "swaps"), [("Reds", 0, True), ("Reds", 180, True), ("Greys", 0, False)])
def test_friends_change_places_in_a_dead_end(gang, heading, swaps):
    street = Street(Blockout().box((-2, -5, 0), (-0.5, 3, 3)).box((0.5, -5, 0), (2, 3, 3)).box((-2, 2, 0), (2, 3, 3)))
    street.player("P", "Reds", 0, 0)
    street.dummy("F", gang, 0, 1.3, heading=heading)
    street.pad.left_y = stick_byte(-1)
    street.run(2)
    assert street["P"].y < street["F"].y
    assert street.run(1.5, lambda: street["P"].y > street["F"].y + 0.5) == swaps


def test_a_man_who_is_thrown_off_a_roof_flails_and_lands_on_his_back():
    yard, anims = Yard(Blockout().box((-3, -3, 0), (3, 2.5, 6)), at=(0, 0, 6)), []
    victim = yard.add_dummy((0, 1, 6))
    yard.step(2)
    yard.tap("circle")
    yard.until(lambda: yard.hero.anim == Anim.FRONT_HOLD)
    throw(yard)
    yard.until(lambda: anims.append(int(victim.anim)) or victim.state == State.FREE)
    assert [anim for anim, _ in itertools.groupby(anims)][:3] == [148, Anim.LIMP_FALL, Anim.LIMP_LANDING]
    assert victim.z == 0


def clips_of(street, name, seconds):
    anims = []
    street.run(seconds, lambda: anims.append(int(street[name].anim)))
    return [anim for anim, _ in itertools.groupby(anims)]


@pytest.mark.parametrize(("gait", "clips"), [(2, [413, 408]), (4, [414])])
def test_a_brain_sets_off_with_a_start_clip(gait, clips):
    street = Street()
    street.add("A", "Reds", 0, 0)
    street.lua(f"GoalMoveToFlag(A, Flag(0, 18), {gait})")
    assert [anim for anim in clips_of(street, "A", 1.5) if anim != Anim.IDLE][: len(clips)] == clips


@pytest.mark.parametrize(("x", "y", "clip"), [(5, 5, 395), (-5, 5, 396), (5, -5, 397), (-5, -5, 398), (0.5, 5, None)])
def test_a_brain_turns_on_the_spot_with_a_clip(x, y, clip):
    street = Street()
    street.add("A", "Reds", 0, 0)
    street.lua(f"ActLookAt(A, Flag({x}, {y}))")
    assert set(clips_of(street, "A", 1)) - {Anim.IDLE} == ({clip} - {None})
    assert (street["A"].heading, street.place("A")) == (approx(math.atan2(-x, y), abs=0.28), (0, 0, 0))


def test_he_keeps_his_guard_up_while_he_faces_an_enemy_who_has_squared_up():
    street = Street()
    street.player("P", "Reds", 0, 0)
    street.add("A", "Blues", 0, 1.5, heading=180, sturdy=True)
    street.mind("A").weights[:] = 0
    street.run(1)
    street["A"].y = 4.5
    street["A"].traits |= Trait.FROZEN
    street.run(1)
    assert (street["P"].anim, street["P"].target) == (Anim.STANCE, -1)
    street.lua("HuDelete(A)")
    street.run(0.2)
    assert street["P"].anim == Anim.IDLE


def test_half_of_the_ordinary_crawl_when_beaten():
    street = Street()
    humans = [street.add(f"A{number}", "Reds", number, 0) for number in range(10)]
    assert sum(bool(street.world.humans[human].traits & Trait.WOUNDABLE) for human in humans) == 5


@pytest.mark.parametrize(("height", "least", "lost"), [(6.5, 90, 0), (7.3, 90, 90), (7.3, 200, 200)])
def test_a_fall_that_hurts_at_all_costs_the_classs_least(height, least, lost):
    yard = Yard(at=(0, 0, height))
    yard.sim.define_power_class(64, dataclasses.replace(yard.sim.tables.power_classes[64], least_fall_damage=least))
    yard.step(60)
    assert 900 - yard.hero.health == lost


def test_a_landing_from_a_drop_plays_at_a_rate_of_its_own():
    yard, lengths = Yard(), []
    for _ in range(40):
        yard.sim.teleport(0, (0, 0, 2))
        yard.until(lambda: yard.hero.anim == 429)
        lengths.append(yard.until(lambda: yard.hero.anim != 429))
    assert min(lengths) in (12, 13) and 20 <= max(lengths) <= 23 and len(set(lengths)) > 7


def test_he_finishes_a_turn_as_he_comes_to_rest():
    yard = Yard()
    yard.point(0, 0.5)
    yard.step(20)
    yard.point(90, 0.5)
    yard.step()
    yard.stick(0, 0)
    yard.step(20)
    assert math.degrees(yard.hero.heading) == pytest.approx(90, abs=0.1)
