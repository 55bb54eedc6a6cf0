"""`--character FILE`, alone and online."""

import numpy as np
import pytest
from PIL import Image

from coney.errors import ConeyError
from tests.support.app import address_of, play, started
from tests.support.humanoid import Humanoid
from tests.support.pictures import needing_opengl

YARD = ("--level", "fightyard")


@pytest.fixture
def model(tmp_path):
    """A pure green man."""
    return Humanoid(colours=lambda points: np.tile((0, 1, 0), (len(points), 1))).save(tmp_path / "Zoë's man.gltf")


def stats_and_green(folder, *arguments, script=None):
    shot = ("--screenshot", folder / "shot.png", "--size", "320x240")
    stats = needing_opengl(lambda: play(folder, *arguments, *shot, script=script))
    with Image.open(folder / "shot.png") as picture:
        red, green, blue = np.asarray(picture.convert("RGB")).T
    return stats, ((green > 30) & (np.maximum(red, blue) < 6)).sum()


def test_he_is_on_screen_and_the_fight_is_the_same(tmp_path, model):
    script = "5 tap square\n12 tap square\n40 tap cross\n70 release r1"
    plain, none = stats_and_green(tmp_path, *YARD, script=script)
    own, green = stats_and_green(tmp_path, *YARD, "--character", model, script=script)
    assert own["state_hash"] == plain["state_hash"] and own["hits"] >= 2 and not own["modded"]
    assert green > 200 and none == 0


def test_he_joins_a_server_that_has_never_seen_the_file(tmp_path, model):
    with started("serve", "--host", "127.0.0.1:0", *YARD, "--mode", "explore") as server:
        stats, green = stats_and_green(tmp_path, "--join", address_of(server), "--character", model, "--seconds", 1.5)
    assert green > 200 and stats["humans_seen"] == 2


def test_a_bad_file_is_refused_before_any_server_is_called(tmp_path):
    (tmp_path / "man.glb").write_text("<html>")
    for name in ("man.glb", "missing.glb"):
        with pytest.raises(ConeyError, match=name):
            play(tmp_path, *YARD, "--character", tmp_path / name)
