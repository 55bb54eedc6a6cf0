import os
from pathlib import Path

import numpy as np
import pytest

from coney.assets.builtin.people.body import ARMS, LEGS, about
from coney.assets.builtin.sources import builtin_sources
from coney.assets.characters import puppet
from coney.assets.characters.fitting import cast
from coney.assets.characters.source import CharacterSource, figure_of_file
from coney.assets.formats.gltf_file import GltfFile
from coney.assets.skeleton import Bone, model_pose, normalised, rotate
from coney.assets.store import ANIM_SET, FIGURE, TEXTURE, AssetStore
from coney.errors import ConeyError
from coney_tools.main import main
from tests.support.gltf import GltfDraft, ground
from tests.support.humanoid import Humanoid, mixamo_name, rigify_name

IDLE, STANCE, HOOK, KICK, RUN, FALL = 388, 358, 11, 17, 410, 292
MOMENTS = [(IDLE, 0), (STANCE, 0), (HOOK, 8), (KICK, 7), (RUN, 3), (FALL, 12)]


def unnamed(_part, _side):
    return ""


RIGS = {
    "Mixamo in a T": {},
    "Mixamo in centimetres": {"turn": np.eye(3) * 100},
    "Rigify in an A, its limbs loose": {"name": rigify_name, "droop": 45, "flat": True},
    "elbows bent": {"droop": 30, "elbow": 60},
    "frozen in a clip": {"frozen": True},
    "named, lying on his back": {"turn": about(0, -90.0)},
    "unnamed in a T": {"name": unnamed},
    "unnamed, arms down": {"name": unnamed, "droop": 80},
    "unnamed, facing backward": {"name": unnamed, "turn": about(2, 180.0), "droop": 45},
    "unnamed, facing sideways": {"name": unnamed, "turn": about(2, 90.0)},
    "unnamed, lying on his back": {"name": unnamed, "turn": about(0, -90.0)},
}


@pytest.fixture(scope="module")
def anim_set():
    return AssetStore(builtin_sources()).get(ANIM_SET, "builtin")


def load(path):
    store = AssetStore([CharacterSource()])
    return store.get(FIGURE, figure_of_file(store, str(path))), store


def posed(figure, anim_set, anim, tick):
    """Its vertices and joints."""
    clip = anim_set.moves[anim].clip
    turns, places = model_pose(clip.rotations[tick], clip.body_positions[tick] * figure.stature, figure.offsets)
    binds = figure.inverse_bind[figure.bones]
    local = np.einsum("nkij,nj->nki", binds[..., :3, :3], figure.mesh.positions) + binds[..., :3, 3]
    return ((rotate(turns[figure.bones], local) + places[figure.bones]) * figure.weights[..., None]).sum(axis=1), places


def assert_limbs_follow_the_clips(figure, anim_set):
    for anim, tick in MOMENTS:
        clip = anim_set.moves[anim].clip
        _, wanted = model_pose(clip.rotations[tick], clip.body_positions[tick], anim_set.offsets)
        _, places = posed(figure, anim_set, anim, tick)
        for limb in (*ARMS, *LEGS):
            ways = (normalised(np.diff(each[limb : limb + 3], axis=0)) for each in (places, wanted))
            assert np.allclose(*ways, atol=0.01)


@pytest.mark.parametrize("rig", RIGS)
def test_every_rig_and_rest_pose_gives_the_same_man(rig, anim_set, tmp_path):
    plain, other = Humanoid(), Humanoid(**RIGS[rig])
    wanted, _ = load(plain.save(tmp_path / "plain.gltf"))
    figure, _ = load(other.save(tmp_path / "other.gltf"))
    assert_limbs_follow_the_clips(figure, anim_set)
    # Each box's middle, and the fingers, which show any twist of the arm.
    for anim, tick in MOMENTS:
        middles = (posed(each, anim_set, anim, tick)[0].reshape(-1, 24, 3).mean(axis=1) for each in (figure, wanted))
        assert np.abs(np.subtract(*middles)).max() < 0.03


def test_he_stands_on_the_ground_facing_ahead_with_his_thumbs_in_front(anim_set, tmp_path):
    model = Humanoid()
    points, _ = posed(load(model.save(tmp_path / "man.gltf"))[0], anim_set, IDLE, 0)
    assert points[:, 2].min() == pytest.approx(0, abs=0.015)
    assert points[:, 2].max() == pytest.approx(1.88, abs=0.04)
    for side, out in (("L", -1), ("R", 1)):
        at = {part: points[model.of(part, side)].mean(axis=0) for part in ("hand", "thumb1", "pinky1", "toe", "shin")}
        assert at["hand"][0] * out > 0.15
        assert at["thumb1"][1] > at["pinky1"][1] + 0.04
        assert at["toe"][1] > at["shin"][1] + 0.08


@pytest.mark.parametrize("palms", [0, 4])
def test_fingers_close_into_a_fist(anim_set, tmp_path, palms):
    model = Humanoid(palms=palms)
    points, places = posed(load(model.save(tmp_path / "man.gltf"))[0], anim_set, STANCE, 0)
    knuckle, tip = (
        points[model.of(part, "R")].mean(axis=0) - places[Bone.RIGHT_HAND] for part in ("middle1", "middle3")
    )
    assert np.linalg.norm(tip) < 0.075 < np.linalg.norm(knuckle)


def test_limbs_of_one_bone_swing_stiffly(anim_set, tmp_path):
    lacking = ("forearm", "hand", "shin", "foot", "toe", "thumb", "index", "middle", "pinky")
    model = Humanoid(name=lambda part, side: f"{part.replace('thigh', 'leg')}-{side}", without=lacking)
    figure, _ = load(model.save(tmp_path / "toy.gltf"))
    assert set(figure.bones[model.of("arm", "R"), 0]) == {Bone.RIGHT_ARM}
    assert_limbs_follow_the_clips(figure, anim_set)


def test_a_hat_stays_and_a_sword_goes_unless_it_is_asked_for(tmp_path):
    model = Humanoid().hang("Hat", ("head", "")).hang("Sword", ("hand", "R"))
    path = model.save(tmp_path / "man.gltf")
    assert [set(part.bones[:, 0]) for part in load(path)[0].more] == [{Bone.HEAD}]
    path.with_suffix(".toml").write_bytes(b'\xef\xbb\xbfshow = "sword"\r\nhide = ["Hat"]\r\nheight = 2\r\n')
    figure, _ = load(path)
    assert [set(part.bones[:, 0]) for part in figure.more] == [{Bone.RIGHT_HAND}]
    assert figure.mesh.positions[:, 2].max() == pytest.approx(2)


def test_vertex_colours_tint_him(tmp_path):
    model = Humanoid(colours=lambda points: np.where(points[:, 2:] > 1.55, (1, 0, 0), (0, 0, 0.2)))
    figure, store = load(model.save(tmp_path / "man.gltf"))
    pixels = store.get(TEXTURE, figure.mesh.material.texture).pixels
    across, down = (figure.mesh.uvs * len(pixels)).astype(int).T
    assert (pixels[down, across] == np.where(model.points[:, 2:] > 1.55, (255, 0, 0, 255), (0, 0, 123, 255))).all()


def test_the_printed_mapping_can_be_saved_and_edited(tmp_path, capsys):
    path = Humanoid(name=lambda part, side: mixamo_name(part, side) + '"é').save(tmp_path / "man.gltf")
    found = cast(GltfFile(path))[1].bones
    assert main(["bones", str(path)]) == 0
    printed = capsys.readouterr().out
    assert 'left_collar = "mixamorig:LeftShoulder' in printed
    path.with_suffix(".toml").write_text(printed, encoding="utf-8")
    assert cast(GltfFile(path))[1].bones == found
    path.with_suffix(".toml").write_text(printed.replace("Spine1", "Spine2"), encoding="utf-8")
    assert cast(GltfFile(path))[1].bones == found | {Bone.CHEST: found[Bone.CHEST] + 1}


@pytest.mark.parametrize(
    ("notes", "message"),
    [
        ('[bones]\nleft_amr = "x"', "did you mean 'left_arm'"),
        ('[bones]\nhead = "mixamorig:Haed"', "did you mean 'mixamorig:Head'"),
        ('[bones]\nhead = "mixamorig:Head"\nneck = "mixamorig:Head"', "given twice"),
        ("[bones]\nhead = 5", "in quotes"),
        ("hieght = 2", "did you mean 'height'"),
        ("height = 180", "metres"),
        ("height = nan", "metres"),
        ("version = 2", "version 2"),
        ('hide = ["Body"]', "hides all of it"),
        ("height = ", "line 1|end of document"),
    ],
)
def test_a_mistake_in_the_mapping_file_is_named(notes, message, tmp_path):
    path = Humanoid().save(tmp_path / "man.gltf")
    path.with_suffix(".toml").write_text(notes)
    with pytest.raises(ConeyError, match=f"man.toml.*({message})"):
        load(path)


def test_what_is_not_a_character_is_refused(tmp_path, monkeypatch):
    with pytest.raises(ConeyError, match="no rigged arms and legs"):
        load(GltfDraft().mesh(ground()).save(tmp_path / "floor.gltf"))
    with pytest.raises(ConeyError, match="no mesh"):
        load(GltfDraft().empty("x", (0, 0, 0)).save(tmp_path / "nothing.gltf"))
    with pytest.raises(ConeyError, match="there is no file"):
        load(tmp_path / "absent.GLB")
    with pytest.raises(ConeyError, match=r"flat\.gltf"):
        load(Humanoid(turn=np.diag([1.0, 1, 0])).save(tmp_path / "flat.gltf"))
    monkeypatch.setattr(puppet, "MAX_TRIANGLES", 100)
    with pytest.raises(ConeyError, match=r"limit of 100; simplify"):
        load(Humanoid().save(tmp_path / "man.gltf"))


@pytest.mark.skipif("CONEY_GLTF_SAMPLES" not in os.environ, reason="set CONEY_GLTF_SAMPLES to a folder of sample files")
@pytest.mark.parametrize("name", ["CesiumMan.glb", "Knight.glb", "RiggedFigure.gltf"])
def test_other_peoples_characters_stand_and_fight(name, anim_set):
    figure, _ = load(Path(os.environ["CONEY_GLTF_SAMPLES"], "characters", name))
    assert_limbs_follow_the_clips(figure, anim_set)
    points, _ = posed(figure, anim_set, IDLE, 0)
    assert points[:, 2].min() == pytest.approx(0, abs=0.03)
    for bone, out in ((Bone.LEFT_HAND, -1), (Bone.RIGHT_HAND, 1)):
        assert points[figure.bones[:, 0] == bone, 0].mean() * out > 0.1


def test_a_name_is_not_a_file():
    assert figure_of_file(AssetStore([CharacterSource()]), "Marlin") is None
