import json

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper
from PIL import Image

from coney.assets.overrides.packs import read_pack, texel_hash
from coney.assets.store import TEXTURE
from coney.assets.types import Texture
from coney_tools.content.model import Model
from coney_tools.content.originals import Original
from coney_tools.content.recipes import enlarged
from coney_tools.content.upscaling import lanczos, upscale, upscale_sheet
from coney_tools.main import main
from tests.support.overrides import disc_of, flat, game, put
from tests.support.ps2.disc import write_disc


def tool(*words):
    return main(["textures", *map(str, words)])


def pixels(store, name):
    return store.get(TEXTURE, f"places/{name}").pixels


def noise(height, width):
    colours = np.random.default_rng(1).integers(40, 215, (height, width, 3), np.uint8)
    return np.dstack([colours, flat(255, size=(height, width))])


def onnx_model(shape=("n", 3, "h", "w"), kind=TensorProto.FLOAT):
    """Blurs with zero padding, which spoils each tile's edge; then inverts, and doubles the size."""
    last, dtype = shape[1] not in (1, 3), helper.tensor_dtype_to_np_dtype(kind)
    channels = shape[3 if last else 1]
    constants = {
        "blur": np.full((channels, 1, 3, 3), 1 / 9, dtype),
        "one": np.ones(1, dtype),
        "twice": np.array([1, 1, 2, 2], np.float32),
    }
    nodes = [
        helper.make_node("Transpose", ["in"], ["planes"], perm=(0, 3, 1, 2) if last else (0, 1, 2, 3)),
        helper.make_node("Conv", ["planes", "blur"], ["soft"], pads=[1] * 4, group=channels),
        helper.make_node("Sub", ["one", "soft"], ["inverted"]),
        helper.make_node("Resize", ["inverted", "", "twice"], ["large"]),
        helper.make_node("Transpose", ["large"], ["out"], perm=(0, 2, 3, 1) if last else (0, 1, 2, 3)),
    ]
    ends = [helper.make_tensor_value_info("in", kind, shape)], [helper.make_tensor_value_info("out", kind, None)]
    graph = helper.make_graph(nodes, "test", *ends, [numpy_helper.from_array(v, k) for k, v in constants.items()])
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8).SerializeToString()


@pytest.mark.parametrize(
    "made",
    [(), ((1, 3, 50, 64),), ((1, 1, 224, 224),), ((1, "h", "w", 3),), (("n", 3, "h", "w"), TensorProto.FLOAT16)],
)
def test_a_model_leaves_no_trace_of_its_tiles(made):
    source = noise(200, 333)
    blurred = sum(np.roll(source[..., :3] / 9, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1))
    result = upscale(Texture(source), 2, Model(onnx_model(*made), "test"))
    assert np.abs(result[..., :3] - (255 - blurred).repeat(2, 0).repeat(2, 1)).max() < 1


@pytest.mark.parametrize("with_model", [False, True])
def test_a_tiling_texture_has_no_seam(with_model):
    """Then it makes no difference where the texture's edge falls."""
    source, enlarge = noise(32, 48), Model(onnx_model(), "test") if with_model else lanczos
    moved = upscale(Texture(np.roll(source, (9, 20), (0, 1))), 4, enlarge)
    assert np.array_equal(moved, np.roll(upscale(Texture(source), 4, enlarge), (36, 80), (0, 1)))


def test_a_clamped_edge_takes_nothing_from_the_far_side():
    source = np.hstack([flat(0, 0, 0, 255, size=(8, 8)), flat(200, 0, 0, 255, size=(8, 8))])
    assert upscale(Texture(source, wrap_u=False), 4)[:, 0, 0].max() == 0
    assert upscale(Texture(source, wrap_v=False), 4)[:, 0, 0].min() > 50


def test_a_cut_out_stays_crisp_and_gets_no_dark_fringe():
    source = flat(0, 0, 0, 0, size=(64, 64))
    source[8:16, 8:24] = 200, 100, 50, 255
    result = upscale(Texture(source), 4)
    assert set(result[..., 3].flat) == {0, 255}
    assert np.mean(result[..., 3] == 255) == pytest.approx(128 / 4096, rel=0.02)
    assert (result[..., :3] == (200, 100, 50)).all()


def test_a_tiny_texture_is_kept_from_the_model():
    tiny = Original("tiny", lambda: Texture(flat(9, 9, 9, 255, size=(16, 64))))
    assert np.array_equal(enlarged(tiny, 2, Model(onnx_model(), "test")), flat(9, 9, 9, 255, size=(32, 128)))


def test_soft_alpha_stays_soft():
    source = flat(9, 9, 9, 0, size=(16, 16))
    source[..., 3] = np.arange(16) * 17
    assert len(set(upscale(Texture(source), 4)[..., 3].flat)) > 40


def test_sprites_do_not_bleed_into_each_other():
    source = np.hstack([flat(255, 0, 0, 255, size=(8, 8)), flat(0, 0, 255, 255, size=(8, 8))])
    result = upscale_sheet(Texture(source), 4, np.array([[0, 0, 0.5, 1], [0.5, 0, 1, 1]]))
    assert np.array_equal(result, source.repeat(4, 0).repeat(4, 1))


def test_export_is_lossless_and_a_pack_holds_only_what_changed(tmp_path):
    work, pack, plain = tmp_path / "work", tmp_path / "overrides/packs/mine", game()
    assert tool("export", work, "--match", "places/*l*") == 0
    for path in work.glob("textures/places/*.png"):
        assert np.array_equal(np.asarray(Image.open(path)), pixels(plain, path.stem))
    edited = pixels(plain, "chain_link").copy()
    edited[0, 0] ^= 1
    put(work / "textures/places/chain_link.png", edited)
    assert tool("pack", work, pack) == 0
    assert list(read_pack(pack).textures) == [texel_hash(pixels(plain, "chain_link"))]
    assert np.array_equal(pixels(game(tmp_path / "overrides"), "chain_link"), edited)


def test_loose_files_beat_art_which_beats_upscales(tmp_path, capsys):
    overrides = tmp_path / "overrides"
    for kind, pack, grey, names in (("upscale", "a", 1, ("tar", "sand", "bars")), ("art", "b", 2, ("tar", "sand"))):
        for name in names:
            put(tmp_path / kind / f"places/{name}.png", flat(grey, grey, grey, size=(256, 256)))
        assert tool("pack", tmp_path / kind, overrides / "packs" / pack, "--kind", kind) == 0
    put(overrides / "textures/places/tar.png", flat(3, 3, 3))
    store = game(overrides)
    assert [pixels(store, name)[0, 0, 0] for name in ("bars", "sand", "tar")] == [1, 2, 3]
    assert pixels(store, "bars")[..., 3].min() == 0  # the alpha that the outside upscaler dropped
    main(["overrides", str(overrides)])
    assert capsys.readouterr().out.endswith("applies 3, shadowed 3\n")


def test_a_pack_names_only_its_own_files_and_may_name_unknown_textures(tmp_path, capsys):
    put(tmp_path / "private.png", flat(1, 1, 1))
    textures = {texel_hash(pixels(game(), "tar")): "../../private.png", "0" * 32: "absent.png"}
    put(tmp_path / "packs/p/pack.json", "\ufeff" + json.dumps({"format": 1, "kind": "art", "textures": textures}))
    assert np.array_equal(pixels(game(tmp_path), "tar"), pixels(game(), "tar"))
    (warning,) = capsys.readouterr().err.splitlines()
    assert "outside the pack" in warning


def test_a_recipe_has_no_pixels_and_builds_the_same_pack(tmp_path, capsys):
    model, skip = put(tmp_path / "m.onnx", onnx_model()), put(tmp_path / "skip", "\ufeff# no\r\nPlaces\\Tar.png \r\n")
    settings = [
        "--model",
        model,
        "--skip",
        skip,
        *(f"--match=places/{name}" for name in ("tar", "sand", "neon")),
    ]
    recipe = tmp_path / "overrides/packs/sharp"
    assert tool("upscale", recipe, "--recipe", *settings) == tool("upscale", tmp_path / "direct", *settings) == 0
    assert sorted(path.name for path in recipe.iterdir()) == ["m.onnx", "pack.json"]
    game(tmp_path / "overrides")
    assert "textures build" in capsys.readouterr().err
    assert tool("build", recipe) == 0
    built = read_pack(recipe.with_name("sharp-built"))
    assert all(
        built.path(file).read_bytes() == (tmp_path / "direct" / file).read_bytes() for file in built.textures.values()
    )
    store, plain = game(tmp_path / "overrides"), game()
    assert capsys.readouterr().err == ""
    assert pixels(store, "tar").shape == pixels(plain, "tar").shape
    for name, inverted in (("sand", True), ("neon", False)):  # the second is a font
        new, old = pixels(store, name), pixels(plain, name)
        assert len(new) == 2 * len(old)
        shown = old[old[..., 3] > 0][:, :3].mean()
        assert new[new[..., 3] > 0][:, :3].mean() == pytest.approx(255 - shown if inverted else shown, abs=3)


def test_an_upscale_resumes_and_does_not_mix_settings(tmp_path, capsys):
    words = "upscale", tmp_path / "pack", "--match", "places/*brick", "--scale"
    assert tool(*words, 2) == 0
    next(tmp_path.glob("pack/textures/*.png")).unlink()
    assert tool(*words, 2) == 0
    assert "1 textures upscaled and 1 already done" in capsys.readouterr().out
    assert tool(*words, 3) == 1


def test_a_discs_twins_are_upscaled_once(tmp_path):
    disc = write_disc(tmp_path / "disc")
    assert tool("upscale", tmp_path / "packs/p", "--disc", disc, "--match", "dyn_*", "--scale", 2) == 0
    assert len(read_pack(tmp_path / "packs/p").textures) == 1  # the four objects share a sheet
    store, plain = game(tmp_path, disc=disc), game(disc=disc)
    for name in ("dyn_bat", "dyn_bottle"):
        texture = disc_of(plain).dictionaries.rasters(f"{name}_tex").popitem()[0]
        assert len(store.get(TEXTURE, texture).pixels) == 2 * len(game(disc=disc).get(TEXTURE, texture).pixels)


def test_a_file_that_is_no_model_is_refused_in_a_line(tmp_path, capsys):
    assert tool("upscale", tmp_path / "pack", "--model", put(tmp_path / "m.pth", b"PK\3\4")) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "m.pth cannot be used as an ONNX upscaler" in line
    assert not (tmp_path / "pack").exists()
