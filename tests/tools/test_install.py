import contextlib
import hashlib
import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock

from coney.assets.ps2.sources import disc_sources
from coney.assets.store import LEVEL
from coney_tools import install
from tests.support.ps2.disc import archive_entries, as_the_known_release, disc_files, link_copy, write_disc
from tests.support.tools import coney_tools

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def known_release():
    with as_the_known_release():
        yield


@pytest.fixture
def data(tmp_path):
    return tmp_path / "données de jeu"


def installed(data):
    game = data / "game" / "ps2"
    return {path.relative_to(game).as_posix(): path.read_bytes() for path in game.rglob("*") if path.is_file()}


def changed(disc_folder, tmp_path, name, contents):
    folder = link_copy(disc_folder, tmp_path / "changed")
    (folder / name).unlink()
    return write_disc(folder, {name: contents}) if contents is not None else folder


@pytest.mark.parametrize("form", ["disc_folder", "disc_image"])
def test_an_install_is_whole_checked_and_can_be_moved(request, form, data, tmp_path):
    ran = coney_tools("install", request.getfixturevalue(form), "--to", data)
    assert (ran.status, ran.err) == (0, "")
    assert installed(data) == disc_files()
    record = json.loads((data / "index" / "install.json").read_text())
    assert record["checked"]
    assert record["files"]["WARRIORS.WAD"]["sha1"] == hashlib.sha1(disc_files()["WARRIORS.WAD"]).hexdigest()
    (source,) = disc_sources(None, data.rename(tmp_path / "moved"))
    assert source.load(LEVEL, "level99").name == "level99"


def test_the_default_place_is_where_the_game_looks(disc_folder):
    assert coney_tools("install", disc_folder).status == 0
    assert len(disc_sources(None, None)) == 1


def stop_after(monkeypatch, most_bytes):
    copied = []

    def advance(count):
        copied.append(count)
        if sum(copied) > most_bytes:
            raise KeyboardInterrupt

    monkeypatch.setattr(install, "progress", lambda *_: contextlib.nullcontext(advance))


@pytest.mark.parametrize("torn", [False, True])
def test_an_interrupted_install_is_not_played_and_is_resumed(disc_image, data, monkeypatch, capsys, torn):
    with monkeypatch.context() as patch:
        stop_after(patch, 2_000_000)
        assert coney_tools("install", disc_image, "--to", data).status == 130
    assert disc_sources(None, data) == []
    assert "is not finished" in capsys.readouterr().err
    partial = data / "game" / "ps2" / "WARRIORS.WAD.partial"
    assert 0 < partial.stat().st_size < len(disc_files()["WARRIORS.WAD"])
    if torn:
        partial.write_bytes(bytes(partial.stat().st_size))
    started = partial.with_name("started")
    started.hardlink_to(partial)
    assert coney_tools("install", disc_image, "--to", data).status == 0
    assert started.samefile(partial.with_name("WARRIORS.WAD")) != torn
    started.unlink()
    assert installed(data) == disc_files()


def test_running_it_again_mends_an_install(disc_folder, data, capsys):
    coney_tools("install", disc_folder, "--to", data)
    (data / "game" / "ps2" / "IOP" / "BFW.SND").write_bytes(b"short")
    assert "IOP/BFW.SND" not in disc_sources(None, data)[0].disc.files
    assert "BFW.SND is missing or has changed" in capsys.readouterr().err
    assert coney_tools("install", disc_folder, "--to", data).status == 0
    assert installed(data) == disc_files()


def test_room_is_checked_before_anything_is_written(disc_folder, data, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    ran = coney_tools("install", disc_folder, "--to", data)
    assert (ran.status, data.exists()) == (1, False)
    assert "make room" in ran.err


@pytest.mark.parametrize(
    ("contents", "cause"),
    [(None, "it lacks MODULES/IOP.IRX"), (b"short", "the size is wrong"), (b"\1" * 100, "SHA-1 is not the known one")],
)
def test_a_damaged_copy_is_refused_unless_it_is_wanted(disc_folder, data, tmp_path, contents, cause):
    folder = changed(disc_folder, tmp_path, "MODULES/IOP.IRX", contents)
    ran = coney_tools("install", folder, "--to", data)
    assert (ran.status, (data / "index" / "install.json").exists()) == (1, False)
    assert cause in ran.err
    assert "--as-is" in ran.err
    assert coney_tools("install", folder, "--to", data, "--as-is").status == 0
    assert len(disc_sources(None, data)) == 1


def test_an_unknown_printing_is_installed_with_a_warning_but_not_over_another(disc_folder, data, tmp_path):
    files = disc_files({"level99.lev": archive_entries()["level99.lev"]}) | {"SLUS_212.15": b"another"}
    other = write_disc(tmp_path / "other", files)
    ran = coney_tools("install", other, "--to", data)
    assert (ran.status, installed(data)) == (0, files)
    assert "cannot be checked" in ran.err
    assert "a different disc" in coney_tools("install", disc_folder, "--to", data).err
    assert installed(data) == files
    write_disc(other, {"WARRIORS.WAD": files["WARRIORS.WAD"][:999]})
    assert "WARRIORS.WAD is cut off" in coney_tools("install", other, "--to", tmp_path / "cut").err


def test_two_installs_do_not_share_a_folder(disc_folder, data):
    with FileLock(data / "index" / "install.lock"):
        assert "another install" in coney_tools("install", disc_folder, "--to", data).err


@pytest.mark.parametrize("command", [["install", "DISC", "--to"], ["extract", "DISC"], ["wad", "extract", "DISC"]])
def test_game_data_is_kept_out_of_the_checkout(disc_folder, tmp_path, command):
    (tmp_path / "link").symlink_to(CHECKOUT / "docs")
    for place in (CHECKOUT / "game data", tmp_path / "link" / "game data"):
        ran = coney_tools(*(disc_folder if word == "DISC" else word for word in command), place)
        assert (ran.status, place.exists()) == (1, False)
        assert "source checkout" in ran.err
