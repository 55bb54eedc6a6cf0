"""The trainer menu, worked by a virtual controller alone."""

import contextlib
import math
import time

import numpy as np
import pytest

from coney.client.input.devices import Devices
from coney.client.ui.items import Link
from coney.client.ui.text_entry import COLUMNS, GRID
from coney.sim.tuning import Tuning
from tests.support.app import advance, client
from tests.support.controller import VirtualController
from tests.support.ps2.disc import write_disc

YARD = ("--level", "fightyard", "--mode", "explore")


class Hands:
    def __init__(self, app, controller):
        self.app, self.controller = app, controller

    @property
    def world(self):
        return self.app.game.session.host.call(lambda server: server.match.simulation.world)

    @property
    def place(self):
        own = self.app.game.session.own
        return float(own.x), float(own.y), float(own.z)

    def hold(self, frames, **controls):
        self.controller.set(**controls)
        advance(self.app, frames)
        self.controller.set(**dict.fromkeys(controls, 0))
        self.app.frame()

    def tap(self, *buttons):
        self.hold(1, **dict.fromkeys(buttons, 1))

    def point_at(self, label):
        page = self.app.menus.pages[-1]
        wanted = next(index for index, item in enumerate(page.items) if item.label.startswith(label))
        while steps := wanted - page.cursor:
            self.tap("rightshoulder" if steps > 16 else "dpdown" if steps > 0 else "dpup")

    def choose(self, *labels):
        for label in labels:
            self.point_at(label)
            self.tap("a")

    def open(self, *labels):
        """From the top of the menu."""
        self.close()
        self.controller.set(leftstick=1, rightstick=1)
        deadline = time.monotonic() + 60
        while not self.app.menus.pages:  # online, the pad is read only when a tick is due
            assert time.monotonic() < deadline
            self.app.frame()
        self.hold(0, leftstick=0, rightstick=0)
        self.choose(*labels)

    def close(self):
        if self.app.menus.pages:
            self.tap("start")

    def nudge(self, label, steps):
        self.point_at(label)
        for _ in range(abs(steps)):
            self.tap("dpright" if steps > 0 else "dpleft")

    def type(self, text):
        for cell in map(GRID.index, text):
            while cell // COLUMNS != self.app.menus.entry.cell // COLUMNS:
                self.tap("dpdown")
            while cell != self.app.menus.entry.cell:
                self.tap("dpright")
            self.tap("a")
        self.tap("start")

    def shown(self):
        return [item.label for item in self.app.menus.pages[-1].items]


@contextlib.contextmanager
def playing(*arguments):
    with (
        client("play", "--headless", *arguments) as app,
        contextlib.closing(Devices(app.settings)) as app.devices,
        VirtualController() as controller,
    ):
        advance(app, 3)
        yield Hands(app, controller)


@pytest.fixture
def hands():
    with playing(*YARD) as hands:
        yield hands


def count(rows):
    return np.count_nonzero(rows["generation"])


@pytest.mark.parametrize("on_disc", [False, True])
def test_a_pad_alone_teleports_spawns_tunes_and_calls_a_native(on_disc, tmp_path):
    if on_disc:
        write_disc(tmp_path)
    with playing(*(("--disc", tmp_path, "--level", "level99", "--checkpoint", 2) if on_disc else YARD)) as hands:
        game, world = hands.app.game, hands.world
        hands.open("Tunables", "Movement")
        hands.nudge("Speed factor", -5)
        hands.open("Tunables", "Camera")
        hands.nudge("Field of view", 2)
        hands.close()
        game.look()
        assert game.view.fov == game.session.simulation.tuning.camera_field_of_view > Tuning().camera_field_of_view
        speeds = []
        hands.controller.set(lefty=1)
        for _ in range(30):
            hands.app.frame()
            speeds.append(math.hypot(game.session.own.vx, game.session.own.vy))
        hands.hold(1, lefty=0)
        assert speeds[-1] == pytest.approx(7.8 / 2, abs=0.2)

        start = hands.place
        hands.open("Player", "Teleport", "To a point")
        hands.nudge("X", 2)
        hands.choose("Go")
        assert hands.place[0] == pytest.approx(start[0] + 2, abs=0.1)

        humans, things = count(world.humans), count(world.things)
        hands.open("Spawner", "Fighters engage", "Fighter", "")
        hands.open("Spawner", "Object", "dyn_bat" if on_disc else "bat")
        assert (count(world.humans), count(world.things)) == (humans + 1, things + 1)

        hands.open("Natives", "character", "HuSetMoney")
        hands.nudge(hands.shown()[1], 7)
        hands.choose("Call")
        assert game.session.own.money == 7 and "Done" in hands.shown()


def test_looking_through_every_page_changes_nothing():
    def look(hands, depth):
        for item in [item for item in hands.app.menus.pages[-1].items if isinstance(item, Link)][: 20 // depth**2]:
            hands.choose(item.label)
            look(hands, depth + 1)
            hands.tap("b")

    with playing("--ai", 4) as hands:
        hands.open()
        look(hands, 1)
        frames, looked = hands.app.frames, hands.app.game.session.host.stats()
    with playing("--ai", 4) as hands:
        advance(hands.app, frames - hands.app.frames)
        assert hands.app.game.session.host.stats()["state_hash"] == looked["state_hash"]


def test_time_pauses_steps_and_scales_in_whole_ticks(hands):
    def ticks_in(frames):
        before = int(hands.world.tick)
        advance(hands.app, frames)
        return hands.world.tick - before

    hands.open("Time")
    hands.nudge("Speed", 2)
    assert ticks_in(10) == 40
    hands.nudge("Speed", 1)
    assert ticks_in(40) == 2
    hands.choose("Paused")
    paused_at = int(hands.world.tick)
    hands.choose("Step one tick", "Step one tick")
    hands.close()
    assert ticks_in(40) == 0 and hands.world.tick == paused_at + 2
    hands.open("Time", "Paused")
    assert ticks_in(20) == 1


def test_the_free_camera_takes_the_pad_until_it_is_reset(hands):
    hands.open("Camera", "Free camera")
    hands.close()
    camera, start = hands.app.debugger.controls.free_camera, hands.place
    eye = camera.eye
    hands.hold(30, lefty=-1)
    assert math.dist(camera.eye, eye) == pytest.approx(camera.speed, abs=0.5) and hands.place == start
    hands.open("Camera", "Reset")
    hands.close()
    hands.hold(30, lefty=1)
    assert math.dist(hands.place, start) > 2


def test_a_statement_is_typed_run_and_run_again(hands):
    hands.open("Lua console", "Run")
    hands.type("6*7")
    hands.choose("History", "6*7")
    hands.tap("b")
    assert hands.shown().count("= 42") == 2


def test_spawned_fighters_attack_and_are_cleared(hands):
    humans = count(hands.world.humans)
    hands.open("Spawner", "Fighter", "1010")
    advance(hands.app, 200)
    assert hands.world.hits > 0
    hands.open("Spawner", "Clear fighters")
    assert count(hands.world.humans) == humans


def test_the_levels_page_moves_to_another_level(hands):
    hands.open("Levels", "Start a level", "explore", "parkour")
    advance(hands.app, 3)
    assert hands.app.game.session.level_name == "parkour"


def test_reload_reads_a_changed_mod(tmp_path):
    (mod := tmp_path / "answer.lua").write_text("Answer = 1")
    with playing(*YARD, "--mods", tmp_path) as hands:
        mod.write_text("Answer = 2")
        hands.open("Lua console", "Reload")
        advance(hands.app, 3)
        hands.open("Lua console", "Globals")
        assert hands.app.menus.pages[-1].items[hands.shown().index("Answer")].text() == "2"


def test_the_input_page_shows_the_pad(hands):
    hands.open("Input")
    hands.controller.set(righty=-1, lefttrigger=1)
    advance(hands.app, 2)
    shown = {item.label: item.text() for item in hands.app.menus.pages[-1].items}
    assert (shown["Buttons"], shown["Right stick"]) == ("l2", "+0.00, +1.00")


def test_the_network_page_hosts_and_spoils_the_link(hands):
    hands.open("Network", "Host for this computer only")
    hands.open("Network")
    hands.nudge("Latency", 3)
    assert hands.app.game.session.link.latency == 30 and "Ping, ms" in hands.shown()
