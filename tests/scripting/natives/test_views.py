"""Whom the cameras follow, looking behind, and slow motion, as each player online has them."""

import numpy as np
import pytest
from pytest import approx

from coney.client.game import Game
from coney.client.input.pad import Pad
from coney.net.games import play_alone
from coney.net.handshake import Identity
from coney.scripting import console
from coney.sim.inputs import Button
from tests.support.network import ORDINARY, Network, circle, match, store


class Watcher:
    """A player of `Network` with a whole `Game`, and so a camera."""

    def __init__(self, network, name):
        self.player = network.join(name, ORDINARY)
        self.game, self.pad = Game(self.player.session, online=True), Pad()
        self.player.frame = lambda now: self.game.advance(now - self.game.seconds, lambda: self.pad)

    @property
    def human(self):
        return self.player.session.own_id

    def looks(self):
        self.game.look()
        return np.subtract(self.game.view.aim, self.game.view.eye)


def lua(played, text):
    return next(iter(played.stage.lua.run(console.compile_entry(text))), None)


def test_cameras_follow_the_list():
    played = match()
    network = Network(played)
    first, second = Watcher(network, "Swan"), Watcher(network, "Ajax")
    lua(played, "Other = HuCreate('other', 1001, {6, 6, 0}, 0) BrDead(Other)")
    lua(played, f"First, Second = {played.stage.handles.of(first.human)}, {played.stage.handles.of(second.human)}")
    other = played.stage.handles.human(int(lua(played, "Other")))

    def subjects(script):
        lua(played, script)
        network.run(0.5)
        return first.game.camera.subject, second.game.camera.subject

    assert subjects("CamTarget(1, 0, Second)") == (first.human, first.human)
    assert subjects("CamTarget(1, 0, First)") == (first.human, first.human)
    assert subjects("CamTarget(2, 0, 0) CamTarget(0, 0, Other)") == (other, other)
    late = Watcher(network, "Snow")
    network.run(0.5)
    late.game.look()
    assert late.game.view.aim[:2] == approx((6, 6), abs=1)
    assert subjects("CamTarget(0, 0, First)") == (first.human, second.human)
    assert subjects("CamTarget(1, 0, First) CamTarget(2, 0, 0) CamTarget(0, 0, Other) HuDelete(Other)") == (
        first.human,
        second.human,
    )
    extra = "CamTarget(0, 0, HuCreate('extra', 1001, {8, 8, 0}, 0))"
    assert [lua(played, extra) for _ in range(5)] == [1, 1, 1, 1, None]


def test_the_button_that_looks_behind():
    played = match("parkour")
    network = Network(played)
    lua(played, f"CamAssignRevCamButton({Button.R3})")
    watcher = Watcher(network, "Swan")
    network.run(1)
    ahead = watcher.looks()
    for button, behind in ((Button.R1, False), (Button.R3, True), (0, False)):
        watcher.pad = Pad(button)
        network.run(0.5)
        assert (watcher.looks() @ ahead < 0) == behind


@pytest.mark.parametrize("share", [0.2, 0.5])
def test_slow_motion_online_keeps_predictions_exact_and_timers_real(share):
    played = match(mode="free-for-all", ai=0)
    network = Network(played)
    player = network.join(link=ORDINARY, hands=circle)
    network.run(4)
    corrections = player.session.stats.corrections
    lua(played, f"function Resume() HuSetSlowMo(1) end HuSetSlowMo({share}) ScheduleFunc('Resume', 4000)")
    network.run(0.5)
    late = network.join("Ajax", ORDINARY)
    network.place(late, 9, 9)
    for rate, wait in ((share, 0.5), (1, 1.5)):
        network.run(wait)
        before = np.array([network.world.tick, player.inputs, player.picture.tick, late.picture.tick])
        network.run(2)
        after = np.array([network.world.tick, player.inputs, player.picture.tick, late.picture.tick])
        assert (after - before)[:3] == approx([60 * rate] * 3, abs=1.2)
        assert (after - before)[3] == approx(60 * rate, abs=5)
    assert player.session.stats.corrections == corrections


def test_slow_motion_alone():
    played = match()
    game = Game(play_alone(played, store(), Identity("Swan"), tick_per_frame=False), online=False)
    lua(played, "HuSetSlowMo(0.25)")
    ticks = []
    for _ in range(180):
        game.advance(1 / 60, Pad)
        ticks.append(game.tick)
    assert np.diff(ticks[60:]) == approx(0.125, abs=1e-3)
