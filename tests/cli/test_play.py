"""`coney play` in test mode: its outputs, its repeatability and its refusals."""

import json
import math
import subprocess
import sys
from pathlib import Path

import pytest

from coney.errors import ConeyError
from tests.support.app import play, run_coney
from tests.support.pictures import open_studio

RUN = "0 stick left 0 100"
BRAWL = "0 stick left 30 100\n40 stick right 100 0\n50 stick right 0 0\n60 tap square\n66 tap square\n80 tap cross"
SERVER_KEYS = {
    "ticks",
    "state_hash",
    "humans",
    "players_peak",
    "hits",
    "modded",
    "result",
    "tick_ms_p50",
    "tick_ms_p99",
}
CLIENT_KEYS = {"humans_seen", "distance_m", "corrections", "input_to_motion_ticks", "frame_ms_p50", "frame_ms_p99"}
TRACED = {"id", "player", "pos", "heading", "anim", "health", "power", "rage", "stamina"}


def test_a_run_down_the_lane_is_in_the_stats_and_the_trace(tmp_path):
    stats = play(tmp_path, "--level", "parkour", "--frames", 90, "--trace", tmp_path / "trace", script=RUN)
    lines = [json.loads(line) for line in (tmp_path / "trace").read_text().splitlines()]
    path = [next(human for human in line["humans"] if human["player"]) for line in lines]
    assert stats.keys() >= SERVER_KEYS | CLIENT_KEYS and path[0].keys() == TRACED
    assert [line["tick"] for line in lines] == list(range(90))
    assert (stats["ticks"], stats["players_peak"], stats["corrections"], stats["modded"]) == (90, 1, 0, False)
    assert stats["distance_m"] == pytest.approx(math.dist(path[0]["pos"], path[-1]["pos"]), abs=0.01)
    assert stats["distance_m"] == pytest.approx(10.08 + 43 * 7.8 / 30, abs=0.4)
    assert stats["input_to_motion_ticks"] <= 2


def test_seconds_are_ticks_and_a_script_alone_ends_with_its_last_line(tmp_path):
    assert play(tmp_path, "--level", "fightyard", "--seconds", 1.5)["ticks"] == 45
    stats = play(tmp_path, "--level", "fightyard", script="5 tap square\n29 release r1")
    assert (stats["ticks"], stats["hits"], stats["humans"], stats["humans_seen"]) == (30, 1, 2, 2)


def test_a_seed_and_a_script_decide_the_state_in_any_process(tmp_path):
    match = ("play", "--ai", 12, "--frames", 200)
    here = play(tmp_path, *match, script=BRAWL)
    outputs = ("--headless", "--input-script", tmp_path / "pad.txt", "--stats", tmp_path / "there.json")
    finished = run_coney(*match, *outputs, "--preset", "enhanced", "--fov-offset", 20)
    assert (finished.returncode, finished.stderr) == (0, "")
    assert json.loads((tmp_path / "there.json").read_text())["state_hash"] == here["state_hash"]
    assert play(tmp_path, *match, "--seed", 1, script=BRAWL)["state_hash"] != here["state_hash"]
    assert here["humans"] == here["humans_seen"] == 13


def test_a_stick_held_through_a_countdown_is_not_counted_as_lag(tmp_path):
    script = "0 stick left 0 -100\n130 stick left 0 0\n170 stick left 0 -100"
    stats = play(tmp_path, "--mode", "duel", "--frames", 180, script=script)
    assert stats["input_to_motion_ticks"] <= 2


def test_the_bot_finds_a_fight(tmp_path):
    stats = play(tmp_path, "play", "--ai", 1, "--bot", "--frames", 900)
    assert stats["hits"] > 3 and stats["distance_m"] > 3


def test_test_mode_ignores_the_data_folders_settings_and_mods_but_not_named_mods(tmp_path):
    for name, text in (("config/settings.ini", "damaged"), ("mods/mod.lua", "answer = 42")):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    arguments = ("--level", "fightyard", "--frames", 1, "--data", tmp_path)
    assert not play(tmp_path, *arguments)["modded"]
    assert play(tmp_path, *arguments, "--mods", tmp_path / "mods")["modded"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("--level", "nowhere"), "no level named 'nowhere'.*boardwalk"),
        (("--mode", "chess"), "no mode named 'chess'.*brawl"),
        (("--character", "nobody"), "'nobody'"),
        (("--set", "Display/Msa=4"), "did you mean Display/Msaa"),
        (("--size", "huge"), "1280x720"),
        (("--link", "lag=5"), "latency"),
        (("--host", "127.0.0.1:99999"), "not a port"),
        (("--input-script", "missing.txt"), "missing.txt"),
    ],
)
def test_a_mistake_is_named(tmp_path, arguments, said):
    with pytest.raises(ConeyError, match=said):
        play(tmp_path, "play", "--frames", 1, *arguments)


UNLOADED_KERNELS = """
import gc, sys
from coney.jit.kernels import Entry
from tests.support.app import client

with client(*sys.argv[1:]):
    gc.unfreeze()
    print(*(found.__name__ for found in gc.get_objects() if type(found) is Entry and not found.signatures), end="")
"""


@pytest.mark.parametrize("on_disc", [False, True])
def test_every_kernel_is_ready_before_play(tmp_path, request, on_disc):
    arguments = ("--mode", "brawl", "--bot", "--headless", "--frames", "100", "--size", "64x64")
    if on_disc:
        arguments += ("--disc", request.getfixturevalue("disc_folder"), "--level", "level102")
    outputs = ("--screenshot", tmp_path / "end.png", "--record-sound", tmp_path / "sound.wav")
    with open_studio():
        pass  # which skips this where there is no OpenGL
    command = [sys.executable, "-c", UNLOADED_KERNELS, *arguments, *outputs]
    finished = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert (finished.returncode, finished.stdout, finished.stderr) == (0, "", "")


def test_a_picture_that_cannot_be_written_is_refused_before_the_run(tmp_path):
    finished = run_coney("play", "--frames", 10**9, "--headless", "--screenshot", tmp_path / "end.xyz")
    assert finished.returncode == 1 and ".xyz" in finished.stderr


def test_no_display_is_one_line(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(name, raising=False)
    finished = run_coney("play")
    assert finished.returncode == 1 and finished.stderr.count("\n") == 1 and "--headless" in finished.stderr


def test_a_fight_plays_and_is_drawn_with_kernels_as_plain_python(tmp_path):
    with open_studio():
        pass  # which skips this where there is no OpenGL
    outputs = ("--size", "320x240", "--screenshot", tmp_path / "end.png", "--stats", tmp_path / "stats.json")
    finished = run_coney(
        "play", "--headless", "--level", "fightyard", "--bot", "--frames", 300, *outputs, NUMBA_DISABLE_JIT="1"
    )
    assert finished.returncode == 0, finished.stderr
    figures = json.loads((tmp_path / "stats.json").read_text())
    assert figures["hits"] > 0 and figures["draw_calls"] > 3
