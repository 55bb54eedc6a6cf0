"""Overrides and packs on the screen and online."""

import math

import numpy as np
import pytest
import soundfile
from PIL import Image

from coney.errors import ConeyError
from coney.match import Match, MatchOptions
from tests.support.app import play
from tests.support.network import Network
from tests.support.overrides import flat, game, put
from tests.support.tools import coney_tools

SHOT = ("play", "--level", "fightyard", "--size", "320x240", "--frames", 2)


def share_of_magenta(folder, *arguments):
    stats = play(folder, *SHOT, "--screenshot", folder / "shot.png", *arguments)
    red, green, blue = np.asarray(Image.open(folder / "shot.png").convert("RGB"), int).transpose(2, 0, 1)
    return ((red > green + 60) & (blue > green + 60)).mean(), stats


def test_a_pack_replaces_a_named_texture_on_screen_and_leaves_the_game_alone(tmp_path):
    coney_tools("textures", "export", tmp_path / "work", "--match", "places/grid")
    (exported,) = (tmp_path / "work").rglob("*.png")
    put(exported, flat(255, 0, 255))
    coney_tools("textures", "pack", tmp_path / "work", tmp_path / "mine/packs/repaint")
    before, plain = share_of_magenta(tmp_path)
    after, repainted = share_of_magenta(tmp_path, "--overrides", tmp_path / "mine")
    assert before < 0.01 < 0.3 < after
    assert (repainted["state_hash"], repainted["modded"]) == (plain["state_hash"], False)


def hosted(store):
    return Network(Match(store, MatchOptions("fightyard", "explore")))


def test_new_textures_on_either_side_do_not_stop_a_join(tmp_path):
    put(tmp_path / "textures/places/grid.png", flat(255, 0, 255))
    assert hosted(game()).join(own_store=game(tmp_path)).session.playing
    assert hosted(game(tmp_path)).join(own_store=game()).session.playing


def test_a_changed_script_marks_the_match_and_has_to_be_shared(tmp_path):
    put(tmp_path / "scripts/scores.lua", "Scores = {}")
    network = hosted(game(tmp_path))
    assert network.server.match.modded
    with pytest.raises(ConeyError, match="scores"):
        network.join(own_store=game())
    with pytest.raises(ConeyError, match="scores"):
        hosted(game()).join(own_store=game(tmp_path))
    assert network.join(own_store=game(tmp_path)).session.playing


def test_a_new_sound_is_heard_in_play(tmp_path):
    tone = 0.8 * np.sin(np.arange(11025) * math.tau * 3000 / 11025)
    (tmp_path / "mine/audio/sounds").mkdir(parents=True)
    soundfile.write(tmp_path / "mine/audio/sounds/COUNTDOWN.WAV", tone, 11025, "PCM_U8")
    duel = ("--mode", "duel", "--level", "fightyard", "--frames", 55, "--size", "64x64")
    play(tmp_path, *duel, "--overrides", tmp_path / "mine", "--record-sound", tmp_path / "heard.wav")
    heard, rate = soundfile.read(tmp_path / "heard.wav")
    loudest = np.abs(np.fft.rfft(heard[:, 0])).argmax() * rate / len(heard)
    assert loudest == pytest.approx(3000, rel=0.1)
