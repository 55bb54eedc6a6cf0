"""What goes into the synthetic disc comes out of its source."""

import io

import numpy as np
import pytest

from coney.assets import media, store
from coney.assets.formats.archive import name_hash
from coney.assets.skeleton import model_pose, rotate
from coney.assets.store import AssetStore
from tests.support.ps2 import disc, game_data


@pytest.fixture(scope="module")
def assets(disc_folder):
    return AssetStore([disc.open_source(disc_folder)])


def corners(meshes):
    return np.concatenate([mesh.positions[mesh.triangles] for mesh in meshes])


def area(meshes):
    a, b, c = corners(meshes).astype(np.float64).transpose(1, 0, 2)
    return np.cross(b - a, c - a)


def test_levels_and_movies_are_listed(assets):
    assert assets.ids(store.LEVEL) == ["level102", "level99"]
    assert assets.ids(media.MOVIE) == ["l99_in", "plogo"]


def test_what_the_disc_lacks_is_no_fault(assets):
    kinds = {kind for kind in (*vars(store).values(), *vars(media).values()) if isinstance(kind, store.Kind)}
    for kind in kinds - {media.SCENE_NAMES, media.RANDOM_TABLE, media.SPEECH_COMMANDS}:
        assert [assets.find(kind, name) for name in ("boardwalk", "people/any one", "../é", "")] == [None] * 4


def test_a_level_keeps_its_collision_and_places_its_objects(assets):
    level, original = assets.get(store.LEVEL, "LEVEL102"), disc.builtin().get(store.LEVEL, "trainyard")
    for field in ("vertices", "triangles", "flags", "surfaces"):
        assert np.array_equal(getattr(level.collision, field), getattr(original.collision, field))
    assert [(placed.type, placed.zone) for placed in level.placements[-2:]] == [
        ("dyn_bat", 26),
        ("dyn_unconfigured", 0),
    ]
    assert len(level.paths.links) == 2 * (len(level.paths.nodes) - 1)


def test_scenery_is_where_it_was_and_faces_the_same_way(assets):
    scenery, original = assets.get(store.SCENERY, "level102"), disc.builtin().get(store.SCENERY, "trainyard")
    for layer in ("solid", "detail"):
        found, expected = getattr(scenery, layer), getattr(original, layer)
        assert len(found) == len(expected)  # without the leftover third part
        assert corners(found).mean(axis=(0, 1)) == pytest.approx(corners(expected).mean(axis=(0, 1)), abs=0.05)
        assert area(found).sum(axis=0) == pytest.approx(area(expected).sum(axis=0), rel=0.01, abs=1)
    assert corners(scenery.sky) == pytest.approx(corners(original.sky[:1]), abs=1e-3)  # its frame is honoured
    assert corners(scenery.glows).min(axis=(0, 1)).tolist() == [3, 4, 30]
    assert [(emitter.effect, emitter.position) for emitter in scenery.emitters] == [("fire", (4, 2, 0))]
    for mesh in (*scenery.solid, *scenery.detail, *scenery.glows, *scenery.sky, *scenery.clouds, *scenery.skyline):
        assert assets.get(store.TEXTURE, mesh.material.texture).pixels.shape[2] == 4


def test_a_prop_ignores_its_frames(assets):
    model, original = assets.get(store.MODEL, "dyn_bat"), disc.builtin().get(store.MODEL, "bat")
    assert corners(model.meshes) == pytest.approx(corners(original.meshes[:1]), abs=1e-4)
    assert assets.find(store.TEXTURE, model.meshes[0].material.texture)


def test_a_character_takes_the_same_shape_in_the_same_pose(assets):
    def shape(figure, clip):
        rotations, positions = model_pose(clip.rotations[5], clip.body_positions[5], figure.offsets)
        ones = np.pad(figure.mesh.positions, ((0, 0), (0, 1)), constant_values=1)
        local = np.einsum("vbij,vj->vbi", figure.inverse_bind[figure.bones], ones)[..., :3]
        moved = positions[figure.bones] + rotate(rotations[figure.bones], local)
        return (moved * figure.weights[..., None]).sum(axis=1)[figure.mesh.triangles].mean(axis=(0, 1))

    person = disc.builtin().tables().characters[disc.CHARACTERS["warr_re"]]
    expected = shape(disc.builtin().get(store.FIGURE, person.figure), disc.builtin_moves()[12].clip)
    found = shape(assets.get(store.FIGURE, "warr_re"), assets.get(store.ANIM_SET, "warr_re").moves[12].clip)
    assert found == pytest.approx(expected, abs=3e-3)


def test_an_animation_set_takes_what_it_lacks_from_the_default_one(assets):
    own = assets.get(store.ANIM_SET, assets.get(media.ANIM_SET_OF_MODEL, "warr_re_cv")).moves
    default = assets.get(store.ANIM_SET, "riff_so").moves
    assert all(own[anim].clip is default[anim].clip for anim in default if anim not in disc.OWN_ANIMS)
    assert disc.UNUSED_ANIM not in own
    assert own.keys() == default.keys() == disc.builtin_moves().keys()
    assert (own[388].clip is default[388].clip, own[12].clip is default[12].clip) == (True, False)
    for anim, move in disc.builtin_moves().items():
        assert (own[anim].rate, own[anim].damage, own[anim].clip.frames) == (move.rate, move.damage, move.clip.frames)
        assert np.abs((own[anim].clip.rotations * move.clip.rotations).sum(axis=2)).min() > 0.999


def test_sounds_come_from_banks_and_streams(assets):
    for name, samples in {
        "vags/fx/punch": disc.TONE[:280, None],
        "vags/fx/kick": disc.TONE[:56, None],
        "vags/character/voices/7/attack_01": disc.TONE[:2800, None],
        "vags/scenes/l99_c1": disc.STEREO_TONE,
    }.items():
        sound = assets.get(store.SOUND, name)
        assert (sound.rate, sound.volume) == (22500, 0.8)
        assert np.array_equal(sound.samples, samples)
    punch, voice = (assets.get(store.SOUND, name) for name in ("vags/fx/punch", "vags/character/voices/7/attack_01"))
    assert (punch.near, punch.far, punch.priority, punch.pitch_spread, punch.loop_start) == (5, 25, 9, 0.05, None)
    assert voice.loop_start == 0


def test_a_sound_whose_name_has_capitals_is_found_by_its_hash(assets):
    surf = assets.get(store.SOUND, f"{name_hash('vags/Ambient/Surf'):08x}")
    assert np.array_equal(surf.samples[:, 0], disc.TONE[:560])


def test_music(assets):
    track = assets.get(store.MUSIC, "music/rumble_theme")
    assert track.rate == 30000
    assert np.array_equal(track.samples, disc.STEREO_TONE)


def test_a_movie_has_its_english_captions(assets):
    movie = assets.get(media.MOVIE, "l99_in")
    assert [(caption.text, caption.start) for caption in movie.captions] == [
        ("Come out\nto play", 0.1),
        ("Good night", 20 / 30),
    ]
    with movie.open() as file:
        assert (file.read(4), file.seek(0, io.SEEK_END)) == (b"BIKi", len(disc.disc_files()["PSS/L99_IN.BIK"]))


def test_the_smaller_kinds(assets):
    assert list(assets.get(media.RANDOM_TABLE, media.ONLY)) == game_data.RANDOM_TABLE
    assert assets.get(media.SCENE_NAMES, media.ONLY) == (
        "l99_in_sub",
        "l99_c1",
        "l99_c1aa",
        "l99_climb",
        "Wheel_99",
        "Wheel_99aa",
    )
    assert assets.get(media.SCENE, "l99_c1").roles[0].end.position == (-3, 2, 0)
    assert assets.get(media.CLIP, "Cheer.anm").name == "Cheer"
    font = assets.get(media.SPRITE_SHEET, "big_font")
    assert (len(font.rectangles), assets.get(store.TEXTURE, font.texture).pixels.shape) == (256, (256, 256, 4))
