"""What scripts post changes the picture."""

import math

import numpy as np
import pytest

from coney.assets.builtin.sources import builtin_sources
from coney.assets.media import SPRITE_SHEET, SpriteSheet
from coney.assets.skeleton import Bone
from coney.assets.store import TEXTURE, AssetStore, MemorySource
from coney.assets.types import LightType, Placement, Scenery, Texture
from coney.client.render.scene import Stage
from coney.client.render.still_life import Subject
from coney.client.render.studio import Studio
from coney.net.picture import Picture
from coney.sim.board import Board
from coney.sim.cards import (
    Air,
    Burst,
    CameraFeature,
    CameraSwitch,
    Dents,
    Drops,
    FogColour,
    Gaze,
    Graffiti,
    Plume,
    ScriptLight,
    Tint,
    Vent,
    Weather,
)
from coney.sim.limits import MAX_HUMANS
from coney.sim.mesh import build_mesh
from tests.support.blockout import Blockout
from tests.support.pictures import AHEAD, DARK, WIDTH, in_128ths, middle, needing_opengl, pixels, wall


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
    board.post(Dents(-1, -1), 1 << 20)
    board.post(Vent((1e300, 0, 0), (0, 0, 1e300), (1e300, 1e300), (9, 9, 9, 9), (-1, 1e300), 0, 1 << 30))
    board.post(Burst("glass", (1e300, 0, 0), 0))
    for slot, text in enumerate(("", " ", "\0\n", "W" * 5000)):
        board.post(Graffiti(text, (0, 9, 0), 0, (1, 1, 1), 1), slot)
    assert look().min() == 255


def test_a_vent_blows_its_puffs_one_way(shoot, board, look):
    shoot()
    board.post(Vent((0, 5, 0), (2, 0, 0), (0, 0), (0, 1, 0, 1), (0.2, 0.4), 1, 20))
    picture = look(1)
    columns = np.nonzero(picture[..., 1] > 20)[1]
    assert WIDTH / 2 - 6 < columns.min() < WIDTH / 2 + 25 < columns.max() and not picture[..., 0].any()


def test_rain_takes_its_scripts_colour(shoot, board, look):
    shoot()
    board.post(Weather("rain"))
    board.post(Drops((1, 0, 0, 1), (0.01, 0.2)))
    assert look(1)[..., 0].max() > 40 and not look(1)[..., 2].any()


@pytest.mark.parametrize("effect", ["glass", "splinters", "sparks", "blast"])
def test_a_burst_plays_once_and_not_for_one_who_comes_late(shoot, board, look, effect):
    shoot()
    board.post(Burst(effect, (0, 5, 0), -100))
    assert not look(10).any() and not look(10.1).any()
    board.post(Burst(effect, (0, 5, 0), 3), 1)
    assert [look(seconds).any() for seconds in (11, 11.2, 14)] == [False, True, False]


def test_a_car_shows_its_dents_and_takes_paint_on_its_panels_only(studio, board, look):
    studio.photograph(AHEAD, Scenery((), atmosphere=DARK), placements=[Placement("car", (0, 7, -1), (0, 0, 1, 1))])
    picture = studio.picture
    whole = look(5, picture=picture)
    board.post(Dents(dented=1 << 14), MAX_HUMANS)
    assert 0 < np.any(look(5, picture=picture) != whole, axis=2).sum() < whole.any(axis=2).sum() / 3
    board.post(Tint((1, 0, 0)), MAX_HUMANS)
    assert 0 < look(5, picture=picture)[..., 2].astype(bool).sum() < whole[..., 2].astype(bool).sum()
    board.post(Dents(missing=-1), MAX_HUMANS)
    assert len(np.unique(look(5, picture=picture).reshape(-1, 3), axis=0)) == 1


def test_a_tag_with_a_sprite_is_cut_from_its_sheet(disc_store):
    with needing_opengl(lambda: Studio(disc_store, (WIDTH, 120))) as studio:
        studio.photograph(AHEAD, Scenery((), atmosphere=DARK))
        board, inked = Board(), []
        for sprite in (ord("."), ord("M"), 0, 9 << 16):
            board.post(Graffiti("Coney", (0, 3, 0), 0, (1, 1, 1), 1, sprite))
            studio.renderer.follow_board(board)
            studio.renderer.draw(Picture.new(), AHEAD, 0)
            inked.append(int((pixels(studio.renderer.screenshot())[..., 0] > 100).sum()))
    assert 0 < inked[0] < inked[1] < inked[2] == inked[3]


def test_of_two_tags_in_one_place_the_deeper_lies_under(shoot, board, look):
    shoot()
    for depths, top in (((1, 2), 0), ((2, 1), 1)):
        for slot, colour in enumerate(((1, 0, 0), (0, 1, 0))):
            board.post(Graffiti("Coney", (0, 3, 0), 0, colour, 1, depth=depths[slot]), slot)
        assert look().max(axis=(0, 1)).argmax() == top


def test_a_speaker_turns_his_head_and_nothing_else_until_his_time_is_up(shoot, studio, board, look):
    shoot(subjects=[Subject("people/ballast", "builtin", position=(x, 4, -1)) for x in (0, 2)])
    picture = studio.picture

    def joints_after(start):
        for frame in range(8):
            look(start + frame / 10, picture=picture)
        return studio.renderer.joints[0].copy(), studio.renderer._actors.cast.joints[0, 3 * Bone.HEAD :][:3, :3].copy()

    places, head = joints_after(5)
    board.post(Gaze(1, 30), 0)
    turned_places, turned = joints_after(6)
    turn = turned @ np.linalg.inv(head)
    assert np.arctan2(turn[1, 0], turn[0, 0]) == pytest.approx(-1.15, abs=0.01)
    assert np.allclose(turned_places[Bone.LEFT_COLLAR :], places[Bone.LEFT_COLLAR :], atol=1e-4)
    board.post(Gaze(1, 0), 0)
    assert np.allclose(joints_after(7)[1], head, atol=1e-4)


@pytest.mark.parametrize("on", [True, False])
def test_a_blast_shakes_the_view_unless_that_is_switched_off(shoot, studio, board, look, on):
    shoot()
    board.post(CameraSwitch(on), CameraFeature.SHAKE)
    look(1)
    steady = studio.renderer.canvas.project((0, 9, 0))
    board.post(Burst("blast", (0, 5, 0), 0))
    look(1.01), look(1.02)
    assert studio.renderer.shake > 0.5
    assert np.array_equal(studio.renderer.canvas.project((0, 9, 0)), steady) != on


def test_rain_with_a_picture_is_tiled_over_the_view_and_scrolls_down_except_under_a_roof():
    texels = np.zeros((32, 32, 4), np.uint8)
    texels[8:16, 8:16] = 255
    sheet = SpriteSheet("drop", np.array([(0, 0, 1, 1)], np.float32))
    store = AssetStore(
        [MemorySource({(SPRITE_SHEET, "#1"): sheet, (TEXTURE, "drop"): Texture(texels)}), *builtin_sources()]
    )
    board = Board()
    board.post(Weather("rain"))
    board.post(Drops((1, 0, 0, 1), (0, 0.25), (2, 3), 1 << 16))
    with needing_opengl(lambda: Studio(store, (WIDTH, 120))) as studio:

        def red(seconds, mesh=None):
            studio.renderer.load(Stage(Scenery((), atmosphere=DARK), mesh=mesh))
            studio.renderer.follow_board(board)
            studio.renderer.draw(Picture.new(), AHEAD, seconds)
            return pixels(studio.renderer.screenshot())[..., 0] > 128

        first = red(0)
        assert [np.count_nonzero(np.diff(first.any(axis=axis))) for axis in (0, 1)] == [2 * 2, 2 * 3]
        assert np.array_equal(red(1 / 30), np.roll(first, 10, axis=0))
        roofed = Blockout(40)
        roofed.box((-9, -9, 6), (9, 9, 7))
        assert not red(0, build_mesh(roofed.collision())).any()
