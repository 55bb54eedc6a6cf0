"""Files that an independent library wrote, against the input that it was given."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from coney.assets.formats.clumps import figure, read_clump
from coney.assets.formats.geometry import RENDER_TO_GAME
from coney.assets.formats.textures import read_dictionary
from coney.assets.formats.worlds import PART_DICTIONARY_AT, read_pieces

DATA = Path(__file__).parent / "data"
DICTIONARIES = json.loads((DATA / "textures.json").read_text())


def sample(name):
    return (DATA / name).read_bytes(), json.loads((DATA / name).with_suffix(".json").read_text())


def check_textures(rasters, expected):
    assert [raster.name for raster in rasters] == [texture["name"] for texture in expected]
    for raster, texture in zip(rasters, expected, strict=True):
        assert (raster.sampling, raster.mip_bias) == (texture["sampling"], texture["mip_k"])
        for pixels, picture in zip(raster.levels(), texture["levels"], strict=True):
            assert np.array_equal(pixels, np.asarray(Image.open(DATA / picture).convert("RGBA")))


def from_least_corner(triangles):
    return [min(tuple(np.roll(corners, turn)) for turn in range(3)) for corners in triangles]


def check_geometry(geometry, expected):
    assert geometry.listed_triangles == expected["triangle_count"]
    for strip, mesh in zip(geometry.strips, expected["meshes"], strict=True):
        sources, material = np.array(mesh["strip"]), expected["materials"][mesh["material"]]
        assert np.array_equal(strip.positions, np.float32(expected["positions"])[sources])
        assert np.array_equal(strip.uvs, np.float32(expected["uv0"])[sources])
        assert strip.second_uvs is expected["uv1"] or np.array_equal(
            strip.second_uvs, np.float32(expected["uv1"])[sources]
        )
        assert np.array_equal(strip.colours, np.array(expected["colours"])[sources])
        assert np.array_equal(np.round(strip.normals * 127), np.array(expected["normals_s8"])[sources])
        assert from_least_corner(sources[strip.triangles]) == from_least_corner(mesh["triangles"])
        assert (strip.material.texture, strip.material.second_texture) == (
            material["texture"],
            material["dual_texture"],
        )
        assert [round(255 * channel) for channel in strip.material.colour] == material["colour"]


@pytest.mark.parametrize("name", DICTIONARIES)
def test_dictionaries(name):
    check_textures(read_dictionary((DATA / name).read_bytes(), pytest.fail), DICTIONARIES[name])


@pytest.mark.parametrize("name", ["packed_prop.dff", "packed_skinned.dff", "float_layout.dff"])
def test_clumps(name):
    data, expected = sample(name)
    clump = read_clump(data)
    assert clump.parents == [frame["parent"] for frame in expected["frames"]]
    assert np.allclose(clump.frames[:, :, :3], [[*frame["rows"], frame["position"]] for frame in expected["frames"]])
    for (frame, geometry), atomic in zip(clump.atomics, expected["atomics"], strict=True):
        assert frame == atomic["frame"]
        check_geometry(geometry, atomic["geometry"])


def test_a_skin_gives_pose_bones_and_matrices_for_column_vectors():
    data, expected = sample("packed_skinned.dff")
    geometry = expected["atomics"][0]["geometry"]
    made = figure(read_clump(data), np.zeros((34, 3), np.float32), None)
    for source, bones, weights in zip(geometry["meshes"][0]["strip"], made.bones, made.weights, strict=True):
        pairs = [[bone - 2, weight] for bone, weight in zip(bones.tolist(), weights.tolist(), strict=True) if weight]
        assert sorted(pairs) == sorted(geometry["skin"]["weights"][source])
    for node, stored in enumerate(np.reshape(geometry["skin"]["inverse_bind"], (-1, 4, 4))):
        x, y, z = np.array([1, 2, 3, 1]) @ stored[:, :3]
        assert np.allclose(made.inverse_bind[node + 2] @ (1, 2, 3, 1), (x, -z, y, 1))
    assert np.array_equal(np.array([1, 2, 3, 1]) @ RENDER_TO_GAME, (1, -3, 2, 1))


def test_a_world_part():
    data, expected = sample("samples_ms1.sec")
    check_textures(read_dictionary(data, pytest.fail, PART_DICTIONARY_AT), expected["textures"])
    for (index, geometry), atomic in zip(read_pieces(data, pytest.fail), expected["atomics"], strict=True):
        assert index == atomic["index"]
        check_geometry(geometry, atomic["geometry"])
