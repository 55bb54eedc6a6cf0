import contextlib
import io
import re
import shutil
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from coney.assets import media
from coney.assets.ps2.locate import find_disc
from coney.assets.ps2.source import Ps2Source
from coney.assets.store import LEVEL, TEXTURE
from coney.assets.xbox.archive import XboxArchive, entry_hash
from coney.assets.xbox.files import _entries, find_xbox_disc
from coney.assets.xbox.images import Texels, image_textures
from coney.assets.xbox.likeness import Candidates
from coney.assets.xbox.source import XboxSource
from coney.cli.content import open_store
from coney.cli.options import Options
from coney.errors import ConeyError
from coney_tools.main import main
from tests.support import xbox
from tests.support.app import play
from tests.support.pictures import needing_opengl
from tests.support.ps2 import bink, disc
from tests.support.ps2.records import pack

DOUBLED, IN_A_PACK, SAME_SIZE, OTHER_MAN = (f"{n}_tex/{n}" for n in ("warr_re", "riff_so", "riff_lt", "orph_so"))
SKY = "level102/skybox_a"
HD_MOVIE = bink.movie(disc.MOVIE_GREYS, (128, 64))


@pytest.fixture(scope="module")
def discs(tmp_path_factory):
    top = tmp_path_factory.mktemp("discs")
    ps2 = Ps2Source(find_disc(disc.write_disc(top / "ps2")), pytest.fail)
    world = [*ps2.dictionaries.rasters("worlds/level102s_sec"), *ps2.dictionaries.rasters("worlds/level102s_ms2")]

    def larger(name, times=2):
        return xbox.enlarged(ps2.load(TEXTURE, name), times)

    contents = xbox.archive_files(
        [
            ("a", xbox.textures("warr_re_tex", larger(OTHER_MAN), larger(DOUBLED))),
            ("paks/global.pak", pack(xbox.textures("other"), xbox.textures("riff_so_tex", larger(IN_A_PACK)))),
            ("paks/global.pak", b"the second of a name is never read"),
            ("b", xbox.textures("riff_lt_tex", larger(SAME_SIZE, 1))),
            ("c", xbox.textures("orph_so_tex", larger(DOUBLED))),
            ("level102.lev", xbox.textures("level102", larger(SKY))),
            ("global.lua", b"\x1bLua@" + bytes(40)),
            ("sectors/level102.xlev", xbox.image(*map(larger, world[::-2]), kind=(5, 0x6A))),
            ("sectors/level102_3.xsec", xbox.image(*map(larger, world[-2::-2]), kind=(4, 0x6F))),
        ]
    )
    contents |= {"bik/l99_in_hd.bik": HD_MOVIE, "bik/plogo_hd.bik": HD_MOVIE, "audio/xbox000.xwb": b"WBND"}
    image = xbox.write_xiso(top / "game.iso", contents)
    assert main(["install", str(top / "ps2"), "--xbox", str(image), "--to", str(top / "data")]) == 0
    return SimpleNamespace(top=top, ps2=ps2, world=world, contents=contents, image=image, data=top / "data")


def test_the_researchs_examples_are_read():
    assert [entry_hash(name) for name in ("Global.lua", "paks/global.pak", "sectors/level1_0.xsec")] == [
        0xA08B97A6,
        0x4CFC9C5C,
        0x59E4DD6F,
    ]
    table = bytes.fromhex(
        "07000c002c01000000c04600200b64656661756c742e786265ffffff00000000c800000000080000100362696bffffff"
        "0000000090010000e4960200200b58426f785761642e696478ffffff"
    )
    assert sorted(_entries(table)) == [
        ("BIK", 200, 2048, True),
        ("DEFAULT.XBE", 300, 4636672, False),
        ("XBOXWAD.IDX", 400, 169700, False),
    ]
    row = np.asarray(Texels("", 0, 1, 4, 4).decode(bytes.fromhex("00f81f00e4000000")))[0, :, :3]
    assert row.tolist() == [[255, 0, 0], [0, 0, 255], [170, 0, 85], [85, 0, 170]]


def test_a_full_image_an_xiso_and_a_folder_hold_the_same_files(discs, tmp_path):
    folder = disc.write_disc(tmp_path / "above" / "game", discs.contents)
    full = xbox.write_xiso(tmp_path / "full.iso", discs.contents, base=0x18300000)
    wanted = {name.upper(): data for name, data in discs.contents.items() if name[-3:] not in ("xbe", "xwb")}
    for path in (discs.image, full, folder, folder.parent, folder / "default.xbe"):
        assert {name: file.read() for name, file in find_xbox_disc(path).files.items()} == wanted


def test_a_texture_is_taken_only_when_it_is_a_larger_match(discs):
    store = open_store(Options(data=discs.data))
    for name, times in {
        DOUBLED: 2,
        IN_A_PACK: 2,
        SKY: 2,
        SAME_SIZE: 1,
        OTHER_MAN: 1,
        **dict.fromkeys(discs.world, 2),
    }.items():
        ours, served = discs.ps2.load(TEXTURE, name), store.get(TEXTURE, name)
        assert (len(served.pixels), served.wrap_u) == (times * len(ours.pixels), ours.wrap_u), name
        shrunk = np.asarray(Image.fromarray(served.pixels).reduce(times), float)
        assert (np.abs(shrunk - ours.pixels) * ours.pixels[..., 3:] / 255).mean() <= 8 * (times - 1)


def test_a_movie_is_taken_only_when_it_is_the_same_cut_and_keeps_its_captions(discs):
    store = open_store(Options(data=discs.data))
    with store.get(media.MOVIE, "l99_in").open() as taken, store.get(media.MOVIE, "plogo").open() as kept:
        assert (taken.read(), kept.read()) == (HD_MOVIE, disc.disc_files()["PSS/PLOGO.BIK"])
    assert store.get(media.MOVIE, "l99_in").captions == discs.ps2.load(media.MOVIE, "l99_in").captions != ()
    assert [path.name for path in (discs.data / "game/xbox/BIK").iterdir()] == ["L99_IN_HD.BIK"]


def test_the_simulation_takes_nothing_from_it_and_test_mode_leaves_it_out(discs, monkeypatch):
    (source,) = (each for each in open_store(Options(data=discs.data)).sources if isinstance(each, XboxSource))
    assert source.load(LEVEL, "level102") is None
    monkeypatch.setenv("CONEY_DATA", str(discs.data))
    for headless in (False, True):
        assert any(isinstance(each, XboxSource) for each in open_store(Options(headless=headless)).sources) != headless


def test_a_fight_ends_in_the_same_state_with_the_xboxs_textures_on_screen(discs, tmp_path):
    def fight(*content):
        match = ("play", "--level", "level102", "--mode", "free-for-all", "--ai", 3, "--frames", 90, "--bot")
        stats = needing_opengl(lambda: play(tmp_path, *match, *content, "--screenshot", tmp_path / "shot.png"))
        with Image.open(tmp_path / "shot.png") as shot:
            return stats["state_hash"], stats["modded"], shot.tobytes()

    plain, sharper = fight("--disc", discs.top / "ps2"), fight("--data", discs.data)
    assert plain[:2] == sharper[:2] and plain[2] != sharper[2]


def test_extract_writes_the_larger_copies_under_the_ps2s_names(discs, tmp_path):
    options = ["--xbox", str(discs.image), "--only", "textures,movies"]
    assert main(["extract", str(discs.top / "ps2"), str(tmp_path), *options]) == 0
    for name, times in ((DOUBLED, 2), (discs.world[0], 2), (SKY, 2), (SAME_SIZE, 1)):
        (path,) = tmp_path.glob(f"textures/{re.sub(r'.*_tex/', '*/', name)}.png")  # a hash, where no name is known
        with Image.open(path) as picture:
            assert picture.height == times * len(discs.ps2.load(TEXTURE, name).pixels)
    assert (tmp_path / "movies/l99_in.bik").read_bytes() == HD_MOVIE


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("index/xbox.json", b"[]"),
        ("index/xbox.json", b'{"format": 9}'),
        ("game/xbox/SYSTEM.WAD0", b"cut"),
        ("game/xbox/SYSTEM.WAD0", None),
    ],
)
def test_a_spoilt_install_costs_one_warning_and_leaves_the_ps2s_texture(discs, tmp_path, capsys, file, content):
    data = shutil.copytree(discs.data, tmp_path / "data")
    (data / file).unlink()
    if content:
        (data / file).write_bytes(content)
    served = open_store(Options(data=data)).get(TEXTURE, DOUBLED)
    assert np.array_equal(served.pixels, discs.ps2.load(TEXTURE, DOUBLED).pixels)
    assert capsys.readouterr().err.count("warning") == 1


def test_the_wrong_disc_is_refused_before_anything_is_copied(discs, tmp_path, capsys):
    (tmp_path / "cut.iso").write_bytes(discs.image.read_bytes()[:-5000])
    lacking = disc.write_disc(tmp_path / "lacking", {n: d for n, d in discs.contents.items() if n != "Main.wad0"})
    for path, message in (
        (discs.top / "ps2", "has no XBOXWAD.IDX"),
        (discs.top / "ps2/WARRIORS.WAD", "not an Xbox disc image"),
        (tmp_path / "cut.iso", "cut off"),
        (lacking, "no MAIN.WAD0"),
        (tmp_path / "absent.iso", "there is no"),
    ):
        assert main(["install", str(discs.top / "ps2"), "--xbox", str(path), "--to", str(tmp_path / "data")]) == 1
        assert message in capsys.readouterr().err
        assert not (tmp_path / "data").exists()


def candidates(*pictures, compression="DXT5"):
    return Candidates(image_textures(xbox.image(*pictures, compression=compression), "", 0))


def speckles(seed, side=32, spread=12):
    pixels = np.full((side, side, 4), 255, np.uint8)
    pixels[..., :3] = 120 + np.random.default_rng(seed).integers(-spread, spread + 1, (side, side, 1))
    return pixels


@pytest.mark.parametrize("compression", ["DXT1", "DXT3", "DXT5"])
def test_a_picture_is_known_by_its_structure_and_not_by_its_colour(compression):
    pictures = [Image.fromarray(speckles(seed)).resize((64, 64), Image.Resampling.NEAREST) for seed in range(20)]
    pool = candidates(*pictures, compression=compression)
    positions = [pool.larger_copy(speckles(seed)).position for seed in range(20)]
    assert positions == sorted(set(positions))
    assert pool.larger_copy(speckles(20)) is None
    assert pool.larger_copy(speckles(0)[:16]) is None


def test_a_flat_texture_may_double_but_no_more():
    pool = candidates(Image.fromarray(speckles(0, 64, spread=0)))
    assert [bool(pool.larger_copy(speckles(0, side, spread=0))) for side in (16, 32, 64)] == [False, True, False]


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 150), st.integers(0, 255)), min_size=1, max_size=4), st.booleans())
def test_damaged_bytes_give_an_error_and_never_a_crash(discs, changes, in_the_index):
    picture = xbox.image(Image.new("RGBA", (4, 4)), kind=(4, 0x6F))
    data = bytearray(discs.contents["XBoxWad.idx"] if in_the_index else picture)
    for at, value in changes:
        data[at if at < 24 or in_the_index else -at // 2] = value
    with contextlib.suppress(ConeyError), contextlib.redirect_stderr(io.StringIO()):
        if in_the_index:
            folder = disc.write_disc(discs.top / "damaged", discs.contents | {"XBoxWad.idx": bytes(data)})
            archive = XboxArchive(find_xbox_disc(folder), print)
            found = archive.textures(archive.world("level102"))
        else:
            found = image_textures(bytes(data), "", 0)
        assert all(len(blocks) == texels.size for texels, blocks in found)
