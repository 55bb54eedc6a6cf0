"""Blending between clips and ticks, measured on the joints that are drawn in real play."""

import numpy as np
import pytest

from coney.assets.skeleton import Bone
from coney.sim.anims import Anim
from tests.support.filming import FPS, Filmed, speeds
from tests.support.pictures import configure

RUN, STEP_UP = "0 stick left 0 100", "0 stick left 0 50; 2 tap triangle; 4 stick left 0 0"


@pytest.fixture(scope="module")
def played(open_once):
    configure(open_once, Size="64x64", RenderScale=0.5)
    return Filmed(open_once.renderer, "parkour")


def test_bones_move_on_every_frame_between_ticks(played):
    played.begin((0, 0, 0), RUN)
    joints = played.film(1.4)[-24:]
    assert np.ptp(speeds(joints)) < 0.6
    swings = np.linalg.norm(np.diff(joints - joints[:, [Bone.HIPS]], axis=0), axis=2)
    assert swings.max(axis=1).min() > 0.01


@pytest.mark.parametrize("stick", [50, 100])
def test_a_foot_on_the_ground_stays_there(played, stick):
    played.begin((0, 0, 0), f"0 stick left 0 {stick}")
    played.film(1, drawn=False)
    joints = played.film(1.2)[FPS // 5 :]
    assert speeds(joints, Bone.LEFT_FOOT).min() < 0.15 * speeds(joints).mean()


@pytest.mark.parametrize(("place", "top"), [((21.5, 35.2, 0), 2.0), ((37.5, 19.2, 0), 1.65)])
def test_a_climber_rises_without_a_jump_though_his_origin_is_set_on_top_at_once(played, place, top):
    played.begin(place, STEP_UP)
    joints = played.film(1)
    assert played.game.place[2] == pytest.approx(top, abs=0.02)
    assert speeds(joints).max() < 12


def test_a_landing_does_not_carry_him_into_the_ground(played):
    played.begin((0, 0, 0), f"{RUN}; 20 tap triangle")
    played.film(0.9, drawn=False)
    heights = played.film(1)[:, [Bone.LEFT_FOOT, Bone.RIGHT_FOOT], 2].min(axis=1)
    assert heights.max() > 0.8
    assert 0 < heights.min() < 0.15


def test_a_man_who_walks_into_a_wall_does_not_freeze(played):
    played.begin((41.5, 5, 0), "0 stick left 0 50")
    played.film(1.5, drawn=False)
    joints = played.film(0.8)[FPS // 3 :]
    assert np.ptp(joints[:, 0], axis=0).max() < 0.02
    assert np.ptp(joints[:, Bone.LEFT_FOOT, 1]) > 0.1


@pytest.mark.parametrize("side", [-1, 1])
def test_a_runner_leans_into_a_turn(played, side):
    played.begin((0, 0, 0), f"{RUN}; 25 stick left {100 * side} 0")
    played.film(0.75, drawn=False)
    leans = []
    for _ in range(FPS // 3):
        joints, heading = played.film(1 / FPS)[0], played.game.picture.entities[played.game.picture.own].heading
        leans.append((joints[Bone.HIPS] - joints[0])[:2] @ (np.cos(heading), np.sin(heading)) * side)
    assert max(leans) > 0.06
    assert min(leans) > -0.04


def test_a_man_struck_on_the_ground_is_not_upright_at_once(played):
    played.begin((0, 0, 0), "")
    simulation, own = played.match.simulation, played.game.session.own_id
    simulation.play(own, Anim.RISE)
    lying = played.film(0.25)
    simulation.play(own, Anim.FLINCH)
    joints = np.concatenate([lying[-1:], played.film(0.5)])
    assert joints[-1, Bone.NECK, 2] - joints[0, Bone.NECK, 2] > 0.7
    assert speeds(joints, Bone.NECK).max() < 20
