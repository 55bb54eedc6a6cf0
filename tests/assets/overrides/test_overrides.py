import os
from pathlib import Path

import numpy as np
import pytest
import soundfile
from PIL import Image

from coney.assets.formats.archive import entry_hash, name_hash
from coney.assets.media import MOVIE
from coney.assets.store import LEVEL, MUSIC, SCRIPT, SOUND, TEXTURE
from coney_tools.main import main
from tests.support.overrides import disc_of, flat, game, put
from tests.support.ps2 import bink
from tests.support.ps2.disc import archive_entries, write_disc

BRICK = "textures/places/brick.png"


@pytest.fixture(scope="module")
def disc(tmp_path_factory):
    return write_disc(tmp_path_factory.mktemp("disc"))


def brick(store):
    return store.get(TEXTURE, "places/brick").pixels


def _indexed():
    image = Image.new("P", (3, 5))
    image.putpalette([10, 20, 30])
    image.info["transparency"] = b"\x80"
    return image


@pytest.mark.parametrize(
    ("name", "image", "texel"),
    [
        (BRICK, _indexed(), (10, 20, 30, 128)),
        (BRICK, Image.new("L", (3, 5), 77), (77, 77, 77, 255)),
        (BRICK, Image.new("LA", (3, 5), (77, 9)), (77, 77, 77, 9)),
        (BRICK, Image.new("1", (3, 5), 1), (255, 255, 255, 255)),
        (BRICK, Image.new("I;16", (3, 5), 0x4080), (64, 64, 64, 255)),
        ("Textures/PLACES/Brick.PNG", Image.new("RGB", (3, 5), (1, 2, 3)), (1, 2, 3, 255)),
        ("textures/places/brick.tga", Image.new("RGBA", (3, 5), (1, 2, 3, 4)), (1, 2, 3, 4)),
    ],
)
def test_a_picture_is_read_as_editors_save_it(tmp_path, name, image, texel):
    image.save(put(tmp_path / name, b""))
    store = game(tmp_path)
    assert np.array_equal(brick(store), flat(*texel, size=(5, 3)))
    assert store.replacements() == {}


@pytest.mark.parametrize(
    ("subtype", "rate", "channels"),
    [("PCM_U8", 8000, 1), ("PCM_24", 96000, 2), ("FLOAT", 44100, 6), ("ULAW", 11025, 1)],
)
def test_a_sound_is_read_at_any_rate_and_depth(tmp_path, subtype, rate, channels):
    soundfile.write(put(tmp_path / "audio/sounds/Bell.WAV", b""), np.full((100, channels), 0.5), rate, subtype)
    sound, original = game(tmp_path).get(SOUND, "bell"), game().get(SOUND, "bell")
    assert (sound.rate, sound.samples.shape) == (rate, (100, 2 if channels == 2 else 1))
    assert sound.samples == pytest.approx(16384, abs=600)
    assert (sound.volume, sound.far, sound.priority) == (original.volume, original.far, original.priority)


def test_a_broken_file_costs_one_warning(tmp_path, capsys):
    whole = put(tmp_path / BRICK, brick(game())).read_bytes()
    put(tmp_path / BRICK, whole[: len(whole) // 2])
    put(tmp_path / "audio/music/score/calm.wav", b"RIFF")
    put(tmp_path / "scripts/modes/mine.lua", "if then")
    put(tmp_path / "packs/new/pack.json", '{"format": 2}')
    store = game(tmp_path)
    for _ in range(2):
        assert np.array_equal(brick(store), brick(game()))
        assert len(store.get(MUSIC, "score/calm").samples) > 1000
        assert store.find(SCRIPT, "modes/mine") is None
        store.forget()
    warnings = capsys.readouterr().err.splitlines()
    assert [sum(name in line for line in warnings) for name in ("brick", "calm", "mine", "format 2")] == [1] * 4
    assert store.replacements() == {}


def test_a_script_changes_the_simulation_whatever_its_line_endings(tmp_path):
    put(tmp_path / "a/scripts/global.lua", "x = 1\n")
    put(tmp_path / "b/Scripts/Global.lua", "\ufeffx = 1\r\n")
    put(tmp_path / "c/scripts/global.lua", "x = 2\n")
    first, second, third = (game(tmp_path / name).replacements() for name in "abc")
    assert list(first) == ["override scripts/global"]
    assert first == second != third


def test_test_mode_takes_only_what_is_named():
    home = Path(os.environ["CONEY_HOME"])
    put(home / "overrides" / BRICK, flat(9, 9, 9))
    asked = (
        {},
        {"headless": True},
        {"headless": True, "data": home},
        {"headless": True, "overrides": home / "overrides"},
    )
    assert [brick(game(**options)).shape[0] == 5 for options in asked] == [True, False, True, True]


def test_a_disc_is_overridden_by_name_or_by_hash(tmp_path, disc):
    put(tmp_path / "textures/big_font/big_font.png", flat(1, 2, 3))
    soundfile.write(put(tmp_path / "audio/banks/any/vags/fx/punch.wav", b""), np.zeros(11), 8000)
    soundfile.write(
        put(tmp_path / f"audio/sounds/unnamed/{name_hash('vags/fx/kick'):08x}.wav", b""), np.zeros(12), 8000
    )
    movie = put(tmp_path / "movies/l99_in.bik", bink.movie([9] * 3))
    store, plain = game(tmp_path, disc=disc), game(disc=disc)
    assert store.get(TEXTURE, f"{name_hash('big_font'):08x}/big_font").pixels.shape == (5, 7, 4)
    assert [len(store.get(SOUND, f"vags/fx/{name}").samples) for name in ("punch", "kick")] == [11, 12]
    with store.get(MOVIE, "l99_in").open() as file:
        assert file.read() == movie.read_bytes()
    assert store.get(MOVIE, "l99_in").captions == plain.get(MOVIE, "l99_in").captions != ()
    assert store.replacements() == {}


def test_an_archive_entry_is_replaced_unless_it_is_damaged(tmp_path, disc, capsys):
    entries = archive_entries()
    put(tmp_path / "files/LEVEL99.LEV", entries["level102.lev"])
    put(tmp_path / f"files/{entry_hash('level102.lev'):08x}.bin", entries["level99.lev"][:-9])
    store, yard = game(tmp_path, disc=disc), game(disc=disc).get(LEVEL, "level102").collision.vertices
    for level in ("level99", "level102"):
        assert np.array_equal(store.get(LEVEL, level).collision.vertices, yard)
    assert list(store.replacements()) == [f"override files/{entry_hash('level99.lev'):08x}"]
    assert "not a whole resource" in capsys.readouterr().err


def test_an_entry_that_holds_only_a_texture_is_presentation(tmp_path, disc):
    entries, bat, bottle = archive_entries(), *(str(name_hash(f"dyn_{name}_tex")) for name in ("bat", "bottle"))
    put(tmp_path / "files" / bat, entries[bottle][:-1] + b"\1")
    store = game(tmp_path, disc=disc)
    assert disc_of(store).wad.read(bat) != entries[bat]
    assert store.replacements() == {}


def test_the_report_sorts_files_into_what_they_do(tmp_path, capsys):
    for name in (BRICK, "textures/places/brick.bmp", "textures/places/asfalt.png", "textures/tar.png"):
        put(tmp_path / name, flat(1, 2, 3))
    for name in ("textures/places/sand.png", "notes.txt", ".DS_Store", "textures/Thumbs.db", "scripts/modes/new.lua"):
        put(tmp_path / name, "x = 1")
    assert main(["overrides", str(tmp_path)]) == 0
    *rows, totals = (" ".join(line.split()) for line in capsys.readouterr().out.splitlines())
    assert totals.split(": ")[1] == "applies 2, matches nothing 3, shadowed 1, broken 1"
    assert {
        f"applies {BRICK}",
        "applies scripts/modes/new.lua (changes the simulation)",
        f"shadowed textures/places/brick.bmp (by {BRICK})",
        "matches nothing textures/places/asfalt.png (nearest: places/asphalt)",
        "matches nothing textures/tar.png (nearest: places/tar)",
    } < set(rows)


@pytest.mark.parametrize("source", ["builtin", "disc"])
def test_all_that_extract_writes_applies_and_changes_nothing(tmp_path, disc, capsys, source):
    kinds, named = (
        ("scripts,audio,textures", [])
        if source == "builtin"
        else ("scripts,audio,textures,movies", ["--disc", str(disc)])
    )
    assert main(["extract", named[-1] if named else source, str(tmp_path), "--only", kinds]) == 0
    capsys.readouterr()
    assert main(["overrides", str(tmp_path), *named]) == 0
    *rows, _ = capsys.readouterr().out.splitlines()
    assert len(rows) > 20
    unread = f"textures/{name_hash('only_in_a_pack'):08x}/"  # the game never loads a pack's copy
    assert [row for row in rows if (not row.startswith("applies") or "simulation" in row) and unread not in row] == []
