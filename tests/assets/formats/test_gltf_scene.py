import json
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coney.assets.formats import gltf_scene
from coney.assets.formats.gltf_file import GltfFile
from coney.assets.formats.gltf_scene import read_nodes, read_texture
from coney.errors import ConeyError
from tests.support.gltf import GltfDraft, ground, y_up

# A folder of other people's files, whose README has a table of their triangle counts.
SAMPLES = Path(os.environ.get("CONEY_GLTF_SAMPLES", "no samples"))


def first_primitive(path):
    return read_nodes(GltfFile(path))[0].primitives[0]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="set CONEY_GLTF_SAMPLES to a folder of sample files")
def test_other_people_s_files_have_the_triangles_that_their_table_lists():
    rows = [
        line.split("|") for line in (SAMPLES / "README.md").read_text("utf-8").splitlines() if line.startswith("| `")
    ]
    assert rows
    for row in rows:
        file = GltfFile(SAMPLES / row[1].strip(" `"))
        primitives = [each for node in read_nodes(file).values() for each in node.primitives]
        assert sum(len(each.triangles) for each in primitives) == int(row[5])
        for texture in {each.material.texture for each in primitives} - {None}:
            assert read_texture(file, texture).pixels.std() > 0


@pytest.mark.parametrize(("mode", "triangles"), [(5, [[0, 1, 2], [1, 3, 2]]), (6, [[1, 2, 0], [2, 3, 0]])])
def test_strips_and_fans_become_triangles(tmp_path, mode, triangles):
    path = GltfDraft().mesh(ground()[:4], mode=mode).save(tmp_path / "a.gltf")
    assert first_primitive(path).triangles.tolist() == triangles


def test_sparse_values_replace_their_rows(tmp_path):
    draft = GltfDraft().mesh(ground())
    rows, values = draft.accessor(np.array([4], np.uint16)), draft.accessor(np.array([(7, 8, 9)], np.float32))
    draft.json["accessors"][0]["sparse"] = {
        "count": 1,
        "indices": {"bufferView": rows, "componentType": 5123},
        "values": {"bufferView": values},
    }
    expected = y_up(ground())
    expected[4] = 7, 8, 9
    assert np.array_equal(first_primitive(draft.save(tmp_path / "a.gltf")).positions, expected)


def test_a_texture_transform_scales_turns_and_moves_normalised_uvs(tmp_path):
    draft = GltfDraft()
    uvs = draft.accessor(np.array([(65535, 0)] * 6, np.uint16), normalized=True)
    laid = {"extensions": {"KHR_texture_transform": {"scale": [2, 2], "rotation": np.pi / 2, "offset": [0, 1]}}}
    material = {"pbrMetallicRoughness": {"baseColorTexture": draft.texture([[0]]) | laid}}
    draft.mesh(ground(), material, {"TEXCOORD_0": uvs})
    # Anticlockwise as the image is seen, where v runs down.
    assert first_primitive(draft.save(tmp_path / "a.gltf")).uvs[0] == pytest.approx((0, -1), abs=1e-6)


@pytest.mark.parametrize("uri", ["../a.bin", "%2E%2E/a.bin", "..\\a.bin", "/a.bin", "file:a.bin", "C:/a.bin"])
def test_references_stay_in_the_file_s_folder(tmp_path, uri):
    draft = GltfDraft().mesh(ground())
    (tmp_path / "a.bin").write_bytes(draft.data)
    (tmp_path / "map").mkdir()
    with pytest.raises(ConeyError, match="outside its own folder"):
        first_primitive(draft.save(tmp_path / "map/a.gltf", uri))


def test_refusals_name_the_cause_and_the_cure(tmp_path, monkeypatch):
    path, draft = tmp_path / "a.gltf", GltfDraft().mesh(ground())
    with pytest.raises(ConeyError, match="there is no file"):
        GltfFile(path)
    with pytest.raises(ConeyError, match=r"needs a\.bin, which is missing"):
        first_primitive(draft.save(path, "a.bin"))
    monkeypatch.setattr(gltf_scene, "MAX_TRIANGLES", 3)
    draft.add("nodes", mesh=0)
    with pytest.raises(ConeyError, match="limit of 3 triangles; simplify"):
        first_primitive(draft.save(path))
    draft.json["extensionsRequired"] = ["KHR_draco_mesh_compression"]
    with pytest.raises(ConeyError, match=r"requires KHR_draco.*compression turned off"):
        GltfFile(draft.save(path))


def slots(tree):
    for key, value in enumerate(tree) if isinstance(tree, list) else tree.items():
        yield tree, key
        if isinstance(value, list | dict):
            yield from slots(value)


@settings(max_examples=300)
@given(st.integers(0, 500), st.sampled_from([None, -1, 0, 1, 2.5, 10**12, 1e308, "x", [], [0], {}, True]))
def test_any_wrong_value_is_read_or_refused(tmp_path, slot, value):
    draft = GltfDraft()
    draft.mesh(ground(), {"pbrMetallicRoughness": {"baseColorTexture": draft.texture([[0]])}}, scale=[1, 2, 1])
    draft.empty("top", (0, 0, 1), children=[0], rotation=[0, 0, 0, 1]).save(path := tmp_path / "a.gltf")
    places = list(slots(draft.json))
    holder, key = places[slot % len(places)]
    holder[key] = value
    path.write_text(json.dumps(draft.json))
    try:
        nodes = read_nodes(file := GltfFile(path))
        assert read_texture(file, 0).pixels.shape == (1, 1, 4)
        assert all(np.isfinite(node.world).all() for node in nodes.values())
    except ConeyError as error:
        assert str(error).startswith("a.gltf: ")
