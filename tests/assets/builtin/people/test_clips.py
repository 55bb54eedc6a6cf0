"""The built-in clips against the original's figures, and against what a body can do."""

import shutil

import numpy as np
import pytest

from coney.assets.builtin.people.body import ARMS, LEGS, REST_TURNS, about, to_matrices
from coney.assets.builtin.people.clips import make_anim_set
from coney.assets.builtin.people.keys import curve, parse_keys
from coney.assets.builtin.people.sheets import read_library
from coney.assets.builtin.people.source import FOLDER
from coney.assets.builtin.sources import builtin_sources
from coney.assets.skeleton import Bone, model_pose
from coney.assets.store import ANIM_SET, AssetStore
from coney.assets.types import ClipEventType
from coney.errors import ConeyError
from coney.sim.anims import Anim
from tests.support.strikes import bone_points, events, root_path, strike_gaps

SHEETS = read_library(FOLDER).sheets
# The original's: ticks, the live ticks, the tick of the hit, reach.
STRIKES = {
    12: (20, 1, 10, 2, 0.94),
    16: (25, 2, 7, 4, 1.09),
    19: (26, 7, 15, 7, 1.14),
    17: (34, 5, 12, 7, 1.47),
    15: (19, 6, 11, 7, 1.37),
    11: (30, 6, 11, 7, 1.02),
    13: (30, 9, 14, 10, 1.12),
    14: (30, 7, 12, 9, 0.88),
    27: (16, 2, 7, 4, 0.82),
    29: (16, 1, 7, 4, 0.96),
    31: (30, 8, 12, 9, 0.89),
    653: (27, 2, 9, 7, 1.58),
    617: (27, 2, 11, 7, 1.2),
    120: (26, 8, 13, 9, 1.2),
}
FRONT, REAR, MOUNT = (0.38, 1.012, 180), (-0.097, 0.222, 0), (-0.12, 0.032, 180)
BALL = [(0.09, 0, 0.13)]  # of the foot, from the ankle


@pytest.fixture(scope="module")
def anim_set():
    return AssetStore(builtin_sources()).get(ANIM_SET, "builtin")


@pytest.fixture(scope="module")
def poses(anim_set):
    """For every clip, each bone's axes and place on each tick."""
    found = {}
    for anim, move in anim_set.moves.items():
        turns, places = model_pose(move.clip.rotations, move.clip.body_positions, anim_set.offsets)
        found[anim] = to_matrices(turns), places
    return found


def test_every_id_that_the_rules_name_has_a_clip(anim_set):
    assert set(Anim) <= set(anim_set.moves)


@pytest.mark.parametrize("anim", STRIKES)
def test_a_strike_has_the_originals_timing_and_lands_on_its_tick(anim_set, anim):
    move = anim_set.moves[anim]
    live = [events(move.clip, kind)[0].frame for kind in (ClipEventType.STRIKE_ON, ClipEventType.STRIKE_OFF)]
    facing = np.degrees(np.arctan2(move.direction[0], -move.direction[1]))
    hit = np.flatnonzero(strike_gaps(anim_set, anim, Anim.STANCE, facing) <= 0)[0]
    assert (move.clip.frames, *live, hit, move.reach) == STRIKES[anim]


@pytest.mark.parametrize("anim", [193, 194])
def test_a_kick_at_the_ground_reaches_a_man_who_lies_across_it(anim_set, anim):
    assert max(strike_gaps(anim_set, anim, Anim.LYING, heading).min() for heading in (90, 270)) <= 0


@pytest.mark.parametrize(("anim", "speed"), [(407, 1.585), (408, 1.629), (409, 4.857), (410, 7.801), (411, 10.245)])
def test_a_gait_has_the_originals_speed_and_its_planted_foot_keeps_pace(anim_set, anim, speed):
    clip = anim_set.moves[anim].clip
    assert clip.travel[1] * 30 / clip.frames == pytest.approx(speed, abs=0.001)
    ball = bone_points(anim_set, anim, Bone.LEFT_FOOT, BALL)[:, 0]
    planted = (ball[1:, 2] < 0.001) & (ball[:-1, 2] < 0.001)
    assert -np.diff(ball[:, 1])[planted] * 30 == pytest.approx(speed, rel=0.05) and planted.any()


@pytest.mark.parametrize("anim", [11, 12, 13, 14, 15, 16, 17, 19, 20, 276, 280, 364, 392, 401, 653])
def test_feet_step_and_do_not_slide(anim_set, anim):
    for foot in (Bone.LEFT_FOOT, Bone.RIGHT_FOOT):
        ball = bone_points(anim_set, anim, foot, BALL)[:, 0]
        planted = (ball[1:, 2] < 0.001) & (ball[:-1, 2] < 0.001)
        assert np.linalg.norm(np.diff(ball, axis=0), axis=1)[planted].max() < 0.03


def test_knees_and_elbows_fold_one_way_and_not_too_far(poses):
    for anim, (turns, _) in poses.items():
        for upper in (*ARMS, *LEGS):
            along, sideways, outward = np.einsum("nij,ni->jn", turns[:, upper], turns[:, upper + 1, :, 0])
            assert np.abs(sideways).max() < 1e-3 and outward.max() < 0 and along.min() > -0.9, anim


def test_elbows_stay_out_of_the_chest(poses):
    for anim, (turns, places) in poses.items():
        chest = turns[:, Bone.CHEST] @ REST_TURNS[Bone.CHEST].T
        for arm in ARMS:
            across, ahead, up = np.einsum("nij,ni->jn", chest, places[:, arm + 1] - places[:, Bone.CHEST])
            assert np.hypot(across / 0.19, ahead / 0.15)[up < 0.25].min(initial=9) > 1, anim


def test_a_hook_comes_round_with_its_elbow_outside_the_fist(poses):
    _, places = poses[Anim.X1]
    shoulder, elbow, wrist = places[7, Bone.RIGHT_ARM : Bone.RIGHT_HAND + 1]
    assert elbow[0] > max(shoulder[0], wrist[0]) and elbow[2] > shoulder[2] - 0.1


def test_no_upper_arm_or_thigh_flips_over_in_a_tick(anim_set):
    for anim, move in anim_set.moves.items():
        rotations = move.clip.rotations[: move.clip.frames, [*ARMS, *LEGS]]
        assert np.abs((rotations[1:] * rotations[:-1]).sum(axis=2)).min() > np.cos(np.radians(90 / 2)), anim


def test_nobody_sinks_into_the_floor_and_loops_close(poses):
    for anim, sheet in SHEETS.items():
        _, places = poses[anim]
        assert not sheet.footwork or places[..., 2].min() > -0.05, anim
        assert not sheet.loop or np.allclose(places[0], places[-1], atol=1e-3), anim


@pytest.mark.parametrize(
    ("place", "hold", "anims"),
    [
        (FRONT, 82, (51, 53, 55, 72, 80, 96, 104, 248, 657)),
        (REAR, 84, (74, 78, 108, 116, 344, 346, 659)),
        (MOUNT, 210, (5, 7, 118, 219, 221, 223, 237, 238, 239, 240, 250)),
    ],
)
def test_a_paired_move_ends_with_both_men_where_its_hold_begins(anim_set, poses, place, hold, anims):
    for anim in anims:
        pairs = [(each, SHEETS[each].partner or each + 1) for each in (anim, hold)]
        leader = root_path(anim_set.moves[anim].clip)[-1]
        follower = root_path(anim_set.moves[pairs[0][1]].clip, SHEETS[anim].place)[-1]
        x, y, turn = about(2, -leader[2]) @ (follower - leader)
        assert (x, y, (turn + 90) % 360 - 90) == pytest.approx(place, abs=0.01), anim
        for ending, beginning in zip(*pairs, strict=True):
            assert np.allclose(poses[ending][1][-2], poses[beginning][1][0], atol=0.06), ending


def test_every_fall_ends_in_the_pose_that_he_lies_in(poses):
    for anim in (*range(284, 316), 148, 150, 152, 154, 156, 158):
        assert np.allclose(poses[anim][1][-2], poses[Anim.OUT if anim >= 308 else Anim.LYING][1][0], atol=0.01), anim


def test_keys_count_from_the_hit_and_the_end_and_a_curve_never_overshoots():
    assert list(parse_keys("0 jaw 0; h-1 jaw 1\ne jaw 0", {}, hit=5, last=9)) == [0, 4, 9]
    path = curve([0, 2, 9], np.array([[0.0], [1], [1]]), 10)[:, 0]
    assert (np.diff(path) >= 0).all() and path[[0, 2, 9]].tolist() == [0, 1, 1]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('frames = 9\nkeys = "0 stence"', "clip 700: 'stence' is neither a channel"),
        ('frames = 9\nkeys = "soon stance"', "a key starts with a time"),
        ('frames = 9\nkeys = "0 lh@head 0 0 0"', "lh cannot be placed @head"),
        ("frames = 9\nfromes = 1", "clip 700: .*'fromes'"),
        ("like = 3", "like 3, which no file defines"),
    ],
)
def test_a_mistake_in_a_sheet_is_named(tmp_path, table, message):
    shutil.copy(FOLDER / "poses.toml", tmp_path)
    (tmp_path / "moves").mkdir()
    (tmp_path / "moves/new.toml").write_text(f'[700]\nname = "new"\n{table}')
    with pytest.raises(ConeyError, match=message):
        make_anim_set(tmp_path)
