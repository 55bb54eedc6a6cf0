import numpy as np
import pytest

from coney.assets.builtin.places import level, scenery
from coney.errors import ConeyError

YARD = """
floor = [{ at = [-10, -10, 0], size = [20, 20], material = "concrete", cell = 1 }]
block = [{ at = [2, -3, 0], size = [1, 6, 4] }]
light = [{ at = [0, 0, 2], colour = [0.5, 0, 0], radius = 9 }]
marker = [{ name = "can", at = [0, 1, 0], turn = 90, repeat = 2, step = [0, 2, 0] }]
"""


def saved(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "yard.toml").write_bytes(text.encode(encoding))
    return path


def test_pieces_repeat_and_turn(tmp_path):
    made = level.make(saved(tmp_path, YARD))
    assert [(each.position, each.heading) for each in made.markers] == [((0, y, 0), np.pi / 2) for y in (1, 3)]
    assert len(made.collision.triangles) == 12


def test_a_file_saved_on_windows_gives_the_same_level(tmp_path):
    plain = level.make(saved(tmp_path, YARD))
    windows = level.make(saved(tmp_path, YARD.replace("\n", "\r\n"), "utf-8-sig"))
    assert np.array_equal(plain.collision.vertices, windows.collision.vertices)


def test_a_lamp_lights_the_ground_but_not_behind_a_wall(tmp_path):
    (ground,) = (
        mesh for mesh in scenery.make(saved(tmp_path, YARD)).solid if mesh.material.texture == "places/concrete"
    )
    open_ground, shadow, far = (
        int(ground.colours[np.linalg.norm(ground.positions - place, axis=1).argmin(), 0])
        for place in ((-4, 0, 0), (4, 0, 0), (-10, 0, 0))
    )
    assert open_ground > far + 20
    assert shadow < far


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("blok = []", "did you mean block"),
        ("block = [{ sise = [1, 1, 1] }]", "key of block 1; did you mean size"),
        ("block = [{}]", "block 1 needs a size"),
        ("block = [{ size = [1, 1] }]", "size of block 1 must be a list of 3 numbers"),
        ("block = [{ size = [1, 1, nan] }]", "must be a number"),
        ('block = [{ size = [1, 1, 1], material = "Brick" }]', "did you mean brick"),
        ('thing = [{ type = "batt" }]', "did you mean bat"),
        ('sign = [{ text = "a~" }]', "no letter '~'"),
        ("pane = [{ size = [0, 2] }]", "must be from 0.1 to 50 m"),
        ('kiosk = [{ text = "x", size = [1, 4] }]', "of a kiosk must be from 2.5 to 50 m"),
        ('working_door = [{ type = "dor" }]', "did you mean door"),
        ("[look]\nfogg = [0, 0, 0]", "did you mean fog"),
        ("[block]", "must be a list of tables"),
        ("\nblock = [{ size = }]", "line 2"),
        ("", "has no floor"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(ConeyError, match=f"yard.toml: .*{message}"):
        level.make(saved(tmp_path, text))
