import itertools

import numpy as np
import pytest

from coney.assets.builtin.people.figure import make_figure
from coney.assets.builtin.people.paint import make_blood, make_texture
from coney.assets.builtin.people.roster import read_roster, rgb
from coney.assets.builtin.people.source import FOLDER
from coney.errors import ConeyError

ROSTER = read_roster(FOLDER / "people.toml")


def looks_of(gang):
    return [ROSTER.looks[ROSTER.tables.characters[member].figure] for member in gang.members]


def test_six_gangs_differ_in_cut_and_colour_and_their_members_in_build_and_skin():
    gangs = ROSTER.tables.gangs
    assert len(gangs) >= 6
    for gang in gangs:
        assert len({shape.build for shape, _ in looks_of(gang)}) >= 2
        assert len({paint.skin for _, paint in looks_of(gang)}) >= 5
    for (one, its_paint), (other, paint) in itertools.combinations((looks_of(gang)[1] for gang in gangs), 2):
        assert (one.top, one.sleeves, one.hair, one.hat) != (other.top, other.sleeves, other.hair, other.hat)
        assert np.linalg.norm(np.subtract(rgb(its_paint.top_colour), rgb(paint.top_colour))) > 70


def test_every_figure_is_a_man_of_1200_to_2000_triangles_whose_faces_look_outward():
    for name, (shape, _) in ROSTER.looks.items():
        figure = make_figure(shape, name)
        mesh = figure.mesh
        assert 1200 <= len(mesh.triangles) <= 2000, name
        assert 1.9 < mesh.positions[:, 2].max() < 2.1 and 0 <= mesh.uvs.min() <= mesh.uvs.max() <= 1
        assert np.allclose(figure.weights.sum(axis=1), 1) and figure.weights.min() >= 0
        a, b, c = mesh.positions[mesh.triangles.T]
        assert 0.08 < (np.cross(b - a, c - a) * a).sum() / 6 < 0.25, name  # cubic metres


def test_a_look_is_the_same_each_time_and_no_two_men_share_a_face():
    shape, paint = ROSTER.looks["people/marlin"]
    first, again, twin = (make_texture(name, shape, paint).pixels for name in "aab")
    assert np.array_equal(first, again) and not np.array_equal(first, twin)
    first, again, twin = (make_figure(shape, name).mesh.positions for name in "aab")
    assert np.array_equal(first, again) and not np.array_equal(first, twin)


def test_each_stage_of_blood_keeps_the_last_and_adds_to_it():
    for less, more in itertools.pairwise(make_blood(stage).pixels[..., 3].astype(int) for stage in (1, 2, 3)):
        assert (more >= less).all() and more.sum() > less.sum() > 0


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('hair = "afro"', 'hair = "mullet"', "Marlin: hair must be one of bald, short"),
        ('skin = "tan"', 'skin = "tanned"', "'tanned' is neither #rrggbb"),
        ('name = "Pier"', 'name = "Marlin"', "has the name or the type of someone else"),
        ("boss = true", "bass = true", "The Toll: .*'bass'"),
    ],
)
def test_a_mistake_in_the_roster_is_named(tmp_path, right, wrong, message):
    (path := tmp_path / "people.toml").write_text((FOLDER / "people.toml").read_text().replace(right, wrong))
    with pytest.raises(ConeyError, match=message):
        read_roster(path)
