"""The follow camera alone, behind a body that the test moves."""

import math
import random

import numpy as np
import pytest

from coney.assets.types import Surface
from coney.sim.camera.follow import frame_view, step_camera, turn_camera, write_view
from coney.sim.camera.state import Camera
from coney.sim.inputs import YAW_STEPS, Button, Input
from coney.sim.mesh import build_mesh
from coney.sim.seen import POSITION_STEPS, Frame, State
from coney.sim.state import Human
from coney.sim.tuning import Tuning
from tests.support.blockout import Blockout

RUN = 7.80123


class Rig:
    def __init__(self, blockout=None):
        self.mesh = build_mesh((blockout or Blockout(floor=500)).collision())
        self.camera, self.tuning, self.me = Camera.new(), Tuning.new(), Human.new()
        self.pad, self.frame = Input.new(), Frame.new()
        self.me.generation, self.me.player = 1, 0
        self.step()

    def step(self, ticks=1, speed=0.0):
        me = self.me
        for _ in range(ticks):
            me.vx, me.vy = -speed * math.sin(me.heading), speed * math.cos(me.heading)
            me.x, me.y = me.x + me.vx / 30, me.y + me.vy / 30
            step_camera(self.camera, self.tuning, me, self.pad, self.frame, self.mesh)

    def target(self, x, y):
        other = self.frame.entities[1]
        other.generation, other.player, other.x, other.y = 1, -1, x * POSITION_STEPS, y * POSITION_STEPS
        self.me.target, self.frame.human_end = 1, 2

    def eye(self, blend=1.0):
        frame_view(self.camera, self.mesh, self.me.x, self.me.y, self.me.z, blend, out := np.zeros(6))
        return out[:3]


def test_l3_puts_it_behind_and_r3_cycles_the_zoom():
    rig = Rig()
    rig.me.heading, rig.pad.buttons = 2.0, Button.L3
    rig.step(6)
    assert rig.camera.shots[1].yaw == pytest.approx(2.0, abs=0.002)
    for edge in (6.1, 3.0, 4.8):
        for rig.pad.buttons in (0, Button.R3):
            rig.step(60)
        assert rig.camera.near == pytest.approx(edge, abs=0.01)


def test_r1_looks_behind_only_with_no_enemy_near_and_leaves_the_stick_alone():
    rig = Rig()
    rig.pad.buttons = Button.R1
    rig.step()
    write_view(rig.camera, rig.pad)
    assert rig.eye(0.0)[1] > 8 and rig.pad.yaw == 0
    rig.me.gang = 32
    rig.target(0, 3)
    rig.step()
    assert rig.eye(0.0)[1] < -4


def test_the_mouse_turns_it_at_once_and_nothing_else_does():
    rig = Rig()
    rig.camera.by_mouse = True
    rig.step()
    turn_camera(rig.camera, math.pi / 2, 0.0)
    assert rig.eye(0.0)[0] == pytest.approx(5.16, abs=0.01)
    rig.step(40, RUN)
    write_view(rig.camera, rig.pad)
    assert rig.pad.yaw == YAW_STEPS // 4


def test_a_teleport_is_a_cut():
    rig = Rig()
    rig.me.x, rig.me.heading, rig.me.warps = 2, math.pi, 1
    rig.step()
    assert rig.eye(0.0) == pytest.approx((2, 5.16, 2.59), abs=0.01)


def test_it_sees_through_a_fence_and_turns_away_from_a_wall_at_his_back():
    fenced = Rig(Blockout().box((-20, -1.1, 0), (20, -1, 4), surface=Surface.CHAIN_LINK))
    walled = Rig(Blockout().box((-20, -2, 0), (20, -1, 4)))
    assert fenced.camera.shots[1].distance == pytest.approx(5.3)
    assert walled.eye()[1] > -0.8
    walled.step(90)
    assert walled.eye()[1] > -0.8 and walled.camera.shots[1].distance > 2.5


@pytest.mark.parametrize("by_mouse", [False, True])
def test_the_eye_never_leaves_a_small_room(by_mouse):
    room, chance = Blockout(), random.Random(1)
    for least, most in (((-4, -4), (4, -3)), ((-4, 3), (4, 4)), ((-4, -4), (-3, 4)), ((3, -4), (4, 4))):
        room.box((*least, 0), (*most, 9))
    rig = Rig(room)
    rig.camera.by_mouse = by_mouse
    for tick in range(1500):
        if tick % 15 == 0:
            rig.me.heading, rig.pad.right_x, rig.pad.right_y = (
                chance.uniform(-3, 3),
                *chance.choices((0, 128, 255), k=2),
            )
        rig.me.x, rig.me.y = np.clip((rig.me.x, rig.me.y), -2.3, 2.3)
        rig.step(speed=RUN)
        turn_camera(rig.camera, by_mouse * chance.uniform(-0.3, 0.3), by_mouse * chance.uniform(-0.1, 0.1))
        x, y, z = rig.eye(chance.random())
        assert max(abs(x), abs(y)) < 2.95 and z > 0.03


@pytest.mark.parametrize(("speed", "degrees"), [(1.629, 92), (RUN, 0)])
def test_it_looks_down_a_drop_from_the_side_unless_he_runs_off(speed, degrees):
    rig = Rig(Blockout(floor=0))
    rig.me.state = State.AIRBORNE
    rig.step(12, speed)
    assert abs(math.degrees(rig.camera.shots[1].yaw)) == pytest.approx(degrees, abs=6)
    assert (math.degrees(rig.camera.shots[1].pitch) > 30) == bool(degrees)


def test_it_looks_higher_while_he_hides():
    rig = Rig()
    rig.me.in_shadow = 1
    rig.step(5)
    assert rig.camera.look.z == pytest.approx(1.65)


@pytest.mark.parametrize("state", [State.BUSY, State.LEADING])
def test_r1_does_not_look_behind_while_it_works_cuffs_or_a_hold(state):
    rig = Rig()
    rig.me.state, rig.pad.buttons = state, Button.R1
    rig.step()
    assert rig.eye()[1] < -4
