"""The original's recordings of the follow camera, replayed through the pad with the real fighter."""

import math

import numpy as np
import pytest

from coney.sim.camera.follow import step_camera, write_view
from coney.sim.camera.state import Camera
from coney.sim.limits import HISTORY_TICKS
from tests.support.blockout import Blockout
from tests.support.yard import Yard


class FilmedYard(Yard):
    """The camera turns the stick, as it does for a player."""

    def __init__(self, blockout=None):
        super().__init__(blockout or Blockout(floor=200))
        self.camera, self.pad = Camera.new(), self.pads[self.hero_id]
        self.step(30)

    def step(self, ticks=1):
        for _ in range(ticks):
            write_view(self.camera, self.pad)
            super().step()
            frame = self.world.history.frames[(self.world.tick - 1) % HISTORY_TICKS]
            step_camera(self.camera, self.sim.rules.tuning, self.hero, self.pad, frame, self.sim.mesh)

    def record(self, ticks, read):
        return [(self.step(), float(read()))[1] for _ in range(ticks)]

    def turns(self, ticks, read):
        """Degrees by which an angle changes on each of the coming steps."""
        return np.degrees(np.diff(np.unwrap([float(read()), *self.record(ticks, read)])))

    def wanted_yaw(self):
        look, wanted = self.camera.look, self.camera.wanted
        return math.atan2(wanted.x - look.x, look.y - wanted.y)


@pytest.fixture
def yard():
    return FilmedYard()


def test_trace_9_a_half_turn_of_the_stick_drags_the_camera_along(yard):
    yard.stick(0, 1)
    yard.step(60)
    yard.stick(-math.sqrt(0.5), math.sqrt(0.5))
    assert yard.turns(6, lambda: yard.hero.heading) == pytest.approx([6.3, 9.8, 10.8, 10.0, 8.4, 4.5], abs=0.5)


@pytest.mark.parametrize(
    ("push", "buttons", "distance", "pitch"),
    [(0, (), 5.30, 13), (0.6, (), 5.49, 12.6), (1, (), 5.65, 11.1), (1, ("l2",), 4.70, 5.2)],
)
def test_trace_26_distance_and_pitch_by_gait(yard, push, buttons, distance, pitch):
    yard.stick(0, push)
    yard.press(*buttons)
    yard.step(70)
    shot = yard.camera.shots[1]
    assert shot.distance == pytest.approx(distance, abs=0.02)
    assert math.degrees(shot.pitch) == pytest.approx(pitch, abs=0.1)


def test_trace_27_sprint_zoom(yard):
    yard.stick(0, 1)
    yard.step(40)
    yard.press("l2")
    yard.step()
    edges, pitches = zip(*[(yard.step(), yard.camera.near, yard.camera.pitch)[1:] for _ in range(15)], strict=True)
    measured = [4.569, 4.379, 4.221, 4.085, 3.968, 3.863, 3.770, 3.686, 3.607, 3.533, 3.462, 3.391, 3.315, 3.216, 3.0]
    assert edges == pytest.approx(measured, abs=0.002)
    assert np.diff([13, *np.degrees(pitches)]) == pytest.approx([-0.4286] * 14 + [0], abs=0.001)
    yard.release("l2")
    yard.step(30)
    assert (yard.camera.near, math.degrees(yard.camera.pitch)) == pytest.approx((4.8, 13))


@pytest.mark.parametrize(("byte", "rate"), [(189, -74.8), (217, -106.7), (255, -150), (0, 150), (150, 0)])
def test_trace_28_right_stick(yard, byte, rate):
    yard.pad.right_x = byte
    assert yard.turns(5, yard.wanted_yaw) * 30 == pytest.approx([rate] * 5, abs=0.1)


@pytest.mark.parametrize(("push", "rate", "off"), [(0.6, 143, 77), (1, 191, 72)])
def test_trace_29_a_stick_held_sideways_runs_a_circle(yard, push, rate, off):
    yard.stick(-push, 0)
    yard.step(120)
    turned = yard.turns(30, lambda: yard.hero.heading).sum()
    assert turned == pytest.approx(rate, rel=0.04)
    # The recording may be a step out, in which the view turns by a thirtieth of the rate.
    assert 0 < off - math.degrees((yard.hero.heading - yard.camera.view_yaw) % math.tau) < turned / 30


def test_trace_30_lock_on_closes_in_and_stands_aside(yard):
    yard.add_dummy((0, 1.5, 0))
    yard.step(2)
    yard.press("l1")
    edges = yard.record(60, lambda: yard.camera.near)
    assert [*edges[:3], edges[50]] == pytest.approx([4.44, 4.134, 3.874, 2.4], abs=0.002)
    assert 22 < abs(math.degrees(yard.camera.view_yaw)) < 32


@pytest.mark.parametrize(("height", "amplitude", "ticks"), [(2, 0.5, 3), (10, 0.75, 5), (15, 1.0, 6)])
def test_a_landing_shakes_it(yard, height, amplitude, ticks):
    yard.sim.teleport(0, (0, 0, height))
    shakes = [shake for shake in yard.record(70, lambda: yard.camera.shake) if shake]
    assert shakes[:ticks] == pytest.approx([amplitude * (1 - 0.35**tick) for tick in range(1, ticks + 1)])
    assert shakes[ticks + 4] < 0.01


def test_it_lags_in_a_grapple_unless_the_stick_turns_it(yard):
    def share():
        held = yard.camera.held
        held.z += 0.3
        gap = held.z - yard.camera.wanted.z
        yard.step()
        return 1 - (held.z - yard.camera.wanted.z) / gap

    assert share() == pytest.approx(0.22, abs=0.01)
    yard.add_dummy()
    yard.step(2)
    yard.tap("circle")
    yard.step(60)
    assert share() == pytest.approx(0.05, abs=0.01)
    yard.pad.right_x = 0
    assert yard.turns(60, lambda: yard.camera.view_yaw)[-1] == pytest.approx(5, abs=0.3)


def test_in_a_fight_it_comes_round_while_he_stands(yard):
    yard.add_player((-1.5, 0, 0))
    yard.step(120)
    assert math.degrees(yard.hero.heading - yard.camera.view_yaw) == pytest.approx(26.6, abs=1)


def test_backed_against_a_wall_it_turns_once_to_where_there_is_most_room():
    yard = FilmedYard(Blockout().box((-30, -7, 0), (30, -6, 5)).box((2, -6, 0), (3, 9, 5)))
    yard.stick(0, -0.5)
    yard.until(lambda: yard.camera.goal_ticks)
    yard.stick(0, 0)
    assert yard.hero.y == pytest.approx(-4.2, abs=0.06)
    yard.step(2)
    assert math.degrees(yard.camera.shots[1].yaw) % 360 == pytest.approx(180 + 30, abs=0.5)
    assert np.abs(yard.turns(150, yard.wanted_yaw)).sum() < 25
    assert yard.camera.shots[1].distance > 4.7


def test_it_follows_him_round_a_corner():
    yard = FilmedYard(Blockout().box((0.8, -20, 0), (20, 3, 5)))
    for degrees, arrived in ((0, lambda: yard.hero.y > 3.6), (-90, lambda: yard.hero.x > 6)):
        while not arrived():
            off = math.radians(degrees) - yard.camera.view_yaw
            yard.stick(-1.2 * math.sin(off), 1.2 * math.cos(off))
            yard.step()
    yard.stick(0, 0)
    yard.step(90)
    assert yard.camera.shots[1].distance > 4.5


def test_looking_behind_ends_when_he_turns(yard):
    yard.press("r1")
    yard.step(2)
    assert yard.camera.looks_behind
    yard.stick(1, 0)
    yard.until(lambda: not yard.camera.looks_behind, 20)
    assert 45 < -math.degrees(yard.hero.heading) < 57
