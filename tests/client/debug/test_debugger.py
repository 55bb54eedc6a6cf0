"""The natives that reach the host's window, saved tunables, and who may use what."""

import dataclasses
import time

import pytest

from coney.client.debug.pages.root import root_page
from coney.client.debug.tuning import TUNING
from coney.client.input.pad import Pad
from coney.client.settings import BLOOM, MUSIC_VOLUME, Settings
from coney.client.ui.menus import Menus
from coney.errors import ConeyError
from coney.scripting import console
from coney.scripting.natives import debug
from tests.support.app import advance, client
from tests.support.menus import choose

YARD = ("--headless", "--level", "fightyard", "--mode", "explore")


def run(app, text):
    answer = app.debugger.controls.server.do(console.execute, text)
    advance(app, 2)
    return answer


def menus_at(app, *labels):
    menus = Menus()
    menus.open(root_page(app.debugger.controls))
    choose(menus, *labels)
    return menus


def test_scripts_reach_the_hosts_controls(capsys):
    with client("play", *YARD) as app:
        controls = app.debugger.controls
        run(
            app,
            "Coney.SetTimeScale(2) Coney.SetFreeCamera() Coney.SetHudOverride('Hidden') Coney.SetDebugDraw('paths')",
        )
        assert (controls.time_scale, controls.hud, controls.layers) == (2, "hidden", {"paths"}) and controls.free_camera
        run(app, "Coney.ResetCamera() Coney.SetOption('Display/Bloom', 1.5) Coney.SetVolume('music', 0.2)")
        assert (controls.free_camera, app.settings[BLOOM], app.settings[MUSIC_VOLUME]) == (None, 1.5, 0.2)
        assert run(app, "Coney.GetOption('display/bloom')") == ["= 1.5"]
        run(app, "Coney.SetPaused()")
        tick = app.game.measures.ticks
        run(app, "Coney.StepOnce()")
        assert app.game.measures.ticks == tick + 1
        run(app, "Coney.StartLevel('parkour')")
        assert (app.game.session.level_name, app.game.session.mode, controls.paused) == ("parkour", "explore", False)
        run(app, "Coney.SetTimeScale(9) Coney.StartLevel('nowhere') Coney.SetDebugDraw('fog')")
        assert len(capsys.readouterr().err.splitlines()) == 3 and app.game.session.level_name == "parkour"


def test_tunables_are_saved_and_come_back(tmp_path):
    with client("play", *YARD, "--set", "Tuning/MoveGravity=6") as app:
        advance(app, 2)
        assert app.game.session.simulation.tuning.move_gravity == 6
        app.settings.folder = tmp_path / "config"
        run(app, "Coney.SetTunable('CameraDistance', 6.5)")
        menus_at(app, "Tunables", "Save")
    saved = Settings.load(tmp_path, TUNING.values())
    changed = {name: saved[setting] for name, setting in TUNING.items() if saved[setting] != setting.default}
    assert changed == {"move_gravity": 6, "camera_distance": 6.5}


class RunningAbout:
    ticks = 0

    def next_pad(self):
        self.ticks += 1
        return Pad(left=(1, 0) if self.ticks // 15 % 2 else (-1, 0))


def test_a_guest_cannot_change_the_game_and_gets_the_hosts_tunables():
    def play_until(condition):
        end = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < end
            host.frame()
            guest.frame()
            time.sleep(0.01)

    with (
        client("--host", "127.0.0.1:0", *YARD) as host,
        client("--join", host.game.session.host.address, "--headless") as guest,
    ):
        assert [item.label for item in menus_at(guest, "Spawner").pages[-1].items] == [
            "Only the host can change the game."
        ]
        with pytest.raises(ConeyError, match="only the host"):
            guest.debugger.controls.server.do(debug.spawn_fighter, None)
        with pytest.raises(ConeyError, match="online"):
            host.debugger.controls.set_paused(True)

        guest.listener.script, session = RunningAbout(), guest.game.session
        slower = dataclasses.replace(session.simulation.tuning, move_speed_factor=0.5)
        run(host, "Coney.SetTunable('move_speed_factor', 0.5) Coney.SetFreeCamera()")
        play_until(lambda: session.simulation.tuning == slower and guest.game.figures()["distance_m"] > 0.5)
        assert host.debugger.controls.free_camera and guest.debugger.controls.free_camera is None
