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

    def __init__(self):
        super().__init__(Blockout(floor=200))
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
