"""The viewers and movies, through the command line, on built-in content and on a synthetic disc."""

import sys
import wave

import numpy as np
import pytest
from PIL import Image

from coney.cli import load, view
from coney.cli.options import parse_options
from coney.errors import ConeyError
from tests.support.pictures import needing_opengl, pixels
from tests.support.ps2 import disc as synthetic


@pytest.fixture
def shown(tmp_path):
    """The last picture, above the status line."""

    def run(*arguments, script=None):
        if script:
            (tmp_path / "pad.txt").write_text(script)
            arguments += ("--input-script", tmp_path / "pad.txt")
        words = [*map(str, arguments), "--headless", "--size", "320x240", "--screenshot", str(tmp_path / "shot.png")]
        needing_opengl(lambda: view.run(parse_options(words)))
        return pixels(Image.open(tmp_path / "shot.png"))[:220]

    return run


def test_load_gives_counts_and_goes_on_past_a_missing_entry(disc_folder, capsys):
    names = ("nothing", "LEVEL99_1.PAK", "0x7e23a6f2", "big_font", "boardwalk")
    assert load.run(parse_options(["--disc", str(disc_folder), *(f"--load={name}" for name in names)])) == 1
    out, errors = capsys.readouterr()
    assert errors.startswith("warning: nothing: no entry")
    for part in (
        "pack\n  resources: 3",
        "bytes, script",
        "chunks 0x4c (sprites): 1, 4128 bytes",
        "collision triangles",
    ):
        assert part in out


@pytest.mark.parametrize(
    ("option", "name", "printed"),
    [
        ("--view-txd", "level99.lev", "4 textures"),
        ("--view-txd", "level99_1.pak", "2 textures"),
        ("--view-txd", "charblood", "3 textures"),
        ("--view-sheet", "big_font", "256 rectangles of a 256x256 texture"),
        ("--view-sheet", "places/posters", "8 rectangles"),
    ],
)
def test_textures_and_sheets(disc_folder, shown, capsys, option, name, printed):
    assert shown("--disc", disc_folder, option, name).std() > 5
    assert printed in capsys.readouterr().out


def test_right_turns_the_page(disc_folder, shown):
    sheet = "--disc", disc_folder, "--view-sheet", "big_font"
    assert not np.array_equal(shown(*sheet), shown(*sheet, script="0 tap right"))


@pytest.mark.parametrize("font", ["big_font", "title"])
def test_a_text_has_a_row_for_each_line(disc_folder, shown, font):
    def rows(text):
        return np.ptp(np.nonzero(shown("--disc", disc_folder, "--view-text", font, text)[..., 0] > 100)[0])

    assert rows("HH<CR>HH") > 2 * rows("HH") > 0


@pytest.mark.parametrize("level", ["fightyard", "level99"])
def test_the_stick_flies_through_a_world(disc_folder, shown, level):
    world = "--disc", disc_folder, "--view-world", level, "--frames", 10
    still = shown(*world)
    assert still.std() > 5
    assert np.abs(shown(*world, script="0 stick left 0 100") - still).mean() > 1


@pytest.mark.parametrize("name", ["Ballast", "warr_re"])
def test_a_character_plays_the_chosen_clip(disc_folder, shown, name):
    character = "--disc", disc_folder, "--view-character", name, "--frames", 8
    jab, next_clip = shown(*character, "--anim", 11), shown(*character, "--anim", 12)
    assert not np.array_equal(jab, next_clip)
    assert np.abs(shown(*character, "--anim", 11, script="0 tap right") - next_clip).mean() < 0.05


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (("--view-txd", "nope"), "one of .*places"),
        (("--view-sheet", "nope"), "places/posters"),
        (("--view-text", "places/posters", "x"), "use body"),
        (("--view-world", "nope"), "boardwalk"),
        (("--view-character", "nope"), "try one of"),
        (("--view-character", "ballast", "--anim", 9999), "no clip 9999"),
        (("--view-movie", "logo"), "no movie named"),
    ],
)
def test_a_wrong_name_is_told(shown, arguments, cure):
    with pytest.raises(ConeyError, match=cure):
        shown(*arguments)


def grey_of(frame):
    return pytest.approx((synthetic.MOVIE_GREYS[frame] - 16) * 255 / 219, abs=2)


def test_a_movie_keeps_time_and_shows_its_captions_when_they_are_due(disc_folder, shown):
    movie = "--disc", disc_folder, "--view-movie", "L99_IN", "--frames"
    for frame, captioned in ((1, False), (10, True), (17, False), (25, True)):
        picture = shown(*movie, frame + 1)
        assert picture[20, 20, 0] == grey_of(frame)
        assert (picture.std() > 1) == captioned
    assert shown(*movie, 11, "--set", "Sound/Subtitles=off").std() < 1


def test_a_button_skips_a_movie_and_a_stick_does_not(disc_folder, shown):
    script = "2 stick left 0 100\n5 tap cross"
    assert shown("--disc", disc_folder, "--view-movie", "l99_in", "--frames", 30, script=script)[20, 20, 0] == grey_of(
        5
    )


def test_a_movie_ends_by_itself_and_its_sound_has_no_gap(disc_folder, shown, tmp_path):
    shown("--disc", disc_folder, "--view-movie", "l99_in", "--frames", 999, "--record-sound", tmp_path / "out.wav")
    with wave.open(str(tmp_path / "out.wav")) as wav:
        heard = np.frombuffer(wav.readframes(wav.getnframes()), np.int16)[::2]
    assert len(heard) == 48_000 * (len(synthetic.MOVIE_GREYS) - 1) // 30
    assert abs(heard[-1]) > 100
    assert np.ptp(heard[5000:]) <= 1


def test_a_damaged_movie_is_told_or_cut_short(shown, tmp_path):
    files = synthetic.disc_files()
    whole = files["PSS/L99_IN.BIK"]
    synthetic.write_disc(
        tmp_path / "disc", files | {"PSS/L99_IN.BIK": whole[:5000], "PSS/PLOGO.BIK": b"BIKi" + bytes(99)}
    )
    assert shown("--disc", tmp_path / "disc", "--view-movie", "l99_in", "--frames", 999)[20, 20, 0] < 100
    with pytest.raises(ConeyError, match="damaged"):
        shown("--disc", tmp_path / "disc", "--view-movie", "plogo")


def test_without_the_extra_a_movie_says_how_to_get_it(disc_folder, shown, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(ConeyError, match="--extra movies"):
        shown("--disc", disc_folder, "--view-movie", "plogo")
