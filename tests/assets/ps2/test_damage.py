"""Damaged entries cost a warning. They never crash, hang or take much memory."""

import contextlib
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coney.assets import media, store
from coney.assets.formats.archive import name_hash, resource_file
from coney.assets.formats.chunks import ChunkType, read_resource
from coney.assets.formats.entry_kinds import entry_kind
from coney.assets.ps2.locate import find_disc
from coney.assets.reels import REEL
from coney.assets.store import AssetStore
from coney.errors import ConeyError
from tests.support.ps2 import disc

pytestmark = pytest.mark.filterwarnings("error")
MOST_MEMORY = 40e6


def numbered(name):
    return resource_file(name_hash(name))


SOUNDS = [(store.SOUND, name) for name in ("vags/fx/punch", "vags/scenes/l99_c1", "vags/character/voices/7/attack_01")]
# An entry, and the assets that are read from it.
USES = {
    "level99.lev": [(store.LEVEL, "level99"), (store.SCENERY, "level99"), (media.MOVIE, "l99_in")],
    "level99s_sec.wld": [(store.SCENERY, "level99"), (store.TEXTURE, "worlds/level99s_sec/tex0_000")],
    "level99d_ms1.sec": [(store.SCENERY, "level99")],
    "level99_objs.txt": [(store.LEVEL, "level99")],
    numbered("dyn_bat_geo"): [(store.MODEL, "dyn_bat")],
    numbered("warr_re_geo"): [(store.FIGURE, "warr_re")],
    numbered("warr_re_header"): [(store.ANIM_SET, "warr_re")],
    numbered("big_font"): [(media.SPRITE_SHEET, "big_font"), (store.TEXTURE, "big_font/big_font")],
    "warriors.glr": [*SOUNDS, (store.MUSIC, "rumble_theme"), (store.MODEL, "dyn_bat")],
    "sound.msd": SOUNDS,
    "sound.msb": SOUNDS,
    "cheer.anm": [(media.CLIP, "cheer")],
    "l99_c1.scn": [(media.SCENE, "l99_c1"), (REEL, "l99_c1")],
    "l99_c1aa.scn": [(REEL, "l99_c1")],
    "l99_in_sub.scn": [(media.MOVIE, "l99_in")],
    "scene_list.cnk": [(media.SCENE_NAMES, media.ONLY)],
}
EXTREMES = [0, 1, 0x7F, 0xFF, 0x7FFF, 0xFFFF, 0x7FC00000, 0x7F7FFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF]


def damaged(data, seed):
    """Counts, sizes and offsets are small numbers, so those are what is hit most."""
    dice, data = np.random.default_rng(seed), bytearray(data)
    if dice.random() < 0.1:
        return bytes(data[: dice.integers(len(data))])
    stored = np.frombuffer(bytes(data), np.uint8)
    small = np.flatnonzero((stored[:-3] != 0) & (stored[2:-1] == 0) & (stored[3:] == 0))
    for _ in range(dice.integers(1, 5)):
        at = dice.choice(small) if len(small) and dice.random() < 0.7 else dice.integers(len(data) - 3)
        value = dice.choice([dice.choice(EXTREMES), dice.integers(2**32), data[at] ^ 1 << dice.integers(8)])
        data[at : at + 4] = int(value).to_bytes(4, "little")
    return bytes(data)


def assets_with(disc_folder, name, data, warnings):
    source = disc.open_source(disc_folder, warnings.append)
    entry, read = source.wad.find(name), source.wad.read_entry
    source.wad.read_entry = lambda wanted: data if wanted == entry else read(wanted)
    return AssetStore([source])


@pytest.fixture(scope="module")
def default_clips(disc_folder):
    """Loads everything once, so that no kernel is compiled while memory is watched."""
    source = disc.open_source(disc_folder)
    assert all(AssetStore([source]).find(*use) for uses in USES.values() for use in uses)
    return source._default_clips


@pytest.mark.parametrize("name", USES)
@settings(max_examples=25)
@given(seed=st.integers(0, 2**32))
def test_a_damaged_entry(disc_folder, default_clips, name, seed):
    data = damaged(disc.archive_entries()[name], seed)
    assets = assets_with(disc_folder, name, data, [])
    assets.sources[0]._default_clips = default_clips
    tracemalloc.start()
    try:
        entry_kind(data, data)
        for kind, asset in USES[name]:
            with contextlib.suppress(*[ConeyError] * (kind == store.LEVEL)):  # nobody can play without collision
                assets.find(kind, asset)
        assert tracemalloc.get_traced_memory()[1] < MOST_MEMORY
    finally:
        tracemalloc.stop()


@settings(max_examples=40)
@given(seed=st.integers(0, 2**32))
def test_a_damaged_image(disc_image, tmp_path_factory, seed):
    start, end = 16 * 2048, 300 * 2048  # its descriptors and folders
    path = tmp_path_factory.getbasetemp() / "damaged.iso"
    with disc_image.open("rb") as sound, path.open("wb") as file:
        file.write(sound.read(start) + damaged(sound.read(end - start), seed))
        file.truncate(disc_image.stat().st_size)
    with contextlib.suppress(ConeyError):
        for found in find_disc(path).files.values():
            assert len(found.read(0, min(found.size, 16))) <= 16


def test_a_bad_part_costs_only_its_pieces(disc_folder):
    warnings = []
    whole = AssetStore([disc.open_source(disc_folder)]).get(store.SCENERY, "level102")
    scenery = assets_with(disc_folder, "level102s_ms2.sec", b"", warnings).get(store.SCENERY, "level102")
    assert (len(scenery.solid), len(scenery.detail)) == (len(whole.solid[::2]), len(whole.detail))
    assert warnings == ["level102s_ms2.sec: section header needs 12 bytes at 16, of 0"]


def test_a_bad_clip_gives_way_to_the_default_one(disc_folder):
    name, warnings = numbered("warr_re_header"), []
    data = disc.archive_entries()[name]
    descriptor = bytes(read_resource(data).one(ChunkType.CLIP))
    assets = assets_with(disc_folder, name, data.replace(descriptor, b"\x7f" * len(descriptor)), warnings)
    own, default = (assets.get(store.ANIM_SET, model).moves for model in ("warr_re", "riff_so"))
    assert [own[anim].clip is default[anim].clip for anim in disc.OWN_ANIMS] == [True, False, False]
    assert len(warnings) == 1


def test_a_level_without_collision_says_what_to_do(disc_folder):
    with pytest.raises(ConeyError, match=r"level99 is damaged.*coney-tools verify"):
        assets_with(disc_folder, "level99.lev", bytes(16), []).get(store.LEVEL, "level99")
