"""Bytes written out from the research's tables and its test vectors, with none of the parsers' declarations."""

import math
import struct

import numpy as np
import pytest

from coney.assets.formats import (
    archive,
    chunks,
    clips,
    executable,
    global_lists,
    levels,
    scenes,
    sounds,
    sprites,
    worlds,
)
from coney.assets.formats.chunks import ChunkType, Resource
from coney.assets.formats.entry_kinds import EntryKind, entry_kind
from coney.assets.formats.object_lists import read_object_list
from coney.assets.formats.texels import unswizzle
from coney.assets.skeleton import REFERENCE_ROTATIONS, normalised
from coney.assets.types import ClipEvent, LinkKind


def laid_out(size, *fields):
    """Each field is an offset, a struct format and its values. All else is junk."""
    data = bytearray(b"\xcd" * size)
    for offset, code, *values in fields:
        struct.pack_into(f"<{code}", data, offset, *values)
    return bytes(data)


def holding(*typed):
    return Resource(0, tuple((kind, memoryview(data)) for kind, data in typed), memoryview(b""))


def test_name_hashes():
    entries = {
        "accoustic.anm": 0x10CE8A36,
        "arrest_idle.scn": 0xACBFEF4F,
        "cn12.bmp": 0x76DC09A1,
        "WARR.ICO": 0xB684A988,
    }
    entries |= {"config_preload.lua": 0x0B35B985, "global.lua": 0x7E23A6F2, "global.pak": 0xA564C2AD}
    entries |= {
        "level1.lev": 0x393F70E2,
        "level113.lua": 0x000E0621,
        "level99.lev": 0x44E9A4F4,
        "level99.lua": 0x8DF83362,
    }
    entries |= {"level99_1.pak": 0x0E5181F8, "scene_list.cnk": 0x13650964, "sound.msb": 0x93D78F29}
    entries |= {"sound.msd": 0x7AB42A1C, "warriors.glr": 0xF5C908B1}
    assert {name: archive.entry_hash(name) for name in entries} == entries
    bare = {
        "package": 0xDE686795,
        "warr_re_cv_tex": 0x46AF47D8,
        "dyn_weapdeal": 0x30F09EFB,
        "generic_header": 0x9DA2E531,
    }
    bare |= {"vags/character/voices/5/attack_01": 0xAA9C424A, "always": 0xA6A43C1B, "level99": 0xE36542AE}
    assert {name: archive.name_hash(name) for name in bare} == bare
    for name, hashed in {"warr_re_cv_geo": 0x1A8C3993, "big_font": 0x5CEE26E2, "bopp_bo_geo": 0xBA4BB1C1}.items():
        assert archive.entry_hash(archive.resource_file(archive.name_hash(name))) == hashed


def test_the_directory():
    data = bytes.fromhex("02000000" + "00" * 12 + "00000000 64000000 f2a6237e 00080000 30000000 f4a4e944")
    assert archive.read_directory(data) == [(0, 0, 100, 0x7E23A6F2), (1, 2048, 48, 0x44E9A4F4)]


def test_a_pack_and_its_resource():
    pack = bytes.fromhex(
        "01000000 30000000 00000000 956768de 01000000 10000000 00000000 1ea7d351 47000000 10000000 00000000 1ea7d351"
    ) + bytes(range(16))
    (resource,) = chunks.read_pack(pack)
    assert (resource.hash, resource.one(ChunkType.MODEL)) == (archive.name_hash("dyn_bat_geo"), bytes(range(16)))
    assert (entry_kind(pack, b""), entry_kind(pack[16:], b"")) == (EntryKind.PACK, EntryKind.RESOURCE)
    assert entry_kind(pack[16:] + bytes(16), b"") == EntryKind.UNKNOWN


def test_the_global_lists():
    rembrandt = bytes.fromhex("c3bfe1cb b59f2fe7 36df1cdb d847af46 c00f0300") + bytes(12)
    lists = holding(
        (0x44, struct.pack("<I12x", 2) + rembrandt + rembrandt[:4] + bytes(28)),
        (0x46, struct.pack("<I12x9I", 1, *range(1, 10))),
        (0x4F, struct.pack("<I12x3I", 1, 5, 6, 0)),
        (0x4E, struct.pack("<3I", 1, 7, 800)),
        (0x4D, struct.pack("<3I", 1, 800, 7)),
    )
    characters = global_lists.read_list(lists, ChunkType.CHARACTERS)
    assert characters[0].item() == (0xCBE1BFC3, 0xE72F9FB5, 0xDB1CDF36, 0x46AF47D8)
    assert global_lists.first_rows(characters) == {archive.name_hash("warr_re_cv"): 0}
    assert global_lists.read_list(lists, ChunkType.OBJECTS)[["model", "dictionary"]].tolist() == [(3, 4)]
    assert global_lists.read_list(lists, ChunkType.DEPENDENCIES)[["resource", "group"]].tolist() == [(5, 6)]
    assert (
        global_lists.read_list(lists, ChunkType.CLIPS)["hash"]
        == global_lists.read_list(lists, ChunkType.SPRITE_SHEETS)["hash"]
        == 7
    )


def test_a_table_is_found_through_the_executables_segment():
    segments = [(0x34, "3I4xI", 4, 0, 0x511000, 0x9000), (0x54, "3I4xI", 1, 0x100, 0x511000, 0x2000)]
    data = laid_out(
        0x2100, (0, "4s", b"\x7fELF"), (0x1C, "I", 0x34), (0x2A, "2H", 32, 2), *segments, (0x8E0, "1024I", *range(1024))
    )
    assert executable.random_table(data) == tuple(range(1024))


def test_the_estimated_rates_agree_with_all_that_is_known():
    known = {index: 750 * index for index in range(11)} | {11: 8000, 17: 11025, 25: 16000, 34: 22050, 36: 22500}
    for first, last, skipped in ((18, 24, 3), (26, 33, 4), (37, 64, 6), (66, 70, 7)):
        known |= {index: 750 * (index - skipped) for index in range(first, last + 1)}
    known |= {49: 32250, 65: 44100, 71: 48000, 72: 9999}
    assert {index: executable.estimated_sample_rates()[index] for index in known} == known


def test_swizzle_check_values():
    out = np.empty((8, 16), np.uint32)
    unswizzle(np.arange(128, dtype=np.uint8), 8, 16, np.arange(256, dtype=np.uint32), out)
    assert out[[0, 1, 2, 4, 6]][:, [0, 1, 4, 7, 8, 15]].tolist() == [
        [0, 4, 16, 28, 2, 30],
        [32, 36, 48, 60, 34, 62],
        [17, 21, 1, 13, 19, 15],
        [80, 84, 64, 76, 82, 78],
        [65, 69, 81, 93, 67, 95],
    ]


def keys(*framed):
    frames = [frame for frame, *_ in framed]
    gaps = np.diff(frames, prepend=0)
    return b"".join(struct.pack("<2B3h", gap, 0xEE, *values) for gap, (_, *values) in zip(gaps, framed, strict=True))


@pytest.fixture(scope="module")
def clip():
    velocity = keys((0, 0, 0, 0), (4, 1475, -194, 0), (5, 1142, 67, 0), (6, 444, 113, 0), (35, 0, 0, 0))
    position = keys((0, 0, 0, 2126), (29, 31, -20, 2101), (32, 16, -9, 2110), (35, 0, 0, 2126))
    turn = keys((0, 0, 0, 0), (1, 0, 0, -3114), (11, 0, 0, -3114), (35, 0, 0, 0))
    flipping = keys((0, 32767, 200, 0), (2, -32767, 0, 0), (35, -32767, 0, 0))
    arm = keys((0, 0, 0, 0), (20, 4222, 3332, 16036), (22, 3765, 2637, 16150), (35, 0, 0, 0))
    events = laid_out(24, (0, "2Hh2x3h", 0, 8, 0, 389, 1035, 0)) + laid_out(24, (0, "2Hh", 12, 11, 1))
    events += laid_out(24, (0, "2HhH", 3, 0x0F, 19, 0)) + laid_out(24, (0, "2HhH", 4, 0x0F, 0, 25))
    descriptor = laid_out(
        80,
        (0x04, "3f2HI2H", 0, 1.9, 35 / 30, len(velocity), len(position), len(turn + flipping + arm), 3, 4),
        (0x20, "5s5s", (1 | 1 << 5 | 1 << 17).to_bytes(5, "little"), b"walk\0"),
        (0x44, "I", 0x10000),
    )
    return clips.read_clip(descriptor, velocity + position + turn + flipping + arm + events)


def at(rows, moment):
    """The original's rule: from the nearest frame toward the next, backward in the half frame before it."""
    nearest = math.floor(moment + 0.5)
    return rows[nearest] + (rows[nearest + 1] - rows[nearest]) * (moment - nearest)


def test_clips_are_sampled_as_the_original_does(clip):
    assert (clip.name, clip.frames, clip.strikes_low, clip.travel) == ("walk", 35, True, (0, pytest.approx(1.9)))
    for found, expected in (
        (at(clip.body_positions, 30), (0.0254, -0.0160, 1.0278)),
        (at(clip.body_positions, 31.5), (0.0182, -0.0103, 1.0295)),
        (clip.rotations[21, 17], (0.1219, 0.0911, 0.4912, 0.8577)),
        (at(clip.root_velocities, 4.49), (1.2823, -0.0646)),
        (at(clip.root_velocities, 4.5), (1.4575, 0.0430)),
    ):
        assert found == pytest.approx(expected, abs=1e-4)
    assert np.degrees(clip.root_turns[:35]) == pytest.approx([0] + [-10.91] * 34, abs=0.005)


def test_clips_take_the_short_way_round_and_fill_gaps_from_the_reference_pose(clip):
    assert clip.rotations[1, 5] == pytest.approx(normalised(np.array([1, 0.00305, 0, 0])), abs=1e-4)
    assert np.allclose(clip.rotations[:, 2], REFERENCE_ROTATIONS[2])


def test_clip_events(clip):
    assert clip.events[0].position == pytest.approx((0.380, 1.012, 0), abs=1e-3)
    assert clip.events[1:] == (ClipEvent(12, 11, 1), ClipEvent(3, 0x0F, 19), ClipEvent(4, 0x0F, 25))


def test_range_records_and_the_partners_heading(clip):
    records = [(4 + 16 * anim, "2hf2h2H", 0, 1000, 1, 0, 0, 10, 0x1000) for anim in range(722)]
    records += [
        (4, "2hf2h2H", 0, 1000, 3.2864, 2250, 20, 54, 0),
        (4 + 16 * 25, "2hf2h2H", 999, -12, 0.9522, 1299, 10, 27, 0x400),
    ]
    moves = clips.read_moves(
        holding((0x45, laid_out(11568, (0, "I", 722), *records))), dict.fromkeys((0, 25, 82, 84), clip)
    )
    snap = moves[25]
    assert (snap.direction, snap.far, snap.damage, snap.hit_code, snap.stuns, snap.rate) == (
        (0.999, -0.012),
        1.299,
        10,
        27,
        True,
        0.75,
    )
    assert (moves[0].far, moves[82].far, moves[82].rate) == (pytest.approx(4.108), 1.25, 1.0)
    assert (moves[82].clip.events[0].value, moves[84].clip.events[0].value) == (180, 0)


def test_the_clip_table_counts_back_from_the_last_clip():
    named = [(0x02, bytes(0x25) + name.ljust(43, b"\0")) for name in (b"first", b"last")]
    table = struct.pack("<2I722i16x", 0x00436B10, 0, 0, 1, *[-1] * 720)
    found = clips.read_clip_table(holding((0, b""), named[0], (0, b""), named[1], (0x08, table)), pytest.fail)
    assert {anim: clip.name for anim, clip in found.items()} == {0: "last", 1: "first"}


def test_collision_counts_come_from_the_header():
    collision = levels.read_collision(
        holding(
            (0x07, struct.pack("<16f", 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 2, 1, 9, 9, 9, 9)),
            (0x04, laid_out(32, (0, "4H2B", 0, 1, 2, 0x0080, 116, 3))),
            (0x03, laid_out(160, (0x84, "H", 1), (0x90, "I", 3))),
        )
    )
    assert collision.vertices.tolist() == [[0, 0, 0], [1, 0, 0], [0, 1, 2]]
    assert (collision.triangles.tolist(), collision.flags.tolist(), collision.surfaces.tolist()) == (
        [[0, 1, 2]],
        [0x81],
        [116],
    )


def test_a_path_link_leads_to_the_node_that_keeps_it():
    nodes_at = 0x20 + 16 + 3 * 16 + 0x50
    paths = levels.read_path_map(
        laid_out(
            0x120,
            (0, "2I2hI", 1, 3, 2, 1, 3),
            (0x30, "2f8x2f8x2f", 0, 0, 4, 0, 0, 4),
            (nodes_at, "3f8xh", 1, 1, 3, 1),
            (nodes_at + 32, "3f8xh", 2, 1, 0, 2),
            (nodes_at + 64, "I2HI2HI2H", 1, 0x80, 0, 0, 0x04, 0, 0, 0x02, 0),
        )
    )
    assert (paths.corners[1].tolist(), paths.graph.nodes.tolist()) == ([4, 0], [[1, 1, 3], [2, 1, 0]])
    assert paths.graph.links.tolist() == [[1, 0], [0, 1], [0, 1]]
    assert paths.graph.kinds.tolist() == [LinkKind.CLIMB_UP, LinkKind.JUMP, LinkKind.WALK]


def test_occluders():
    chunk = laid_out(0x80, (0, "I", 1), (0x40, "3f4x3f", 1, 2, 3, 4, 5, 6))
    assert levels.read_occluders(chunk).tolist() == [[[1, 2, 3], [4, 5, 6]]]


def test_a_world_places_a_piece_by_its_sector():
    def section(kind, *parts):
        return struct.pack("<3I", kind, len(b"".join(parts)), 0x1C02000A) + b"".join(parts)

    def sector(*record):
        return section(
            9,
            section(1, bytes(44)),
            section(3, section(0x12A, b"odd"), section(0x3F1, struct.pack("<iI3f8x", *record)[:20])),
        )

    plane = section(0x0A, section(1, bytes(24)), sector(-1, 0, 0, 0, 0), sector(29, 1, 10, 2, -30))
    world = section(0x0B, section(1, bytes(64)), section(8, section(1, bytes(4))), plane, section(3))
    data = struct.pack("<I", 1) + section(0x16, section(1, b"\0\0\6\0"), section(3)) + world
    stream = worlds.read_stream(data, pytest.fail)
    assert (stream.parts, stream.sectors, list(stream.placements)) == (1, 2, [29])
    assert (np.array([1, 1, 1, 1]) @ stream.placements[29]).tolist() == [11, 29, 3, 1]
    manifest = struct.pack("<5I", len(data), 0, 1, 500, 600)
    assert worlds.read_manifest(manifest).tolist() == [(500, 600)]
    assert (entry_kind(manifest, data), entry_kind(data, b"")) == (EntryKind.WORLD_MANIFEST, EntryKind.WORLD_STREAM)


def test_object_lists():
    faults = []
    can, fire = read_object_list(
        b"3\r\n{dyn_trashcan {-280.5, 118.25, 0.3}, {0, 0, 0, -1}, -1, 0, 0, ffffffff, nil )\r\n\r\n{broken {1, 2}\r\n"
        b"{part_fire {1e1,2,3}, {0,0,2,0}, -1, 26, 2, 10203040, stove )\r\n\0\0",
        faults.append,
    )
    assert (can.placement.position, can.placement.rotation, can.tint, can.marker) == (
        (-280.5, 118.25, 0.3),
        (0, 0, 0, -1),
        0xFFFFFFFF,
        None,
    )
    assert (fire.is_emitter, fire.placement.rotation, fire.placement.zone, fire.tint) == (
        True,
        (0, 0, 1, 0),
        26,
        0x10203040,
    )
    assert faults == ["object 2: it has 3 values, not 13"]
    assert read_object_list(b"0\r\n", pytest.fail) == []


def test_a_font_takes_its_metrics_from_its_rectangles():
    rectangle = (0, 0, 7.5 / 64, 15.5 / 64)
    font = sprites.read_sprite_sheet(
        struct.pack("<2Ii8x", 0x00421798, 300, 10) + struct.pack("<4f", *rectangle) * 300, "t"
    )
    letter, cross, below = sprites.lay_out(font, (64, 64), "A <X><CR><ODD>B", scale=3)
    assert (letter.rectangle, cross.rectangle, below.rectangle) == (10 + 65, 10 + 0x9E, 10 + 66)
    assert (*letter.size, letter.centre[0]) == pytest.approx((0.05, 0.1 * 640 / 448, 0.0265))
    assert cross.centre[0] - letter.centre[0] == pytest.approx(0.053 + 0.28 * 0.103)
    assert below.centre == pytest.approx((0.0265, letter.size[1] * 6 / 7))


def test_adpcm():
    samples = sounds.decode_stream(bytes.fromhex("080021f708" + "00" * 10 + "43" + "28001f" + "00" * 13))[:, 0].tolist()
    assert samples[:28] == [16, 32, 112, -16, -128, *[0] * 21, 48, 64]
    assert samples[28:42] == [60, 72, 81, 87, 91, 93, 93, 92, 90, 87, 83, 78, 73, 68]
    assert samples[42:] == [63, 58, 53, 48, 43, 38, 33, 28, 24, 20, 16, 13, 10, 7]


def test_the_sound_tables():
    tables = sounds.read_sound_tables(
        holding(
            (0x29, bytes.fromhex("01000000 80640000 00100000 4a429caa 05642407") + bytes(12)),
            (0x48, bytes([20, 20, 0x06, 4, 1, 0, 0])),
            (0x49, struct.pack("<I12x4I", 1, 9, 0x8000, 0x1000, 3)),
            (0x31, struct.pack("<If9I64s", 1, 1, 30000, 64, 32, 2048, 2, 0x8000, 3, 0x1000, 9, b"music/theme")),
        )
    )
    assert tables.sounds.tolist() == [(25728, 0x1000, 0xAA9C424A, 5, 100, 36, 7)]
    assert tables.classes.tolist() == [(20, 20, 6, 4, 1)]
    assert tables.music[["rate", "offset", "name"]].tolist() == [(30000, 2048, b"music/theme")]
    data = (b"\x00\x00" + b"\x11" * 14) * 0x800 + (b"\x00\x00" + b"\x22" * 14) * 0x800
    for record in (tables.stereo[0], tables.music[0]):
        samples = sounds.decode_interleaved(data * 3, record)
        assert samples.shape == (121856, 2)
        assert (samples == (4096, 8192)).all()


def test_a_bank():
    index = bytes.fromhex("43beb7e8 00000000 f9efbe71 30000000 00000000 00000000")
    assert sounds.read_bank_index(index, 0x50) == {
        archive.name_hash("a"): (0, 0x30),
        archive.name_hash("b"): (0x30, 0x20),
    }
    sound = b"".join(bytes([0, flags]) + b"\x77" * 14 for flags in (0, 1, 7))
    assert len(sounds.decode_bank_sound(sound)) == 56
    assert (entry_kind(sound, index), entry_kind(index, b"")) == (EntryKind.BANK, EntryKind.BANK_INDEX)


def test_a_scene_and_its_captions():
    track = bytes.fromhex(
        "00000000 00000040 30000000 10000000 20010000 0100" + "00" * 10 + "00000000 0000803f 00000040 00004040"
        "00000000 0000825a 2d002900" + "00" * 20
    )
    record = laid_out(
        0x1D0,
        (0, "2I16s4s4x4B", 0x1D0, 0, b"l9_in_sub", b"aa", 0, 0, 1, 0),
        (0x84, "I", 60),
        (0x98, "I", 0x160),
        (0xA8, "I", 0xF0),
        (0xF0, "I12x80s", 0x100, track),
        (0x160, "16s16f", b"camera", 1, 2, 3, 1, 0, 0, 0, 1, 4, 5, 6, 1, 0, 0, 1, 0),
    )
    scene = scenes.read_scene(record)
    (camera,) = scene.first_part.cameras
    assert (scene.name, scene.frames, scene.first_part.next_suffix) == ("l9_in_sub", 60, "aa")
    assert (scene.cameras[0].end.position, scene.cameras[0].end.rotation) == ((4, 5, 6), (0, 0, 1, 0))
    assert (camera.seconds, camera.positions.tolist()) == (2, [[1, 2, 3]])
    assert camera.rotations[0] == pytest.approx((0, 0, 0.7071, 0.7071), abs=1e-4)
    chunk = bytes.fromhex("2300 00000000 454e474c49534800 01000000 6c395f696e5f73756200 03000000 486900") + bytes(13)
    texts = scenes.read_captions(chunk)
    assert list(texts) == ["ENGLISH"]
    (caption,) = scenes.timed_captions(scene, texts["ENGLISH"]["l9_in_sub"])
    assert (caption.text, caption.start) == ("Hi", 1.5)
    assert scenes.read_captions(bytes(16)) == {}
    segment = struct.pack("<I16s4s4B16x", 44, b"l99_c1aa", b"ab", 0, 0, 0, 0)
    assert (scenes.read_scene_part(segment).next_suffix, entry_kind(segment, b""), entry_kind(record, b"")) == (
        "ab",
        *[EntryKind.SCENE] * 2,
    )
    assert scenes.read_scene_names(struct.pack("<3I16s", 1, 0, 44, b"SixteenLettersXY")) == ("SixteenLettersXY",)
