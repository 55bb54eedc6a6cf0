import numpy as np
from PIL import Image

from coney.assets.store import AssetStore
from coney.client.render.studio import Studio
from tests.support.pictures import needing_opengl
from tests.support.tools import coney_tools


def test_pages_hold_seven_rows_and_each_clip_or_pair_once(tmp_path):

    with needing_opengl(lambda: Studio(AssetStore([]))):
        pass
    ran = coney_tools("strips", "11-18", "147-148", "--columns", 3, "--out", tmp_path / "s.png")
    assert ran.out.splitlines() == [f"{tmp_path / 's.png'}: 11 12 13 14 15 16 17", f"{tmp_path / 's-2.png'}: 147"]
    with Image.open(tmp_path / "s-2.png") as page:
        red, green, blue = np.asarray(page, int).T
    assert red.shape == (600, 232)
    assert ((red > 2 * green) & (red > 100)).sum() > 500 and ((green > 2 * red) & (blue > 60)).sum() > 200  # both men


def test_an_id_without_a_clip_is_refused(tmp_path):
    ran = coney_tools("strips", 700, "--out", tmp_path / "s.png")
    assert ran.status and "no clip with such an id" in ran.err
