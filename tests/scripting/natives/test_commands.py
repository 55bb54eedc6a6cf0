"""What scripts make of the pad: bindings, and the wheelchair."""

import math

import pytest
from pytest import approx

from coney.sim.inputs import Button
from coney.sim.seen import State
from tests.support.scene import Scene


def ticks_of_command(binding, button, held):
    """Counted from the press."""
    scene, found = Scene(f"ResetCommands() AddCommand(50, {binding}) PadSetHandlerEx('Note')"), []
    for tick in range(held + 3):
        scene.pad.buttons = button * (tick < held)
        scene.run(1 / 30)
        found += [tick for _, command, _ in scene.heard() if command == 50]
    return found


@pytest.mark.parametrize("button", [Button.SQUARE, Button.R3])
@pytest.mark.parametrize(
    ("trigger", "extra", "held", "ticks"),
    [
        (1, 0, 3, [0, 1, 2]),
        (1, 2, 4, [2, 3]),
        (2, 0, 9, [0]),
        (2, 5, 9, [5]),
        (3, 0, 9, [9]),
        (4, 0, 24, [0]),
        (5, 0, 6, [6]),
        (5, 0, 7, []),
        (6, 0, 1, [1]),
        (6, 0, 9, [3]),
        (6, 2, 2, []),
        (6, 2, 3, [3]),
        (7, 0, 6, []),
        (7, 0, 45, [6]),
    ],
)
def test_each_trigger_works_on_any_button(button, trigger, extra, held, ticks):
    assert ticks_of_command(f"{trigger}, {button}, {extra}", button, held) == ticks


def test_a_direction_repeats_for_as_long_as_it_is_held():
    assert ticks_of_command(f"4, {Button.LEFT}, 0", Button.LEFT, 60) == [0, *range(14, 60, 4)]


def test_a_new_binding_replaces_the_old_and_a_bad_one_changes_nothing():
    scene = Scene(f"AddCommand(15, 2, {Button.R3}, 0) AddCommand(15, 10, {Button.SQUARE}, 0)")
    scene.tap("square")
    assert scene.victim.health == 600
    scene.tap("r3")
    assert scene.victim.health == 583


def wheeling():
    return Scene("HuSetWheelchairControl(Hero, true) Teleport(Victim, {0, 30, 0}) PadSetHandlerEx('Note')")


def speed(scene):
    return math.hypot(scene.hero.vx, scene.hero.vy)


def test_a_wheelchair_is_pushed_coasts_turns_and_brakes():
    scene = wheeling()
    scene.push(1, 0)
    scene.pad.buttons = Button.L1 | Button.R1
    scene.run(10 / 30)
    assert (speed(scene), scene.hero.heading) == (approx(5), 0)
    assert 47 in [command for _, command, _ in scene.heard()]
    scene.run(0.5)
    assert speed(scene) == approx(10.245, abs=0.01)
    scene.pad.buttons = Button.L1
    scene.run(1 / 30)
    assert (speed(scene), scene.hero.heading) == approx((10.205, 0.03), abs=0.002)
    scene.pad.buttons = Button.CROSS
    scene.run(21 / 30)
    scene.pad.buttons = Button.R1
    scene.run(1 / 30)
    assert (speed(scene), scene.hero.heading, scene.hero.state) == (0, approx(-0.05, abs=0.002), State.FREE)
    scene.pad.buttons = 0
    scene.lua("HuSetWheelchairControl(Hero, false)")
    scene.run(1.5)
    assert scene.hero.vx > 7


def test_a_wheelchair_at_speed_floors_whoever_it_meets():
    scene = wheeling()
    scene.pad.buttons = Button.L1 | Button.R1
    scene.run(4)
    assert (scene.victim.health, scene.victim.state >= State.RISING) == (580, True)
