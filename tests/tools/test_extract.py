import hashlib
import json
import wave

import numpy as np
import pytest
from PIL import Image

from coney.assets.formats.archive import entry_hash
from coney.assets.formats.chunks import ChunkType
from coney.assets.maps.source import MapSource
from coney.assets.store import LEVEL, TEXTURE
from tests.support.ps2 import disc, game_data, renderware
from tests.support.ps2.records import resource
from tests.support.ps2.scenes import segment
from tests.support.tools import coney_tools


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def out(disc_image, tmp_path_factory):
    folder = tmp_path_factory.mktemp("extracted") / "sortie é"
    with disc.as_the_known_release():
        ran = coney_tools("extract", disc_image, folder)
    assert (ran.status, ran.err) == (0, "")
    return folder


def test_files_have_their_names_and_the_manifest_has_their_hashes(out):
    files = files_in(out)
    assert files.keys() >= {
        *("disc/SLUS_212.15", "disc/files.json", "movies/l99_in.bik", "index/wad.json", "scripts/level99_combat.lua"),
        *("audio/music/rumble_theme.wav", "audio/sounds/vags/character/voices/7/attack_01.wav", "audio/sounds.json"),
        *("textures/warr_re_tex/warr_re.png", "textures/worlds/level99s_sec/tex0_000.png", "models/dyn_bat_geo.gltf"),
        *("animations/cheer.json", "animations/characters/warr_re_header.json", "levels/level99/collision.gltf"),
        *("worlds/level99s/world.gltf", "worlds/level99s/unused/level99s_ms3.sec", "scenes/l99_c1aa.json"),
        *("data/global/characters.json", "data/objects/level99.json"),
    }
    manifest = json.loads(files.pop("manifest.json").read_text())["files"]
    assert manifest == {name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in files.items()}


def test_pictures_and_sounds_are_exact(out, disc_folder):
    texture = disc.open_source(disc_folder).load(TEXTURE, "warr_re_tex/warr_re")
    assert np.array_equal(Image.open(out / "textures/warr_re_tex/warr_re.png"), texture.pixels)
    with wave.open(str(out / "audio/music/rumble_theme.wav")) as track:
        assert (track.getnchannels(), track.getframerate()) == (2, 30000)
        assert track.readframes(track.getnframes()) == disc.STEREO_TONE.tobytes()


def test_every_json_is_strict_and_every_gltf_finds_its_files(out):
    for path in [*out.rglob("*.json"), *out.rglob("*.gltf")]:
        document = json.loads(path.read_bytes(), parse_constant=pytest.fail)
        if path.suffix == ".gltf":
            for reference in (*document["buffers"], *document.get("images", ())):
                assert (path.parent / reference["uri"]).is_file()


def test_extracted_collision_opens_as_a_map_of_the_same_size(out):
    maps = MapSource()
    found = maps.load(LEVEL, maps.add(out / "levels/level102/collision.gltf"))
    expected = disc.builtin().get(LEVEL, "trainyard").collision.vertices
    for end in (np.min, np.max):
        assert end(found.collision.vertices, axis=0) == pytest.approx(end(expected, axis=0), abs=0.01)


def test_the_archive_is_listed_and_written_as_it_is_stored(disc_image, tmp_path):
    entries = disc.archive_entries()
    entries[f"{entry_hash('warriors.dbg'):08x}.bin"] = entries.pop("warriors.dbg")  # nothing tells its name
    assert coney_tools("wad", "extract", disc_image, tmp_path).status == 0
    assert {name: path.read_bytes() for name, path in files_in(tmp_path).items()} == entries
    listed = json.loads(coney_tools("wad", "list", disc_image, "--json").out)
    assert sorted(entry["size"] for entry in listed) == sorted(map(len, entries.values()))
    assert "44e9a4f4" in next(
        line for line in coney_tools("wad", "list", disc_image).out.split("\n") if "level99.lev" in line
    )


def test_no_name_from_a_disc_leads_out_of_the_folder(tmp_path):
    names = ["../../../escaped", "/escaped", "..\\..\\escaped", "C:escaped", "..", "con", "a\x1b[2Jb"]
    pixels = np.zeros((4, 4, 4), np.uint8)
    pictures = renderware.dictionary(*(renderware.texture(name, pixels) for name in names))
    streams, banks, chunks = game_data.audio({}, {}, {}, dict.fromkeys(names, disc.STEREO_TONE[:28]))
    entries = {"1": resource("1", (ChunkType.DICTIONARY, pictures)), "warriors.glr": resource("warriors", *chunks)}
    entries |= {f"{name}.scn": segment(f"ab/{name}"[:16]) for name in names}
    folder = disc.write_disc(tmp_path / "disc", game_data.archive(entries | banks) | streams)
    out = tmp_path / "a" / "b" / "c" / "d" / "out"
    before = files_in(tmp_path).keys()
    for command in (["extract"], ["wad", "extract"]):
        assert coney_tools(*command, folder, out).status == 0
    assert all(name.startswith("a/b/c/d/out/") for name in files_in(tmp_path).keys() - before)
    assert (len(list(out.rglob("*.png"))), len(list(out.rglob("*.wav")))) == (len(names), len(names))


def test_missing_and_damaged_things_only_warn(tmp_path):
    entries = {name: data for name, data in disc.archive_entries().items() if name.startswith(("level99", "cheer"))}
    entries["level99s_ms1.sec"] = entries["level99s_ms1.sec"][:500]
    ran = coney_tools("extract", disc.write_disc(tmp_path / "disc", game_data.archive(entries)), tmp_path / "out")
    assert ran.status == 0
    assert all(line.startswith("warning: ") for line in ran.err.splitlines())
    assert "the disc lacks IOP/BFW.SND" in ran.err
    assert {"levels/level99/collision.json", "worlds/level99d/world.gltf"} <= files_in(tmp_path / "out").keys()


def test_a_players_edits_are_kept_unless_he_says_otherwise(disc_folder, tmp_path):
    command, edited = ("extract", disc_folder, tmp_path, "--only", "scripts"), tmp_path / "scripts" / "global.lua"
    coney_tools(*command)
    edited.write_text("mine")
    assert "1 that were there already differ" in coney_tools(*command).out
    assert edited.read_text() == "mine"
    coney_tools(*command, "--overwrite")
    assert edited.read_bytes() == disc.archive_entries()["global.lua"]
