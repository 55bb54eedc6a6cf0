import math

import pytest

from coney.sim.cards import Fade, FollowCameraTurn, ScriptCamera
from tests.support.scene import Scene


def shot(scene):
    return scene.board.get(ScriptCamera)


def test_a_locked_camera_takes_over_until_it_is_deleted():
    scene = Scene("Camera = CameraCreateLocked('a', {1, 2, 3}, 50, 90, 0) CameraMakeActive(Camera, 2)")
    assert (shot(scene).eye, shot(scene).fov, shot(scene).blend_ticks) == ((1, 2, 3), 50, 60)
    assert shot(scene).aim == pytest.approx((11, 2, 3))
    assert scene["{CameraGetActive() == Camera, CamGetPos(Camera).z}"] == [1, 3]
    scene.lua("CamDelete(Camera)")
    assert shot(scene) is None
    assert scene["CameraGetActive() == CamSetupFollow()"]


@pytest.mark.parametrize(
    ("camera", "target", "eye", "turn"),
    [
        ("CameraCreateFixed('a', Victim, {5, 0, 2}, 60, {0, 0, 1})", -1, (5, 0, 2), 0),
        ("CameraCreateThird('a', Victim, 60, 4, 2, 0, {0, 0, 1})", 1, (0, 4, 2), 0),
        ("CameraCreateWin('a', Victim, 58, 3, 0, 40, 1, 150)", 1, (0, -3, 1.35), 40),
    ],
)
def test_cameras_on_a_human(camera, target, eye, turn):
    card = shot(Scene(f"CameraMakeActive({camera}, 0)"))
    assert (card.target, card.degrees_per_second, card.aim[2]) == (target, turn, 1)
    assert card.eye == pytest.approx(eye, abs=1e-5)


def test_the_death_camera_looks_down_until_the_follow_camera_is_back():
    scene = Scene("CamUseDeathCamera(Victim)")
    assert shot(scene).target == 1
    assert shot(scene).eye[2] > shot(scene).aim[2] + 2
    scene.lua("CameraMakeActive(CamSetupFollow(), 0)")
    assert shot(scene) is None


def test_the_follow_camera_is_swung_and_tilted():
    scene = Scene("CamSetFollowHeading(90) CameraReset(CamSetupFollow()) CamSetFollowAngle(30)")
    side, behind, tilted = scene.cues(FollowCameraTurn)
    assert (abs(side.heading), behind.heading) == pytest.approx((math.pi / 2, 0))
    assert (tilted.pitch, tilted.sets_heading) == (pytest.approx(math.pi / 6), False)


def test_what_the_camera_can_see():
    scene = Scene()
    scene.pad.distance = 80
    scene.run(0.1)
    assert scene["{CamCanSee(Flag(0, 8)), CamCanSee(Flag(0, -20)) or 0}"] == [1, 0]


def test_a_fade_starts_from_where_the_last_one_was():
    scene = Scene("ScreenQueueEffect(1, 2) ScreenQueueEffect(2, 0) SetMotionAlpha(255)")
    scene.run(1)
    scene.lua("ScreenQueueEffect(0, 1) QueueMotionBlurEffect(0, 2)")
    assert scene.board.slots(Fade) == {0: Fade(0.5, 0, 30, 30), 1: Fade(0, 1, 0, 0), 2: Fade(1, 0, 30, 60)}


def test_one_player_can_have_a_camera_to_himself():
    scene = Scene("Camera = CameraCreateLocked('a', {1, 2, 3}, 50, 0, 0)", players=2)
    scene.lua("CameraMakeActive(Camera, 0, nil, Hero)")
    assert [scene.board.get(ScriptCamera, 0, player) is None for player in (0, 1)] == [False, True]
    scene.lua("CameraMakeActive(CamSetupFollow(), 0)")
    assert scene.board.get(ScriptCamera, 0, 0) is None


def test_the_follow_camera_is_swung_to_a_point():
    (turn,) = Scene("CamSetFollowPos({5, 0, 2}, 0)").cues(FollowCameraTurn)
    assert turn.heading == pytest.approx(math.pi / 2)  # from the east it looks west


def test_a_path_is_flown_there_and_back():
    scene = Scene("""
        function Midway() Note("midway") end
        Path = CamSetupPoizo(CameraCreateLocked("a", {0, 0, 5}, 50, 0, 0), 1, "Note")
        CamAddPoizoPoint({10, 0, 5}, 90, 0, 0, 2, "Midway")
        CamAddPoizoPointCam(CameraCreateLocked("b", {20, 0, 5}, 80, 0, 0), 0)
        CameraMakeActive(Path, 0)""")
    assert shot(scene).eye == (0, 0, 5)
    for seconds, x, blend, heard in ((0.5, 10, 30, []), (1, 20, 60, [["midway"]]), (2, 20, 60, [[]])):
        scene.run(seconds)
        assert (shot(scene).eye[0], shot(scene).blend_ticks, shot(scene).fov, scene.heard()) == (x, blend, 50, heard)
    scene.lua("CamReversePoizo('Note')")
    scene.run(1)
    assert (shot(scene).eye[0], shot(scene).blend_ticks) == (10, 60)
    scene.run(2.2)
    assert (shot(scene).eye[0], scene.heard()) == (0, [[]])
