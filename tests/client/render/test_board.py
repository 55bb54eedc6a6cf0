"""What scripts post changes the picture."""

import math

import numpy as np
import pytest

from coney.assets.types import LightType
from coney.client.render.still_life import Subject
from coney.net.picture import Picture
from coney.sim.board import Board
from coney.sim.cards import Air, FogColour, Graffiti, Plume, ScriptLight, Tint, Weather
from tests.support.pictures import AHEAD, WIDTH, in_128ths, middle, pixels, wall


@pytest.fixture
def board():
    return Board()


@pytest.fixture
def look(studio, board):
    def draw(seconds=0.0, player=0, picture=None):
        studio.renderer.follow_board(board, player)
        studio.renderer.draw(Picture.new() if picture is None else picture, AHEAD, seconds)
        return pixels(studio.renderer.screenshot())

    return draw


def test_the_air_and_the_fogs_colour(shoot, board, look):
    shoot(wall(23, prelit=0))
    board.post(Air(world_ambient=(0.5, 0, 0), fog_start=0))
    board.post(FogColour((0, 0, 1)))
    assert middle(look()) == in_128ths(0.8 * 64, 0, 0.2 * 128)
    board.remove(Air)
    assert middle(look()) == [0, 0, 0]


def test_a_light_comes_and_goes_on_the_world(shoot, board, look):
    shoot(wall(5, 0.5, prelit=0), wall(5, 0.5, x=2.5, prelit=64))
    before = look()
    board.post(ScriptLight(LightType.POINT, (0, 1, 0), (0, 4, 0), radius=1.9, reaches_world=True), 7)
    lit, gap = look(), math.hypot(1, 0.5, 0.5)
    assert middle(lit) == in_128ths(0, int(128 / gap * (1 - gap / 1.9)), 0)
    assert np.array_equal(lit[:, 110:], before[:, 110:])
    board.remove(ScriptLight, 7)
    assert np.array_equal(look(), before)


@pytest.mark.parametrize("card", [Plume("steam", (0, 4, -1), 1), *map(Weather, ("rain", "mist", "litter", "smoke"))])
def test_particles_show_to_their_player_only_until_they_are_taken_down(shoot, board, look, card):
    shoot()
    board.post(card, player=0)
    assert look(1).max() > 20
    assert not np.array_equal(look(1), look(1.2))
    board.remove(type(card), player=0)
    board.post(card, player=1)
    assert not look(1).any()


def test_a_tag_is_sprayed_from_the_left(shoot, board, look):
    shoot()
    rights = []
    for painted in (0.5, 1):
        board.post(Graffiti("Coney", (0, 3, 0), 0, (1, 0, 0), painted))
        picture = look()
        assert picture[..., 0].max() > 180 and not picture[..., 1:].any()
        rights.append(np.nonzero(picture[..., 0] > 100)[1].max())
    assert rights[0] < WIDTH / 2 + 5 < WIDTH / 2 + 30 < rights[1]


def test_a_tint_colours_one_entity(shoot, studio, board, look):
    shoot(subjects=[Subject("people/ballast", "builtin", position=(x, 4, -1)) for x in (-1, 1)])
    board.post(Tint((1, 0, 0)), 0)
    left, right = np.hsplit(look(picture=studio.picture), 2)
    assert min(left[..., 0].max(), right[..., 1].max()) > 50 > 10 > left[..., 1].max()


def test_nonsense_from_a_server_is_survived(shoot, board, look):
    shoot(wall(5))
    for slot, card in enumerate((ScriptLight(99, (1, 1, 1)), Plume("?", (0, 0, 0), -1), Weather("frogs"))):
        board.post(card, slot)
    board.post(Tint((0, 0, 0)), 1 << 20)
    for slot, text in enumerate(("", " ", "\0\n", "W" * 5000)):
        board.post(Graffiti(text, (0, 9, 0), 0, (1, 1, 1), 1), slot)
    assert look().min() == 255
