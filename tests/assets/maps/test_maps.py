import math
import shutil
from pathlib import Path

import numpy as np
import pytest

from coney.assets.maps.source import MapSource, level_name
from coney.assets.store import LEVEL, SCENERY, SCRIPT, TEXTURE, AssetStore
from coney.assets.types import LinkKind, SurfaceFlag
from coney.errors import ConeyError
from coney.sim.mesh import build_mesh
from tests.support.gltf import GltfDraft, ground, sheet, y_up
from tests.support.reach import Reach, markers

COURTYARD = Path(__file__).parent / "data/courtyard.glb"  # exported by Blender 3.4 from docs/examples/courtyard.py
WALL = sheet((-10, 0, 0), (20, 0, 0), (0, 0, 4))


@pytest.fixture
def store():
    return AssetStore([MapSource()])


@pytest.fixture
def opened(store, tmp_path):
    return lambda draft, kind=LEVEL: store.get(kind, level_name(store, str(draft.save(tmp_path / "test.gltf"))))


def places(level, name):
    return np.array([marker.position for marker in markers(level, name)])


def test_blender_s_export_has_its_markers_and_can_be_climbed(store):
    level = store.get(LEVEL, level_name(store, str(COURTYARD)))
    (player,), (hill,) = markers(level, "player"), markers(level, "hill")
    assert (player.position, player.heading) == ((0, -4, 0), 0)
    assert abs(markers(level, "side2")[0].heading) == pytest.approx(math.pi, abs=1e-3)
    assert (*hill.position, *hill.size) == pytest.approx((-12, -10, 0.9, 5, 5, 3), abs=1e-3)
    assert [thing.type for thing in level.placements] == ["bat"]
    reach = Reach(level)
    assert all(
        reach.there_and_back(place) for place in ((0, 9, 0), (12, -12, 2.3), (-9, -7, 1.1), *places(level, "spawn"))
    )
    assert {LinkKind.CLIMB_OVER, LinkKind.CLIMB_UP} <= set(reach.graph.kinds.tolist())


def test_spawns_keep_to_the_largest_floor_and_clear_of_walls(opened):
    wall, roof = np.add(WALL, (0, 4, 0)), sheet((-10, -10, 1), (5, 0, 0), (0, 5, 0))
    spawns = places(opened(GltfDraft().mesh(ground()).mesh(wall).mesh(roof)), "spawn")
    assert len(spawns) > 40
    assert (spawns[:, 2] == 0).all()
    assert (spawns[:, 1] < 3.4).all()
    assert not (spawns[:, :2] < -5).all(axis=1).any()


def test_spawns_are_indoors_when_the_player_is(opened):
    ceiling = ground(z=3)[::-1]
    draft = GltfDraft().mesh(ground()).mesh(ceiling).mesh(ground(20, 3.3)).empty("Player", (1, 1, 0))
    assert set(places(opened(draft), "spawn")[:, 2]) == {0}


@pytest.mark.parametrize("start", [False, True])
def test_a_model_with_no_floor_is_given_one(opened, start):
    draft = GltfDraft().mesh(WALL)
    level = opened(draft.empty("player", (0, -3, 0)) if start else draft)
    assert Reach(level).there_and_back(places(level, "spawn")[-1])
    assert [mesh.material.texture for mesh in opened(draft, SCENERY).solid] == [None, "places/grid"]


def test_a_mirrored_floor_still_faces_up(opened):
    draft = GltfDraft().mesh(ground(), scale=[-1, 1, 1])
    assert build_mesh(opened(draft).collision).triangles["nz"].tolist() == [1, 1]
    assert (opened(draft, SCENERY).solid[0].normals[:, 2] == 1).all()


def test_a_finely_cut_wall_stops_walkers_and_a_kerb_does_not(opened):
    wall, kerb = sheet((0, 0, 0), (2, 0, 0), (0, 0, 2), 20), sheet((0, 5, 0), (2, 0, 0), (0, 0, 0.15), 2)
    faces = build_mesh(opened(GltfDraft().mesh(ground()).mesh(wall).mesh(kerb)).collision).triangles
    assert faces["is_wall"].tolist() == [0] * 2 + [1] * 800 + [0] * 8


@pytest.mark.parametrize(
    ("node", "flags", "drawn"),
    [
        ({"name": "Wall"}, SurfaceFlag.CLIMBABLE, True),
        ({"name": "Wall-NoClimb.001"}, 0, True),
        ({"extras": {"No_Climb": 1}}, 0, True),
        ({"extras": {"noclimb": 0, "author": "me"}}, SurfaceFlag.CLIMBABLE, True),
        ({"name": "Wall-invisible"}, SurfaceFlag.SEE_THROUGH, False),
        ({"name": "Wall-fence"}, SurfaceFlag.CLIMBABLE | SurfaceFlag.SEE_THROUGH, True),
        ({"name": "Wall-hideout"}, SurfaceFlag.CLIMBABLE | SurfaceFlag.SHADOW, True),
        ({"name": "Bush-nocollide"}, None, True),
        ({"name": "Trap-box"}, None, False),
    ],
)
def test_names_and_properties_refine_a_mesh(opened, node, flags, drawn):
    draft = GltfDraft().mesh(ground()).mesh(WALL, **node)
    found = opened(draft).collision.flags[2:] & (SurfaceFlag.CLIMBABLE | SurfaceFlag.SEE_THROUGH | SurfaceFlag.SHADOW)
    assert found.tolist() == ([] if flags is None else [flags] * 2)
    assert len(opened(draft, SCENERY).solid[0].triangles) == (4 if drawn else 2)


def test_a_misspelt_switch_is_refused(opened):
    with pytest.raises(ConeyError, match="did you mean nocollide"):
        opened(GltfDraft().mesh(ground(), name="Bush-nocolide"))


@pytest.mark.parametrize(("mode", "alphas"), [("OPAQUE", [255] * 3), ("MASK", [0, 0, 255]), ("BLEND", [0, 150, 200])])
def test_alpha_modes(opened, store, mode, alphas):
    draft = GltfDraft()
    texture = draft.texture([[(9, 9, 9, alpha) for alpha in (0, 150, 200)]])
    draft.mesh(
        ground(), {"pbrMetallicRoughness": {"baseColorTexture": texture}, "alphaMode": mode, "alphaCutoff": 0.75}
    )
    scenery = opened(draft, SCENERY)
    (mesh,) = scenery.solid if mode == "OPAQUE" else scenery.detail
    assert store.get(TEXTURE, mesh.material.texture).pixels[0, :, 3].tolist() == alphas


def test_vertex_colours_multiply_the_light(opened):
    draft = GltfDraft()
    draft.mesh(ground(), attributes={"COLOR_0": draft.accessor(np.array([(1, 0, 0)] * 6, np.float32))})
    red, green, blue, alpha = opened(draft, SCENERY).solid[0].colours[0]
    assert (red > 100, green, blue, alpha) == (True, 0, 0, 255)


def test_a_lamp_makes_a_pool_in_the_middle_of_one_large_face(opened):
    draft = GltfDraft().mesh(ground(50)).empty("Lamp", (5, 5, 2), extensions={"KHR_lights_punctual": {"light": 0}})
    draft.json["extensions"] = {"KHR_lights_punctual": {"lights": [{"type": "point", "color": [1, 0, 0], "range": 8}]}}
    (mesh,) = opened(draft, SCENERY).solid
    distances = np.linalg.norm(mesh.positions - (5, 5, 0), axis=1)
    assert mesh.colours[distances < 2, 0].min() > 100
    assert mesh.colours[distances > 8, 0].max() < 50


def test_a_joiner_finds_the_map_by_its_content_under_any_name(store, tmp_path):
    name = level_name(store, str(COURTYARD))
    (tmp_path / "broken.glb").write_bytes(b"glTF")
    with pytest.raises(ConeyError, match="do not have the map courtyard"):
        MapSource([tmp_path]).load(LEVEL, name)
    shutil.copy(COURTYARD, tmp_path / "Downloaded (1).GLB")
    (tmp_path / "Downloaded (1).lua").write_bytes(b"x = 1")
    joiner = AssetStore([MapSource([tmp_path])])
    assert joiner.get(LEVEL, name).markers == store.get(LEVEL, name).markers
    assert joiner.get(SCRIPT, name) == b"x = 1"


def test_a_changed_buffer_changes_the_name(store, tmp_path):
    names = set()
    for half in (10, 11):
        draft = GltfDraft().mesh(ground(half))
        (tmp_path / "a.bin").write_bytes(draft.data)
        names.add(level_name(store, str(draft.save(tmp_path / "a.gltf", "a.bin"))))
    assert len(names) == 2


def test_a_model_in_another_format_is_told_how_to_become_a_map(store):
    with pytest.raises(ConeyError, match=r"export it as a \.glb"):
        level_name(store, "My Town.BLEND")


def test_each_instance_of_a_mesh_is_placed(opened):
    draft = GltfDraft().mesh(ground())
    places, sizes = y_up([(0, 0, 0), (0, 5, 0)]), np.float32([(1, 1, 1), (1, 2, 1)])
    instances = {"attributes": {"TRANSLATION": draft.accessor(places), "SCALE": draft.accessor(sizes)}}
    draft.mesh(WALL, translation=y_up((0, 1, 0)).tolist(), extensions={"EXT_mesh_gpu_instancing": instances})
    draft.json["extensionsRequired"] = ["EXT_mesh_gpu_instancing"]
    assert {(y, z) for _, y, z in opened(draft).collision.vertices.tolist() if z > 0} == {(1, 4), (6, 8)}


def test_textures_shrink_to_share_the_memory_that_a_map_may_take(opened, store, monkeypatch):
    monkeypatch.setattr("coney.assets.maps.textures.MOST_TEXELS", 64)
    draft = GltfDraft()
    picture = draft.texture(np.full((8, 16, 4), (9, 8, 7, 0)))
    (mesh,) = opened(draft.mesh(ground(), {"pbrMetallicRoughness": {"baseColorTexture": picture}}), SCENERY).solid
    pixels = store.get(TEXTURE, mesh.material.texture).pixels
    assert pixels.shape == (4, 8, 4)
    assert (pixels == (9, 8, 7, 255)).all()


def test_one_marker_stands_for_a_whole_side_and_the_hill_is_on_the_ground(opened):
    roof = sheet((12, 12, 6), (3, 0, 0), (0, 3, 0))
    level = opened(GltfDraft().mesh(ground(20)).mesh(roof).empty("side1", (-9, -9, 0)).empty("side2", (13, 13, 6)))
    side, (hill,) = places(level, "side1"), markers(level, "hill")
    assert len(np.unique(side, axis=0)) == 9
    assert (np.linalg.norm(side - (-9, -9, 0), axis=1) < 5).all()
    assert hill.position == pytest.approx((0, 0, -0.5), abs=1.5) and hill.position[2] < 0
