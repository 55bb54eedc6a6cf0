"""The console's formulas, on known pixels."""

import dataclasses
import math

import numpy as np
import pytest

from coney.assets.types import Atmosphere, Emitter, Light, LightType, Model, Spinner
from coney.client.render.scene import Screen, View
from coney.client.render.still_life import Subject
from coney.net.picture import Picture
from tests.support.pictures import AHEAD, DARK, HEIGHT, WIDTH, floor, in_128ths, middle, pixels, wall

LEVEL_99 = Atmosphere(world_ambient=(0.227,) * 3)
RED, GREEN, BLUE = (128, 0, 0), (0, 128, 0), (0, 0, 128)
MAN = Subject("people/ballast", "builtin", position=(0, 4, -1.2), heading=math.pi)


def test_a_black_vertex_under_level_99s_ambient_gives_29_of_128(shoot):
    assert middle(shoot(wall(5, prelit=0), atmosphere=LEVEL_99)) == in_128ths(29)


def test_the_sky_takes_the_ambient_and_no_fog(shoot):
    foggy = dataclasses.replace(LEVEL_99, fog_colour=(1, 0, 0), fog_start=0)
    assert middle(shoot(sky=(wall(1, prelit=30),), atmosphere=foggy)) == in_128ths(59)


def test_brightness_is_added_to_the_ambient(shoot):
    assert middle(shoot(wall(5, prelit=0), atmosphere=LEVEL_99, Brightness=100)) == in_128ths(59)


def test_light_is_clamped_before_the_material_and_the_texture_multiply_it(shoot):
    bright = wall(5, prelit=255, colour=(0.5, 1, 0.25, 1), texture="grey")
    assert middle(shoot(bright, atmosphere=LEVEL_99)) == in_128ths(32, 64, 16)


def test_a_point_light_falls_off_with_distance_and_angle(shoot):
    lamp = Light(LightType.POINT, (1, 0.5, 0), (0, 3, 0), radius=10, reaches_world=True)
    gap = math.hypot(2, 1, 1)
    share = 2 / gap * (1 - gap / 10)
    assert middle(shoot(wall(5, 1, prelit=0), lights=(lamp,))) == in_128ths(int(128 * share), int(64 * share), 0)
    assert not shoot(wall(5, 1, prelit=0), lights=(dataclasses.replace(lamp, reaches_world=False),)).any()


@pytest.mark.parametrize(("depth", "start", "clear"), [(50, 0.5, 1), (86.25, 0.5, 0.5), (23, 0, 0.8), (120, 0.5, 0)])
def test_fog_runs_from_its_start_to_the_far_plane(shoot, depth, start, clear):
    air = dataclasses.replace(DARK, fog_colour=(0, 0, 1), fog_start=start)
    assert middle(shoot(wall(depth, prelit=RED), atmosphere=air)) == in_128ths(128 * clear, 0, 128 * (1 - clear))


def test_the_tint_lies_over_everything(shoot):
    air = dataclasses.replace(DARK, tint=tuple(byte / 255 for byte in (7, 20, 30, 43)))
    picture, opacity = shoot(wall(5, 1), atmosphere=air), 21 / 128
    assert middle(picture) == pytest.approx([255 + (byte - 255) * opacity for byte in (7, 20, 30)], abs=1)
    assert picture[0, 0].tolist() == pytest.approx([byte * opacity for byte in (7, 20, 30)], abs=1)


def test_alpha_under_a_half_is_blended_but_hides_nothing_drawn_later(shoot):
    behind = (wall(6, prelit=GREEN, alpha=254),)
    assert middle(shoot(wall(5, prelit=RED, alpha=64), detail=behind)) == in_128ths(32, 95.5, 0)
    assert middle(shoot(wall(5, prelit=RED, alpha=192), detail=behind)) == in_128ths(96.4, 0, 0)


def test_a_second_layer_blends_over_the_first(shoot):
    layered = wall(5, texture="grey", second_texture="half_clear", second_uvs=True)
    assert middle(shoot(layered)) == in_128ths(96.3)


def test_the_world_covers_the_skyline_and_the_skyline_the_sky(shoot):
    backdrop = {"sky": (wall(1, prelit=BLUE),), "skyline": (wall(50, 10, prelit=GREEN),)}
    picture = shoot(wall(55, 3, prelit=RED), **backdrop)
    assert [picture[HEIGHT // 2, x].tolist() for x in (80, 95, 150)] == [[255, 0, 0], [0, 255, 0], [0, 0, 255]]


def test_clouds_turn_clockwise_a_radian_a_minute(shoot):
    lit = shoot(clouds=(wall(1, 0.02),), seconds=15)[HEIGHT // 2, :, 0]
    across = math.tan(0.25) / math.tan(math.radians(32.5))
    assert np.flatnonzero(lit).mean() + 0.5 == pytest.approx(WIDTH / 2 * (1 + across), abs=1)


def test_the_back_of_a_wall_is_not_drawn_unless_it_has_two_sides(shoot):
    behind = View((0, 10, 0), (0, 0, 0))
    assert middle(shoot(wall(5), view=behind)) == [0, 0, 0]
    assert middle(shoot(wall(5, two_sided=True), view=behind)) == [255, 255, 255]


def test_a_spinner_turns(shoot):
    spinners = (Spinner(Model((wall(0, 0.3, x=1),)), (0, 5, 0), (0, 1, 0), math.pi),)
    sides = [np.nonzero(shoot(spinners=spinners, seconds=seconds)[..., 0])[1].mean() for seconds in (0, 1)]
    assert sides[0] > WIDTH / 2 + 20 > WIDTH / 2 - 20 > sides[1]


def test_a_corona_has_its_lamps_colour_and_is_hidden_by_a_wall(shoot):
    lights = (Light(LightType.POINT, (0, 0.5, 0), (0, 10, 0), corona_size=4),)
    red, green, _ = shoot(lights=lights)[HEIGHT // 2, WIDTH // 2 + 8]
    assert green > 30 > red
    assert not shoot(wall(5, prelit=0), lights=lights).any()


def test_a_fire_moves_and_is_the_same_at_the_same_time(shoot):
    first, again, later = (shoot(emitters=(Emitter("fire", (0, 4, -0.5)),), seconds=time) for time in (1, 1, 1.1))
    assert first[..., 0].max() > 200
    assert np.array_equal(first, again)
    assert not np.array_equal(first, later)


def test_a_human_has_a_blob_shadow_of_half_opacity(shoot):
    low = View((0, -2, 0.8), (0, 0, 0), fov=30)
    picture = shoot(floor(), view=low, subjects=[dataclasses.replace(MAN, position=(0, 0, 0))])
    assert np.count_nonzero(np.abs(picture - (255 + 10) / 2).max(axis=2) < 3) > 100


def test_a_human_takes_the_lights_that_reach_objects(shoot):
    def brightness(**lamp):
        lights = (Light(LightType.AMBIENT, (0.1,) * 3), Light(LightType.POINT, (0, 0, 1), (0, 2, 0), **lamp))
        return shoot(subjects=[MAN], lights=lights).sum(axis=(0, 1))

    unlit, lit = brightness(radius=8, reaches_objects=False), brightness(radius=8)
    assert lit[2] > 3 * unlit[2] > 0
    assert lit[0] == unlit[0]


def test_a_human_fades_out_by_70_metres(shoot):
    def seen(depth):
        far = dataclasses.replace(MAN, position=(0, depth, -1.3))
        return shoot(subjects=[far], view=View((0, 0, 0), (0, 1, 0), fov=4)).max()

    assert seen(59) > 1.5 * seen(66) > seen(71) == 0


def test_blood_deepens_as_health_falls(shoot):
    whole, *hurt = (shoot(subjects=[dataclasses.replace(MAN, health=health)]) for health in (100, 90, 80, 20))
    stained = [np.abs(picture - whole).sum() for picture in hurt]
    assert 0 == stained[0] < stained[1] < stained[2]


def _redraw(studio, seconds, screen, view=AHEAD):
    studio.renderer.draw(Picture.new(), view, seconds, screen=screen)
    return pixels(studio.renderer.screenshot())


def test_the_letterbox_is_two_bars_of_12_per_cent_and_a_fade_dims_the_rest(shoot, studio):
    shoot(wall(5), Size="160x100")
    column = _redraw(studio, 0, Screen(fade=0.25, letterbox=1))[:, 80, 0]
    assert column.tolist() == [0] * 12 + [191] * 76 + [0] * 12
    shoot(wall(5), Letterbox="off")
    assert _redraw(studio, 0, Screen(letterbox=1)).min() == 255


@pytest.mark.parametrize("rate", [30, 60, 120])
def test_motion_blur_leaves_the_same_trail_at_any_frame_rate(shoot, studio, rate):
    shoot(wall(5))
    _redraw(studio, 1, Screen(blur=0.7))
    for frame in range(1, rate // 10 + 1):
        picture = _redraw(studio, 1 + frame / rate, Screen(blur=0.7), View((0, 0, 0), (0, -1, 0)))
    assert middle(picture) == pytest.approx([255 * 0.7**3] * 3, abs=3)
