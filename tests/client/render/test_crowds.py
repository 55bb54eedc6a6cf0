import numpy as np
import pytest

from coney.assets.builtin.sources import builtin_sources
from coney.assets.skeleton import Bone
from coney.assets.store import FIGURE, AssetStore
from coney.client.render.canvas import STANDARD_HEIGHT
from coney.client.render.scene import Rings, View
from coney.client.render.still_life import Subject
from coney.sim.limits import MAX_HUMANS
from coney.sim.seen import ThingState
from tests.support.app import play
from tests.support.pictures import HEIGHT, pixels


@pytest.mark.parametrize("preset", ["faithful", "enhanced"])
def test_twice_the_fighters_take_no_more_draw_calls(studio, preset):
    studio.settings.apply_preset(preset)
    figures, calls = AssetStore(builtin_sources()).ids(FIGURE), []
    for count in (64, 128):
        crowd = [
            Subject(figures[n % len(figures)], "builtin", position=(n % 8 - 3.5, 8 + n // 8, 0), health=100 - n % 64)
            for n in range(count)
        ]
        studio.photograph(View((0, 0, 3), (0, 14, 1)), "boardwalk", crowd)
        studio.renderer.present()
        calls.append(studio.renderer.draw_calls)
    assert calls[0] == calls[1] <= 150


@pytest.mark.parametrize(
    ("aside", "follows", "target", "fades"),
    [(0, True, -1, True), (1, True, -1, False), (0, False, -1, False), (0, True, 1, False)],
)
def test_a_bystander_who_hides_the_player_from_the_follow_camera_fades(studio, aside, follows, target, fades):
    figure, view = AssetStore(builtin_sources()).ids(FIGURE)[0], View((0, -5, 1.5), (0, 0, 1.2), follows=follows)
    men = [Subject(figure, "builtin"), Subject(figure, "builtin", position=(aside, -2.5, 0))]
    studio.photograph(view, None, men)
    shots = []
    for studio.picture.own, seconds in ((-1, 0.25), (0, 0.5)):
        studio.renderer.draw(studio.picture, view, seconds, Rings(target=target))
        shots.append(pixels(studio.renderer.screenshot()))
    assert np.array_equal(*shots) != fades


def test_no_display_setting_reaches_the_simulation(studio, tmp_path):
    match = "play", "--level", "fightyard", "--mode", "free-for-all", "--ai", 8, "--bot", "--frames", 90
    flags = "--preset", "enhanced", "--aspect", "21:9", "--fov-offset", 30, "--render-scale", 0.5, "--size", "96x64"
    others = "DrawDistance=0.5", "FogScale=0", "CameraShake=0", "Fxaa=on", "Anisotropy=1", "Letterbox=off"
    settings = [word for setting in others for word in ("--set", f"Display/{setting}")]
    drawn = play(tmp_path, *match, *flags, *settings, "--screenshot", tmp_path / "last.png")
    assert 0 < drawn["draw_calls"] <= 150
    assert drawn["hits"] > 0
    assert drawn["state_hash"] == play(tmp_path, *match)["state_hash"]


def test_a_bottle_breaks_at_the_hand_that_held_it(studio):
    figure, view = AssetStore(builtin_sources()).ids(FIGURE)[0], View((0, 4, 1), (0, 0, 1))
    studio.photograph(view, None, [Subject(figure, "builtin", holding="bottle")])
    studio.picture.entities[MAX_HUMANS].seen.state = ThingState.BROKEN
    shots = []
    for seconds in (0.1, 0.15, 3):
        studio.renderer.draw(studio.picture, view, seconds)
        shots.append(pixels(studio.renderer.screenshot()))
    rows, columns = np.nonzero((shots[1] != shots[-1]).any(axis=2))
    hand = studio.renderer.canvas.project(studio.renderer.joints[0, Bone.RIGHT_HAND])[0, :2] * HEIGHT / STANDARD_HEIGHT
    assert (columns.mean(), rows.mean()) == pytest.approx(hand, abs=8)
