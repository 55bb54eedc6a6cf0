"""Each enhancement does its own job."""

import dataclasses
import math

import numpy as np
import pytest

from coney.assets.types import Light, LightType
from coney.client.render.scene import View
from coney.client.render.still_life import Subject
from coney.client.render.textures import mip_levels
from tests.support.pictures import HEIGHT, WIDTH, floor, in_128ths, middle, quad, wall

SLANTED = quad([(-2, 5, -1.5), (2, 5, -1), (1.5, 5, 1.5), (-1.5, 5, 1)])


def soft_pixels(picture):
    return np.count_nonzero((picture[..., 0] > 20) & (picture[..., 0] < 235))


def lit_size(picture):
    rows, columns = np.nonzero(picture[..., 0] > 127)
    return np.ptp(columns) + 1, np.ptp(rows) + 1


@pytest.mark.parametrize("setting", [{"Msaa": 4}, {"Fxaa": "on"}, {"RenderScale": 2}])
def test_antialiasing_softens_a_slanted_edge_and_nothing_else(shoot, setting):
    jagged, smooth = shoot(SLANTED), shoot(SLANTED, **setting)
    assert soft_pixels(jagged) == 0
    assert 100 < soft_pixels(smooth) < 700
    assert smooth.sum() == pytest.approx(jagged.sum(), rel=0.01)


def test_alpha_to_coverage_keeps_what_is_behind_a_fences_edge(shoot):
    # Blended, the half-solid edge writes depth, and so cuts a dark line in whatever is drawn later behind it.
    scene = {"detail": (wall(6, alpha=254),), "Msaa": 4}
    fence = wall(5, 3, texture="diagonal")
    assert soft_pixels(shoot(fence, **scene)) > 50
    assert soft_pixels(shoot(fence, **scene, AlphaToCoverage="on")) < soft_pixels(shoot(fence, **scene)) / 2


def test_more_samples_than_the_driver_has_fall_back_with_a_notice(shoot, studio, monkeypatch):
    monkeypatch.setattr(studio.renderer._gpu, "most_samples", 4)
    assert np.array_equal(shoot(SLANTED, Msaa=16), shoot(SLANTED, Msaa=4))
    assert "the graphics driver lacks 16x MSAA; using 4x" in studio.renderer.notices


def test_coverage_mips_keep_as_much_of_a_fence_solid(shoot):
    pixels = np.full((64, 64, 4), 255, np.uint8)
    pixels[..., 3] *= np.random.default_rng(0).random((64, 64)) < 0.3
    plain, kept = (np.mean(mip_levels(pixels, keep)[2][..., 3] >= 128) for keep in (False, True))
    assert plain < 0.1
    assert kept == pytest.approx(0.3, abs=0.08)
    fence = wall(5, texture="fence", repeats=30)
    assert shoot(fence, CoverageMips="on").mean() > 1.2 * shoot(fence).mean()


@pytest.mark.parametrize("setting", [{"Anisotropy": 16}, {"LodBias": -3}])
def test_a_slanted_floor_keeps_its_stripes_farther_off(shoot, setting):
    striped, row = floor(-1, texture="stripes", repeats=10), HEIGHT // 2 + 9
    assert shoot(striped, **setting)[row, :, 0].std() > 2 * shoot(striped)[row, :, 0].std()


def test_half_render_scale_blurs_fine_stripes(shoot):
    striped = wall(5, texture="stripes", repeats=16)
    assert shoot(striped, RenderScale=0.5).std() < shoot(striped).std() / 2


def test_console_mode_enlarges_640_by_448(shoot):
    picture = shoot(SLANTED, ConsoleMode="nearest", Size="1280x896")
    assert np.array_equal(picture[::2, ::2], picture[1::2, 1::2])
    assert not np.array_equal(picture[::4, ::4], picture[2::4, 2::4])


def test_a_crt_has_224_scan_lines(shoot):
    column = shoot(wall(5, prelit=64), ConsoleMode="crt", Size="1280x896").mean(axis=(1, 2))
    assert np.argmax(np.abs(np.fft.rfft(column))[20:]) + 20 == 224


def test_a_wider_picture_shows_more_at_the_same_height(shoot):
    assert lit_size(shoot(wall(5, 1), Size="280x120")) == lit_size(shoot(wall(5, 1))) == (50, 50)
    assert lit_size(shoot(wall(5), Size="280x120")) == (280, 120)
    assert lit_size(shoot(wall(5), Size="280x120", Aspect="4:3")) == (160, 120)


def test_the_original_wide_mode_is_five_by_three_stretched(shoot):
    width, height = lit_size(shoot(wall(5, 2), Size="640x360", Aspect="original-wide"))
    assert width / height == pytest.approx(16 / 9 / (5 / 3), abs=0.01)


def test_the_fov_offset_moves_the_follow_camera_only(shoot):
    assert lit_size(shoot(wall(5, 1), FovOffset=25)) == (32, 32)  # 90 degrees across
    assert lit_size(shoot(wall(5, 1), FovOffset=25, view=View((0, 0, 0), (0, 1, 0), follows=False))) == (50, 50)


def test_the_draw_distance_and_the_fog_scale(shoot):
    assert middle(shoot(wall(172.5))) == [0, 0, 0]
    assert middle(shoot(wall(172.5), DrawDistance=2)) == in_128ths(64)
    assert middle(shoot(wall(86.25), FogScale=1.5)) == in_128ths(128)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_shadow_falls_where_the_light_says(shoot, side):
    sun = Light(LightType.DIRECTIONAL, (1, 1, 1), direction=(0.707 * side, 0, -0.707))
    scene = {"view": View((0, 0, 6), (0, 0, 0)), "subjects": [Subject("people/ballast", "builtin")], "lights": (sun,)}
    plain, shadowed = shoot(floor(), **scene), shoot(floor(), **scene, Shadows="on")
    toward, away = (np.s_[HEIGHT // 2, WIDTH // 2 + sign * round(1.2 / 6 / 0.637 * 80), 0] for sign in (side, -side))
    assert plain[toward] == plain[away] == shadowed[away] == 255
    assert shadowed[toward] == pytest.approx(255 * 0.45, abs=3)


def test_ambient_occlusion_darkens_a_corner_and_not_a_flat_wall(shoot):
    picture = shoot(wall(3), floor(-1), AmbientOcclusion="on")[:, 60:100, 0].mean(axis=1)
    corner = HEIGHT // 2 + round(1 / 3 / 0.478 * HEIGHT / 2)
    assert picture[corner - 2 : corner + 2].mean() < 215
    assert picture[10:60].min() > 252


def test_bloom_spills_from_a_glow_in_view_and_from_nothing_else(shoot):
    beside = np.s_[HEIGHT // 2, WIDTH // 2 + 27, 0]
    assert shoot(wall(5, 1, glow=True), Bloom=1)[beside] > 30
    assert shoot(wall(5, 1, glow=True))[beside] == shoot(wall(5, 1), Bloom=1)[beside] == 0
    assert not shoot(wall(5, 1, glow=True), wall(4, prelit=0), Bloom=1).any()


def test_a_cube_file_grades_the_picture(shoot, tmp_path):
    rows = [f"{blue} {red} {green}" for blue in (0, 1) for green in (0, 1) for red in (0, 1)]
    (cube := tmp_path / "turn.cube").write_bytes("\r\n".join(['\ufeffTITLE "x"', "LUT_3D_SIZE 2", *rows]).encode())
    assert middle(shoot(wall(5, prelit=(128, 64, 32)), ColourGrade=cube)) == in_128ths(32, 128, 64)


def test_a_bad_cube_file_leaves_the_colours_and_says_why(shoot, studio, tmp_path):
    (cube := tmp_path / "short.cube").write_text("LUT_3D_SIZE 2\n0 0 0\n")
    assert middle(shoot(wall(5, prelit=(128, 64, 32)), ColourGrade=cube)) == in_128ths(128, 64, 32)
    assert "calls for 8" in studio.renderer.notices[-1]


def test_noir_has_no_colour(shoot):
    red, green, blue = middle(shoot(wall(5, prelit=(128, 64, 0)), ColourGrade="noir"))
    assert red == green == blue > 100


def test_chromatic_aberration_grows_toward_the_corners(shoot):
    picture = shoot(wall(5, texture="stripes", repeats=3), ChromaticAberration=1)
    fringes = np.abs(picture[..., 0] - picture[..., 2])
    assert fringes[50:70, 70:90].max() < 15 < 100 < fringes[:20, :20].max()


def test_the_enhanced_preset_draws_a_level_with_no_notice_but_of_the_drivers_limits(studio):
    studio.renderer.notices.clear()
    studio.settings.apply_preset("enhanced")
    man = Subject("people/ballast", "builtin", position=(0, 14, 0), heading=math.pi)
    subjects = [man, dataclasses.replace(man, position=(1, 14, 0), holding="bat")]
    assert 30 < np.asarray(studio.photograph(View((0, 9, 2), (0, 14, 1)), "boardwalk", subjects)).mean() < 150
    assert [notice for notice in studio.renderer.notices if "driver" not in notice] == []
