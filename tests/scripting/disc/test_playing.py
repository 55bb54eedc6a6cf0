"""The synthetic disc through the command line and over a network."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image

from coney.assets.formats.archive import name_hash, resource_file
from coney.errors import ConeyError
from coney.match import Match, MatchOptions
from coney.sim.cards import ScriptLight
from coney.sim.inputs import Button
from tests.support import app, network
from tests.support.ps2 import disc
from tests.support.ps2.playing import Played, changed_disc, store_of
from tests.support.tools import coney_tools


def file_of(resource):
    return resource_file(name_hash(resource))


def test_two_processes_fight_in_a_level_of_an_image_and_of_its_moved_install(disc_image, tmp_path):
    with disc.as_the_known_release():
        assert coney_tools("install", disc_image, "--to", tmp_path / "first").status == 0
    data = shutil.move(tmp_path / "first", tmp_path / "Mes jeux vidéo")
    with app.started("serve", "--host", "127.0.0.1:0", "--disc", disc_image, "--level", "level102") as server:
        joining = ("--join", app.address_of(server), "--data", data, "--character", "rembrandt", "--bot")
        outputs = ("--stats", tmp_path / "stats.json", "--screenshot", tmp_path / "fight.png", "--size", "320x200")
        client = app.run_coney(*joining, "--headless", "--frames", 120, *outputs)
    assert (client.returncode, client.stderr) == (0, "")
    stats = json.loads((tmp_path / "stats.json").read_text())
    assert (stats["humans_seen"], stats["distance_m"] > 0) == (13, True)
    assert len(np.unique(np.asarray(Image.open(tmp_path / "fight.png")).reshape(-1, 3), axis=0)) > 2000


def test_players_fight_online_with_the_discs_clips(disc_store, disc_folder):
    net = network.Network(Match(disc_store, MatchOptions("level99", "free-for-all", ai=0)))
    own = store_of(disc_folder)
    first = net.join("First", network.ORDINARY, own_store=own, hands=network.circle, fps=30)
    net.run(3)
    assert first.session.stats.corrections == 0
    assert len(first.session.board.slots(ScriptLight)) == 3
    second = net.join("Second", network.ORDINARY, own_store=own, hands=network.fighter(1), fps=30)
    first.hands = network.fighter(2)
    net.place(first, 0, 0), net.place(second, 0, 2)
    net.run(6)
    assert net.world.hits > 3
    characters = first.session.tables.characters
    assert characters[int(second.session.own.character)].figure in disc.CHARACTERS
    assert second.session.tables == first.session.tables
    assert second.session.simulation.baked_sets == net.server.match.simulation.baked_sets


def test_a_client_follows_the_story_to_its_next_level(disc_store):
    match = Match(disc_store, MatchOptions("level99", checkpoint=2))
    net = network.Network(match)
    player = net.join(own_store=disc_store, fps=30)
    match.stage.scheduler.call("HUDLaunchMissionComplete")
    net.run(3.2)
    player.hands = lambda _player, pad: setattr(pad, "buttons", Button.CROSS)
    net.run(1)
    assert (player.session.level_name, player.session.mode) == ("level102", "rumble-duel")
    assert player.session.own.character == 91


def test_a_client_needs_the_same_disc(disc_store, tmp_path):
    net = network.Network(Match(disc_store, MatchOptions("level102", "brawl")))
    with pytest.raises(ConeyError, match=r"level102.* disc"):
        net.join()
    other = changed_disc(tmp_path, {file_of("warr_re_header"): disc.archive_entries()[file_of("generic_header")]})
    with pytest.raises(ConeyError, match="the disc's animation"):
        net.join(own_store=store_of(other))


@pytest.mark.parametrize("cut", [None, slice(-500)], ids=["missing", "cut"])
@pytest.mark.parametrize("resource", ["warr_re_header", "generic_header", "warr_re_geo", "warr_re_tex", "dyn_bat_geo"])
def test_a_bad_asset_costs_only_itself(tmp_path, resource, cut):
    entry, warnings = file_of(resource), []
    folder = changed_disc(tmp_path, {entry: cut and disc.archive_entries()[entry][cut]})
    played = Played(store_of(folder, warnings.append), "level99", checkpoint=2)
    played.run(120)
    assert (played.player().character, played.traced("error")) == (30, [])
    assert played.player().health < played.player().max_health  # the rival has found him
    assert len(warnings) <= 3


def test_a_level_is_drawn_around_its_bad_assets(tmp_path, capsys):
    entries = {file_of(name): None for name in ("warr_re_geo", "orph_so_tex", "dyn_bat_geo", "generic_header")}
    folder = changed_disc(tmp_path / "disc", entries | {"level99s_ms1.sec": b"junk"})
    level = ("--disc", folder, "--level", "level99", "--checkpoint", 2)
    stats = app.play(tmp_path, "play", *level, "--frames", 3, "--screenshot", tmp_path / "a.png", "--size", "160x100")
    assert (stats["humans"], stats["humans_seen"]) == (3, 3)
    warnings = capsys.readouterr().err
    assert "level99s_ms1.sec" in warnings
    assert "figure warr_re is left out" in warnings
    assert f"the textures of {name_hash('orph_so_tex'):08x} are not on the disc" in warnings
    assert len(warnings.splitlines()) == len(set(warnings.splitlines())) < 12


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--level", "level99"), r"level99 is a level of the game's disc.*--disc.*coney-tools install"),
        (("--level", "level55", "--disc"), r"no level named 'level55'"),
        (("--level", "level99", "--mode", "rumble-duel", "--disc"), r"no mode named 'rumble-duel'.*story"),
    ],
)
def test_refusals(tmp_path, disc_folder, arguments, message):
    with pytest.raises(ConeyError, match=message):
        app.play(tmp_path, "play", "--frames", 1, *arguments, *[disc_folder] * ("--disc" in arguments))
