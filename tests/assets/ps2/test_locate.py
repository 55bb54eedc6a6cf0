"""What people really bring."""

import shutil
import struct
import zipfile

import pytest

from coney.assets.ps2.locate import find_disc, require_playable
from coney.assets.ps2.sources import disc_sources
from coney.errors import ConeyError
from tests.support.ps2.disc import disc_files, link_copy, write_disc, write_image

SECTOR = 2048


def contents(path):
    return {name: file.read() for name, file in find_disc(path).files.items()}


def refusal(path):
    with pytest.raises(ConeyError) as raised:
        require_playable(find_disc(path))
    assert len(str(raised.value).splitlines()) <= 2
    return str(raised.value)


def test_a_folder_and_an_image_hold_the_same(disc_folder, disc_image):
    assert contents(disc_folder) == contents(disc_image) == disc_files()


@pytest.mark.parametrize("rename", [str.lower, str.title, lambda name: f"{name};1"])
def test_names_as_mounts_and_unpackers_give_them(disc_folder, tmp_path, rename):
    folder = link_copy(disc_folder, tmp_path / "Les Guerriers (é, 街) [v1.03]", rename)
    (folder / "Thumbs.db").write_bytes(b"")
    (folder / "._WARRIORS.WAD").write_bytes(b"")
    assert contents(folder) == disc_files()


@pytest.mark.parametrize("given", ["", "games", "games/ps2/IOP", "games/ps2/WARRIORS.WAD", "games/ps2/SLUS_212.15"])
def test_a_place_near_the_right_folder(disc_folder, tmp_path, given):
    link_copy(disc_folder, tmp_path / "games" / "ps2")
    assert contents(tmp_path / given) == disc_files()


def test_the_folder_that_holds_the_image(disc_image, tmp_path):
    (tmp_path / "The Warriors (USA).ISO").hardlink_to(disc_image)
    assert contents(tmp_path) == disc_files()
    (tmp_path / "another.iso").hardlink_to(disc_image)
    assert "more than one disc" in refusal(tmp_path)


@pytest.mark.parametrize("options", [["-iso-level", "1"], ["-J", "-R"], ["-iso-level", "4"], ["-N", "-root", "game"]])
def test_a_rebuilt_image(disc_folder, tmp_path, options):
    assert contents(write_image(disc_folder, tmp_path / "rebuilt.iso", *options)) == disc_files()


def test_an_image_of_over_4_gib(disc_folder, tmp_path):
    image = write_image(disc_folder, tmp_path / "large.iso", "-iso-level", "1")
    archive, sector = disc_files()["WARRIORS.WAD"], (2**32 - 4096) // SECTOR
    sectors = sector + len(archive) // SECTOR
    with image.open("r+b") as file:
        record = file.read(64 * SECTOR).index(b"WARRIORS.WAD;1") - 33
        for at, number in ((record + 2, sector), (16 * SECTOR + 80, sectors)):
            file.seek(at)
            file.write(struct.pack("<I", number) + struct.pack(">I", number))
        file.seek(sector * SECTOR)  # which leaves a hole that takes no room
        file.write(archive)
    assert image.stat().st_size > 2**32
    assert contents(image) == disc_files()
    image.unlink()


@pytest.mark.parametrize("kept", [17 * SECTOR, 300 * SECTOR + 7, 5_000_000])
def test_a_cut_off_image(disc_image, tmp_path, kept):
    (tmp_path / "cut.iso").write_bytes(disc_image.read_bytes()[:kept])
    assert f"cut off, at {kept:,} of" in refusal(tmp_path / "cut.iso")


def test_an_image_may_lack_its_padding(disc_image, tmp_path):
    (tmp_path / "trimmed.iso").write_bytes(disc_image.read_bytes()[: -100 * SECTOR])
    assert contents(tmp_path / "trimmed.iso") == disc_files()


@pytest.mark.parametrize(
    ("name", "start", "cause", "cure"),
    [
        ("game.chd", b"MComprHD\0\0\0\x7c", "CHD", "chdman"),
        ("game.iso", b"MComprHD\0\0\0\x7c", "CHD", "chdman"),
        ("game.7z", b"7z\xbc\xaf\x27\x1c", "7z", "unpack"),
        ("game.bin", b"\0" + b"\xff" * 10 + b"\0", "BIN/CUE", "bchunk"),
        ("game.cue", b'FILE "game.bin" BINARY\r\n', "BIN/CUE", "bchunk"),
        ("game.cso", b"CISO", "CSO", "maxcso"),
        ("game.iso", b"", "not a disc image", "WARRIORS.WAD"),
    ],
)
def test_other_containers_are_named(tmp_path, name, start, cause, cure):
    (tmp_path / name).write_bytes(start)
    for path in (tmp_path / name, tmp_path):
        assert cause in refusal(path)
        assert cure in refusal(path)


def test_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "game.zip", "w") as archive:
        archive.writestr("game.iso", b"")
    assert "a ZIP archive; unpack it" in refusal(tmp_path / "game.zip")


def test_another_game(tmp_path):
    folder = write_disc(tmp_path / "other", {"SYSTEM.CNF": b"BOOT2 = cdrom0:\\SLUS_999.99;1\r\n", "SLUS_999.99": b"x"})
    for path in (folder, write_image(folder, tmp_path / "other.iso")):
        assert "another PS2 game (SLUS_999.99)" in refusal(path)


def test_another_region(disc_folder, tmp_path):
    folder = link_copy(disc_folder, tmp_path / "pal", lambda name: name.replace("SLUS_212.15", "SLES_534.43"))
    (folder / "SYSTEM.CNF").unlink()
    assert "another region's release of The Warriors (SLES_534.43)" in refusal(folder)


def test_missing_things(disc_folder, tmp_path):
    assert "there is no" in refusal(tmp_path / "absent.iso")
    assert "is not The Warriors" in refusal(tmp_path)
    folder = link_copy(disc_folder, tmp_path / "part")
    (folder / "WARRIORS.WAD").unlink()
    assert "it has no WARRIORS.WAD" in refusal(folder)


def test_only_the_archive_is_needed(disc_folder, tmp_path):
    folder = link_copy(disc_folder, tmp_path / "bare")
    for inner in ("IOP", "PSS", "MODULES"):
        shutil.rmtree(folder / inner)
    (source,) = disc_sources(folder, None)
    assert "level99.lev" in source.wad


def test_with_no_disc_there_is_no_source(tmp_path):
    assert disc_sources(None, tmp_path) == []
