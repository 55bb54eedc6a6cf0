"""A whole synthetic disc: the built-in game's art, written in the PS2's formats, with scripts shaped like the game's.

`python -m tests.support.ps2.disc FOLDER` writes one to try by hand.
"""

import dataclasses
import functools
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from PIL import Image

from coney.assets.builtin.sources import builtin_sources
from coney.assets.formats import global_lists, sprites
from coney.assets.formats.archive import name_hash, resource_file
from coney.assets.formats.chunks import ChunkType
from coney.assets.ps2.locate import find_disc
from coney.assets.ps2.release import KNOWN_FILES, KnownFile
from coney.assets.ps2.source import Ps2Source
from coney.assets.store import ANIM_SET, FIGURE, LEVEL, MODEL, SCENERY, TEXTURE, AssetStore
from coney.assets.types import Material, Mesh, Move
from coney.scripting.lua import chunk
from coney.scripting.lua.state import read_script
from tests.support.ps2 import bink, game_data, renderware, scenes
from tests.support.ps2.records import listing, pack, record, resource, table, words

SCRIPTS = Path(__file__).parent / "scripts"
# What each of the disc's things is made from.
LEVELS = {"level99": "fightyard", "level102": "trainyard"}
CHARACTERS = {"warr_re": 1010, "warr_re_cv": 1011, "riff_so": 1020, "riff_lt": 1021, "orph_so": 1030, "orph_lt": 1031}
OBJECTS = {"dyn_bat": "bat", "dyn_bottle": "bottle", "dyn_trashcan": "trash_can", "dyn_crate": "crate"}
OWN_ANIMS = (11, 12, 408)  # in `warr_re_header`, which takes the rest from the default set
UNUSED_ANIM = 721
TONE = (np.sin(np.arange(28 * 2100) / 9) * 7).astype(np.int16) << 12
STEREO_TONE = np.column_stack([TONE, -TONE])
MOVIE_GREYS = range(30, 230, 5)
_SIDE = 128  # of a texture, at most


@functools.cache
def builtin():
    return AssetStore(builtin_sources())


def builtin_moves():
    return builtin().get(ANIM_SET, "builtin").moves


def _texture(name, source):
    if source is None:
        return renderware.texture(name, np.full((2, 2, 4), 255, np.uint8))
    texture = builtin().get(TEXTURE, source)
    picture = Image.fromarray(texture.pixels)
    size = [min(1 << (side.bit_length() - 1), _SIDE) for side in picture.size]
    return renderware.texture(name, np.asarray(picture.resize(size)), clamp=not texture.wrap_u)


def _dictionary_chunk(name, source):
    return ChunkType.DICTIONARY, renderware.dictionary(_texture(name, source))


def _numbered(name, *chunks):
    return {resource_file(name_hash(name)): resource(name, *chunks)}


def square(corner, side=1.0):
    positions = np.float32([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)])
    normals, colours = np.float32([(0, 0, 1)] * 4), np.uint8([(90, 90, 90, 255)] * 4)
    triangles = np.uint32([(0, 1, 2), (0, 2, 3)])
    return Mesh(positions * side + np.float32(corner), normals, positions[:, :2].copy(), colours, triangles, Material())


def _world(name, meshes):
    """Two parts. The first one's textures are in the stream, and the second has its own."""
    parts, shared = [], []
    for number, some in enumerate((meshes[::2], meshes[1::2])):
        names = [f"Tex{index}_{2 * number:03}" for index in range(len(some))]
        textures = [_texture(name, mesh.material.texture) for name, mesh in zip(names, some, strict=True)]
        pieces = [([mesh], [renderware.material(name)]) for name, mesh in zip(names, some, strict=True)]
        parts.append((textures if number else [], pieces))
        shared += [] if number else textures
    files = renderware.world_files(name, shared, parts)
    return files | {f"{name}_ms3.sec": files[f"{name}_ms1.sec"]}  # a leftover, which must not be drawn


def _paths(markers):
    """A chain of nodes along each side's starting line."""
    nodes = np.array([marker.position for marker in markers if marker.name in ("side1", "side2")])
    steps = np.array([(node, node + 1) for node in range(len(nodes) - 1)])
    return game_data.path_map(nodes, np.vstack([steps, steps[:, ::-1]]), np.ones(2 * len(steps)))


def level_file(name, level, scenery):
    backdrops = []
    for texture, meshes in (("shadow", scenery.skyline), ("skybox_a", scenery.sky), ("cloudbox", scenery.clouds)):
        mesh = meshes[0] if meshes else square((0, 0, -1.5), 0.01)
        moved = dataclasses.replace(mesh, positions=mesh.positions - np.float32((1, 0, 0)))
        model = renderware.clump(moved, offset=(1, 0, 0))
        backdrops += [_dictionary_chunk(texture, mesh.material.texture), (ChunkType.MODEL, model)]
    return resource(
        name,
        (ChunkType.OCCLUDERS, words(0)),
        *backdrops,
        _dictionary_chunk("propglow", None),
        (ChunkType.GLOW_WORLD, renderware.glow_world(square((3, 4, 30)), "propglow")),
        (ChunkType.PATH_MAP, _paths(level.markers)),
        *game_data.collision_chunks(level.collision),
        (ChunkType.LEVEL_HEADER, bytes(48)),
        (ChunkType.CAPTIONS, game_data.captions(scenes.CAPTIONS)),
    )


def level_entries(name, source):
    level, scenery = builtin().get(LEVEL, source), builtin().get(SCENERY, source)
    types = {made_from: name for name, made_from in OBJECTS.items()}
    placed = [(types[one.type], one.position, one.rotation, 0) for one in level.placements if one.type in types]
    placed += [("dyn_bat", (1, 2, 0.1), (0, 0, 0, -1), 0)]
    placed += [("dyn_bat", (2, 2, 0.1), (0, 0, 0, -1), 26), ("dyn_unconfigured", (3, 2, 0), (0, 0, 0, -1), 0)]
    placed += [("part_fire_small", (4, 2, 0), (0, 0, 0, -1), 0)]
    lines = [
        "{{{} {{{}, {}, {}}}, {{{}, {}, {}, {}}}, -1, {}, 0, ffffffff, nil )".format(kind, *at, *turn, zone)
        for kind, at, turn, zone in placed
    ]
    return {
        f"{name}.lev": level_file(name, level, scenery),
        f"{name}_objs.txt": "\r\n".join([str(len(lines)), *lines, ""]).encode(),
        **_world(f"{name}s", scenery.solid),
        **_world(f"{name}d", scenery.detail or (square((0, 0, -2)),)),
    }


def _people():
    moves = builtin_moves()
    moves = {**moves, UNUSED_ANIM: Move(dataclasses.replace(moves[388].clip, name="missing_anim_filler"))}
    entries = {
        resource_file(name_hash("generic_header")): game_data.anim_set("generic_header", moves),
        resource_file(name_hash("warr_re_header")): game_data.anim_set("warr_re_header", moves, OWN_ANIMS),
        "cheer.anm": resource("Cheer.anm", *game_data.written_clip(dataclasses.replace(moves[388].clip, name="Cheer"))),
    }
    records = []
    for name, character in CHARACTERS.items():
        figure = builtin().get(FIGURE, builtin().tables().characters[character].figure)
        offsets = np.pad(figure.offsets, ((0, 0), (0, 1)), constant_values=1).astype("<f4").tobytes()
        entries |= _numbered(
            f"{name}_geo", (ChunkType.MODEL, renderware.skinned_clump(figure)), (ChunkType.BONE_OFFSETS, offsets)
        )
        entries |= _numbered(f"{name}_tex", _dictionary_chunk(name, figure.mesh.material.texture))
        anim_set = "warr_re_header" if name.startswith("warr") else "generic_header"
        names = {"hash": name, "anim_set": anim_set, "model": f"{name}_geo", "dictionary": f"{name}_tex"}
        records.append({field: name_hash(text) for field, text in names.items()})
    # A name may come twice, and the first wins.
    return entries, listing(global_lists.CHARACTER, [*records, {"hash": records[0]["hash"]}], 16)


def _objects():
    entries, records = {}, []
    for name, source in OBJECTS.items():
        mesh = builtin().get(MODEL, source).meshes[0]
        entries |= _numbered(f"{name}_geo", (ChunkType.MODEL, renderware.clump(mesh)))
        entries |= _numbered(f"{name}_tex", _dictionary_chunk(name, mesh.material.texture))
        records.append(
            {"hash": name_hash(name), "model": name_hash(f"{name}_geo"), "dictionary": name_hash(f"{name}_tex")}
        )
    return entries, listing(global_lists.OBJECT, records, 16)


def _font():
    from PIL import ImageDraw

    picture = Image.new("RGBA", (256, 256), (255, 255, 255, 0))
    for code in range(33, 127):
        ImageDraw.Draw(picture).text((code % 16 * 16 + 1, code // 16 * 16 + 2), chr(code), "white")
    corners = [np.array([code % 16, code // 16] * 2) / 16 + (0, 0, 10 / 256, 1 / 16) for code in range(256)]
    rectangles = record(sprites.SHEET, count=256) + table(sprites.RECTANGLE, 256, corners=corners)
    texture = renderware.dictionary(renderware.texture("big_font", np.asarray(picture)))
    return _numbered("big_font", (ChunkType.DICTIONARY, texture), (ChunkType.SPRITES, rectangles))


def compiled(source):
    return chunk.dump(read_script(source.encode(), "(none)"), strip=True)


def _start_flags():
    """The arena's script for one set of rules, which lists where each side starts. A flag's heading is clockwise."""
    markers = builtin().get(LEVEL, LEVELS["level102"]).markers
    lines = []
    for side in (1, 2):
        starts = (marker for marker in markers if marker.name == f"side{side}")
        flags = (
            "AddFlag('start', {{{}, {}, {}}}, {})".format(*one.position, -np.degrees(one.heading)) for one in starts
        )
        lines.append(f"fP{side} = {{{', '.join(flags)}}}")
    return compiled("\n".join(lines))


@functools.cache
def _contents():
    people, characters = _people()
    objects, object_list = _objects()
    streams, banks, sound_chunks = game_data.audio(
        banked={"vags/fx/punch": TONE[:280], "vags/fx/kick": TONE[:56]},
        streamed={"vags/character/voices/7/attack_01": TONE[:2800], "vags/Ambient/Surf": TONE[:560]},
        stereo={"vags/scenes/l99_c1": STEREO_TONE},
        music={"music/rumble_theme": STEREO_TONE},
    )
    lists = (
        (ChunkType.CHARACTERS, characters),
        (ChunkType.OBJECTS, object_list),
        (ChunkType.SPRITE_SHEETS, listing(global_lists.SPRITE_SHEET, [{"hash": name_hash("big_font")}])),
        (ChunkType.DEPENDENCIES, listing(global_lists.DEPENDENCY, [], 16)),
        (ChunkType.CLIPS, listing(global_lists.CLIP, [{"hash": name_hash("Cheer.anm")}])),
    )
    entries = people | objects | banks | _font() | scenes.own_scenes(builtin_moves())
    entries["warriors.glr"] = resource("warriors", *sound_chunks, *lists)
    entries["warriors.dbg"] = resource(
        "warriors", (ChunkType.SOUNDS, words(1) + bytes(32))
    )  # the twin that comes first
    entries["level99_1.pak"] = pack(
        *list(objects.values())[:2], resource("only_in_a_pack", _dictionary_chunk("../up", None))
    )
    for name, source in LEVELS.items():
        entries |= level_entries(name, source)
    entries |= {path.name: compiled(path.read_text()) for path in SCRIPTS.glob("*.lua")}
    entries["level102_brawl_init.lua"] = _start_flags()
    files = streams | {
        "SYSTEM.CNF": b"BOOT2 = cdrom0:\\SLUS_212.15;1\r\nVER = 1.03\r\nVMODE = NTSC\r\n",
        "SLUS_212.15": game_data.boot_file(),
        "MODULES/IOP.IRX": bytes(100),
        "PSS/L99_IN.BIK": bink.movie(MOVIE_GREYS),
        "PSS/PLOGO.BIK": bink.movie(MOVIE_GREYS[:5], sound=False),
    }
    return entries, files


def archive_entries():
    return dict(_contents()[0])


def disc_files(entries=None):
    return _contents()[1] | game_data.archive(archive_entries() if entries is None else entries)


def write_disc(folder, files=None):
    for name, data in (disc_files() if files is None else files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def write_image(folder, image, *options):
    if not shutil.which("genisoimage"):
        pytest.skip("genisoimage is not installed")
    subprocess.run(["genisoimage", "-quiet", *(options or ["-udf"]), "-o", image, folder], check=True)
    return image


def open_source(path, warn=pytest.fail):
    return Ps2Source(find_disc(path), warn)


def as_the_known_release():
    """While this is entered, the synthetic disc's sizes and hashes are the known ones."""
    known = {name: KnownFile(len(data), hashlib.sha1(data).hexdigest()) for name, data in disc_files().items()}
    return mock.patch.dict(KNOWN_FILES, known, clear=True)


def link_copy(folder, to, rename=lambda name: name):
    """A copy that costs nothing. Replace its files; do not write into them."""
    for path in folder.rglob("*.*"):
        link = to / rename(path.relative_to(folder).as_posix())
        link.parent.mkdir(parents=True, exist_ok=True)
        link.hardlink_to(path)
    return to


if __name__ == "__main__":
    write_disc(Path(sys.argv[1]))
