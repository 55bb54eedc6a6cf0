"""Whom the cameras follow, looking behind, and slow motion, as each player online has them."""

import numpy as np
import pytest
from pytest import approx

from coney.client.game import Game
from coney.client.input.pad import Pad
from coney.client.ui.hud.scripted import stopwatch_ms
from coney.net.games import play_alone
from coney.net.handshake import Identity
from coney.scripting import console
from coney.scripting.natives.counters import read_watch
from coney.sim.cards import Stopwatch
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


def view_with(script, pad, seconds=1):
    """The heading and the distance of a late joiner's view, from when he first holds the pad."""
    played = match("parkour")
    network = Network(played)
    lua(played, script)
    watcher = Watcher(network, "Swan")
    network.run(1)
    before, follow = watcher.looks(), watcher.game.camera.follow
    near, watcher.pad = float(follow.near), pad
    network.run(seconds)
    after = watcher.looks()
    turn = np.angle(complex(*after[:2]) / complex(*before[:2]))
    return abs(turn) > 0.4, abs(follow.near - near) > 0.4


@pytest.mark.parametrize(
    ("feature", "pad", "usually"),
    [
        (0, Pad(right=(1, 0)), (True, False)),
        (0, Pad(Button.R3), (False, True)),
        (11, Pad(Button.R1), (True, False)),
        (5, Pad(Button.L2, left=(0, 1)), (False, True)),
    ],
)
def test_a_feature_of_the_camera_is_switched_off_for_one_who_comes_late(feature, pad, usually):
    assert view_with(f"CamEnable({feature}, false)", pad) == (False, False)
    assert view_with(f"CamEnable({feature}, false, 0) CamEnable({feature}, true)", pad) == usually


def test_steering_is_switched_for_each_player_and_stops_the_mouse_too():
    played = match(mode="free-for-all", ai=0)
    network = Network(played)
    watchers = [Watcher(network, name) for name in ("Swan", "Ajax")]
    network.run(1)
    lua(played, f"CamEnable(0, false, {watchers[1].player.session.player})")
    network.run(1)
    turned = []
    for watcher in watchers:
        before = float(watcher.game.camera.follow.view_yaw)
        watcher.game.camera.steer(0.5, 0, by_mouse=True)
        turned.append(watcher.game.camera.follow.view_yaw != before)
    assert turned == [True, False]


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


def test_a_shown_stopwatch_keeps_to_real_time_through_slow_motion():
    played = match()
    game = Game(play_alone(played, store(), Identity("Swan"), tick_per_frame=False), online=False)
    lua(played, "W_SetStopWatch(0, 99000) W_ShowStopWatch(true, '') W_StartStopWatch(true)")
    game.advance(0.2, Pad)
    for share in (0.25, 0.5, 1):
        lua(played, f"HuSetSlowMo({share})")
        shown = [(game.advance(1 / 60, Pad), stopwatch_ms(game, game.card(Stopwatch)))[1] for _ in range(120)]
        assert np.diff(shown[60:]) == approx(1000 / 60, abs=0.2)
        assert 0 <= read_watch(played.stage) - shown[-1] < 2 * 1000 / 30 / share  # the picture is a little behind


def test_slow_motion_alone():
    played = match()
    game = Game(play_alone(played, store(), Identity("Swan"), tick_per_frame=False), online=False)
    lua(played, "HuSetSlowMo(0.25)")
    ticks = []
    for _ in range(180):
        game.advance(1 / 60, Pad)
        ticks.append(game.tick)
    assert np.diff(ticks[60:]) == approx(0.125, abs=1e-3)


def test_without_auto_follow_the_camera_is_only_dragged_round():
    turned = []
    for on in ("true", "false"):
        played = match("parkour")
        network = Network(played)
        lua(played, f"CamEnable(10, {on})")
        watcher = Watcher(network, "Swan")
        network.run(1)
        before, watcher.pad = watcher.looks(), Pad(left=(1, 0))
        network.run(0.7)
        turned.append(abs(np.angle(complex(*watcher.looks()[:2]) / complex(*before[:2]))))
    assert turned[0] > 1.5 * turned[1]
