import math

import numpy as np
import pytest

from coney.net.conditioner import Link
from coney.net.games import play_alone
from coney.net.handshake import Identity
from coney.net.own import human_words
from coney.sim.cards import Pace
from coney.sim.inputs import Button
from coney.sim.limits import MAX_REWIND_TICKS
from coney.sim.seen import POSITION_STEPS, State
from coney.sim.state import Trait
from tests.support.network import AWFUL, ORDINARY, PERFECT, Network, Player, circle, fighter, match, push, store


def shadow_box(player, pad):
    beat = player.inputs % 150
    push(pad, player.inputs / 12, 1.0 if beat < 80 else 0.0)
    pad.buttons = Button.SQUARE * (beat > 90 and beat % 8 == 0) | Button.TRIANGLE * (beat == 40)


@pytest.mark.parametrize("seed", range(3))
def test_an_undisturbed_prediction_equals_the_servers_state(seed):
    network = Network(match(mode="free-for-all", ai=0), seed=seed * 10)
    player, predicted, actual = network.join(link=AWFUL), {}, {}
    session = player.session
    network.run(3)
    player.hands = shadow_box
    player.eyes = lambda _: predicted.setdefault(session.feed.tick - 1, session.own.tobytes())
    humans = human_words(network.world.humans)
    network.after_tick = lambda: actual.update({int(network.world.tick) - 1: humans[session.own_id].tobytes()})
    network.run(20)
    both = predicted.keys() & actual.keys()
    assert len(both) > 550
    assert len(set(actual.values())) > 300
    assert [tick for tick in both if predicted[tick] != actual[tick]] == []


def test_a_client_at_13_frames_a_second_stays_in_step():
    network = Network(match(mode="free-for-all", ai=0))
    player = network.join(link=ORDINARY, hands=shadow_box, fps=13)
    network.run(20)
    assert player.inputs >= 595
    assert player.session.stats.corrections <= 4


@pytest.mark.parametrize("latency", [0, 75, 200])
def test_input_shows_at_once_at_any_latency(latency):
    network = Network()
    player = network.join(link=Link(latency=latency))
    network.run(2)
    drawn = player.picture.entities[player.session.own_id]
    anim, player.hands = int(drawn.seen.anim), lambda _, pad: push(pad, 0)
    network.run(2 / 30)
    assert drawn.seen.anim != anim


def test_after_an_outage_a_client_is_back_in_step_within_a_second():
    network = Network(match(mode="free-for-all", ai=0))
    player = network.join(link=ORDINARY, hands=circle)
    network.run(3)
    player.session.link = Link(loss=100)
    network.run(2)
    player.session.link = ORDINARY
    network.run(1)
    corrections, inputs = player.session.stats.corrections, player.inputs
    assert network.world.tick - player.picture.tick < 7
    network.run(3)
    assert player.session.stats.corrections == corrections
    assert player.inputs - inputs == pytest.approx(90, abs=2)


def test_a_stalled_client_slows_nobody_and_catches_up():
    network = Network()
    runner, stalled = network.join(link=ORDINARY), network.join("Ajax", ORDINARY)
    network.run(2)
    stalled.due += 5
    inputs = runner.inputs
    network.run(6)
    assert runner.inputs - inputs == pytest.approx(180, abs=2)
    assert network.world.tick - stalled.picture.tick < 7


def test_buffer_and_delay_follow_the_jitter():
    def settled(link):
        player.session.link = link
        network.run(15)
        return np.array([player.session.stats.buffer_ticks, network.world.tick - player.picture.tick])

    network = Network()
    player = network.join()
    calm, rough, calm_again = settled(Link(latency=80)), settled(Link(latency=80, jitter=70)), settled(Link(latency=80))
    assert (rough > calm + 0.5).all()
    assert (calm_again < rough - 0.5).all()


def test_sending_inputs_faster_gains_nothing():
    def covered(repeats):
        network = Network()
        player = network.join()
        network.run(1)
        pump, me = player.session.pump, network.world.humans[player.session.own_id]
        player.session.pump = lambda now: max(pump(now), repeats)
        player.hands, places = circle, []
        network.after_tick = lambda: places.append((me.x, me.y))
        network.run(1)
        return max(map(math.dist, places, places[1:]))

    assert covered(repeats=2) <= covered(repeats=0) + 1e-3


@pytest.mark.parametrize(("link", "most"), [(PERFECT, 6), (Link(latency=300), MAX_REWIND_TICKS)])
def test_a_client_cannot_claim_an_older_view_than_its_link_explains(link, most, monkeypatch):
    network = Network()
    player, rewinds = network.join(link=link), []
    network.run(2)
    monkeypatch.setattr(type(player.session.feed), "view_tick", 0)
    pad = network.world.players[player.session.player].input
    network.after_tick = lambda: rewinds.append(network.world.tick - 1 - pad.view_tick)
    network.run(2)
    assert max(rewinds) <= most


def test_alone_each_input_acts_on_its_own_tick():
    played = match(mode="free-for-all", ai=3)
    with play_alone(played, store(), Identity(), tick_per_frame=True) as session:
        player, held = Player(session, fighter(1)), False
        for frame in range(200):
            player.frame(0.0)
            world = played.simulation.world
            assert world.tick == frame + 1
            assert world.players[0].input.tobytes() == player.pad.tobytes()
            assert session.own.tobytes() == world.humans[session.own_id].tobytes()
            # Once he is held he is drawn from the frames, at their precision.
            held = held or session.own.state == State.FOLLOWING
            assert player.picture.tick == frame
            assert abs(player.picture.entities[session.own_id].x - session.own.x) <= held / POSITION_STEPS
        assert session.stats.corrections == 0


def aim_about(player, pad):
    push(pad, player.inputs / 20, 0.7)
    pad.buttons = Button.L1 * (player.inputs % 90 < 60)


def wheel_about(player, pad):
    pad.buttons = Button.L1 | Button.R1 * (player.inputs % 40 < 8)


@pytest.mark.parametrize("hands", [aim_about, wheel_about])
def test_aiming_and_wheeling_are_predicted_exactly(hands):
    network = Network(match(mode="free-for-all", ai=0))
    player, simulation = network.join(link=ORDINARY), network.server.match.simulation
    network.run(3)
    own = player.session.own_id
    simulation.give_thing(own, simulation.spawn_thing("brick", (0, 0, 0)))
    network.world.humans[own].traits |= Trait.WHEELCHAIR * (hands is wheel_about)
    network.run(1)
    corrections, player.hands, states = player.session.stats.corrections, hands, set()
    player.eyes = lambda _: states.add(player.session.own.tobytes())
    network.run(8)
    assert (player.session.stats.corrections, len(states) > 200) == (corrections, True)


@pytest.mark.parametrize("link", [PERFECT, ORDINARY])
@pytest.mark.parametrize("seconds", [0.05, 0.2, 5])
def test_a_client_whose_clock_has_lost_time_is_soon_playing_again(link, seconds):
    network = Network()
    player = network.join(link=link)
    network.run(1)
    player.due += seconds
    player.session.lost_seconds += seconds
    network.run(seconds + 1)
    before = player.inputs
    network.run(1)
    assert player.inputs - before == pytest.approx(30, abs=3)
    assert player.session.feed.margin >= -0.1


def test_a_client_who_is_stalled_while_slow_motion_ends_plays_on():
    network = Network()
    player, board = network.join(link=ORDINARY), network.server.match.board
    board.post(Pace(0.2, int(network.world.tick) + 8, 1))
    network.run(2)
    player.due += 2
    board.remove(Pace)
    network.run(3)
    before = player.inputs
    network.run(1)
    assert player.inputs - before == pytest.approx(30, abs=3)
